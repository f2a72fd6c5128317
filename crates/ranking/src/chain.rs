//! Comparators, and chains of them that break ties.

use std::cmp::Ordering;
use std::marker::PhantomData;

/// An order on `T` in which [`Ordering::Less`] means "ranks ahead", as in a sort.
///
/// Closures `Fn(&T, &T) -> Ordering` are comparators. So is a slice, an array or a `Vec` of
/// comparators: a chain whose links are chosen at run time.
pub trait Comparator<T> {
    /// Compares two items. This must be a total order.
    fn compare(&self, a: &T, b: &T) -> Ordering;

    /// Says which link tells two items apart, or `None` if they are level on all.
    fn decide(&self, a: &T, b: &T) -> Option<Decision> {
        let order = self.compare(a, b);
        order.is_ne().then_some(Decision { link: 0, order })
    }

    /// The number of links.
    fn links(&self) -> usize {
        1
    }
}

/// The link of a chain that told two items apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// Its position, from 0.
    pub link: usize,
    /// What it said; never `Equal`.
    pub order: Ordering,
}

impl Decision {
    pub(crate) fn after(self, links: usize) -> Self {
        Self { link: links + self.link, ..self }
    }
}

/// Starts a chain that puts the highest key first.
///
/// ```
/// use ranking::{Comparator, highest};
///
/// let rule = highest(|&(sales, _): &(u32, i64)| sales).then_highest(|&(_, total)| total);
/// assert!(rule.compare(&(3, 10), &(2, 900)).is_lt());
/// assert_eq!(rule.decide(&(3, 10), &(3, 9)).map(|decision| decision.link), Some(1));
/// ```
pub fn highest<T, K: Ord, F: Fn(&T) -> K>(key: F) -> Chain<T, Highest<F>> {
    Chain::new(Highest(key))
}

/// Starts a chain that puts the lowest key first.
pub fn lowest<T, K: Ord, F: Fn(&T) -> K>(key: F) -> Chain<T, Lowest<F>> {
    Chain::new(Lowest(key))
}

/// Starts a chain with a comparison, which suits keys that borrow from the item.
pub fn by<T, F: Fn(&T, &T) -> Ordering>(compare: F) -> Chain<T, F> {
    Chain::new(compare)
}

/// Links that are tried in turn until one tells two items apart.
#[derive(Debug)]
pub struct Chain<T, C> {
    links: C,
    // Naming the item lets later links leave out the type of their argument.
    item: PhantomData<fn(&T)>,
}

impl<T, C: Comparator<T>> Chain<T, C> {
    fn new(links: C) -> Self {
        Self { links, item: PhantomData }
    }

    /// Breaks remaining ties with any comparator, another chain included.
    pub fn then<N: Comparator<T>>(self, next: N) -> Chain<T, Then<C, N>> {
        Chain::new(Then(self.links, next))
    }

    /// Breaks remaining ties in favour of the highest key.
    pub fn then_highest<K: Ord, F: Fn(&T) -> K>(self, key: F) -> Chain<T, Then<C, Highest<F>>> {
        self.then(Highest(key))
    }

    /// Breaks remaining ties in favour of the lowest key.
    pub fn then_lowest<K: Ord, F: Fn(&T) -> K>(self, key: F) -> Chain<T, Then<C, Lowest<F>>> {
        self.then(Lowest(key))
    }

    /// Breaks remaining ties with a comparison.
    pub fn then_by<F: Fn(&T, &T) -> Ordering>(self, compare: F) -> Chain<T, Then<C, F>> {
        self.then(compare)
    }
}

// A derive would ask for `T: Clone`.
impl<T, C: Clone> Clone for Chain<T, C> {
    fn clone(&self) -> Self {
        Self { links: self.links.clone(), item: PhantomData }
    }
}

impl<T, C: Copy> Copy for Chain<T, C> {}

impl<T, C: Comparator<T>> Comparator<T> for Chain<T, C> {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.links.compare(a, b)
    }

    fn decide(&self, a: &T, b: &T) -> Option<Decision> {
        self.links.decide(a, b)
    }

    fn links(&self) -> usize {
        self.links.links()
    }
}

/// The link made by [`highest`].
#[derive(Clone, Copy, Debug)]
pub struct Highest<F>(F);

impl<T, K: Ord, F: Fn(&T) -> K> Comparator<T> for Highest<F> {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.0(b).cmp(&self.0(a))
    }
}

/// The link made by [`lowest`].
#[derive(Clone, Copy, Debug)]
pub struct Lowest<F>(F);

impl<T, K: Ord, F: Fn(&T) -> K> Comparator<T> for Lowest<F> {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.0(a).cmp(&self.0(b))
    }
}

/// The pair of links made by [`Chain::then`].
#[derive(Clone, Copy, Debug)]
pub struct Then<A, B>(A, B);

impl<T, A: Comparator<T>, B: Comparator<T>> Comparator<T> for Then<A, B> {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.0.compare(a, b).then_with(|| self.1.compare(a, b))
    }

    fn decide(&self, a: &T, b: &T) -> Option<Decision> {
        self.0.decide(a, b).or_else(|| Some(self.1.decide(a, b)?.after(self.0.links())))
    }

    fn links(&self) -> usize {
        self.0.links() + self.1.links()
    }
}

impl<T, F: Fn(&T, &T) -> Ordering> Comparator<T> for F {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self(a, b)
    }
}
