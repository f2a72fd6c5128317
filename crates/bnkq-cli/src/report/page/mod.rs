//! The body of the page. The summary comes first, and in print it fills the first sheet.

mod chart;
mod headline;
mod staffing;
mod style;
mod tellers;
mod timelines;
mod week;

use maud::{Markup, html};
use report_io::format::html::{findings, section};

use super::contents::Report;
use super::sheets::Room;

pub(super) fn body(report: &Report<'_>) -> Markup {
    if let Some(staffing) = report.staffing() {
        return html! {
            (staffing::render(staffing))
            @for sheet in report.asked_sheets(Room::Page) { (section(&sheet)) }
        };
    }
    let by_day = timelines::days(report);
    let has_days = by_day.is_some();
    html! {
        (headline::render(report))
        (findings(&super::findings::of(report)))
        @if let Some(charts) = by_day.or_else(|| timelines::hours(report)) { (charts) }
        @if has_days { (week::render(report)) }
        (tellers::ranking(report))
        @if let Some(sheet) = report.breakdown_sheet(Room::Page) { (section(&sheet)) }
        (tellers::by_hour(report))
        section.whole { (section(&report.hour_sheet(Room::Page))) }
    }
}
