//! The forecast for one weekday of one branch.

use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::model::Demand;

#[derive(Debug)]
pub struct Day {
    pub branch: Option<String>,
    pub demand: Demand,
    /// The level of the tellers that Erlang C asks for.
    pub plan_level: f64,
    pub(super) found: Option<Worked>,
    pub(super) given: Option<Worked>,
}

/// A rota, and what it gives.
#[derive(Debug)]
pub struct Worked {
    /// In order of time.
    pub shifts: Vec<Shift>,
    pub level: f64,
    /// The levels with some hours fewer and more.
    pub with_fewer: Option<f64>,
    pub with_more: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub time: Stretch,
    pub tellers: u32,
}

/// Where a rota is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Found,
    Given,
}

impl Day {
    pub fn rota(&self, source: Source) -> Option<&Worked> {
        match source {
            Source::Found => self.found.as_ref(),
            Source::Given => self.given.as_ref(),
        }
    }

    /// As in `North Mon`.
    pub fn name(&self) -> String {
        let weekday = weekday_name(self.demand.weekday);
        self.branch.as_ref().map_or(weekday.into(), |branch| format!("{branch} {weekday}"))
    }
}

impl Worked {
    pub fn hours(&self) -> f64 {
        self.shifts.iter().fold(0.0, |sum, it| sum + it.time.hours() * f64::from(it.tellers))
    }
}

/// Those of the days that have this rota, each with it.
pub fn rotas(days: &[Day], source: Source) -> impl Iterator<Item = (&Day, &Worked)> {
    days.iter().filter_map(move |day| Some((day, day.rota(source)?)))
}

/// A rota's hours on these days, if each has it.
pub fn hours(days: &[Day], source: Source) -> Option<f64> {
    days.iter().map(|day| Some(day.rota(source)?.hours())).sum()
}

/// The mean of a level over days, weighted by their customers, if each day has one.
pub fn level(days: &[Day], of: impl Fn(&Day) -> Option<f64>) -> Option<f64> {
    let customers: f64 = days.iter().map(|day| day.demand.customers()).sum();
    days.iter().map(|day| Some(of(day)? * (day.demand.customers() / customers))).sum()
}

/// The most customers an hour on any of these days.
pub fn peak(days: &[Day]) -> f64 {
    days.iter().flat_map(|day| &day.demand.periods).map(|it| it.per_hour()).fold(0.0, f64::max)
}
