//! Clock hours and opening hours.

use std::fmt;

use intake::Notes;
use intake::time::DAY;
use record_parse::Time;
use serde::{Serialize, Serializer};

use crate::clock::{HOUR, Stretch, clock};
use crate::warnings;

/// An hour of the day, from 0 to 23. Plain output, CSV and JSON have it as `08AM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hour(u8);

impl Hour {
    pub const BANK_CLOSES: Self = Self(16);

    pub fn of(time: Time) -> Self {
        Self(time.hour())
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..24).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn first_second(self) -> u32 {
        u32::from(self.0) * HOUR
    }

    pub fn last_second(self) -> u32 {
        (u32::from(self.0) + 1) * HOUR - 1
    }

    /// The hour's start, as reports for people show it.
    pub fn clock(self) -> String {
        clock(self.first_second())
    }
}

impl fmt::Display for Hour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}{}", (self.0 + 11) % 12 + 1, if self.0 < 12 { "AM" } else { "PM" })
    }
}

impl Serialize for Hour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A time of day as `14:30:05`.
pub fn exact_clock(time: Time) -> String {
    format!("{}:{:02}", clock(time.seconds()), time.second())
}

/// From 0 for Monday.
pub fn weekday_name(weekday: i8) -> &'static str {
    ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][weekday.rem_euclid(7) as usize]
}

/// When the branch is open, whatever the weekday. It may close after midnight.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// Seconds since midnight.
    opens: u32,
    /// Seconds until it closes.
    length: u32,
}

impl Opening {
    pub const BANK: Self = Self { opens: 8 * HOUR, length: 8 * HOUR };

    #[inline]
    fn since_opening(self, second: u32) -> u32 {
        if second >= self.opens { second - self.opens } else { second + DAY - self.opens }
    }

    /// The closing time itself is within.
    #[inline]
    pub fn contains(self, time: Time) -> bool {
        self.since_opening(time.seconds()) <= self.length
    }

    /// Whether it is open from `first`, through midnight, to `second`.
    pub fn crosses_midnight(self, first: Time, second: Time) -> bool {
        let [from, to] = [first, second].map(|time| self.since_opening(time.seconds()));
        second < first && from < to && to <= self.length
    }

    /// An hour that starts at closing time does not overlap.
    pub fn overlaps(self, hour: Hour) -> bool {
        self.since_opening(hour.first_second()) < self.length
            || self.opens / HOUR == u32::from(hour.0)
    }

    /// Warns of a time that is outside.
    #[inline]
    pub fn check(self, time: Option<Time>, line: u64, notes: &mut Notes) {
        if let Some(time) = time.filter(|&time| !self.contains(time)) {
            notes.warn(warnings::OUTSIDE_HOURS, line, || {
                format!(
                    "{} is outside the opening hours {self}, and is counted; set them as in \
                     --hours 09:00-17:00",
                    exact_clock(time)
                )
            });
        }
    }
}

impl From<Stretch> for Opening {
    fn from(open: Stretch) -> Self {
        Self { opens: open.start, length: open.seconds().min(DAY) }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Stretch { start: self.opens, end: self.opens + self.length }.fmt(f)
    }
}
