//! A time of day, perhaps after a date.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::digits;
use crate::error::{Error, Expected, Parsed, expect, mismatch};
use crate::lines::parse_whole;
use crate::time::{Time, half, numbers, on_clock, time};
use crate::token::{blanks, is_blank};

/// A clock time, and the date that stood before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment<'a> {
    /// The date as written. It is not parsed, since `01/02/03` has no one meaning.
    pub date: Option<&'a str>,
    /// The time as written; a time zone is passed over.
    pub time: Time,
}

/// Parses a cell that holds a time, a date and time, or a spreadsheet's fraction of a day.
///
/// ```
/// use record_parse::cell::parse_moment;
///
/// let moment = parse_moment("2024-03-01T14:05:09.250+01:00")?;
/// assert_eq!((moment.date, moment.time.hour()), (Some("2024-03-01"), 14));
/// assert_eq!(parse_moment("0.41666666666666663")?.time.to_string(), "10:00:00AM");
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse_moment(text: &str) -> Result<Moment<'_>, Error> {
    parse_whole(text, moment)
}

/// `moment = [date] clock / time / serial`
pub fn moment(input: &str) -> Parsed<'_, Moment<'_>> {
    let dated = (opt(date), clock).map(|(date, time)| Moment { date, time });
    let bare = time.map(|time| Moment { date: None, time });
    expect(Expected::Time, input, alt((dated, bare, serial)).parse(input))
}

/// `date = text with a digit, then a blank or "T"`: all that comes before the first hour.
fn date(input: &str) -> Parsed<'_, &str> {
    let before_colon = input.split(':').next().unwrap_or_default();
    let before_hour = before_colon.trim_end_matches(|c: char| c.is_ascii_digit());
    let date = (before_hour.strip_suffix(|c| c == 'T' || is_blank(c)))
        .map(|date| date.trim_end_matches(|c| c == ',' || is_blank(c)))
        .filter(|date| date.contains(|c: char| c.is_ascii_digit()));
    match date {
        Some(date) => Ok((&input[before_hour.len()..], date)),
        None => mismatch(input, Expected::Time),
    }
}

/// `clock = numbers [fraction] [half] [zone]`. Only seconds have a fraction, which is dropped.
fn clock(input: &str) -> Parsed<'_, Time> {
    let (rest, (hour, minute, second)) = numbers(input)?;
    let (rest, _) = if second.is_some() { opt(fraction).parse(rest)? } else { (rest, None) };
    let (rest, pm) = opt(half).parse(rest)?;
    // Without seconds, `09:00-10:00` is a span of time and not an offset.
    let (rest, _) = opt(|input| zone(input, second.is_some())).parse(rest)?;
    match on_clock(hour, minute, second.unwrap_or(0), pm) {
        Some(time) => Ok((rest, time)),
        None => mismatch(input, Expected::Time),
    }
}

/// `zone = blanks ("Z" / "UTC" / "GMT" / ("+" / "-") digits [":" digits])`
fn zone(input: &str, may_be_behind: bool) -> Parsed<'_, ()> {
    let name = alt((tag("Z"), tag("UTC"), tag("GMT"))).map(drop);
    let sign = one_of(if may_be_behind { "+-" } else { "+" });
    let offset = (sign, digits, opt((char(':'), digits))).map(drop);
    preceded(blanks, alt((name, offset))).parse(input)
}

/// `serial = digits [fraction]`: days as a spreadsheet counts them.
fn serial(input: &str) -> Parsed<'_, Moment<'_>> {
    let (rest, (days, fraction)) = (digits, opt(fraction)).parse(input)?;
    // Only 1954 to 2119 pass as dates, so that `9.30` and `93000` are not read as times.
    let date = match (days.parse::<u32>(), fraction) {
        (Ok(0), _) => None,
        (Ok(20_000..80_000), Some(_)) => Some(days),
        _ => return mismatch(input, Expected::Time),
    };
    let share = (fraction.unwrap_or_default().bytes().rev())
        .fold(0.0, |share, digit| (share + f64::from(digit - b'0')) / 10.0);
    let time = Time::MIDNIGHT.wrapping_add((share * 86_400.0).round() as i64);
    Ok((rest, Moment { date, time }))
}

/// `fraction = ("." / ",") digits`
fn fraction(input: &str) -> Parsed<'_, &str> {
    preceded(one_of(".,"), digits).parse(input)
}
