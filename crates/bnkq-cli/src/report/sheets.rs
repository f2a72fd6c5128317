//! The tables of a report.

use report_io::sheet::{Sheet, SheetBuilder, Value};

use super::{Figures, Report};

impl Report {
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
        sheet.finish()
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
}
