#![doc = include_str!("../../docs/cells.md")]

mod amount;
mod calendar;
mod clock;
mod currency;
mod date;
mod date_words;
mod decimal;
mod duration;
mod moment;
pub(crate) mod number;
mod timestamp;
mod token;
mod zone;

pub use amount::{Amount, amount, parse_amount};
pub use calendar::Date;
pub use currency::currency_decimals;
pub use date::{DateOrder, WrittenDate, date, parse_date};
pub use decimal::Decimal;
pub use duration::{Unit, duration, parse_duration};
pub use moment::{Moment, moment, parse_moment};
pub use number::DecimalMark;
pub use timestamp::{Timestamp, parse_timestamp, parse_unix_time, timestamp, unix_time};
pub use zone::Zone;
