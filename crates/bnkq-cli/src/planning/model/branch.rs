//! One branch's model.

use intake::time::Date;

use super::behaviour::Behaviour;
use super::checks::{self, Fit, Unsupported};
use super::demand::Demand;
use super::history::{History, Setup};
use super::opening;
use super::sample::Sample;
use crate::settings::Settings;
use crate::tally::{Days, UNKNOWN};
use crate::visit::Teller;
use crate::week::Week;

pub struct Model {
    pub week: Week,
    /// With `--demand` and `--handle` applied.
    pub weekdays: Vec<Demand>,
    pub fit: Fit,
    /// The dates that it rests on, each with its customers.
    pub dates: Vec<(Date, usize)>,
    /// The customers of the input, and those of them who joined in closed time.
    pub customers: usize,
    pub turned_away: usize,
    behaviour: Behaviour,
    target: u32,
    sample_size: usize,
}

impl Model {
    /// `nobody` stands for services that have no teller. The input has so many `branches` in all.
    pub fn fit(
        days: &Days<'_>,
        nobody: Option<Teller>,
        branches: usize,
        settings: &Settings,
    ) -> Result<Self, Unsupported> {
        checks::input(days, nobody)?;
        // Shorter steps would hold mostly noise, and longer ones would hide the peaks.
        let step = settings.interval.clamp(15 * 60, 30 * 60);
        let week = settings.week.clone().unwrap_or_else(|| opening::infer(days, step));
        let handle = mean_handle(days).or(settings.handle).unwrap_or(1);
        // Many branches share the time that a run may take.
        let sample_size = (1_000_000 / branches).clamp(4_000, 50_000);
        let target = settings.target;
        let setup = Setup { week: &week, target, step, handle, nobody, sample_size };
        let history = History::of(days, setup);
        checks::usual_days(&history)?;

        let mut behaviour = Behaviour::fit(&history.days, history.lag, setup);
        let mut weekdays = Demand::fit(&history.days, &week, step, behaviour.mean_handle);
        let fit = checks::past(&mut behaviour, &weekdays, &history, setup, branches)?;

        let pace = settings.handle.map_or(1.0, |handle| f64::from(handle) / behaviour.mean_handle);
        for period in weekdays.iter_mut().flat_map(|demand| &mut demand.periods) {
            period.customers *= settings.demand.fraction();
            period.handle *= pace;
        }
        let dates = history.dates();
        let History { customers, turned_away, .. } = history;
        Ok(Self {
            week,
            weekdays,
            fit,
            dates,
            customers,
            turned_away,
            behaviour,
            target,
            sample_size,
        })
    }

    /// Coming days of one of its weekdays.
    pub fn sample<'a>(&self, demand: &'a Demand) -> Sample<'a> {
        Sample::coming(demand, &self.behaviour, self.target, self.sample_size)
    }
}

fn mean_handle(days: &Days<'_>) -> Option<u32> {
    let (mut sum, mut count) = (0, 0);
    for customer in days.iter().flat_map(|(_, day)| day.customers()) {
        if customer.handle != UNKNOWN {
            sum += u64::from(customer.handle);
            count += 1;
        }
    }
    sum.checked_div(count).filter(|&mean| mean > 0).map(|mean| mean as u32)
}
