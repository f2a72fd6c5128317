//! A rota: its totals, and each branch's week as bars over demand, on a printed sheet of its own.

use maud::{Markup, html};
use report_io::format::html::{Card, cards, section};
use report_io::sheet::Value;

use super::headline::against_goal;
use super::style::percent;
use crate::clock::{HOUR, Stretch};
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Shift, Worked};
use crate::report::contents::Report;
use crate::report::plan::hours;
use crate::report::rota::{RotaSummary, span, worked_hours};
use crate::week::stretches;

/// The most labels that fit along a day.
const MOST_LABELS: u32 = 12;

pub(super) fn render(report: &Report<'_>) -> Markup {
    html! { @if let Some(first) = report.rotas().next() {
        section.whole { h2 { "The week's hours" } (totals(report, first)) }
        section.whole { (section(&first.weekday_sheet())) }
        @for rota in report.rotas() { @for days in rota.branches() { (week(rota, days)) } }
    } }
}

fn totals(report: &Report<'_>, first: RotaSummary<'_>) -> Markup {
    let of_rota = |rota: RotaSummary<'_>| {
        let level = Card::new("Forecast", Value::Share(rota.level));
        [
            Card::new(rota.title(), hours(rota.hours())).detail("hours a week"),
            Card::new("Rostered", rota.rostered_hours().map(hours)).detail("hours with shrinkage"),
            against_goal(level, rota.level, rota.goal),
        ]
    };
    let worked = Card::new("Worked", worked_hours(&first.forecast.days)).detail("hours a week");
    cards(report.rotas().flat_map(of_rota).chain([worked]))
}

fn week<'a>(rota: RotaSummary<'a>, days: &'a [Day]) -> Markup {
    let (span, peak) = (span(rota.on(days)), forecast::peak(days));
    html! { section.rota {
        h2 { (rota.title_of(days)) }
        p.note {
            "Each bar is a shift, with its number of tellers. Behind them is the demand, up to "
            (Value::number(peak, 0)) " customers an hour."
        }
        .days style=(format!("--rows:{}", days.len().div_ceil(2))) {
            @for (day, worked) in rota.on(days) { (figure(day, worked, span, peak)) }
        }
    } }
}

fn figure(day: &Day, worked: &Worked, span: Stretch, peak: f64) -> Markup {
    let share = |seconds: u32| percent(f64::from(seconds) / f64::from(span.seconds()));
    let left = |time: Stretch| format!("left:{}", share(time.start - span.start));
    let place = |time: Stretch| format!("{};width:{}", left(time), share(time.seconds()));
    let lanes = lanes(&worked.shifts);
    let labelled = span.cut(HOUR).step_by((span.seconds() / HOUR).div_ceil(MOST_LABELS) as usize);
    html! { figure {
        figcaption {
            b { (weekday_name(day.demand.weekday)) " " (stretches(&day.demand.open)) }
            span { (hours(worked.hours())) " hours" }
            span { "forecast " (Value::Share(worked.level)) }
        }
        .day style=(format!("--lanes:{}", lanes.len().max(1))) {
            @for period in &day.demand.periods {
                i style=(format!("{};height:{}", place(period.time), percent(period.per_hour() / peak))) {}
            }
            @for lane in &lanes { .lane { @for shift in lane {
                span style=(place(shift.time)) { small { b { (shift.tellers) "×" } " " (shift.time) } }
            } } }
        }
        .hours { @for hour in labelled { span style=(left(hour)) { (format!("{:02}", hour.start / HOUR % 24)) } } }
    } }
}

/// Shifts that do not overlap share a line, so that a long day fits.
fn lanes(shifts: &[Shift]) -> Vec<Vec<Shift>> {
    let mut lanes: Vec<Vec<Shift>> = Vec::new();
    for &shift in shifts {
        let has_room =
            |lane: &&mut Vec<Shift>| lane.iter().all(|it| it.time.end <= shift.time.start);
        match lanes.iter_mut().find(has_room) {
            Some(lane) => lane.push(shift),
            None => lanes.push(vec![shift]),
        }
    }
    lanes
}
