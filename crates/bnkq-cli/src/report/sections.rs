//! The parts of the report, in their order. In print, the first of them fill one sheet.

use maud::html;
use report_io::format::html::titled_table;
use report_io::format::{Medium, Sections};

use super::contents::Report;
use super::page::{self, headline, timelines};
use super::staffing::{StaffingReport, rota};
use super::{findings, notes};
use crate::planning::forecast::Source;
use crate::read::BY_DAY;
use crate::settings::By;

pub(super) fn of_queue<'r>(report: &'r Report<'_>, medium: Medium) -> Sections<'r> {
    let mut sections = Sections::default();
    let overall = [Some(report.overall_sheet(medium)), report.change_sheet(medium)];
    sections.figures(|| headline::render(report), overall.into_iter().flatten());
    sections.findings(findings::of(report));
    if report.by_day.iter().filter(|row| row.key.days.day.is_some()).count() > 1 {
        // Under `--by day`, the breakdown is the same table.
        let days = (report.settings.by != BY_DAY)
            .then(|| Report::sheet_by(BY_DAY, &report.by_day, medium));
        sections.chart(|| timelines::days(report), days);
        sections.chart(|| report.week_maps(), report.week_sheets(medium));
    } else {
        sections.chart(|| timelines::hours(report), []);
    }
    let ranking = move || {
        html! { section.whole {
            h2 { "Busiest tellers" }
            @if report.tellers.is_empty() { p { "There are no tellers." } }
            @else { (report.teller_sheet(medium)) }
        } }
    };
    sections.figures(ranking, [report.teller_sheet(medium)]);
    sections.tables(report.breakdown_sheet(medium));
    sections.chart(|| titled_table(&report.tellers_by_hour()), []);
    // In a terminal, the hours would push a breakdown off the screen.
    if medium != Medium::Terminal || report.breakdown.is_none() {
        sections.tables([report.hour_sheet(medium)]);
    }
    sections.notes(notes::of(report));
    if medium == Medium::Terminal {
        sections.notes(notes::hints(report));
    }
    sections
}

pub(super) fn of_staffing<'r>(
    report: &'r Report<'_>,
    staffing: StaffingReport<'r>,
    medium: Medium,
) -> Sections<'r> {
    let mut sections = Sections::default();
    sections.figures(move || page::staffing::headline(staffing), [staffing.total_sheet()]);
    sections.findings(staffing.findings(medium));
    sections.tables([staffing.weekday_sheet()]);
    if medium == Medium::Spreadsheet && !report.settings.has_rota() {
        // A grid's cells hold two numbers each, which a spreadsheet could not add up.
        sections.tables([staffing.interval_sheet()]);
    } else {
        for grid in staffing.grids() {
            let sheet = grid.clone().sheet();
            sections.figures(move || page::staffing::grid(&grid), [sheet]);
        }
    }
    for source in staffing.sources().into_iter().filter(|&source| source != Source::Plan) {
        sections.tables(staffing.branches().map(|days| rota::sheet(days, source)));
    }
    for source in staffing.sources() {
        for days in staffing.branches() {
            let sheet = rota::cover_sheet(days, source);
            sections.chart(move || page::staffing::cover(days, source), [sheet]);
        }
    }

    // Of the queue's own tables, it has those that an option names.
    sections.tables(report.change_sheet(medium));
    sections.tables(report.breakdown_sheet(medium));
    sections.tables((report.settings.by == [By::Teller]).then(|| report.teller_sheet(medium)));
    sections.tables(report.is_by_hour().then(|| report.hour_sheet(medium)));
    sections.notes(staffing.notes());
    sections
}
