//! What a model must pass before it may forecast.

use report_io::sheet::Value;
use serde::Serialize;

use super::behaviour::Behaviour;
use super::demand::Demand;
use super::history::{History, PastDay, Setup, actual_level, served_wait};
use super::sample::Sample;
use super::trend::Trend;
use crate::tally::{Customer, Days, Ending};
use crate::visit::Teller;

const FEWEST_DAYS: usize = 5;
const FEWEST_CUSTOMERS: usize = 100;
/// The wait and the teller must be known for this share of those served.
const KNOWN_SHARE: f64 = 0.8;
/// How nearly the staffing that was worked must give what happened: on the real days, and on
/// simulated ones.
const REAL_TOLERANCE: f64 = 0.02;
const SIMULATED_TOLERANCE: f64 = 0.03;
/// A forecast is tested on so many days or more.
const FEWEST_TESTED: usize = 3;

/// What was found, and how well it holds. Field names are those of the JSON form.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fit {
    pub pause: f64,
    pub patience: Option<f64>,
    pub actual_level: f64,
    /// What the staffing that was worked gives on the real days, and on simulated ones.
    pub modelled_level: f64,
    pub worked_level: f64,
    /// `None` if the two halves of the days have too few weekdays in common.
    pub tested_error: Option<f64>,
}

/// Why an input cannot support a forecast, and what would help.
#[derive(Debug)]
pub struct Unsupported {
    pub reason: String,
    pub help: &'static str,
}

/// Whether there are enough visits, and enough is known of them.
pub(super) fn input(days: &Days<'_>, nobody: Option<Teller>) -> Result<(), Unsupported> {
    let dates = days.iter().filter(|(on, _)| on.date().is_some()).count();
    let customers = || days.iter().flat_map(|(_, day)| day.customers());
    let served = || customers().filter(|customer| matches!(customer.ending, Ending::Served(_)));
    let all = served().count();
    let is_usual = |holds: &dyn Fn(&Customer) -> bool| {
        served().filter(holds).count() as f64 >= all as f64 * KNOWN_SHARE
    };
    let more = "give a few weeks of visits, with their dates";
    let (reason, help) = if dates == 0 {
        ("the input has no visits with dates".into(), more)
    } else if dates < FEWEST_DAYS {
        (format!("the input has only {dates} of the {FEWEST_DAYS} days that it takes"), more)
    } else if all < FEWEST_CUSTOMERS {
        (format!("the input has only {all} of the {FEWEST_CUSTOMERS} services that it takes"), more)
    } else if !is_usual(&|customer| served_wait(customer).is_some()) {
        let help = "name the columns with --column served=HEADER or --column wait=HEADER";
        ("the input lacks the waits of many who were served".into(), help)
    } else if served().all(|customer| served_wait(&customer).is_none_or(|wait| wait == 0)) {
        let help = "check that the roles joined, served and wait have the right columns";
        ("the input has no waits above zero, so it shows nothing of a queue".into(), help)
    } else if !is_usual(&|customer| Some(customer.ending) != nobody.map(Ending::Served)) {
        let help = "name the column with --column teller=HEADER";
        ("the input lacks the teller of many services".into(), help)
    } else {
        return Ok(());
    };
    Err(Unsupported { reason, help })
}

pub(super) fn usual_days(history: &History) -> Result<(), Unsupported> {
    (history.days.len() >= FEWEST_DAYS).then_some(()).ok_or_else(|| Unsupported {
        reason: format!(
            "under {FEWEST_DAYS} days have their usual demand within the opening hours"
        ),
        help: "check --hours, or give a few weeks of visits",
    })
}

