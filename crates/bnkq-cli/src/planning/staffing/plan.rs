//! The plan: each interval's demand, and the tellers that it needs.

use std::collections::BTreeMap;

use intake::Problem;
use intake::time::DAY;
use serde::Serialize;

use super::erlang::{self, Goal};
use super::observed::{Observed, open_on};
use crate::clock::{Stretch, clock};
use crate::hours::weekday_name;
use crate::settings::Settings;
use crate::share::Share;

/// A load above this comes from a wrong unit, and would take long to plan for.
const MOST_LOAD: f64 = 1e6;

/// Field names are those of the JSON form.
#[derive(Debug, Serialize)]
pub struct Staffing {
    pub intervals: Vec<Interval>,
    pub teller_hours: f64,
    /// The intervals' levels, weighted by demand.
    pub expected_level: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Interval {
    pub branch: Option<String>,
    pub weekday: Option<&'static str>,
    pub interval: String,
    /// The second of the day at which it starts.
    #[serde(skip)]
    pub start: u32,
    pub days: u64,
    pub demand: f64,
    pub handle: f64,
    pub needed: u32,
    /// What Erlang C gives, if the plan is by Erlang C.
    pub expected_level: Option<f64>,
    pub rostered: u64,
    pub seen: f64,
}

/// The tellers that a model asks for in a stretch of a working day.
pub struct Need<'a> {
    pub branch: Option<&'a str>,
    pub weekday: i8,
    pub time: Stretch,
    pub tellers: u32,
}

/// Which interval it is, in the order of the plan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    branch: Option<&'a str>,
    weekday: Option<i8>,
    start: u32,
}

impl Staffing {
    pub fn from_needs<'a>(
        observed: &Observed<'a>,
        needs: impl Iterator<Item = Need<'a>>,
        settings: &Settings,
    ) -> Self {
        let length = settings.interval;
        let mut needed = BTreeMap::<_, u32>::new();
        let mut teller_seconds = 0;
        for Need { branch, weekday, time, tellers } in needs {
            teller_seconds += u64::from(tellers) * u64::from(time.seconds());
            for Stretch { start, .. } in time.cut(length) {
                let weekday = Some((weekday + (start / DAY) as i8) % 7);
                let key = Key { branch, weekday, start: start % DAY / length * length };
                let most = needed.entry(key).or_default();
                *most = tellers.max(*most);
            }
        }
        let interval = |(key, needed)| Interval::new(key, needed, None, observed, settings);
        Self {
            intervals: needed.into_iter().map(interval).collect(),
            teller_hours: teller_seconds as f64 / 3600.0,
            expected_level: None,
        }
    }

    /// Plans each interval that has demand, unless `--hours` closes it.
    pub fn by_erlang(
        observed: &Observed<'_>,
        goal: Share,
        settings: &Settings,
    ) -> Result<Self, Problem> {
        let length = settings.interval;
        let goal = Goal {
            level: goal.fraction(),
            target: settings.target.into(),
            max_occupancy: settings.max_occupancy.fraction(),
        };
        let mut intervals = Vec::new();
        for (&branch, week) in observed {
            for (&weekday, day) in week {
                let open = open_on(weekday, settings);
                for (figures, time) in day.iter().zip(Stretch { start: 0, end: DAY }.cut(length)) {
                    let is_closed =
                        |open: &Vec<Stretch>| open.iter().all(|open| open.within(time).is_none());
                    if figures.demand == 0.0 || open.as_ref().is_some_and(is_closed) {
                        continue;
                    }
                    let load = figures.demand * figures.handle / f64::from(length);
                    if load / goal.max_occupancy > MOST_LOAD {
                        return Err(Problem::new("an interval would need over a million tellers")
                            .help("check the handle times, and their --unit"));
                    }
                    let (needed, level) = erlang::needed(load, figures.handle, goal);
                    let key = Key { branch, weekday, start: time.start };
                    intervals.push(Interval::new(key, needed, Some(level), observed, settings));
                }
            }
        }
        let sum = |part: fn(&Interval) -> f64| intervals.iter().map(part).fold(0.0, |a, b| a + b);
        let in_target = sum(|interval| interval.demand * interval.expected_level.unwrap_or(0.0));
        Ok(Self {
            teller_hours: sum(|interval| interval.needed.into()) * f64::from(length) / 3600.0,
            expected_level: (!intervals.is_empty())
                .then(|| in_target / sum(|interval| interval.demand)),
            intervals,
        })
    }
}

impl Interval {
    fn new(
        Key { branch, weekday, start }: Key<'_>,
        needed: u32,
        expected_level: Option<f64>,
        observed: &Observed<'_>,
        settings: &Settings,
    ) -> Self {
        let figures = observed[&branch][&weekday][(start / settings.interval) as usize];
        let at_work = Share::WHOLE - settings.shrinkage.0;
        Self {
            branch: branch.map(String::from),
            weekday: weekday.map(weekday_name),
            interval: clock(start),
            start,
            days: figures.days,
            demand: figures.demand,
            handle: figures.handle,
            needed,
            expected_level,
            rostered: (u64::from(needed) * u64::from(Share::WHOLE)).div_ceil(at_work.into()),
            seen: figures.seen,
        }
    }
}
