//! Heat maps in SVG of the weekdays by hour. Hours run down, so that seven columns fit a phone.

use maud::{Markup, html};
use report_io::sheet::Value;

use super::style::{percent, shade};
use crate::hours::{Hour, weekday_name};
use crate::report::breakdown::BreakdownRow;
use crate::report::contents::Report;
use crate::report::figures::ENOUGH;

struct Map<'a> {
    weekdays: Vec<i8>,
    hours: Vec<Hour>,
    rows: &'a [BreakdownRow],
}

struct ShadedCell {
    text: String,
    /// From 0 to 1.
    strength: f64,
}

pub fn render(report: &Report<'_>) -> Markup {
    let rows = &report.by_weekday_and_hour;
    let has_rows = |&weekday: &i8| rows.iter().any(|row| row.key.days.weekday == Some(weekday));
    let map =
        Map { weekdays: (0..7).filter(has_rows).collect(), hours: report.night().day(), rows };

    let most = map.cells().map(|(_, _, row)| row.daily_arrivals()).fold(0.0, f64::max);
    let arrivals = |row: &BreakdownRow| {
        let mean = row.daily_arrivals();
        let text = Value::number(mean, u8::from(most < 10.0 || mean < 1.0)).to_string();
        ShadedCell { text, strength: mean / most }
    };
    let level = |row: &BreakdownRow| match row.figures.service_level {
        Some(level) if row.figures.level_sample_size() >= ENOUGH => {
            ShadedCell { text: format!("{:.0}%", level * 100.0), strength: 1.0 - level }
        }
        _ => ShadedCell { text: "·".into(), strength: 0.0 },
    };
    let has_levels = report.has_waits()
        && map.cells().any(|(_, _, row)| row.figures.level_sample_size() >= ENOUGH);
    let has_dots = map.cells().any(|(_, _, row)| row.figures.level_sample_size() < ENOUGH);
    html! { @if map.cells().next().is_some() { section.whole {
        h2 { "The week, hour by hour" }
        .figures {
            (map.draw("Arrivals a day", "most", "busy", arrivals))
            @if has_levels { (map.draw("In target", "worst", "missed", level)) }
        }
        p.note {
            @if has_levels && has_dots { "A dot stands for under " (ENOUGH) " customers. " }
            @if report.at_night(|figures| figures.arrived) > 0 { "Near-empty hours are left out." }
        }
    } } }
}

impl Map<'_> {
    /// Each row of figures that has a place on the map, after its column and its line.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, &BreakdownRow)> {
        self.rows.iter().filter_map(|row| {
            let column = self.weekdays.iter().position(|&day| Some(day) == row.key.days.weekday)?;
            let line = self.hours.iter().position(|&hour| Some(hour) == row.key.hour)?;
            Some((column, line, row))
        })
    }

    fn draw(
        &self,
        title: &str,
        legend: &str,
        class: &str,
        cell: impl Fn(&BreakdownRow) -> ShadedCell,
    ) -> Markup {
        let x = |column: f64| percent(column / self.weekdays.len() as f64);
        let y = |line: f64| percent(line / self.hours.len() as f64);
        html! { figure {
            figcaption { b { (title) } span class={ "key " (class) } { (legend) } }
            .plot.map style=(format!("--lines:{}", self.hours.len())) {
                svg class=(class) role="img" aria-label={ (title) ", by weekday and hour" } {
                    @for (column, &weekday) in self.weekdays.iter().enumerate() { g {
                        text x=(x(column as f64 + 0.5)) dy="-.8em" { (weekday_name(weekday)) }
                    } }
                    @for (line, hour) in self.hours.iter().enumerate() { g {
                        text.side x="-6" y=(y(line as f64 + 0.5)) { (hour.clock()) }
                    } }
                    @for (column, line, row) in self.cells() {
                        @let ShadedCell { text, strength } = cell(row);
                        g style=(shade(strength)) {
                            rect x=(x(column as f64)) y=(y(line as f64))
                                width=(x(1.0)) height=(y(1.0)) {}
                            text.cell x=(x(column as f64 + 0.5)) y=(y(line as f64 + 0.5)) { (text) }
                        }
                    }
                }
            }
        } }
    }
}
