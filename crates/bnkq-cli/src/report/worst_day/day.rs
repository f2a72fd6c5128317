//! One day, and when its own rows show it to have been open.

use intake::time::Date;

use crate::clock::HOUR;
use crate::report::figures::ENOUGH;
use crate::tally::{Joined, STEP, STEPS};

/// After so many steps in which nobody joined who was served, the branch is taken to have closed.
const LONGEST_LULL: usize = (3 * HOUR / STEP) as usize;

pub(super) struct Day {
    pub date: Date,
    pub steps: Vec<Joined>,
    pub is_open: [bool; STEPS],
}

impl Day {
    /// `None` if it has too few customers to say anything of.
    pub(super) fn new(date: Date, filled: &[(usize, Joined)]) -> Option<Self> {
        let mut day = Self { date, steps: vec![Joined::default(); STEPS], is_open: [false; STEPS] };
        filled.iter().for_each(|&(step, joined)| day.steps[step] += joined);
        let working = Vec::from_iter((0..STEPS).filter(|&step| day.steps[step].served > 0));
        for run in working.chunk_by(|earlier, later| later - earlier <= LONGEST_LULL) {
            day.is_open[run[0]..=run[run.len() - 1]].fill(true);
        }
        (day.in_hours_of(&day).arrived >= ENOUGH).then_some(day)
    }

    pub(super) fn whole(&self) -> Joined {
        self.sum(|_| true)
    }

    /// The day's customers who joined at a time when both days were open.
    pub(super) fn in_hours_of(&self, other: &Self) -> Joined {
        self.sum(|step| self.is_open[step] && other.is_open[step])
    }

    pub(super) fn sum(&self, is_wanted: impl Fn(usize) -> bool) -> Joined {
        let mut sum = Joined::default();
        for (step, &joined) in self.steps.iter().enumerate() {
            if joined.arrived > 0 && is_wanted(step) {
                sum += joined;
            }
        }
        sum
    }
}

/// A day is set against its own weekday if there are so many others.
pub(super) const FEWEST_ALIKE: usize = 2;

/// How many customers a share in target rests on.
pub(super) fn judged(joined: Joined) -> u64 {
    joined.in_target + joined.missed
}

pub(super) fn level(joined: Joined) -> f64 {
    joined.in_target as f64 / judged(joined) as f64
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    Some(f64::midpoint(*values.get(values.len() / 2)?, values[(values.len() - 1) / 2]))
}
