//! The tellers: their ranking, and when they served.

use intake::text::grouped;
use maud::{Markup, html};
use report_io::format::Medium;

use super::style::shade;
use crate::report::contents::Report;
use crate::report::tellers::TellerFigures;

/// A name takes no more characters than this before it wraps.
const NAME: usize = 24;

pub fn ranking(report: &Report<'_>) -> Markup {
    html! { section.whole {
        h2 { "Busiest tellers" }
        @if report.tellers.is_empty() { p { "There are no tellers." } }
        @else { (report.teller_sheet(Medium::Page)) }
    } }
}

pub fn by_hour(report: &Report<'_>) -> Markup {
    let tellers: Vec<_> = report.tellers.iter().filter(|row| row.figures.served > 0).collect();
    let night = report.night();
    let hours = night.day();
    let at_night = |teller: &TellerFigures| -> u64 {
        teller
            .hours
            .iter()
            .filter(|(hour, _)| night.holds(hour.index()))
            .map(|(_, served)| served)
            .sum()
    };
    let has_night = tellers.iter().any(|teller| at_night(teller) > 0);
    let most = tellers.iter().flat_map(|row| row.hours.values().copied()).max().unwrap_or(1);
    let cell = |served: u64, is_peak: bool| {
        html! { td.peak[is_peak] style=(shade(served as f64 / most as f64)) {
            @if served > 0 { (grouped(served)) }
        } }
    };

    // The styles fit the table to paper and to a phone by these widths.
    let name = tellers.iter().map(|row| row.teller.chars().count()).max().unwrap_or(0);
    let name = name.clamp("Teller".len(), NAME);
    let column = grouped(most).len().max("Other".len()) + 2;
    let characters = name + 2 + (hours.len() + 1) * column;
    let widths = format!("--characters:{characters};--name:{name};--deciding:0");
    html! { @if !tellers.is_empty() && hours.len() > 1 { section.whole {
        h2 { "Served, by teller and hour" }
        .scroll tabindex="0" { table.sheet.heat style=(widths) {
            thead { tr {
                th.row-name scope="col" { "Teller" }
                @for hour in &hours { th scope="col" { (hour.clock()) } }
                @if has_night { th scope="col" { "Other" } }
            } }
            tbody { @for teller in tellers { tr {
                th.row-name.long[name == NAME] scope="row" { (teller.teller) }
                @for hour in &hours {
                    (cell(teller.hours.get(hour).copied().unwrap_or(0), teller.peak == Some(*hour)))
                }
                @if has_night { (cell(at_night(teller), false)) }
            } } }
        } }
        p.note { "A frame marks each teller's peak hour." }
    } } }
}
