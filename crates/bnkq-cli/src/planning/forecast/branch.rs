//! Trying the plan and the rotas on one branch's model.

use std::collections::BTreeMap;

use intake::Problem;
use intake::text::quote;
use intake::time::DAY;
use report_io::sheet::Value;

use super::day::{Day, Shift, Worked};
use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::model::{Demand, Model, Sample};
use crate::planning::rota::{self, Choices, Found, GivenShift, Goal};
use crate::planning::staffing::Interval;
use crate::settings::Settings;

/// What one branch's days are forecast from.
pub(super) struct Branch<'a> {
    pub name: Option<&'a str>,
    pub model: Model,
    pub plan: Vec<&'a Interval>,
    pub given: Option<Vec<&'a GivenShift>>,
}

impl Branch<'_> {
    /// The day is tried on about so many simulated `customers`.
    pub(super) fn day(
        &self,
        demand: &Demand,
        customers: usize,
        goal: Goal,
        settings: &Settings,
    ) -> Result<Day, Problem> {
        let sample = self.model.sample(demand, customers);
        let wants_rota = !settings.shift_lengths.is_empty();
        Ok(Day {
            branch: self.name.map(String::from),
            demand: demand.clone(),
            plan_level: sample.level(&self.plan_as_shifts(demand, settings.interval)),
            found: wants_rota.then(|| self.find(&sample, goal, settings)).transpose()?,
            given: self.given.as_ref().map(|given| self.score(&sample, given)),
        })
    }

    /// Tellers come and go as the plan's intervals need them. One with no plan has one teller.
    fn plan_as_shifts(&self, demand: &Demand, interval: u32) -> Vec<Stretch> {
        let needed = |second: u32| {
            let weekday = Some(demand.weekday_at(second));
            let start = second % DAY / interval * interval;
            let planned = self.plan.iter().find(|it| it.start == start && it.weekday == weekday);
            planned.map_or(1, |it| it.needed as usize)
        };
        let mut shifts = Vec::new();
        for open in &demand.open {
            let mut starts = Vec::new();
            let changes = open.cut(interval).map(|piece| (piece.start, needed(piece.start)));
            for (now, needed) in changes.chain([(open.end, 0)]) {
                let leaving = starts.drain(needed.min(starts.len())..);
                shifts.extend(leaving.map(|start| Stretch { start, end: now }));
                starts.resize(needed, now);
            }
        }
        shifts
    }

    fn find(
        &self,
        sample: &Sample<'_>,
        goal: Goal,
        settings: &Settings,
    ) -> Result<Worked, Problem> {
        let demand = sample.demand;
        let day = format!("{}{}", weekday_name(demand.weekday), in_branch(self.name));
        let choices = Choices::new(&demand.open, &settings.shift_lengths, settings.interval);
        let choices = choices.map_err(|open| {
            let minutes = open.seconds().div_ceil(60);
            let length = format!("{}h{:02}m", minutes / 60, minutes % 60).replace("00m", "");
            Problem::new(format!(
                "no shifts of these lengths fill the opening hours {open} on {day}"
            ))
            .help(format!("add {length} to --shift-length, or set other --hours"))
        })?;
        let Found { shifts, level, with_fewer, with_more } =
            rota::find(sample, &choices, goal).ok_or_else(|| {
                Problem::new(format!(
                    "no rota reaches the goal on {day}: with a teller always free, {} would be \
                     served within the target",
                    Value::Share(sample.best_level())
                ))
                .help("lower --staff, lengthen --target, or excuse those who leave at once with --short-leave")
            })?;
        let shifts = merged(shifts.into_iter().map(|time| Shift { time, tellers: 1 }));
        Ok(Worked { shifts, level, with_fewer, with_more })
    }

    fn score(&self, sample: &Sample<'_>, given: &[&GivenShift]) -> Worked {
        let weekday = sample.demand.weekday;
        let own = given.iter().filter(|it| it.working_day(&self.model.week) == weekday);
        let shift = |it: &&GivenShift| {
            let later = if it.weekday == weekday { 0 } else { DAY };
            let time = Stretch { start: it.time.start + later, end: it.time.end + later };
            Shift { time, tellers: it.tellers }
        };
        let level = sample.level(&rota::on_working_day(given.iter().copied(), weekday));
        Worked { shifts: merged(own.map(shift)), level, with_fewer: None, with_more: None }
    }
}

/// In order, with equal times as one.
fn merged(shifts: impl Iterator<Item = Shift>) -> Vec<Shift> {
    let mut tellers = BTreeMap::<_, u32>::new();
    shifts.for_each(|shift| *tellers.entry(shift.time).or_default() += shift.tellers);
    tellers.into_iter().map(|(time, tellers)| Shift { time, tellers }).collect()
}

/// The words that place a message in a branch, if it has a name.
pub(super) fn in_branch(name: Option<&str>) -> String {
    name.map(|name| format!(" in {}", quote(name))).unwrap_or_default()
}
