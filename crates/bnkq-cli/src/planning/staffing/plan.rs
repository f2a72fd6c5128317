//! The plan: each interval's demand, and the tellers that it needs.

use std::collections::BTreeMap;

use foldhash::HashMap;
use intake::Problem;
use intake::text::quote;
use serde::Serialize;

use super::erlang::{self, Goal};
use super::replay::{Replay, Slot, weekday};
use crate::clock::clock;
use crate::hours::weekday_name;
use crate::settings::Settings;
use crate::share::Share;
use crate::tally::{Days, Details, Tally, UNKNOWN};
use intake::time::DAY;

/// An interval's own mean handle time is trusted from this many services.
const ENOUGH_HANDLES: u64 = 10;
/// A load above this comes from a wrong unit, and would take long to plan for.
const MOST_LOAD: f64 = 1e6;

#[derive(Debug, Serialize)]
pub struct Staffing {
    pub intervals: Vec<Interval>,
    pub teller_hours: f64,
    /// Weighted by demand. Both levels are `None` if there is no demand.
    pub expected_level: Option<f64>,
    pub replayed_level: Option<f64>,
    /// What the model gives for the tellers needed, if the input supports a model.
    pub forecast_level: Option<f64>,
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
    pub expected_level: f64,
    pub rostered: u64,
    pub seen: f64,
}

/// What the input shows of one interval of one weekday.
#[derive(Clone, Copy, Default)]
struct Observed {
    arrivals: u64,
    handles: u64,
    handle_sum: u64,
    /// The sum over the days of the tellers who began a service.
    tellers: u64,
}

impl Staffing {
    pub fn plan(
        tally: &Tally,
        details: &Details,
        goal: Share,
        settings: &Settings,
        threads: usize,
    ) -> Result<Self, Problem> {
        let mut days = HashMap::<Option<i8>, u64>::default();
        details
            .dates()
            .into_iter()
            .for_each(|date| *days.entry(weekday(Some(date))).or_default() += 1);
        days.insert(None, (details.day_count() - details.dates().len()).max(1) as u64);
        let planner = Planner { tally, settings, goal, days };

        let mut intervals = Vec::new();
        let (mut within, mut replayed) = (0, 0);
        for (branch, days) in tally.branches() {
            let replay = planner.branch(branch, &days, &mut intervals)?;
            within += replay.within_target(&days, threads);
            replayed += days.iter().map(|(_, day)| replay.customers(day) as u64).sum::<u64>();
        }
        let sum =
            |part: fn(&Interval) -> f64| intervals.iter().map(part).fold(0.0, |sum, it| sum + it);
        Ok(Self {
            teller_hours: sum(|it| it.needed.into()) * f64::from(settings.interval) / 3600.0,
            expected_level: (!intervals.is_empty())
                .then(|| sum(|it| it.demand * it.expected_level) / sum(|it| it.demand)),
            replayed_level: (replayed > 0).then(|| within as f64 / replayed as f64),
            forecast_level: None,
            intervals,
        })
    }
}

struct Planner<'a> {
    tally: &'a Tally,
    settings: &'a Settings,
    goal: Share,
    /// How many of the input's dates fall on each weekday.
    days: HashMap<Option<i8>, u64>,
}

impl Planner<'_> {
    /// Adds a branch's intervals to the plan, and returns their replay.
    fn branch(
        &self,
        branch: Option<&str>,
        days: &Days<'_>,
        intervals: &mut Vec<Interval>,
    ) -> Result<Replay, Problem> {
        let settings = self.settings;
        let observed = self.observe(days);
        let mean = |sum: u64, count: u64| (sum > 0).then(|| sum as f64 / count as f64);
        let all = || observed.values().flatten();
        let branch_mean =
            mean(all().map(|it| it.handle_sum).sum(), all().map(|it| it.handles).sum());
        let goal = Goal {
            level: self.goal.fraction(),
            target: settings.target.into(),
            max_occupancy: settings.max_occupancy.fraction(),
        };

        let mut slots = HashMap::default();
        for (&weekday, observed) in &observed {
            let slots = slots.entry(weekday).or_insert(vec![Slot::UNPLANNED; observed.len()]);
            for (index, own) in observed.iter().enumerate().filter(|(_, own)| own.arrivals > 0) {
                let own_mean =
                    mean(own.handle_sum, own.handles).filter(|_| own.handles >= ENOUGH_HANDLES);
                let handle = settings.handle.map(f64::from).or(own_mean).or(branch_mean);
                let handle = handle.ok_or_else(|| no_handle(branch))?;
                let days = self.days.get(&weekday).copied().unwrap_or(1);
                let demand = own.arrivals as f64 / days as f64 * settings.demand.fraction();
                let load = demand * handle / f64::from(settings.interval);
                if load > MOST_LOAD {
                    return Err(Problem::new("an interval would need over a million tellers")
                        .help("check the handle times, and their --unit"));
                }
                let (needed, expected_level) = erlang::needed(load, handle, goal);
                slots[index] = Slot { tellers: needed, handle: handle.round() as u32 };
                let at_work = Share::WHOLE - settings.shrinkage.0;
                intervals.push(Interval {
                    branch: branch.map(String::from),
                    weekday: weekday.map(weekday_name),
                    interval: clock(index as u32 * settings.interval),
                    start: index as u32 * settings.interval,
                    days,
                    demand,
                    handle,
                    needed,
                    expected_level,
                    rostered: (u64::from(needed) * u64::from(Share::WHOLE))
                        .div_ceil(at_work.into()),
                    seen: own.tellers as f64 / days as f64,
                });
            }
        }
        Ok(Replay {
            plan: slots,
            interval: settings.interval,
            target: settings.target,
            demand: settings.demand.fraction(),
            pace: settings.handle.zip(branch_mean).map_or(1.0, |(new, old)| f64::from(new) / old),
        })
    }

    /// By weekday, then by interval.
    fn observe(&self, days: &Days<'_>) -> BTreeMap<Option<i8>, Vec<Observed>> {
        let length = self.settings.interval;
        let per_day = (DAY / length) as usize;
        let nobody = self.tally.tellers.nameless();
        let mut observed = BTreeMap::new();
        for &(on, day) in days {
            let intervals =
                observed.entry(weekday(on.date())).or_insert(vec![Observed::default(); per_day]);
            for customer in day.customers() {
                let interval = &mut intervals[(customer.joined / length) as usize];
                interval.arrivals += 1;
                let is_known = u64::from(customer.handle != UNKNOWN);
                interval.handles += is_known;
                interval.handle_sum += is_known * u64::from(customer.handle);
            }
            for (&(teller, word), &bits) in &day.began {
                let mut bits = if Some(teller) == nobody { 0 } else { bits };
                while bits != 0 {
                    intervals[(word * 64 + bits.trailing_zeros()) as usize].tellers += 1;
                    bits &= bits - 1;
                }
            }
        }
        observed
    }
}

fn no_handle(branch: Option<&str>) -> Problem {
    let place = branch.map(|branch| format!(" in {}", quote(branch))).unwrap_or_default();
    Problem::new(format!("--staff needs to know how long a service takes{place}, and the input does not say"))
        .help("give the mean, as in --handle 3m, or name a column with --column handle=HEADER or --column ended=HEADER")
}
