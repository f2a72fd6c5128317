//! A rota of the user's own.

use intake::time::DAY;

use crate::clock::Stretch;
use crate::week::Week;

/// One row of `--rota`, for one weekday.
#[derive(Clone, Debug)]
pub struct GivenShift {
    pub branch: Option<String>,
    /// That on which it starts.
    pub weekday: i8,
    pub time: Stretch,
    pub tellers: u32,
}

impl GivenShift {
    /// The weekday whose working day it starts in.
    pub fn working_day(&self, week: &Week) -> i8 {
        (self.weekday - i8::from(week.is_day_before(self.weekday, self.time.start))).rem_euclid(7)
    }
}

/// Each teller's shift on a weekday's clock. A shift of the night before may reach into that day, and
/// the day may reach into the shifts of the next morning.
pub fn on_working_day<'a>(
    shifts: impl IntoIterator<Item = &'a GivenShift>,
    weekday: i8,
) -> Vec<Stretch> {
    let moved = |shift: &GivenShift| {
        let Stretch { start, end } = shift.time;
        let time = match (shift.weekday - weekday).rem_euclid(7) {
            0 => shift.time,
            1 => Stretch { start: start + DAY, end: end + DAY },
            6 if end > DAY => Stretch { start: 0, end: end - DAY },
            _ => return None,
        };
        Some(std::iter::repeat_n(time, shift.tellers as usize))
    };
    shifts.into_iter().filter_map(moved).flatten().collect()
}
