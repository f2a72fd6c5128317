//! Dates, times and periods.

mod calendar;
mod dates;
mod format;
mod period;
mod unit;

pub use calendar::Calendar;
pub(crate) use calendar::{date_part, reading};
pub(crate) use dates::Dates;
pub use format::DateFormat;
pub use jiff::civil::Date;
pub use period::{Length, Period, Span, iso};
pub use unit::{named_unit, seconds};

use record_parse::Time;

/// The date of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Day {
    Known(Date),
    /// A date that cannot be read, and so is compared as text: its number in the [`Calendar`].
    Written(u32),
}

impl Day {
    pub fn date(self) -> Option<Date> {
        match self {
            Self::Known(date) => Some(date),
            Self::Written(_) => None,
        }
    }
}

/// What a cell with a time holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub day: Option<Day>,
    pub time: Time,
    /// Seconds ahead of UTC, if that is known.
    pub offset: Option<i32>,
}

/// The days from one date to another.
#[inline]
pub fn days_between(first: Date, second: Date) -> i64 {
    if first == second { 0 } else { first.duration_until(second).as_secs() / 86_400 }
}

/// The date so many days later, or earlier if negative.
pub fn add_days(date: Date, days: i64) -> Date {
    date.saturating_add(jiff::SignedDuration::from_secs(days.saturating_mul(86_400)))
}
