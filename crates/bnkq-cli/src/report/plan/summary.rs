//! The totals of a staffing plan, its verdict and its largest shortfalls.

use intake::text::{grouped, listed};
use report_io::sheet::Value;

use crate::hours::weekday_name;
use crate::planning::model::{Fit, Unsupported};
use crate::planning::staffing::{Interval, Staffing};
use crate::report::contents::Report;
use crate::report::figures::ENOUGH;
use crate::report::measures::length;
use crate::settings::Settings;
use crate::share::Share;

/// How many shortfalls a sentence names.
const NAMED: usize = 3;
/// A promise that is this much above the forecast is pointed out.
const NOTABLE_GAP: f64 = 0.01;

#[derive(Clone, Copy)]
pub(in crate::report) struct PlanSummary<'a> {
    pub staffing: &'a Staffing,
    pub goal: Share,
    /// The share in target that the input shows.
    pub(super) actual: Option<f64>,
    pub(super) model: Result<Fit, &'a Unsupported>,
    pub(super) settings: &'a Settings,
}

impl Report<'_> {
    pub(in crate::report) fn plan(&self) -> Option<PlanSummary<'_>> {
        Some(PlanSummary {
            staffing: self.staffing.as_ref()?,
            goal: self.settings.staff?,
            actual: self.branch.service_level.filter(|_| self.has_waits()),
            model: self.forecast.as_ref()?.as_ref().map(|forecast| forecast.fit),
            settings: self.settings,
        })
    }
}

/// How many tellers an interval lacked, if it is at least one and enough customers came.
pub(in crate::report) fn shortfall(interval: &Interval) -> Option<f64> {
    let short = f64::from(interval.needed) - interval.seen;
    let customers = (interval.demand * interval.days as f64).round() as u64;
    (short >= 1.0 && customers >= ENOUGH).then_some(short)
}

/// A mean over an interval's days. Over a single day it is a whole number.
pub(super) fn daily(mean: f64, interval: &Interval) -> Value {
    Value::number(mean, u8::from(interval.days > 1))
}

pub(in crate::report) fn seen(interval: &Interval) -> Value {
    daily(interval.seen, interval)
}

pub(in crate::report) fn meets_or_misses(level: f64, goal: Share) -> String {
    format!("{} the goal of {goal}", if level < goal.fraction() { "misses" } else { "meets" })
}

pub(in crate::report) fn hours(hours: f64) -> Value {
    Value::number(hours, u8::from(hours.fract() != 0.0))
}

