//! The hours that were worked and those that are planned, each with its level of service.

use intake::text::listed;
use report_io::sheet::Value;

use crate::hours::weekday_name;
use crate::planning::Planning;
use crate::planning::forecast::{self, Day, Forecast, Source, worked_hours};
use crate::report::contents::Report;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug)]
pub(in crate::report) struct StaffingReport<'a> {
    pub planning: &'a Planning,
    /// The share in target among all the input's customers, if it has waits.
    pub actual: Option<f64>,
    pub settings: &'a Settings,
}

/// The week's figures for one staffing.
#[derive(Clone, Copy)]
pub(in crate::report) struct Total {
    /// `None` for the staffing that was worked.
    pub source: Option<Source>,
    pub hours: f64,
    /// The hours with shrinkage added, if there is any.
    pub rostered: Option<f64>,
    pub level: Option<f64>,
    /// Where eight weeks in ten should fall.
    pub range: Option<[f64; 2]>,
}

impl<'a> Report<'a> {
    /// Under `--staff`, this is what people see.
    pub(in crate::report) fn staffing(&self) -> Option<StaffingReport<'a>> {
        let actual = self.branch.service_level.filter(|_| self.has_waits());
        Some(StaffingReport { planning: self.planning?, actual, settings: self.settings })
    }
}

impl<'a> StaffingReport<'a> {
    pub(in crate::report) fn forecast(self) -> Option<&'a Forecast> {
        self.planning.forecast.as_ref().ok()
    }

    /// There are none without a forecast.
    pub(in crate::report) fn days(self) -> &'a [Day] {
        self.forecast().map_or(&[], |forecast| &forecast.days)
    }

    pub(in crate::report) fn branches(self) -> impl Iterator<Item = &'a [Day]> {
        self.days().chunk_by(|a, b| a.branch == b.branch)
    }

    /// What people are shown: the rotas if there are any, and otherwise the plan.
    pub(in crate::report) fn sources(self) -> Vec<Source> {
        let shown = [
            (!self.settings.has_rota()).then_some(Source::Plan),
            self.settings.finds_rota().then_some(Source::Found),
            self.settings.rota.is_some().then_some(Source::Given),
        ];
        shown.into_iter().flatten().collect()
    }

    pub(in crate::report) fn has_demand(self) -> bool {
        !self.planning.staffing.intervals.is_empty()
    }

    pub(in crate::report) fn worked(self) -> Total {
        let (hours, level) = match self.forecast() {
            Some(forecast) => (worked_hours(&forecast.days), Some(forecast.fit.actual_level)),
            None => {
                let seen = self.planning.staffing.intervals.iter().map(|interval| interval.seen);
                (seen.sum::<f64>() * f64::from(self.settings.interval) / 3600.0, self.actual)
            }
        };
        Total { source: None, hours, rostered: None, level, range: None }
    }

    pub(in crate::report) fn total(self, source: Source) -> Total {
        let staffing = &self.planning.staffing;
        let forecast = self.forecast();
        let hours = forecast.and_then(|forecast| forecast::hours(&forecast.days, source));
        let hours = hours.unwrap_or(staffing.teller_hours);
        Total {
            source: Some(source),
            hours,
            rostered: self.settings.with_shrinkage(hours),
            level: forecast.map_or(staffing.expected_level, |forecast| forecast.level(source)),
            range: forecast.and_then(|forecast| forecast.range(source)),
        }
    }

    /// What was worked, and then each staffing that is shown.
    pub(in crate::report) fn totals(self) -> Vec<Total> {
        let planned = self.sources().into_iter().map(|source| self.total(source));
        [self.worked()].into_iter().chain(planned).filter(|_| self.has_demand()).collect()
    }

    /// The time that the hours are for: `a day`, `a week` or `for Mon and Tue`.
    pub(in crate::report) fn cycle(self) -> String {
        let intervals = &self.planning.staffing.intervals;
        let is_planned = |day: &&str| intervals.iter().any(|planned| planned.weekday == Some(day));
        let weekdays: Vec<_> = (0..7).map(weekday_name).filter(is_planned).collect();
        match weekdays.len() {
            0 => "a day".into(),
            1..5 => format!("for {}", listed(weekdays.into_iter().map(String::from), 7)),
            _ => "a week".into(),
        }
    }
}

impl Total {
    pub(in crate::report) fn title(self) -> &'static str {
        self.source.map_or("Worked", title)
    }

    /// As in `76% to 85%`.
    pub(in crate::report) fn range_text(self) -> Option<String> {
        self.range.map(|[low, high]| format!("{:.0}% to {:.0}%", low * 100.0, high * 100.0))
    }
}

pub(super) fn title(source: Source) -> &'static str {
    match source {
        Source::Plan => "Plan",
        Source::Found => "Rota",
        Source::Given => "Your rota",
    }
}

/// The title of a staffing in the branch of these days.
pub(in crate::report) fn titled(source: Source, days: &[Day]) -> String {
    let branch = days.first().and_then(|day| day.branch.as_ref());
    branch.map_or(title(source).into(), |branch| format!("{}: {branch}", title(source)))
}

pub(in crate::report) fn hours(hours: f64) -> Value {
    Value::number(hours, u8::from(hours.fract() != 0.0))
}
