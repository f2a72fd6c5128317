//! The forecast for one weekday of one branch.

use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::model::Demand;
use crate::planning::rota::Rota;

#[derive(Debug)]
pub struct Day {
    pub branch: Option<String>,
    pub demand: Demand,
    /// The tellers needed, as if each slot of the day were a shift.
    pub plan: Rota,
    pub(super) found: Option<Rota>,
    pub(super) given: Option<Rota>,
}

/// Which of a day's staffings is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Plan,
    Found,
    Given,
}

impl Day {
    pub fn rota(&self, source: Source) -> Option<&Rota> {
        match source {
            Source::Plan => Some(&self.plan),
            Source::Found => self.found.as_ref(),
            Source::Given => self.given.as_ref(),
        }
    }

    /// As in `North Mon`.
    pub fn name(&self) -> String {
        let weekday = weekday_name(self.demand.weekday);
        self.branch.as_ref().map_or(weekday.into(), |branch| format!("{branch} {weekday}"))
    }

    /// How many are on in each stretch of the open time. It is cut at each period of demand, and
    /// wherever their number changes.
    pub fn cover(&self, rota: &Rota) -> Vec<(Stretch, u64)> {
        let work = || {
            let shifts = rota.shifts.iter();
            shifts.flat_map(|(shift, tellers)| {
                shift.parts().iter().map(move |&part| (part, *tellers))
            })
        };
        let mut cover = Vec::new();
        for period in &self.demand.periods {
            let parts =
                work().filter_map(|(part, _)| part.within(period.time)).chain([period.time]);
            let mut cuts: Vec<_> = parts.flat_map(|part| [part.start, part.end]).collect();
            cuts.sort_unstable();
            cuts.dedup();
            for pair in cuts.windows(2) {
                let time = Stretch { start: pair[0], end: pair[1] };
                let on = work().filter(|(part, _)| part.within(time).is_some());
                cover.push((time, on.map(|(_, tellers)| u64::from(tellers)).sum()));
            }
        }
        cover
    }
}

/// Those of the days that have this rota, each with it.
pub fn rotas(days: &[Day], source: Source) -> impl Iterator<Item = (&Day, &Rota)> {
    days.iter().filter_map(move |day| Some((day, day.rota(source)?)))
}

/// The hours that tellers were at work on such days, on average.
pub fn worked_hours(days: &[Day]) -> f64 {
    days.iter().map(|day| day.demand.worked_hours).sum()
}

/// A rota's hours on these days, if each has it.
pub fn hours(days: &[Day], source: Source) -> Option<f64> {
    days.iter().map(|day| Some(day.rota(source)?.hours())).sum()
}

/// The mean of a rota's level over days, weighted by their customers, if each day has one.
pub fn level(days: &[Day], source: Source, of: fn(&Rota) -> Option<f64>) -> Option<f64> {
    let customers: f64 = days.iter().map(|day| day.demand.customers()).sum();
    days.iter().map(|day| Some(of(day.rota(source)?)? * (day.demand.customers() / customers))).sum()
}
