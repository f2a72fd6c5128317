//! What a tool sees of the rows that share an id, and how it rules on them.

use record_parse::cell::Decimal;

use crate::layout::SameId;
use crate::question::Question;
use crate::time::{Day, Moment};

/// What an id means in one table of a tool.
pub trait Rule: Send + Sync {
    /// What the rule needs to know of a row, beside what the index does.
    type Detail: Copy + Default + Send + Sync;
    /// What the tool's sink is told of a row. The default is that of a row that stands alone.
    type Verdict: Copy + Default + PartialEq + Send + Sync;

    /// Rules on the rows of one id. It may be given only the first of them, and then all.
    fn judge(&self, group: &mut Group<'_, Self>);

    /// The verdict on a row whose id's other rows are not known yet, in a reading that is done again.
    fn for_now(_row: &IdRow<Self::Detail>) -> Self::Verdict {
        Self::Verdict::default()
    }
}

/// An amount or a time, as far as it takes to compare two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quantity(pub i64);

impl Quantity {
    /// In millionths. An amount that does not fit those is known by a hash.
    #[inline]
    pub fn of(amount: Decimal) -> Self {
        let exact = amount.units_at(6).and_then(|units| units.try_into().ok());
        Self(exact.unwrap_or_else(|| Self::hashed(amount)))
    }

    /// What [`Self::of`] was given, unless that was hashed.
    pub fn amount(self) -> Decimal {
        Decimal { units: self.0.into(), scale: 6 }.trimmed()
    }

    /// The second of the day, or -1.
    #[inline]
    pub fn of_time(moment: Option<Moment>) -> Self {
        Self(moment.map_or(-1, |moment| moment.time.seconds().into()))
    }

    #[cold]
    fn hashed(mut amount: Decimal) -> i64 {
        while amount.scale > 0 && amount.units % 10 == 0 {
            amount = Decimal { units: amount.units / 10, scale: amount.scale - 1 };
        }
        let exact = amount.units_at(6).and_then(|units| units.try_into().ok());
        exact.unwrap_or(super::marks::hash((amount.units, amount.scale)) as i64)
    }
}

/// A row that has an id.
#[derive(Clone, Copy, Debug)]
pub struct IdRow<Detail> {
    pub quantity: Quantity,
    /// A hash of its person's name.
    pub person: u32,
    pub day: Option<Day>,
    /// It takes back another row, as a refund does.
    pub is_refund: bool,
    pub detail: Detail,
    /// A hash of its cells in the key's `regions`.
    pub(super) region: u32,
    /// The number of its table in the run.
    pub table: u32,
    pub(super) line: u32,
    /// Whether the row above has the same id.
    pub(super) follows: bool,
    /// It is lost or cancelled, and a filter has left it out. No rule sees it.
    pub(super) is_undone: bool,
}

/// What becomes of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling<Verdict> {
    pub verdict: Verdict,
    /// It is left out as a repeat.
    pub is_repeat: bool,
    /// The day that it counts on.
    pub day: Option<Day>,
}

impl<Verdict: Default> Ruling<Verdict> {
    /// That of a row that stands alone.
    pub(super) fn alone<Detail>(row: &IdRow<Detail>) -> Self {
        Self { verdict: Verdict::default(), is_repeat: false, day: row.day }
    }
}

/// The rows of one id in the order of the input, each with its ruling.
pub struct Group<'a, R: Rule + ?Sized> {
    pub rows: &'a [IdRow<R::Detail>],
    pub rulings: &'a mut [Ruling<R::Verdict>],
    pub same_id: Option<SameId>,
    /// Whether the rows of some id differ in their quantities, as an order's lines do.
    pub has_lines: bool,
    pub(super) doubt: Option<Doubt>,
}

/// Something about a row that only the user can settle.
pub(super) struct Doubt {
    pub row: usize,
    pub other: usize,
    /// It is asked only if another id raises it with another quantity.
    pub needs_variety: bool,
    pub question: Box<Wording>,
}

type Wording = dyn FnOnce(&str, &str) -> Question;

impl<R: Rule + ?Sized> Group<'_, R> {
    /// Asks about a row. `question` is given the id and the place of the `other` row, both as a
    /// message cites them. A group asks its first question only.
    #[cold]
    pub fn ask(
        &mut self,
        row: usize,
        other: usize,
        question: impl FnOnce(&str, &str) -> Question + 'static,
    ) {
        let question = Box::new(question);
        self.doubt.get_or_insert(Doubt { row, other, needs_variety: false, question });
    }

    /// As [`Self::ask`], but only if rows of different quantities raise the question.
    #[cold]
    pub fn ask_if_quantities_vary(
        &mut self,
        row: usize,
        other: usize,
        question: impl FnOnce(&str, &str) -> Question + 'static,
    ) {
        let question = Box::new(question);
        self.doubt.get_or_insert(Doubt { row, other, needs_variety: true, question });
    }
}

/// Shows `each` the sets of the positions below `count` that have equal keys, each set in order.
#[inline]
pub fn sets<K: Ord>(count: usize, key: impl Fn(usize) -> K, each: impl FnMut(&[usize])) {
    in_order(count, &key, |positions| positions.chunk_by(|&a, &b| key(a) == key(b)).for_each(each));
}

/// Shows `each` the positions below `count` in order of their keys. Equal ones keep their order.
#[inline]
pub fn in_order<K: Ord>(count: usize, key: impl Fn(usize) -> K, each: impl FnOnce(&[usize])) {
    // Nearly all groups are small and in order already, and need no list of their own.
    const FEW: [usize; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let (mut few, mut many) = (FEW, Vec::new());
    let positions = few.get_mut(..count).unwrap_or_else(|| {
        many.extend(0..count);
        &mut many
    });
    if (1..count).any(|at| key(at) < key(at - 1)) {
        positions.sort_by_key(|&at| key(at));
    }
    each(positions);
}
