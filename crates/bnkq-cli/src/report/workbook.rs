//! The tables behind the page's pictures, which a workbook has so that it can draw them too.

use foldhash::HashMap;
use report_io::format::Medium;
use report_io::sheet::{Drawn, Sheet, Value};

use super::breakdown::BreakdownRow;
use super::contents::Report;
use super::figures::ENOUGH;
use crate::hours::weekday_name;
use crate::read::BY_DAY;

/// `None` if the report has it already, under `--by day`.
pub(super) fn day_sheet<'r>(report: &'r Report<'_>) -> Option<Sheet<'r>> {
    let sheet = || Report::sheet_by(BY_DAY, &report.by_day, Medium::Spreadsheet);
    (report.settings.by != BY_DAY).then(sheet)
}

pub(super) fn week_sheets<'r>(report: &'r Report<'_>) -> Vec<Sheet<'r>> {
    let arrivals =
        week(report, "Arrivals a day", |row| Some(Value::number(row.daily_arrivals(), 1)));
    let level = |row: &BreakdownRow| {
        let is_solid = row.figures.level_sample_size() >= ENOUGH;
        row.figures.service_level.filter(|_| is_solid).map(Value::Share)
    };
    let levels = report.has_waits().then(|| week(report, "In target", level));
    [arrivals].into_iter().chain(levels).collect()
}

/// A figure with a row for each hour, and a column for each weekday.
fn week<'r>(
    report: &'r Report<'_>,
    name: &str,
    figure: fn(&BreakdownRow) -> Option<Value>,
) -> Sheet<'r> {
    let mut sheet = Sheet::of(format!("{name}, by weekday"), report.night().day());
    sheet.for_people("Hour", |hour| Value::Text(hour.clock())).name();
    for weekday in 0..7 {
        let rows =
            report.by_weekday_and_hour.iter().filter(|row| row.key.days.weekday == Some(weekday));
        let rows: HashMap<_, _> = rows.map(|row| (row.key.hour, row)).collect();
        sheet.for_people(weekday_name(weekday), move |&hour| figure(rows.get(&Some(hour))?));
    }
    let lines: Vec<_> = (0..7).map(|weekday| (weekday_name(weekday), Drawn::Line)).collect();
    sheet.finish().with_chart(format!("{name}, by weekday and hour"), &lines)
}
