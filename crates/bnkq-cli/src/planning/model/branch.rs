//! One branch's model, and the checks that it must pass before it may forecast.

use report_io::sheet::Value;
use serde::Serialize;

use super::behaviour::Behaviour;
use super::demand::Demand;
use super::history::{History, PastDay, Reading, actual_level, served_wait};
use super::opening;
use super::sample::Sample;
use crate::settings::Settings;
use crate::tally::{Customer, Days, Ending, UNKNOWN};
use crate::visit::Teller;
use crate::week::Week;

const FEWEST_DAYS: usize = 5;
const FEWEST_CUSTOMERS: usize = 100;
/// The wait and the teller must be known for this share of those served.
const KNOWN_SHARE: f64 = 0.8;
/// How nearly the model must reproduce the past.
const TOLERANCE: f64 = 0.02;
/// Chance alone gives a small branch a tested error of nearly this.
const STEADY: f64 = 0.03;

pub struct Model {
    pub week: Week,
    /// With `--demand` and `--handle` applied.
    pub weekdays: Vec<Demand>,
    pub fit: Fit,
    /// The customers of the input, and those of them who joined in closed time.
    pub customers: usize,
    pub turned_away: usize,
    behaviour: Behaviour,
    target: u32,
}

/// What was found, and how well it holds. Field names are those of the JSON form.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fit {
    pub pause: f64,
    pub patience: Option<f64>,
    pub actual_level: f64,
    pub modelled_level: f64,
    pub tested_error: f64,
}

impl Fit {
    /// Whether it held as well on days that it was not fitted to.
    pub fn is_steady(&self) -> bool {
        self.tested_error <= STEADY
    }
}

/// Why an input cannot support a forecast, and what would help.
#[derive(Debug)]
pub struct Unsupported {
    pub reason: String,
    pub help: &'static str,
}

impl Model {
    /// `nobody` stands for services that have no teller. The past is checked on about `sample_size`
    /// customers, or on all if there are more.
    pub fn fit(
        days: &Days<'_>,
        nobody: Option<Teller>,
        sample_size: usize,
        settings: &Settings,
    ) -> Result<Self, Unsupported> {
        let customers = || days.iter().flat_map(|(_, day)| day.customers());
        check_days(days.iter().filter(|(on, _)| on.date().is_some()).count())?;
        check_customers(customers, nobody)?;

        // Shorter steps would hold mostly noise, and longer ones would hide the peaks.
        let step = settings.interval.clamp(15 * 60, 30 * 60);
        let week = settings.week.clone().unwrap_or_else(|| opening::infer(days, step));
        let known = customers().filter(|it| it.handle != UNKNOWN);
        let (sum, known) = known.fold((0, 0), |(sum, n), it| (sum + u64::from(it.handle), n + 1));
        let mean_handle = sum.checked_div(known).filter(|&mean| mean > 0).map(|mean| mean as u32);
        let handle = mean_handle.or(settings.handle).unwrap_or(1);
        let reading = Reading { week: &week, target: settings.target, handle, nobody, sample_size };
        let history = History::of(days, reading);

        let behaviour = Behaviour::fit(&history.days, history.lag, reading);
        let mut weekdays = Demand::fit(&history.days, &week, step, behaviour.mean_handle);
        check_days(weekdays.iter().map(|it| it.days).sum()).map_err(|_| Unsupported {
            reason: format!(
                "under {FEWEST_DAYS} days have their usual demand within the opening hours"
            ),
            help: "check --hours, or give a few weeks of visits",
        })?;
        let fit = check_past(&behaviour, &history, reading)?;

        let pace = settings.handle.map_or(1.0, |handle| f64::from(handle) / behaviour.mean_handle);
        for period in weekdays.iter_mut().flat_map(|demand| &mut demand.periods) {
            period.customers *= settings.demand.fraction();
            period.handle *= pace;
        }
        let customers = history.days.iter().map(|day| day.customers.len()).sum();
        let when_open: usize = history.days.iter().map(|day| day.when_open(&week).count()).sum();
        let (turned_away, target) = (customers - when_open, settings.target);
        Ok(Self { week, weekdays, fit, customers, turned_away, behaviour, target })
    }

    /// Days of one of its weekdays, with about so many `customers` in all.
    pub fn sample<'a>(&self, demand: &'a Demand, customers: usize) -> Sample<'a> {
        Sample::draw(demand, &self.behaviour, self.target, customers)
    }
}

fn check_days(days: usize) -> Result<(), Unsupported> {
    (days >= FEWEST_DAYS).then_some(()).ok_or_else(|| Unsupported {
        reason: match days {
            0 => "the input has no visits with dates".into(),
            _ => format!("the input has only {days} of the {FEWEST_DAYS} days that it takes"),
        },
        help: "give a few weeks of visits, with their dates",
    })
}

fn check_customers<I: Iterator<Item = Customer>>(
    customers: impl Fn() -> I,
    nobody: Option<Teller>,
) -> Result<(), Unsupported> {
    let served = || customers().filter(|it| matches!(it.ending, Ending::Served(_)));
    let all = served().count();
    let is_usual = |holds: &dyn Fn(&Customer) -> bool| {
        served().filter(holds).count() as f64 >= all as f64 * KNOWN_SHARE
    };
    let (reason, help) = if all < FEWEST_CUSTOMERS {
        let reason =
            format!("the input has only {all} of the {FEWEST_CUSTOMERS} services that it takes");
        (reason, "give a few weeks of visits")
    } else if !is_usual(&|it| served_wait(it).is_some()) {
        let help = "name the columns with --column served=HEADER or --column wait=HEADER";
        ("the input lacks the waits of many who were served".into(), help)
    } else if served().all(|it| served_wait(&it).is_none_or(|wait| wait == 0)) {
        let help = "check that the roles joined, served and wait have the right columns";
        ("the input has no waits above zero, so it shows nothing of a queue".into(), help)
    } else if !is_usual(&|it| Some(it.ending) != nobody.map(Ending::Served)) {
        let help = "name the column with --column teller=HEADER";
        ("the input lacks the teller of many services".into(), help)
    } else {
        return Ok(());
    };
    Err(Unsupported { reason, help })
}

fn check_past(
    behaviour: &Behaviour,
    history: &History,
    reading: Reading<'_>,
) -> Result<Fit, Unsupported> {
    let actual = actual_level(&history.days);
    let modelled = behaviour.modelled_level(&history.days, reading);
    if (modelled - actual).abs() > TOLERANCE {
        return Err(Unsupported {
            reason: format!(
                "with the tellers seen the model gives {} in target, where {} happened",
                Value::Share(modelled),
                Value::Share(actual)
            ),
            help: "the model has one shared queue, in which a teller serves one customer at a time; \
                   choose one queue with --where, and check the handle times",
        });
    }
    let error = |fitted: &[PastDay], tested: &[PastDay]| {
        let behaviour = Behaviour::fit(fitted, history.lag, reading);
        (behaviour.modelled_level(tested, reading) - actual_level(tested)).abs()
    };
    let (earlier, later) = history.days.split_at(history.days.len() / 2);
    Ok(Fit {
        pause: behaviour.queue.pause,
        patience: behaviour.patience.mean(),
        actual_level: actual,
        modelled_level: modelled,
        tested_error: f64::midpoint(error(earlier, later), error(later, earlier)),
    })
}
