//! The forecast for all branches.

use intake::text::quote;
use intake::{Intake, Problem};

use super::branch::{Branch, in_branch};
use super::day::Day;
use super::doubts;
use crate::parallel;
use crate::planning::model::{Fit, Model, Unsupported};
use crate::planning::rota::{GivenShift, Goal};
use crate::planning::staffing::Staffing;
use crate::settings::Settings;
use crate::share::Share;
use crate::tally::Tally;

/// The hours more and fewer are whole shifts, and about this share of a day's handle time.
const MARGIN: f64 = 0.05;

#[derive(Debug)]
pub struct Forecast {
    /// The branches' figures, weighted by their customers.
    pub fit: Fit,
    /// By branch, then by weekday.
    pub days: Vec<Day>,
    /// For each branch that lacks any, the weekdays with no demand that are not known to be closed.
    pub missing_weekdays: Vec<(Option<String>, Vec<i8>)>,
    /// The input's customers who joined in closed time.
    pub turned_away: usize,
    /// The seconds more and fewer on each day whose effect was tried.
    margin: u64,
}

impl Forecast {
    /// The inner error is the reason why there is no forecast. It fails a run that asks for a rota.
    pub fn new(
        tally: &Tally,
        plan: &Staffing,
        given: &[GivenShift],
        goal: Share,
        settings: &Settings,
        intake: &mut Intake,
    ) -> Result<Result<Self, Unsupported>, Problem> {
        let threads = intake.threads();
        let models = match models(tally, settings, threads) {
            Ok(models) => models,
            Err(Unsupported { reason, help }) if settings.has_rota() => {
                return Err(
                    Problem::new(format!("a rota needs a forecast, but {reason}")).help(help)
                );
            }
            Err(unsupported) => return Ok(Err(unsupported)),
        };
        let is_only = models.len() == 1;
        let mut branches = Vec::new();
        for (name, model) in models {
            let plan = plan.intervals.iter().filter(|it| it.branch.as_deref() == name).collect();
            let given = settings.rota.as_ref().map(|_| shifts_of(name, is_only, given));
            branches.push(Branch { name, model, plan, given: given.transpose()? });
        }
        if settings.has_rota() {
            branches.iter().for_each(|branch| doubts::warn(branch, &mut intake.notes));
        }

        let jobs =
            branches.iter().flat_map(|it| it.model.weekdays.iter().map(move |day| (it, day)));
        let jobs: Vec<_> = jobs.collect();
        let handle_time =
            jobs.iter().map(|(_, day)| day.handle_time()).sum::<f64>() / jobs.len() as f64;
        let shortest = settings.shift_lengths.first().copied().unwrap_or(1);
        let shifts = (MARGIN * handle_time / f64::from(shortest)).round().max(1.0) as u64;
        let goal = Goal {
            level: goal.fraction(),
            max_occupancy: settings.max_occupancy.fraction(),
            margin: shifts * u64::from(shortest),
        };
        let customers = sample_size(branches.len());
        let days = parallel::map(&jobs, threads, |(branch, day)| {
            branch.day(day, customers, goal, settings)
        });

        let missing = |it: &Branch<'_>| (it.name.map(String::from), doubts::missing_weekdays(it));
        Ok(Ok(Self {
            fit: mean_fit(&branches),
            days: days.into_iter().collect::<Result<_, _>>()?,
            missing_weekdays: branches.iter().map(missing).filter(|it| !it.1.is_empty()).collect(),
            turned_away: branches.iter().map(|it| it.model.turned_away).sum(),
            margin: goal.margin,
        }))
    }

    pub fn margin_hours(&self) -> f64 {
        self.margin as f64 / 3600.0
    }
}

/// How many customers each simulation has. With many branches it is fewer, to bound the time.
fn sample_size(branches: usize) -> usize {
    (1_000_000 / branches).clamp(4_000, 50_000)
}

/// There is at least one.
fn models<'a>(
    tally: &'a Tally,
    settings: &Settings,
    threads: usize,
) -> Result<Vec<(Option<&'a str>, Model)>, Unsupported> {
    let mut branches: Vec<_> = tally.branches().into_iter().collect();
    if branches.is_empty() {
        branches.push((None, Vec::new()));
    }
    let (nobody, size) = (tally.tellers.nameless(), sample_size(branches.len()));
    let models =
        parallel::map(&branches, threads, |(_, days)| Model::fit(days, nobody, size, settings));
    let has_good = models.iter().any(Result::is_ok);
    let named = |(&(name, _), model): (&(Option<&'a str>, _), Result<Model, Unsupported>)| {
        let placed = |Unsupported { reason, help }| {
            let place = name.map_or("the rows with no branch".into(), quote);
            Unsupported {
                reason: if branches.len() > 1 { format!("for {place} {reason}") } else { reason },
                help: if has_good { "leave that branch out with --where" } else { help },
            }
        };
        Ok((name, model.map_err(placed)?))
    };
    branches.iter().zip(models).map(named).collect()
}

/// The rows for one branch. Rows that name none will do if the input has only one.
fn shifts_of<'a>(
    name: Option<&str>,
    is_only: bool,
    given: &'a [GivenShift],
) -> Result<Vec<&'a GivenShift>, Problem> {
    let is_own = |shift: &&GivenShift| match shift.branch.as_deref() {
        // Our CSV puts an apostrophe before a name that looks like a formula.
        Some(own) => name.is_some_and(|name| own == name || own.strip_prefix('\'') == Some(name)),
        None => is_only || name.is_none(),
    };
    let own: Vec<_> = given.iter().filter(is_own).collect();
    if own.is_empty() {
        return Err(Problem::new(format!("--rota has no shift{}", in_branch(name))).help(
            "give it a row for each shift; with several branches, name each under the header \
             `branch` as the input does, or choose one with --where",
        ));
    }
    Ok(own)
}

fn mean_fit(branches: &[Branch<'_>]) -> Fit {
    let mean = |figure: fn(&Fit) -> Option<f64>| {
        let known =
            || branches.iter().filter_map(|it| Some((figure(&it.model.fit)?, it.model.customers)));
        let all: usize = known().map(|(_, customers)| customers).sum();
        (all > 0).then(|| known().map(|(figure, own)| figure * (own as f64 / all as f64)).sum())
    };
    Fit {
        pause: mean(|it| Some(it.pause)).unwrap_or_default(),
        patience: mean(|it| it.patience),
        actual_level: mean(|it| Some(it.actual_level)).unwrap_or_default(),
        modelled_level: mean(|it| Some(it.modelled_level)).unwrap_or_default(),
        tested_error: mean(|it| Some(it.tested_error)).unwrap_or_default(),
    }
}
