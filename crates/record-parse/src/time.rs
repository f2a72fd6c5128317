//! A time of day and its grammar.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{map_opt, not, opt};
use nom::sequence::{delimited, preceded};

use crate::error::{Error, Expected, Parsed, expect, mismatch};
use crate::fast;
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
pub struct Time(pub(crate) u32);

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
    #[inline]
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

/// As `"14:05:00"`, which other programs read and which sorts as text.
#[cfg(feature = "serde")]
impl serde::Serialize for Time {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (hour, minute, second) = (self.hour(), self.minute(), self.second());
        serializer.collect_str(&format_args!("{hour:02}:{minute:02}:{second:02}"))
    }
}

/// From any spelling that [`time`] reads.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Time {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(|error: Error| serde::de::Error::custom(error.kind()))
    }
}

/// A [`leading_time`] that is a whole word.
#[inline(always)]
pub fn time(input: &str) -> Parsed<'_, Time> {
    let shortcut = fast::time::time(input).filter(|(rest, _)| at_word_end(rest));
    fast::or_plain(shortcut, input, |input| match leading_time(input)? {
        (rest, time) if at_word_end(rest) => Ok((rest, time)),
        _ => mismatch(input, Expected::Time),
    })
}

/// `leading-time = clock / "[" clock "]"`, whatever follows.
///
/// `clock = 1*2digit ":" 2digit [":" 2digit] [blanks half]`
///
/// ```
/// let (rest, opening) = record_parse::leading_time("09:00-17:00").unwrap();
/// assert_eq!((opening.hour(), rest), (9, "-17:00"));
/// ```
pub fn leading_time(input: &str) -> Parsed<'_, Time> {
    let clock = || {
        map_opt((numbers, opt(half)), |((hour, minute, second), pm)| {
            on_clock(hour, minute, second.unwrap_or(0), pm)
        })
    };
    let mut time = alt((clock(), delimited(char('['), clock(), char(']'))));
    expect(Expected::Time, input, time.parse(input))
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