/// Whether the staffing that was worked gives what happened, and how good a forecast would have been.
/// The pause may be moved to make both kinds of day agree.
pub(super) fn past(
    behaviour: &mut Behaviour,
    weekdays: &[Demand],
    history: &History,
    setup: Setup<'_>,
    branches: usize,
) -> Result<Fit, Unsupported> {
    let actual = actual_level(&history.days);
    let unlike = |days: &str, level: f64, help| {
        let [level, actual] = [level, actual].map(Value::Share);
        let reason = format!(
            "on {days} days the model gives {level} in target with the staffing that was worked, \
             where {actual} happened"
        );
        Err(Unsupported { reason, help })
    };
    let mut modelled = behaviour.modelled_level(&history.days, setup);
    if (modelled - actual).abs() > REAL_TOLERANCE {
        let help = "the model has one shared queue, in which a teller serves one customer at a \
                    time; choose one queue with --where, and check the handle times";
        return unlike("the real", modelled, help);
    }

    let first = Hindsight::of_all(behaviour, weekdays, history, setup);
    // The worst of many branches lies this many standard deviations out by chance alone.
    let by_chance = (2.0 * (branches as f64).ln()).sqrt() * first.standard_deviation();
    let is_off = |level: f64| (level - actual).abs() > SIMULATED_TOLERANCE.max(by_chance);
    let mut worked = first.level();
    if is_off(worked) {
        let leeway = 0.9 * REAL_TOLERANCE.copysign(actual - worked);
        behaviour.calibrate(&history.days, setup, leeway..=leeway);
        modelled = behaviour.modelled_level(&history.days, setup);
        worked = Hindsight::of_all(behaviour, weekdays, history, setup).level();
    }
    if is_off(worked) || (modelled - actual).abs() > REAL_TOLERANCE {
        let help = "tellers may have come to the desks as the queue grew, which no rota can do; \
                    check --hours, or choose weeks with fixed shifts by --from and --to";
        return unlike("simulated", first.level(), help);
    }
    Ok(Fit {
        pause: behaviour.queue.pause,
        patience: behaviour.patience.mean(),
        actual_level: actual,
        modelled_level: modelled,
        worked_level: worked,
        tested_error: tested_error(history, setup),
    })
}

/// The mean error when everything is fitted to one half of the days, to forecast the other.
fn tested_error(history: &History, setup: Setup<'_>) -> Option<f64> {
    let error = |fitted: &[PastDay], tested: &[PastDay]| {
        let is_known = |day: &&PastDay| fitted.iter().any(|other| other.weekday == day.weekday);
        if tested.iter().filter(is_known).count() < FEWEST_TESTED {
            return None;
        }
        let behaviour = Behaviour::fit(fitted, history.lag, setup);
        let weekdays = Demand::fit(fitted, setup.week, setup.step, behaviour.mean_handle);
        let mut forecast = Hindsight::default();
        forecast.add(&behaviour, &weekdays, tested, setup);
        Some((forecast.level() - actual_level(tested.iter().filter(is_known))).abs())
    };
    let [earlier, later] = history.halves();
    Some(f64::midpoint(error(earlier, later)?, error(later, earlier)?))
}

/// A forecast of past days that knows only their weekdays and their staffing.
#[derive(Default)]
struct Hindsight {
    customers: f64,
    in_target: f64,
    /// That of the number in target.
    variance: f64,
}

impl Hindsight {
    /// Staffing may well have followed a drift of demand, so then each half has its own demand.
    fn of_all(
        behaviour: &Behaviour,
        weekdays: &[Demand],
        history: &History,
        setup: Setup<'_>,
    ) -> Self {
        let mut forecast = Self::default();
        if Trend::of([&history.dates()]).drift().is_none() {
            forecast.add(behaviour, weekdays, &history.days, setup);
            return forecast;
        }
        for half in history.halves() {
            let weekdays = Demand::fit(half, setup.week, setup.step, behaviour.mean_handle);
            forecast.add(behaviour, &weekdays, half, setup);
        }
        forecast
    }

    /// Days whose weekday is not among the `weekdays` are left out.
    fn add(
        &mut self,
        behaviour: &Behaviour,
        weekdays: &[Demand],
        days: &[PastDay],
        setup: Setup<'_>,
    ) {
        for demand in weekdays {
            let own = days.iter().filter(|day| day.weekday == demand.weekday);
            let covers: Vec<_> = own.map(|day| &day.cover).collect();
            if !covers.is_empty() {
                let (level, _) = Sample::past(demand, behaviour, setup, covers.len()).work(&covers);
                let days = covers.len() as f64;
                self.customers += days * demand.customers();
                self.in_target += days * demand.customers() * level.mean;
                self.variance += days * (demand.customers() * level.spread).powi(2);
            }
        }
    }

    fn level(&self) -> f64 {
        self.in_target / self.customers
    }

    fn standard_deviation(&self) -> f64 {
        self.variance.sqrt() / self.customers
    }
}
