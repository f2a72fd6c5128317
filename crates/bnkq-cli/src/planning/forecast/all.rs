//! The forecast for all branches.

use intake::text::quote;
use intake::{Intake, Problem};

use super::branch::{Branch, in_branch};
use super::day::{self, Day, Source};
use super::gaps;
use crate::parallel;
use crate::planning::model::{Drift, Fit, Goal, Model, Trend, Unsupported};
use crate::planning::rota::GivenShift;
use crate::settings::Settings;
use crate::share::Share;
use crate::shift::Shift;
use crate::tally::Tally;

/// The hours more and fewer are whole shifts, and about this share of a day's handle time.
const MARGIN: f64 = 0.05;
/// Eight weeks in ten lie within so many standard deviations of the mean.
const EIGHT_IN_TEN: f64 = 1.282;

#[derive(Debug)]
pub struct Forecast {
    /// The branches' figures, weighted by their customers.
    pub fit: Fit,
    pub drift: Option<Drift>,
    /// By branch, then by weekday.
    pub days: Vec<Day>,
    /// For each branch that lacks any, the weekdays with no demand that are not known to be closed.
    pub missing_weekdays: Vec<(Option<String>, Vec<i8>)>,
    /// The input's customers who joined in closed time.
    pub turned_away: usize,
    /// The hours more and fewer on each day whose effect was tried.
    pub margin_hours: f64,
    /// How far the days of one week are busy or quiet together.
    correlation: f64,
}

impl Forecast {
    pub fn new(
        models: Vec<(Option<&str>, Model)>,
        given: &[GivenShift],
        goal: Share,
        settings: &Settings,
        intake: &mut Intake,
    ) -> Result<Self, Problem> {
        let goal =
            Goal { level: goal.fraction(), max_occupancy: settings.max_occupancy.fraction() };
        let is_only = models.len() == 1;
        let mut branches = Vec::new();
        for (name, model) in models {
            let given = settings.rota.as_ref().map(|_| shifts_of(name, is_only, given));
            branches.push(Branch { name, model, given: given.transpose()?, goal, settings });
        }
        let margin = margin(&branches, settings);
        let threads_each = intake.threads().div_ceil(branches.len());
        let weeks =
            parallel::map(&branches, intake.threads(), |branch| branch.days(margin, threads_each));
        let mut days = Vec::new();
        for week in weeks {
            days.extend(week?);
        }

        branches.iter().for_each(|branch| gaps::warn(branch, &mut intake.notes));
        gaps::note_too_few_people(&days, settings, &mut intake.notes);
        let missing = branches
            .iter()
            .map(|branch| (branch.name.map(String::from), gaps::missing_weekdays(branch)));
        let trend = Trend::of(branches.iter().map(|branch| &branch.model.dates));
        Ok(Self {
            fit: mean_fit(&branches),
            drift: trend.drift(),
            days,
            missing_weekdays: missing.filter(|(_, weekdays)| !weekdays.is_empty()).collect(),
            turned_away: branches.iter().map(|branch| branch.model.turned_away).sum(),
            margin_hours: margin as f64 / 3600.0,
            correlation: trend.correlation(),
        })
    }

    pub fn level(&self, source: Source) -> Option<f64> {
        day::level(&self.days, source, |rota| Some(rota.level.mean))
    }

    /// Where the levels of eight weeks in ten should fall.
    pub fn range(&self, source: Source) -> Option<[f64; 2]> {
        let customers: f64 = self.days.iter().map(|day| day.demand.customers()).sum();
        let (mut sum, mut squares, mut unsure) = (0.0, 0.0, 0.0);
        for (day, rota) in day::rotas(&self.days, source) {
            let spread = rota.level.spread * day.demand.customers() / customers;
            sum += spread;
            squares += spread * spread;
            // The model rests on a few days, whose own luck is in the forecast.
            unsure += spread * spread / day.demand.days as f64;
        }
        let variance = (1.0 - self.correlation) * squares + self.correlation * sum * sum + unsure;
        let (level, reach) = (self.level(source)?, EIGHT_IN_TEN * variance.sqrt());
        Some([(level - reach).max(0.0), (level + reach).min(1.0)])
    }
}

/// In seconds.
fn margin(branches: &[Branch<'_>], settings: &Settings) -> u64 {
    let weekdays = || branches.iter().flat_map(|branch| &branch.model.weekdays);
    let handle_time =
        weekdays().map(|demand| demand.handle_time()).sum::<f64>() / weekdays().count() as f64;
    let lengths = settings.shifts.iter().map(Shift::paid_seconds);
    let shortest = lengths.chain(settings.shift_lengths.iter().copied()).min().unwrap_or(1);
    (MARGIN * handle_time / f64::from(shortest)).round().max(1.0) as u64 * u64::from(shortest)
}

/// A model for each branch, of which there is at least one.
pub fn models<'a>(
    tally: &'a Tally,
    settings: &Settings,
    threads: usize,
) -> Result<Vec<(Option<&'a str>, Model)>, Unsupported> {
    let mut branches: Vec<_> = tally.branches().into_iter().collect();
    if branches.is_empty() {
        branches.push((None, Vec::new()));
    }
    let (nobody, count) = (tally.tellers.nameless(), branches.len());
    let models =
        parallel::map(&branches, threads, |(_, days)| Model::fit(days, nobody, count, settings));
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
        let known = || {
            branches
                .iter()
                .filter_map(|Branch { model, .. }| Some((figure(&model.fit)?, model.customers)))
        };
        let all: usize = known().map(|(_, customers)| customers).sum();
        (all > 0).then(|| known().map(|(figure, own)| figure * (own as f64 / all as f64)).sum())
    };
    Fit {
        pause: mean(|fit| Some(fit.pause)).unwrap_or_default(),
        patience: mean(|fit| fit.patience),
        actual_level: mean(|fit| Some(fit.actual_level)).unwrap_or_default(),
        modelled_level: mean(|fit| Some(fit.modelled_level)).unwrap_or_default(),
        worked_level: mean(|fit| Some(fit.worked_level)).unwrap_or_default(),
        tested_error: mean(|fit| fit.tested_error),
    }
}
