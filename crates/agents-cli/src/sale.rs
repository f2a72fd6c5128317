//! The one record that every reader yields.

use clap::ValueEnum;
use intake::time::{self, Date, Day, Length, Span};
use record_parse::cell::Decimal;

use crate::shifts::Shift;

/// A line of a sales file, or a row of a table.
#[derive(Clone, Copy, Debug)]
pub struct Sale {
    pub key: GroupKey,
    pub period: PeriodId,
    /// `None` for a lost deal.
    pub value: Option<Decimal>,
    /// Another line of its order is counted as the sale, and this one only adds its value.
    pub is_counted_elsewhere: bool,
}

/// What sales are added up by: the number of one agent in one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupKey(pub u32);

/// The number of a [`Period`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeriodId(pub u32);

/// What one ranking covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Period {
    /// All the days that count.
    Whole,
    /// The days that `--compare` sets against those.
    Before,
    /// Under `--each`, the period that starts on this day.
    From(Date),
}

impl Period {
    /// The one that a row of this day is ranked in. `None` if `--each` cannot place it.
    pub fn of(day: Option<Day>, each: Option<Length>) -> Option<Self> {
        let Some(each) = each else { return Some(Self::Whole) };
        Some(Self::From(each.around(day?.date()?).from))
    }

    /// Its days among those of the run, unless an end is open.
    pub fn days(self, each: Option<Length>, run: time::Period) -> Option<Span> {
        match self {
            Self::Whole => run.span(),
            Self::Before => run.previous,
            Self::From(start) => Some(run.part_of(each?.around(start))),
        }
    }

    /// Its name under `--each`, such as `2024-Q1`.
    pub fn name(self, each: Option<Length>) -> Option<String> {
        if let Self::From(start) = self { Some(each?.label(start)) } else { None }
    }
}

/// A region and shift, whose agents compete with each other. Reports sort by the fields in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    pub region: Option<String>,
    pub shift: Option<Shift>,
    /// Keeps two regions of one name apart. Tables have none.
    pub region_id: Option<i64>,
}

impl Group {
    /// The region and the shift, as far as there are any.
    pub fn names(&self) -> Vec<String> {
        let shift = self.shift.as_ref().map(|shift| shift.name().to_owned());
        self.region.iter().cloned().chain(shift).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Refunds {
    /// A sale like any other
    Count,
    /// It lowers the total, and is no sale
    Net,
}

impl Refunds {
    #[inline]
    pub fn is_sale(self, is_negative: bool) -> bool {
        self == Self::Count || !is_negative
    }
}
