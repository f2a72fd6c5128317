//! Shifts, by name and by the clock.

use std::fmt;
use std::str::FromStr;

use record_parse::{Time, sales};

/// The usual three come first, then any others by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shift {
    Usual(sales::Shift),
    Other(String),
}

impl Shift {
    /// Letter case makes no difference.
    pub fn named(name: &str) -> Self {
        let name = name.to_lowercase();
        let usual = sales::Shift::ALL.into_iter().find(|shift| shift.name() == name);
        usual.map_or(Self::Other(name), Self::Usual)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Usual(shift) => shift.name(),
            Self::Other(name) => name,
        }
    }
}

/// When each shift starts, in the order of the report. A shift lasts until the next start.
#[derive(Clone, Debug)]
pub struct Starts(Vec<(Shift, Time)>);

impl Default for Starts {
    fn default() -> Self {
        Self::usual([6, 14, 22].map(|hour| Time::MIDNIGHT.wrapping_add(hour * 3600)))
    }
}

impl Starts {
    fn usual(times: [Time; 3]) -> Self {
        Self(sales::Shift::ALL.map(Shift::Usual).into_iter().zip(times).collect())
    }

    /// The position of the shift that started last before `time`.
    pub fn index_at(&self, time: Time) -> usize {
        (0..self.0.len()).min_by_key(|&index| since(self.0[index].1, time)).unwrap_or(0)
    }

    pub fn shift(&self, index: usize) -> &Shift {
        &self.0[index].0
    }

    pub fn position(&self, shift: &Shift) -> Option<usize> {
        self.0.iter().position(|(own, _)| own == shift)
    }

    fn of_times(text: &str) -> Option<Self> {
        let times: Option<Vec<Time>> = text.split(',').map(|time| time.parse().ok()).collect();
        let times: [Time; 3] = times?.try_into().ok()?;
        times
            .map(|time| since(times[0], time))
            .is_sorted_by(|a, b| a < b)
            .then(|| Self::usual(times))
    }

    fn of_names(text: &str) -> Option<Self> {
        let mut starts = Vec::<(Shift, Time)>::new();
        for part in text.split(',') {
            let (name, time) = part.split_once('=').filter(|(name, _)| !name.trim().is_empty())?;
            let time =
                time.parse().ok().filter(|time| starts.iter().all(|(_, start)| start != time))?;
            starts.push((Shift::named(name.trim()), time));
        }
        Some(Self(starts))
    }
}

fn since(start: Time, time: Time) -> Time {
    time.wrapping_add(-i64::from(start.seconds()))
}

impl FromStr for Starts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::of_times(text).or_else(|| Self::of_names(text)).ok_or(
            "expected three times in order around the clock, such as 06:00,14:00,22:00, or names \
             with different starts, such as early=05:00,late=13:00",
        )
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_usual =
            self.0.iter().map(|(shift, _)| shift).eq(&sales::Shift::ALL.map(Shift::Usual));
        let start = |(shift, time): &(Shift, Time)| {
            let name = if is_usual { String::new() } else { format!("{}=", shift.name()) };
            format!("{name}{:02}:{:02}", time.hour(), time.minute())
        };
        f.write_str(&self.0.iter().map(start).collect::<Vec<_>>().join(","))
    }
}
