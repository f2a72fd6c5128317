//! What people write in spreadsheet cells: times, durations and amounts of money.
//!
//! Each has a nom rule, and a `parse_` function for a whole cell.

mod amount;
mod duration;
mod moment;

pub use amount::{Amount, Decimal, DecimalMark, amount, parse_amount};
pub use duration::{Unit, duration, parse_duration};
pub use moment::{Moment, moment, parse_moment};

use nom::bytes::complete::take_while1;

use crate::Parsed;

/// `digits = 1*digit`
fn digits(input: &str) -> Parsed<'_, &str> {
    take_while1(|c: char| c.is_ascii_digit())(input)
}
