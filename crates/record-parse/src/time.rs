//! A time of day and its grammar.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{map_opt, not, opt};
use nom::sequence::{delimited, preceded};

use crate::error::{Error, Expected, Parsed, mismatch};
use crate::lines::parse_whole;
use crate::token::{at_word_end, blanks};

const DAY: u32 = 24 * 3600;

/// A time of day, to the second. It prints as `08:05:00AM`.
///
/// ```
/// let time: record_parse::Time = "1:10 P.M.".parse()?;
/// assert_eq!((time.hour(), time.to_string()), (13, "01:10:00PM".to_owned()));
/// # Ok::<(), record_parse::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u32);

impl Time {
    /// The start of the day.
    pub const MIDNIGHT: Self = Self(0);

    /// The time on the 24-hour clock, if there is one.
    #[inline]
    pub const fn new(hour: u8, minute: u8, second: u8) -> Option<Self> {
        if hour < 24 && minute < 60 && second < 60 {
            Some(Self(hour as u32 * 3600 + minute as u32 * 60 + second as u32))
        } else {
            None
        }
    }

    /// Seconds since midnight.
    #[inline]
    pub const fn seconds(self) -> u32 {
        self.0
    }

    /// The hour, from 0 to 23.
    #[inline]
    pub const fn hour(self) -> u8 {
        (self.0 / 3600) as u8
    }

    /// The minute, from 0 to 59.
    pub const fn minute(self) -> u8 {
        (self.0 / 60 % 60) as u8
    }

    /// The second, from 0 to 59.
    pub const fn second(self) -> u8 {
        (self.0 % 60) as u8
    }

    /// The time so many seconds later, or earlier if negative, around the clock.
    #[must_use]
    pub const fn wrapping_add(self, seconds: i64) -> Self {
        Self((self.0 + seconds.rem_euclid(DAY as i64) as u32) % DAY)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let half = if self.hour() < 12 { "AM" } else { "PM" };
        let hour = (self.hour() + 11) % 12 + 1;
        write!(f, "{hour:02}:{:02}:{:02}{half}", self.minute(), self.second())
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_whole(text, time)
    }
}

/// `time = clock / "[" clock "]"`, as a whole word.
///
/// `clock = 1*2digit ":" 2digit [":" 2digit] [blanks half]`
#[inline(always)]
pub fn time(input: &str) -> Parsed<'_, Time> {
    if let Some((rest, time)) = canonical(input)
        && at_word_end(rest)
    {
        return Ok((rest, time));
    }
    match any_spelling(input) {
        Some((rest, time)) if at_word_end(rest) => Ok((rest, time)),
        _ => mismatch(input, Expected::Time),
    }
}

/// `08:05:00AM`, the spelling of nearly every record, read as one word.
#[inline(always)]
fn canonical(input: &str) -> Option<(&str, Time)> {
    let (&clock, &[half @ (b'A' | b'P'), b'M', ..]) = input.as_bytes().split_first_chunk()? else {
        return None;
    };
    let digits = u64::from_le_bytes(clock) ^ u64::from_le_bytes(*b"00:00:00");
    // A digit is now at most 9 and a colon 0; anything more carries into the high bit.
    let room = u64::from_le_bytes([0x76, 0x76, 0x7f, 0x76, 0x76, 0x7f, 0x76, 0x76]);
    if (digits.wrapping_add(room) | digits) & 0x8080_8080_8080_8080 != 0 {
        return None;
    }
    let [hour, _, _, minute, _, _, second, _] = (digits * 10 + (digits >> 8)).to_le_bytes();
    Some((input.get(10..)?, on_clock(hour, minute, second, Some(half == b'P'))?))
}

#[cold]
fn any_spelling(input: &str) -> Option<(&str, Time)> {
    let clock = || {
        map_opt((numbers, opt(half)), |((hour, minute, second), pm)| {
            on_clock(hour, minute, second.unwrap_or(0), pm)
        })
    };
    alt((clock(), delimited(char('['), clock(), char(']')))).parse(input).ok()
}

/// Whether the next word is written like a time, be it a possible one or not.
#[inline(always)]
pub(crate) fn looks_like_time(input: &str) -> bool {
    matches!(input.as_bytes(), [b'[', ..] | [_, b':', ..] | [_, _, b':', ..])
        && (opt(char('[')), numbers, opt(half), opt(char(']')))
            .parse(input)
            .is_ok_and(|(rest, _)| at_word_end(rest))
}

#[inline(always)]
pub(crate) fn on_clock(hour: u8, minute: u8, second: u8, pm: Option<bool>) -> Option<Time> {
    let hour = match (hour, pm) {
        (_, None) => hour,
        (1..=12, Some(pm)) => hour % 12 + 12 * u8::from(pm),
        _ => return None,
    };
    Time::new(hour, minute, second)
}

/// `numbers = 1*2digit ":" 2digit [":" 2digit]`
pub(crate) fn numbers(input: &str) -> Parsed<'_, (u8, u8, Option<u8>)> {
    let two = || preceded(char(':'), digits(2));
    (digits(1), two(), opt(two())).parse(input)
}

fn digits<'a>(at_least: usize) -> impl FnMut(&'a str) -> Parsed<'a, u8> {
    move |input| {
        take_while_m_n(at_least, 2, |c: char| c.is_ascii_digit())
            .map_opt(|digits: &str| digits.parse().ok())
            .parse(input)
    }
}

/// `half = blanks ("A" / "P") ["." blanks] "M" ["."]`, in any case. True after noon.
pub(crate) fn half(input: &str) -> Parsed<'_, bool> {
    let letters = (one_of("AaPp"), opt((char('.'), blanks)), one_of("Mm"), opt(char('.')));
    delimited(blanks, letters, not(satisfy(char::is_alphanumeric)))
        .map(|(first, ..)| first.eq_ignore_ascii_case(&'p'))
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_second_prints_and_parses_both_ways() {
        for time in (0..DAY).map(Time) {
            let text = time.to_string();
            assert_eq!(canonical(&text), Some(("", time)));
            assert_eq!(any_spelling(&text), Some(("", time)));
        }
    }

    #[test]
    fn tuned_spelling_accepts_nothing_that_the_plain_one_refuses() {
        for sample in ["12:59:59PM", "01:00:00AM", "10:30:09AM"] {
            for (at, byte) in (0..10).flat_map(|at| (0..128).map(move |byte| (at, byte))) {
                let mut text = sample.as_bytes().to_vec();
                text[at] = byte;
                let text = String::from_utf8(text).unwrap();
                assert!(canonical(&text).is_none_or(|read| any_spelling(&text) == Some(read)));
            }
        }
    }
}
