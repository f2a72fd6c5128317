//! The staffing plan: its totals, its largest shortfalls and a grid for each branch.

use maud::{Markup, html};
use report_io::format::html::{Card, cards, section};
use report_io::sheet::Value;

use super::headline::against_goal;
use super::style::shade;
use crate::planning::staffing::{Interval, Staffing};
use crate::report::plan::{Grid, PlanSummary, seen, shortfall};

pub(super) fn render(plan: PlanSummary<'_>) -> Markup {
    let (model, shortfalls) = (plan.model_sheet(), plan.shortfall_sheet());
    html! { @if plan.has_demand() {
        section.whole { h2 { "Erlang C's plan, with no regard to shifts" } (totals(plan)) }
        @if !model.is_empty() { section.whole { (section(&model)) } }
        @if !shortfalls.is_empty() {
            section.whole { h2 { (shortfalls.title()) } (shortfalls) }
        }
        @for grid in plan.grids() { (table(&grid)) }
    } }
}

fn totals(plan: PlanSummary<'_>) -> Markup {
    let hours = format!("teller-hours {}", plan.cycle());
    let Staffing { forecast_level, replayed_level, .. } = *plan.staffing;
    let mut forecast = Card::new("Forecast", forecast_level.map(Value::Share));
    let mut replayed = Card::new("Replayed", replayed_level.map(Value::Share));
    // Only the best estimate is held to the goal.
    if let Some(level) = forecast_level {
        forecast = against_goal(forecast, level, plan.goal);
    } else if let Some(level) = replayed_level {
        replayed = against_goal(replayed, level, plan.goal);
    }
    cards([
        forecast.detail("on simulated days"),
        Card::new("Needed", plan.needed_hours()).detail(&hours),
        Card::new("Rostered", plan.rostered_hours()).detail(&hours),
        Card::new("Seen", plan.seen_hours()).detail(format!("{hours}, by whole intervals")),
        Card::new("Promised", plan.staffing.expected_level.map(Value::Share))
            .detail("on a mean day"),
        replayed.detail("on the real days"),
    ])
}

fn table(grid: &Grid<'_>) -> Markup {
    html! { section.whole {
        h2 { (grid.title) }
        p.note {
            "Each cell has the tellers " b { "needed" } ", then those seen. "
            "A marked cell was short by a teller or more. "
            @if let Some(folded) = &grid.folded { (folded) }
        }
        .scroll tabindex="0" { table.plan {
            thead { tr {
                th scope="col" { "From" }
                @for heading in &grid.headings { th scope="col" { (heading) } }
            } }
            tbody { @for row in &grid.rows { tr {
                th scope="row" { (row.time) }
                @for planned in &row.cells {
                    @if let Some(interval) = planned { (cell(interval)) } @else { td {} }
                }
            } } }
        } }
    } }
}

/// The greater the part of the need that was not met, the stronger the colour.
fn cell(interval: &Interval) -> Markup {
    let unmet = shortfall(interval).map(|short| short / f64::from(interval.needed));
    html! { td.short[unmet.is_some()] style=[unmet.map(shade)] {
        b { (interval.needed) } " " small { (seen(interval)) }
    } }
}
