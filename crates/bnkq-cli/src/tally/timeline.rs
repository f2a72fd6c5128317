//! Each day in steps of five minutes, by the time of joining. The finding of a worst day rests on it.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use intake::time::{BusinessCalendar, DAY, Date};

use super::buckets::Buckets;
use crate::visit::{On, Outcome, Visit};

/// The seconds in a step, and the steps in a day.
pub const STEP: u32 = 300;
pub const STEPS: usize = (DAY / STEP) as usize;

/// Steps count from the start of the business day.
#[derive(Debug, Default)]
pub struct Timeline(Buckets<(On, u16), Joined>);

/// The customers who joined during a run of the timeline's steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Joined {
    pub arrived: u64,
    pub served: u64,
    pub in_target: u64,
    /// Those served after the target, and those who gave up.
    pub missed: u64,
}

impl AddAssign for Joined {
    fn add_assign(&mut self, other: Self) {
        self.arrived += other.arrived;
        self.served += other.served;
        self.in_target += other.in_target;
        self.missed += other.missed;
    }
}

impl Timeline {
    pub(super) fn add(
        &mut self,
        visits: &[Visit],
        calendar: BusinessCalendar,
        target: u32,
        short_leave: u32,
    ) {
        for visit in visits {
            let Some(time) = visit.joined else { continue };
            let step = calendar.seconds_into_day(time.seconds()) / STEP;
            let joined = self.0.at((visit.on, step as u16));
            joined.arrived += 1;
            match visit.outcome {
                Outcome::Served { wait, .. } => {
                    joined.served += 1;
                    joined.in_target += u64::from(wait.is_some_and(|wait| wait <= target));
                    joined.missed += u64::from(wait > Some(target));
                }
                Outcome::Left { waited } => {
                    joined.missed += u64::from(waited.is_none_or(|waited| waited >= short_leave));
                }
                Outcome::LeftClosed | Outcome::Waiting => {}
            }
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        other.0.all.into_iter().for_each(|(key, joined)| *self.0.at(key) += joined);
    }

    /// For each date, the steps in which anyone joined, in no promised order.
    pub fn dates(&self) -> BTreeMap<Date, Vec<(usize, Joined)>> {
        let mut dates = BTreeMap::<_, Vec<_>>::new();
        for (&(on, step), &joined) in &self.0.all {
            if let Some(date) = on.date() {
                dates.entry(date).or_default().push((step.into(), joined));
            }
        }
        dates
    }
}
