//! The one record that every reader yields.

use intake::time::{BusinessCalendar, DAY, Day};
use record_parse::Time;

/// One customer's stay in one queue.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub teller: Teller,
    pub branch: Label,
    /// The kind of service.
    pub kind: Label,
    /// The day of joining.
    pub on: On,
    pub joined: Option<Time>,
    pub outcome: Outcome,
}

/// Lengths are in seconds, and `None` if they are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Served {
        at: Time,
        wait: Option<u32>,
        handle: Option<u32>,
    },
    Left {
        waited: Option<u32>,
    },
    /// Came and left while the branch was closed. A reader says `Left`, and `closed` tells these apart.
    LeftClosed,
    Waiting,
}

/// A teller's number in a tally. The one with no name stands for visits that have no teller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Teller(pub u32);

/// The number of a branch or a kind of service in a tally. 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum On {
    Day(Day),
    /// A file with no dates is one day. This is its number.
    File(u32),
}

impl On {
    #[inline]
    pub fn date(self) -> Option<intake::time::Date> {
        if let Self::Day(day) = self { day.date() } else { None }
    }

    /// So many days later, as far as the date is known.
    #[inline]
    pub fn later(self, days: i64) -> Self {
        if let Self::Day(day) = self { Self::Day(day.later(days)) } else { self }
    }
}

impl Visit {
    /// How many starts of a day lie between joining and service.
    #[inline]
    pub fn days_waited(&self, calendar: BusinessCalendar) -> u32 {
        match (self.joined, self.outcome) {
            (Some(joined), Outcome::Served { wait: Some(wait), .. }) => {
                calendar.seconds_into_day(joined.seconds()).saturating_add(wait) / DAY
            }
            _ => 0,
        }
    }
}
