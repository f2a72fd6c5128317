//! The tables of a report.

use report_io::sheet::{Sheet, SheetBuilder, Value};

use super::{Figures, Report, Teller};

impl Report<'_> {
    pub(super) fn branch_sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::of("Branch", [&self.branch]);
        add_figures(&mut sheet, |branch| branch);
        sheet.finish()
    }

    pub(super) fn teller_sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::of("Tellers", &self.tellers);
        sheet.column("rank", "#", |row| Value::Count(row.rank as u64)).usefulness(9);
        sheet.column("teller", "Teller", |row| Value::text(&row.teller)).name();
        sheet.column("peak", "Peak", |row| row.peak.map(Value::text)).usefulness(7);
        add_figures(&mut sheet, |row| &row.figures);
        sheet.for_csv("days", |row| Value::Count(row.days));
        let per_hour = |row: &&Teller| Some(Value::number(row.per_hour?, 2));
        sheet.column("per_hour", "Per hour", per_hour).usefulness(4);
        if self.previous.is_some() {
            let before = |row: &&Teller| row.previous.flatten();
            sheet.for_csv("previous_rank", move |row| Some(Value::Count(before(row)?.rank as u64)));
            sheet.for_csv("previous_served", move |row| Some(Value::Count(before(row)?.served)));
            let change = move |row: &&Teller| {
                Some(Value::change(before(row)?.served as f64, row.figures.served as f64))
            };
            sheet.for_people("Change", change).usefulness(8);
        }
        sheet.finish()
    }

    pub(super) fn breakdown_sheet(&self) -> Option<Sheet<'_>> {
        let keys = self.args.breakdown()?;
        let names: Vec<_> = keys.iter().map(|by| by.name()).collect();
        let mut sheet = Sheet::of(format!("By {}", names.join(" and ")), self.breakdown.as_ref()?);
        for (index, by) in keys.iter().enumerate() {
            sheet
                .column(&by.name(), &format!("{by:?}"), move |row| row.names.0[index].1.clone())
                .name();
        }
        sheet.column("days", "Days", |row| Value::Count(row.days as u64)).usefulness(3);
        add_figures(&mut sheet, |row| &row.figures);
        Some(sheet.finish())
    }

    pub(super) fn staffing_sheet(&self) -> Option<Sheet<'_>> {
        let mut sheet = Sheet::of("Staffing", &self.staffing.as_ref()?.intervals);
        sheet.column("branch", "Branch", |row| row.branch.as_ref().map(Value::text)).name();
        sheet.column("weekday", "Weekday", |row| row.weekday.map(Value::text)).name();
        sheet.column("interval", "Interval", |row| Value::text(&row.interval)).name();
        sheet.column("days", "Days", |row| Value::Count(row.days));
        sheet.column("demand", "Demand", |row| Value::number(row.demand, 2));
        sheet.column("handle", "Handle", |row| Value::mean_seconds(row.handle));
        sheet.column("needed", "Needed", |row| Value::Count(row.needed.into())).deciding();
        sheet
            .column("expected_level", "Expected in target", |row| Value::Share(row.expected_level));
        sheet.column("rostered", "Rostered", |row| Value::Count(row.rostered));
        sheet.column("seen", "Seen", |row| Value::number(row.seen, 2));
        Some(sheet.finish())
    }

    pub(super) fn hour_sheet(&self) -> Sheet<'_> {
        let most = self.hours.iter().map(|row| row.figures.arrived).max().unwrap_or(0);
        let mut sheet = Sheet::of("Hours", &self.hours);
        sheet.column("hour", "Hour", |row| Value::text(row.hour)).name();
        add_figures(&mut sheet, |row| &row.figures);
        sheet
            .for_people("Arrivals", move |row| Value::bar(row.figures.arrived, most))
            .usefulness(2);
        sheet.finish()
    }
}

fn add_figures<'a, T: 'a>(sheet: &mut SheetBuilder<'a, T>, of: fn(&T) -> &Figures) {
    let mut add = |key, heading, usefulness, value: fn(&Figures) -> Option<Value>| {
        let column = sheet.column(key, heading, move |row| value(of(row)));
        if key == "served" { column.deciding() } else { column.usefulness(usefulness) }
    };
    add("arrived", "Arrived", 6, |row| Some(Value::Count(row.arrived)));
    add("served", "Served", 9, |row| Some(Value::Count(row.served)));
    add("left", "Left", 6, |row| Some(Value::Count(row.left)));
    add("waiting", "Waiting", 3, |row| Some(Value::Count(row.waiting)));
    add("wait_mean", "Mean wait", 7, |row| row.wait.mean.map(Value::mean_seconds));
    add("wait_median", "Median", 4, |row| row.wait.median.map(Value::seconds));
    add("wait_p90", "P90", 5, |row| row.wait.p90.map(Value::seconds));
    add("wait_max", "Max", 3, |row| row.wait.max.map(Value::seconds));
    add("service_level", "In target", 8, |row| row.service_level.map(Value::Share));
    add("left_short", "Left at once", 2, |row| Some(Value::Count(row.left_short)));
    add("leave_rate", "Leave rate", 4, |row| row.leave_rate.map(Value::Share));
    add("handle_mean", "Mean handle", 6, |row| row.handle.mean.map(Value::mean_seconds));
    add("handle_median", "Median handle", 1, |row| row.handle.median.map(Value::seconds));
    add("handle_p90", "P90 handle", 1, |row| row.handle.p90.map(Value::seconds));
    add("patience_mean", "Mean patience", 2, |row| row.patience.mean.map(Value::mean_seconds));
    add("patience_max", "Max patience", 1, |row| row.patience.max.map(Value::seconds));
}
