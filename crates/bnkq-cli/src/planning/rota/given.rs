//! A rota of the user's own.

use intake::time::DAY;

use crate::clock::Stretch;
use crate::shift::Shift;
use crate::week::Week;

/// One row of `--rota`, for one weekday.
#[derive(Clone, Debug)]
pub struct GivenShift {
    pub branch: Option<String>,
    /// That on which it starts.
    pub weekday: i8,
    pub shift: Shift,
    pub tellers: u32,
}

impl GivenShift {
    /// The weekday whose working day it starts in.
    pub fn working_day(&self, week: &Week) -> i8 {
        let is_day_before = week.is_day_before(self.weekday, self.shift.whole().start);
        (self.weekday - i8::from(is_day_before)).rem_euclid(7)
    }
}

/// The work on a weekday's clock, with its tellers. A shift of the night before may reach into that
/// day, and the day may reach into the shifts of the next morning.
pub fn on_working_day(shifts: &[&GivenShift], weekday: i8) -> Vec<(Stretch, u32)> {
    let mut work = Vec::new();
    for given in shifts {
        for &Stretch { start, end } in given.shift.parts() {
            let time = match (given.weekday - weekday).rem_euclid(7) {
                0 => Stretch { start, end },
                1 => Stretch { start: start + DAY, end: end + DAY },
                6 if end > DAY => Stretch { start: start.saturating_sub(DAY), end: end - DAY },
                _ => continue,
            };
            work.push((time, given.tellers));
        }
    }
    work
}
