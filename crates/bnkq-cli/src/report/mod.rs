//! A report: how its `contents` are gathered. `sections` lists its parts.
//!
//! `figures` are worked out for the `tellers`, the `hours` and a `breakdown`. `measures` says how
//! people see each figure, in `sheets`, in `findings` and on the `page`. Under `--staff`, people see
//! `staffing` instead.

mod breakdown;
mod contents;
mod figures;
mod findings;
mod heat_maps;
mod hours;
mod measures;
mod night;
mod notes;
mod pace;
mod page;
mod planning_fields;
mod sections;
mod settings;
mod sheets;
mod staffing;
mod tellers;
mod unknown;
mod worst_day;

use anyhow::Result;
use intake::time::Day;
use ranking::Ranked;
use report_io::Session;
use report_io::format::{self, Medium, Sections};
use report_io::sheet::Sheet;

use crate::planning::Planning;
use crate::rank::Candidate;
use crate::read::{BY_DAY, BY_WEEKDAY_AND_HOUR, Visits};
use crate::settings::{By, Settings};
use crate::tally::Details;
use contents::Previous;
pub use contents::Report;
use figures::Figures;
use planning_fields::PlanningFields;
use staffing::StaffingReport;
use tellers::TellerFigures;

impl<'a> Report<'a> {
    pub fn new(
        visits: &Visits,
        busiest: Vec<Ranked<Candidate>>,
        planning: Option<&'a Planning>,
        settings: &'a Settings,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let tally = &visits.now;
        let details = tally.details.as_deref();
        let all = details.map(Details::everyone).unwrap_or_default();
        let has_waits = visits.can_know_waits && (all.served == 0 || !all.waits.is_empty());
        let target = has_waits.then_some(settings.target);
        let everyone = |details: Option<&Details>| {
            Figures::of(&details.map(Details::everyone).unwrap_or_default(), target)
        };
        let rows = |by: &[By]| {
            let breakdown = details?.breakdowns.iter().find(|breakdown| breakdown.by == by)?;
            Some(breakdown::rows(breakdown, tally, details?, target))
        };
        let previous = session.intake.spec.period.previous_named().map(|span| Previous {
            span,
            days: visits.before.details.as_deref().map_or(0, Details::day_count),
            from: span.span.from.to_string(),
            to: span.span.to.to_string(),
            branch: everyone(visits.before.details.as_deref()),
        });
        let paces = details
            .map(|details| pace::all(tally, details, visits.possible_type.is_none()))
            .unwrap_or_default();
        let by_day = rows(BY_DAY).unwrap_or_default();
        let report = Self {
            branch: Figures::of(&all, target),
            tellers: tellers::rows(visits, busiest, &paces, settings, target),
            hours: details.map(|details| hours::rows(tally, details, target)).unwrap_or_default(),
            missing_days: details.map(Details::missing_dates).unwrap_or_default(),
            breakdown: settings.breakdown().and_then(rows),
            previous,
            planning_fields: planning.map(|planning| PlanningFields::of(planning, settings)),
            planning,
            odd_days: details
                .map(|details| worst_day::sentences(tally, details, has_waits))
                .unwrap_or_default(),
            by_day,
            is_filtered: !session.intake.spec.conditions.is_empty(),
            marked_tellers: paces.values().filter(|pace| !pace.marks.is_empty()).count(),
            possible_type: visits.possible_type.clone(),
            has_types: details.is_some_and(|details| details.work.has_kinds()),
            by_weekday_and_hour: rows(BY_WEEKDAY_AND_HOUR).unwrap_or_default(),
            days: details.map_or(0, Details::day_count),
            empty_days: details.map_or(0, Details::empty_day_count),
            settings,
        };
        let dates = details.map(Details::dates).unwrap_or_default();
        session.intake.history.coverage.add(dates.into_iter().map(Day::of));
        if visits.can_know_waits {
            report.warn_of_unknown_waits(&mut session.intake.notes);
        }
        if settings.staff.is_some() && settings.handle.is_none() {
            report.warn_of_unknown_handles(&mut session.intake.notes);
        }
        report.describe(visits.opening, &mut session.listed);
        Ok(report)
    }
}

impl format::Report for Report<'_> {
    fn title(&self) -> String {
        if self.planning.is_some() { "Staffing report" } else { "Queue report" }.into()
    }

    fn plain(&self) -> Vec<String> {
        let line = |row: &TellerFigures| {
            Some(format!("{} {} {}", row.teller, row.figures.served, row.peak?))
        };
        self.tellers.iter().filter_map(line).collect()
    }

    fn csv(&self) -> Sheet<'_> {
        let by_hour =
            || self.settings.is_by(By::Hour).then(|| self.hour_sheet(Medium::Spreadsheet));
        let staffing = self.staffing().filter(|_| !self.settings.is_by(By::Teller));
        self.breakdown_sheet(Medium::Spreadsheet)
            .or_else(by_hour)
            .or_else(|| staffing.map(StaffingReport::csv))
            .unwrap_or_else(|| self.teller_sheet(Medium::Spreadsheet))
    }

    fn sections(&self, medium: Medium) -> Sections<'_> {
        match self.staffing() {
            Some(staffing) => sections::of_staffing(self, staffing, medium),
            None => sections::of_queue(self, medium),
        }
    }

    fn css(&self) -> &'static str {
        include_str!("page/page.css")
    }
}
