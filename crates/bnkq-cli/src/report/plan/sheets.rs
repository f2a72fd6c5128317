//! The tables of a staffing plan.

use report_io::sheet::{Sheet, Value};

use super::grid::{Grid, GridRow};
use super::summary::{PlanSummary, daily, place, seen, shortfall};
use crate::planning::staffing::Interval;

/// How many shortfalls a table lists.
const LISTED: usize = 5;

impl<'a> PlanSummary<'a> {
    pub(in crate::report) fn terminal_sheets(&self) -> Vec<Sheet<'a>> {
        let mut sheets = vec![self.total_sheet(), self.model_sheet()];
        // The intervals would push a rota off the screen.
        if !self.settings.has_rota() {
            sheets.extend(self.grids().into_iter().map(grid_sheet));
        }
        sheets
    }

    pub(in crate::report) fn worksheets(&self) -> Vec<Sheet<'a>> {
        let mut sheets = vec![self.total_sheet(), self.interval_sheet()];
        sheets.extend(
            [self.shortfall_sheet(), self.model_sheet()].into_iter().filter(|it| !it.is_empty()),
        );
        sheets
    }

    pub(in crate::report) fn model_sheet(&self) -> Sheet<'a> {
        let mut sheet = Sheet::of("Model", self.model.ok());
        sheet.for_people("Actual", |fit| Value::Share(fit.actual_level));
        sheet.for_people("Modelled", |fit| Value::Share(fit.modelled_level)).deciding();
        sheet.for_people("Tested error", |fit| Value::number(fit.tested_error * 100.0, 1));
        sheet.for_people("Pause", |fit| Value::mean_seconds(fit.pause));
        sheet.for_people("Patience", |fit| fit.patience.map(Value::mean_seconds));
        sheet.note(
            "Modelled: the input's days, with the tellers who worked them. Tested error: how many points off \
             it is on one half of the days when fitted to the other. Pause: a teller's mean time \
             between services. Patience: how long customers would wait on average.",
        );
        sheet.finish()
    }

    fn total_sheet(&self) -> Sheet<'a> {
        let mut sheet = Sheet::of("Plan", Some(*self).filter(|plan| plan.has_demand()));
        sheet.for_people("Goal", |plan| Value::Share(plan.goal.fraction()));
        sheet.for_people("Actual", |plan| plan.actual.map(Value::Share));
        sheet
            .for_people("Forecast", |plan| plan.staffing.forecast_level.map(Value::Share))
            .usefulness(9);
        sheet.for_people("Promised", |plan| plan.staffing.expected_level.map(Value::Share));
        sheet
            .for_people("Replayed", |plan| plan.staffing.replayed_level.map(Value::Share))
            .deciding();
        sheet.for_people("Hours needed", PlanSummary::needed_hours);
        sheet.for_people("Hours rostered", PlanSummary::rostered_hours);
        sheet.for_people("Hours seen", PlanSummary::seen_hours);
        sheet.note(format!("The hours are teller-hours {}.", self.cycle()));
        sheet.finish()
    }

    pub(in crate::report) fn interval_sheet(&self) -> Sheet<'a> {
        let has_shrinkage = self.rostered_hours().is_some();
        let mut sheet = Sheet::of("Staffing", &self.staffing.intervals);
        sheet.column("branch", "Branch", |row| row.branch.as_ref().map(Value::text)).name();
        sheet.column("weekday", "Weekday", |row| row.weekday.map(Value::text)).name();
        sheet.column("interval", "Interval", |row| Value::text(&row.interval)).name();
        sheet.column("days", "Days", |row| Value::Count(row.days));
        sheet.column("demand", "Demand", |row| Value::number(row.demand, 2));
        sheet.column("handle", "Handle", |row| Value::mean_seconds(row.handle));
        sheet.column("needed", "Needed", |row| Value::Count(row.needed.into())).deciding();
        sheet.column("expected_level", "Promised", |row| Value::Share(row.expected_level));
        let rostered = |row: &&Interval| Value::Count(row.rostered);
        if has_shrinkage {
            sheet.column("rostered", "Rostered", rostered);
        } else {
            sheet.for_csv("rostered", rostered);
        }
        sheet.column("seen", "Seen", |row| Value::number(row.seen, 2));
        sheet.finish()
    }

    pub(in crate::report) fn shortfall_sheet(&self) -> Sheet<'a> {
        let largest = self.shortfalls().into_iter().take(LISTED).map(|(interval, _)| interval);
        let mut sheet = Sheet::of("Largest shortfalls", largest);
        sheet.for_people("When", |row| Value::Text(place(row))).name();
        sheet.for_people("Needed", |row| Value::Count(row.needed.into()));
        sheet.for_people("Seen", |row| seen(row));
        let short = |row: &&Interval| Some(daily(shortfall(row)?, row));
        sheet.for_people("Short by", short).deciding();
        sheet.for_people("Demand", |row| daily(row.demand, row));
        sheet.for_people("Handle", |row| Value::mean_seconds(row.handle));
        sheet.finish()
    }
}

fn grid_sheet(grid: Grid<'_>) -> Sheet<'_> {
    let cells = || grid.rows.iter().flat_map(|row| row.cells.iter().flatten());
    let width = cells().map(|it| it.needed.to_string().len()).max().unwrap_or(0);
    let mut note = "Each cell is needed/seen.".to_owned();
    if cells().any(|it| shortfall(it).is_some()) {
        note += " A star marks a shortfall of a teller or more.";
    }
    note.extend(grid.folded.iter().map(|folded| format!(" {folded}")));

    let mut sheet = Sheet::of(grid.title, grid.rows);
    sheet.for_people("From", |row| Value::text(&row.time)).name();
    for (index, heading) in grid.headings.into_iter().enumerate() {
        let cell = move |row: &GridRow<'_>| {
            let it = row.cells[index]?;
            let star = if shortfall(it).is_some() { "*" } else { "" };
            Some(Value::Text(format!("{:>width$}/{}{star}", it.needed, seen(it))))
        };
        // As names, no weekday is dropped from a narrow terminal.
        sheet.for_people(heading, cell).name();
    }
    sheet.note(note);
    sheet.finish()
}