/// As in `North Mon 09:30`.
pub(super) fn place(interval: &Interval) -> String {
    let parts = [interval.branch.as_deref(), interval.weekday, Some(&interval.interval)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl<'a> PlanSummary<'a> {
    pub(in crate::report) fn has_demand(&self) -> bool {
        !self.staffing.intervals.is_empty()
    }

    pub(in crate::report) fn needed_hours(&self) -> Value {
        hours(self.staffing.teller_hours)
    }

    pub(in crate::report) fn seen_hours(&self) -> Value {
        let all: f64 = self.staffing.intervals.iter().map(|interval| interval.seen).sum();
        hours(all * f64::from(self.settings.interval) / 3600.0)
    }

    /// Without shrinkage they are the hours needed, and go unsaid.
    pub(in crate::report) fn rostered_hours(&self) -> Option<Value> {
        self.settings.with_shrinkage(self.staffing.teller_hours).map(hours)
    }

    /// The time that the teller-hours are for: `a day`, `a week` or `for Mon and Tue`.
    pub(in crate::report) fn cycle(&self) -> String {
        let is_planned =
            |day: &&str| self.staffing.intervals.iter().any(|it| it.weekday == Some(day));
        let weekdays: Vec<_> = (0..7).map(weekday_name).filter(is_planned).collect();
        match weekdays.len() {
            0 => "a day".into(),
            1..5 => format!("for {}", listed(weekdays.into_iter().map(String::from), 7)),
            _ => "a week".into(),
        }
    }

    /// The forecast beside the promise, or with no forecast, the replay.
    pub(in crate::report) fn verdict(&self) -> Option<String> {
        let promised = self.staffing.expected_level?;
        let target = length(self.settings.target);
        let plan = if self.settings.has_rota() {
            "With no regard to shifts, Erlang C's plan"
        } else {
            "The plan"
        };
        let needs = format!("{plan} needs {} teller-hours {}", self.needed_hours(), self.cycle());
        if let Err(Unsupported { reason, .. }) = self.model {
            let replayed = self.staffing.replayed_level?;
            let is_short = replayed < self.goal.fraction();
            return Some(format!(
                "{needs} and promises {} served within {target}. Replayed on the real customers it \
                 gives {}, which {}{}. There is no forecast, since {reason}.",
                Value::Share(promised),
                Value::Share(replayed),
                meets_or_misses(replayed, self.goal),
                if is_short { ": plan for a higher share to make up for it" } else { "" },
            ));
        }
        let forecast = self.staffing.forecast_level?;
        let mut text = format!(
            "{needs}. Its forecast is {} served within {target}, which {}.",
            Value::Share(forecast),
            meets_or_misses(forecast, self.goal),
        );
        if promised - forecast >= NOTABLE_GAP {
            text += &format!(
                " Erlang C promises more, {}, but it knows nothing of pauses or of busy days.",
                Value::Share(promised)
            );
        }
        if let Some(fit) = self.model.ok().filter(|fit| !fit.is_steady()) {
            text += &format!(
                " The input's days differ: fitted to half of them, the model is {:.1} points off on \
                 the rest, so allow as much in any forecast.",
                fit.tested_error * 100.0
            );
        }
        if forecast < self.goal.fraction() && !self.settings.has_rota() {
            text += " For a rota that meets the goal, add --shift-length.";
        }
        Some(text)
    }

    /// The largest first; among equals, that with the most demand.
    pub(super) fn shortfalls(&self) -> Vec<(&'a Interval, f64)> {
        let intervals = self.staffing.intervals.iter();
        let mut all: Vec<_> = intervals.filter_map(|it| Some((it, shortfall(it)?))).collect();
        all.sort_by(|(a, a_short), (b, b_short)| {
            b_short.total_cmp(a_short).then(b.demand.total_cmp(&a.demand))
        });
        all
    }

    pub(in crate::report) fn shortfall_sentence(&self) -> Option<String> {
        let shortfalls = self.shortfalls();
        let named = shortfalls
            .iter()
            .take(NAMED)
            .map(|(it, _)| format!("{} ({} needed, {} seen)", place(it), it.needed, seen(it)));
        let named = listed(named, NAMED);
        match shortfalls.len() {
            0 => None,
            1 => Some(format!("One interval was short by a teller or more: {named}.")),
            all => Some(format!(
                "{} intervals were short by a teller or more, most of all {named}.",
                grouped(all)
            )),
        }
    }

    pub(in crate::report) fn definitions(&self) -> Vec<String> {
        let mut notes = vec![
            "Demand: the customers who join in the interval on a mean day.".to_owned(),
            "Needed: the fewest tellers who reach the goal by Erlang C, which assumes one shared \
             queue that nobody leaves."
                .to_owned(),
            "Seen: the mean number of tellers who began a service in the interval, which estimates \
             who was present."
                .to_owned(),
            "Replayed: the input's own customers, served in order by the tellers needed.".to_owned(),
        ];
        notes.push(match self.model {
            Ok(_) => {
                "Forecast: the share in target on simulated days, with the input's own demand, \
                      handle times, pauses and patience. It leaves out breaks and skills."
                    .to_owned()
            }
            Err(Unsupported { help, .. }) => format!("For a forecast: {help}."),
        });
        if self.rostered_hours().is_some() {
            notes.push(format!(
                "Rostered: the hours needed, allowing for {} shrinkage.",
                self.settings.shrinkage
            ));
        }
        notes
    }
}
