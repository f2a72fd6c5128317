//! Days, moments and periods.

mod business;
mod calendar;
mod clocks;
mod day;
mod format;
mod period;
mod span;
mod unit;

pub use business::{BusinessCalendar, NamedSpan, NoPeriod, month_number};
pub use calendar::Calendar;
pub(crate) use calendar::{date_part, reading};
pub use clocks::ClockChanges;
pub use day::{DAY, Day, Moment, add_days, days_between};
pub use format::DateFormat;
pub use jiff::civil::{Date, Weekday};
pub use period::Period;
pub use span::{Length, Span, iso};
pub use unit::named_unit;
