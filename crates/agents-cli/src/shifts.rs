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

/// When morning, afternoon and night start.
#[derive(Clone, Copy, Debug)]
pub struct Starts([Time; 3]);

impl Default for Starts {
    fn default() -> Self {
        Self([6, 14, 22].map(|hour| Time::MIDNIGHT.wrapping_add(hour * 3600)))
    }
}

impl Starts {
    pub fn shift_at(self, time: Time) -> sales::Shift {
        let [_, afternoon, night] = self.0.map(|start| self.since_morning(start));
        match self.since_morning(time) {
            since if since < afternoon => sales::Shift::Morning,
            since if since < night => sales::Shift::Afternoon,
            _ => sales::Shift::Night,
        }
    }

    fn since_morning(self, time: Time) -> Time {
        time.wrapping_add(-i64::from(self.0[0].seconds()))
    }
}

impl FromStr for Starts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let times: Option<Vec<Time>> = text.split(',').map(|time| time.parse().ok()).collect();
        (times.and_then(|times| times.try_into().ok()).map(Self))
            .filter(|starts| {
                starts.0.map(|start| starts.since_morning(start)).is_sorted_by(|a, b| a < b)
            })
            .ok_or("expected three times in order around the clock, such as 06:00,14:00,22:00")
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.0.map(|time| format!("{:02}:{:02}", time.hour(), time.minute())).join(","),
        )
    }
}
