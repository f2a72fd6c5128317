//! The pieces that a moment and a timestamp share.

use nom::Parser;
use nom::combinator::opt;

use super::{SERIAL_DAYS, digits, fraction};
use crate::error::{Expected, Parsed, mismatch};
use crate::time::{Time, half, numbers, on_clock};
use crate::token::is_blank;

/// `date-text = text with a digit, then a blank or "T"`: all that comes before the first hour.
pub(super) fn date_text(input: &str) -> Parsed<'_, &str> {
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

pub(super) struct Clock {
    pub time: Time,
    pub has_seconds: bool,
}

/// `clock = numbers [fraction] [half]`. Only seconds have a fraction, which is dropped.
pub(super) fn clock(input: &str) -> Parsed<'_, Clock> {
    let (rest, (hour, minute, second)) = numbers(input)?;
    let has_seconds = second.is_some();
    let (rest, _) = if has_seconds { opt(fraction).parse(rest)? } else { (rest, None) };
    let (rest, pm) = opt(half).parse(rest)?;
    match on_clock(hour, minute, second.unwrap_or(0), pm) {
        Some(time) => Ok((rest, Clock { time, has_seconds })),
        None => mismatch(input, Expected::Time),
    }
}

pub(super) struct Serial<'a> {
    pub date: Option<&'a str>,
    /// Since midnight, rounded, so up to a whole day.
    pub seconds: i64,
}

/// `serial = digits [fraction]`: days as a spreadsheet counts them.
pub(super) fn serial(input: &str) -> Parsed<'_, Serial<'_>> {
    let (rest, (days, fraction)) = (digits, opt(fraction)).parse(input)?;
    let date = match (days.parse::<u32>(), fraction) {
        (Ok(0), _) => None,
        (Ok(count), Some(_)) if SERIAL_DAYS.contains(&count) && count < *SERIAL_DAYS.end() => {
            Some(days)
        }
        _ => return mismatch(input, Expected::Time),
    };
    let share = (fraction.unwrap_or_default().bytes().rev())
        .fold(0.0, |share, digit| (share + f64::from(digit - b'0')) / 10.0);
    Ok((rest, Serial { date, seconds: (share * 86_400.0).round() as i64 }))
}
