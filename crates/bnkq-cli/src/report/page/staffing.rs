//! The page under `--staff`.

use maud::{Markup, html};
use report_io::format::html::{Card, Verdict, cards};
use report_io::sheet::Value;

use super::chart::percent;
use crate::clock::{HOUR, Stretch};
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Source};
use crate::planning::staffing::Interval;
use crate::report::measures::length;
use crate::report::staffing::{Grid, StaffingReport, Total, hours, seen, shortfall, titled};

/// The most labels that fit along a day.
const MOST_LABELS: u32 = 9;

pub fn headline(report: StaffingReport<'_>) -> Markup {
    cards(report.totals().into_iter().flat_map(|total| total_cards(report, total)))
}

fn total_cards(report: StaffingReport<'_>, total: Total) -> [Card; 2] {
    let rostered = total.rostered.map(|paid| format!("; {} with shrinkage", hours(paid)));
    let time = Card::new(total.title(), hours(total.hours)).detail(format!(
        "hours {}{}",
        report.cycle(),
        rostered.unwrap_or_default()
    ));

    let title = match total.source {
        None => "What happened",
        Some(_) if total.range.is_none() => "By Erlang C",
        Some(Source::Given) => "Your forecast",
        Some(_) => "Forecast",
    };
    let within = format!("served within {}", length(report.settings.target));
    let range = total.range_text().map(|range| format!("{range} in 8 weeks of 10"));
    let level = Card::new(title, total.level.map(Value::Share)).detail(range.unwrap_or(within));
    let goal = report.planning.goal;
    let level = if total.source.is_some() && total.range.is_none() {
        level.change("errs on the hopeful side", Verdict::Neutral)
    } else if total.level < Some(goal.fraction()) {
        level.change(format!("misses the {goal} goal"), Verdict::Bad)
    } else {
        level.change(format!("meets the {goal} goal"), Verdict::Good)
    };
    [time, level]
}

/// A chart for each weekday of one branch, all on one scale.
pub fn cover(days: &[Day], source: Source) -> Markup {
    // The plan's grid shows the same.
    if source == Source::Plan {
        return html! {};
    }
    let covers: Vec<_> =
        forecast::rotas(days, source).map(|(day, rota)| (day, day.cover(rota))).collect();
    let all = || {
        covers.iter().flat_map(|(day, cover)| cover.iter().map(move |&(time, on)| (day, time, on)))
    };
    let most =
        all().map(|(day, time, on)| day.demand.load(time).max(on as f64)).fold(1.0, f64::max);
    let Some(open) = Stretch::around(all().map(|(_, time, _)| time)) else { return html! {} };
    let axis = Stretch { start: open.start / HOUR * HOUR, end: open.end.next_multiple_of(HOUR) };
    let share = |seconds: u32| percent(f64::from(seconds) / f64::from(axis.seconds()));
    let left = |time: Stretch| format!("left:{}", share(time.start - axis.start));
    let column = |time: Stretch, tellers: f64| {
        format!("{};width:{};height:{}", left(time), share(time.seconds()), percent(tellers / most))
    };
    let hours_apart = (axis.seconds() / HOUR).div_ceil(MOST_LABELS) as usize;
    html! { section.whole {
        h2 { (titled(source, days)) ", hour by hour" }
        p.note { "The line is the tellers who are on. Under it is the work: how many the demand keeps serving on a mean day." }
        .days { @for (day, cover) in &covers { figure {
            figcaption { b { (weekday_name(day.demand.weekday)) } }
            .day {
                @for run in cover.chunk_by(|a, b| a.1 == b.1 && a.0.end == b.0.start) {
                    @let time = Stretch { start: run[0].0.start, end: run[run.len() - 1].0.end };
                    span style=(column(time, run[0].1 as f64)) { small { (run[0].1) } }
                }
                @for &(time, _) in cover { i style=(column(time, day.demand.load(time))) {} }
            }
            .hours { @for hour in axis.cut(HOUR).step_by(hours_apart) {
                span style=(left(hour)) { (format!("{:02}", hour.start / HOUR % 24)) }
            } }
        } } }
    } }
}

pub fn grid(grid: &Grid<'_>) -> Markup {
    html! { section.whole {
        h2 { (grid.title) }
        p.note {
            "Each cell has the tellers " b { "needed" } ", then those seen to begin a service. "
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
    html! { td.short[unmet.is_some()] style=[unmet.map(|share| format!("--share:{share:.2}"))] {
        b { (interval.needed) } " " small { (seen(interval)) }
    } }
}
