//! The body of the page. The summary comes first, and in print it fills the first sheet.

mod chart;
mod headline;
mod staffing;
mod tellers;
mod timelines;
mod week;

use maud::{Markup, html};
use report_io::format::html::{findings, section};

use super::{Report, Room};

pub(super) fn body(report: &Report<'_>) -> Markup {
    let by_day = timelines::days(report);
    let has_days = by_day.is_some();
    html! {
        (headline::render(report))
        (findings(&super::findings::of(report)))
        @if let Some(charts) = by_day.or_else(|| timelines::hours(report)) { (charts) }
        @if let Some(plan) = report.plan() { (staffing::render(plan)) }
        @if has_days { (week::render(report)) }
        (tellers::ranking(report))
        @if let Some(sheet) = report.breakdown_sheet(Room::Page) { (section(&sheet)) }
        (tellers::by_hour(report))
        section.whole { (section(&report.hour_sheet(Room::Page))) }
    }
}

/// A length in SVG or CSS, as a share of the whole. Text beside such lengths keeps its size on
/// any screen, which it would not in a scaled drawing.
fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

/// The style that sets how strongly a cell is coloured, from 0 to 1.
fn shade(share: f64) -> String {
    format!("--share:{:.2}", share.clamp(0.0, 1.0))
}
