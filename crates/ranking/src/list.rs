//! A list of comparators is a chain whose links are chosen at run time.

use std::cmp::Ordering;

use crate::chain::{Comparator, Decision};

impl<T, C: Comparator<T>> Comparator<T> for [C] {
    fn compare(&self, a: &T, b: &T) -> Ordering {
        self.decide(a, b).map_or(Ordering::Equal, |decision| decision.order)
    }

    fn decide(&self, a: &T, b: &T) -> Option<Decision> {
        let mut passed = 0;
        for link in self {
            if let Some(decision) = link.decide(a, b) {
                return Some(decision.after(passed));
            }
            passed += link.links();
        }
        None
    }

    fn links(&self) -> usize {
        self.iter().map(C::links).sum()
    }
}

/// Makes a type that holds a slice of comparators compare as that slice does.
macro_rules! compare_as_slice {
    ($list:ty $(, const $length:ident)?) => {
        impl<T, C: Comparator<T> $(, const $length: usize)?> Comparator<T> for $list {
            fn compare(&self, a: &T, b: &T) -> Ordering {
                <[C]>::compare(self, a, b)
            }

            fn decide(&self, a: &T, b: &T) -> Option<Decision> {
                <[C]>::decide(self, a, b)
            }

            fn links(&self) -> usize {
                <[C]>::links(self)
            }
        }
    };
}

compare_as_slice!(&[C]);
compare_as_slice!([C; N], const N);
compare_as_slice!(Vec<C>);
