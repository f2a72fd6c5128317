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
mod zone;

pub use amount::{Amount, amount, parse_amount};
pub use calendar::Date;
pub use date::{DateOrder, WrittenDate, date, parse_date};
pub use decimal::Decimal;
pub use duration::{Unit, duration, parse_duration};
pub use moment::{Moment, moment, parse_moment};
pub use number::DecimalMark;
pub use timestamp::{Timestamp, parse_timestamp, parse_unix_time, timestamp, unix_time};
pub use zone::Zone;

use std::ops::RangeInclusive;

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::sequence::preceded;

use crate::Parsed;

/// The spreadsheet days that pass as dates, 1954 to 2119, so that `9.30` and `93000` do not.
const SERIAL_DAYS: RangeInclusive<u32> = 20_000..=80_000;

/// `digits = 1*digit`
fn digits(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_digit())(input)
}

/// `letters = 1*letter`, in ASCII.
fn letters(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_alphabetic())(input)
}

/// `fraction = ("." / ",") digits`
fn fraction(input: &str) -> Parsed<'_, &str> {
    preceded(one_of(".,"), digits).parse(input)
}
