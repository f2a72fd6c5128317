//! The headline figures, with their change.

use intake::text::{clip, count, grouped};
use maud::{Markup, html};
use report_io::format::html::{Card, cards};
use report_io::sheet::Value;

use crate::report::contents::Report;
use crate::report::measures::{
    ARRIVED, IN_TARGET, LEAVE_RATE, LEFT, MEAN_HANDLE, MEAN_WAIT, Measure, P90_WAIT, SERVED, length,
};

pub fn render(report: &Report<'_>) -> Markup {
    let branch = &report.branch;
    let mut row = vec![
        card(report, &ARRIVED).detail(arrivals(report)),
        card(report, &SERVED).detail(busiest(report).unwrap_or_default()),
    ];
    if report.has_waits() {
        let target = unbroken(length(report.settings.target));
        row.push(card(report, &IN_TARGET).detail(format!("served within {target}")));
        let p90 = unbroken(P90_WAIT.value(branch));
        row.push(card(report, &MEAN_WAIT).detail(format!("9 in 10 within {p90}")));
    }
    let before = report.previous.as_ref().map(|previous| &previous.branch);
    if before.into_iter().chain([branch]).any(|figures| LEFT.is_above_zero(figures)) {
        row.push(card(report, &LEAVE_RATE).detail(leavers(report)));
    }
    if MEAN_HANDLE.is_above_zero(branch) {
        row.push(card(report, &MEAN_HANDLE).detail("for one service"));
    }
    html! {
        (cards(row))
        @if let Some(previous) = &report.previous {
            p.note {
                @if previous.branch.arrived == 0 { "There is nothing to compare with in " }
                @else { "Changes are measured against " }
                (previous.span) "."
            }
        }
    }
}

fn card(report: &Report<'_>, measure: &Measure) -> Card {
    let now = &report.branch;
    let card = Card::new(measure.heading, measure.value(now));
    let Some(before) = report.previous.as_ref().map(|previous| &previous.branch) else {
        return card;
    };
    match measure.change(before, now) {
        Value::None => card,
        change => card.change(
            format!("{change} {}", unbroken(format!("from {}", measure.value(before)))),
            measure.verdict(before, now),
        ),
    }
}

fn arrivals(report: &Report<'_>) -> String {
    let days = count(report.days as u64, "day");
    if report.days < 2 {
        return format!("in {days}");
    }
    let mean = report.branch.arrived as f64 / report.days as f64;
    format!("{} a day for {}", Value::number(mean, u8::from(mean < 10.0)), unbroken(days))
}

fn busiest(report: &Report<'_>) -> Option<String> {
    let first = report.tellers.first().filter(|teller| teller.figures.served > 0)?;
    Some(format!("{} led with {}", clip(&first.teller, 30), grouped(first.figures.served)))
}

fn leavers(report: &Report<'_>) -> String {
    let branch = &report.branch;
    let mut parts = vec![format!("{} gave up", grouped(branch.gave_up()))];
    if branch.left_closed > 0 {
        parts.push(format!("{} left while closed", grouped(branch.left_closed)));
    }
    if branch.left_short > 0 {
        parts.push(format!("{} left at once", grouped(branch.left_short)));
    }
    if branch.waiting > 0 {
        parts.push(format!("{} still waiting", grouped(branch.waiting)));
    }
    parts.join(", ")
}

/// Keeps `4m 05s` on one line of a narrow card.
fn unbroken(text: impl ToString) -> String {
    text.to_string().replace(' ', "\u{a0}")
}
