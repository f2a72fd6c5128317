//! The charts by day, or for a single day by hour.

use std::ops::Range;

use intake::text::count;
use intake::time::{Date, add_days, days_between};
use maud::{Markup, html};

use super::chart::{Point, Timeline};
use crate::report::contents::Report;
use crate::report::figures::{ENOUGH, Figures};
use crate::report::measures::IN_TARGET;

/// As many labels as fit under a chart on a phone.
const LABELS: i64 = 7;

pub fn days(report: &Report<'_>) -> Markup {
    let rows = report.by_day.iter();
    let days: Vec<_> = rows.filter_map(|row| Some((row.key.days.day?, &row.figures))).collect();
    let &[(first, _), .., (last, _)] = &days[..] else { return html! {} };
    let slot = |date| days_between(first, date);
    let slots = slot(last) + 1;
    let name = if first.year() == last.year() { "%A %-d %B" } else { "%A %-d %B %Y" };
    let neighbours = days.iter().zip(&days[1..]);
    let point = |&(date, figures): &(Date, _)| Point {
        slot: slot(date),
        name: date.strftime(name).to_string(),
        figures,
    };
    let timeline = Timeline {
        unit: "day",
        slots,
        points: days.iter().map(point).collect(),
        labels: date_labels(first, slots),
        gaps: neighbours
            .filter_map(|((after, _), (before, _))| {
                gap(&report.missing_days, *after, *before, first)
            })
            .collect(),
    };
    let undated =
        report.branch.arrived - days.iter().map(|(_, figures)| figures.arrived).sum::<u64>();
    html! { section.whole {
        h2 { "Day by day" }
        (timeline.charts(report.has_waits(), report.settings.staff))
        p.note {
            @if let Some(range) = range(&timeline.points).filter(|_| report.has_waits()) { (range) }
            @if undated > 0 { " Not drawn: " (count(undated, "arrival")) " with no date." }
        }
    } }
}

pub fn hours(report: &Report<'_>) -> Markup {
    let rows = report.day_hours();
    let points: Vec<_> = (rows.iter().zip(0..))
        .map(|(row, slot)| Point { slot, name: row.hour.clock(), figures: &row.figures })
        .collect();
    let step = points.len().div_ceil(LABELS as usize + 1).max(1);
    let timeline = Timeline {
        unit: "hour of joining",
        slots: points.len() as i64,
        labels: points.iter().step_by(step).map(|point| (point.slot, point.name.clone())).collect(),
        gaps: Vec::new(),
        points,
    };
    html! { @if timeline.slots > 1 { section.whole {
        h2 { "Through the day" }
        (timeline.charts(report.has_waits(), report.settings.staff))
    } } }
}

/// Past a fortnight, the labels are whole weeks apart.
fn date_labels(first: Date, days: i64) -> Vec<(i64, String)> {
    let weeks = |labels: i64| (days + 7 * labels - 1) / (7 * labels) * 7;
    let (step, format) = match days {
        ..8 => (1, "%a %-d"),
        8..15 => (2, "%a %-d"),
        15..367 => (weeks(LABELS - 1), "%-d %b"),
        _ => (weeks(LABELS - 3), "%b %Y"),
    };
    let label = |slot| (slot, add_days(first, slot).strftime(format).to_string());
    (0..days).step_by(step as usize).map(label).collect()
}

/// The slots from the first missing date to the last, between two dates that have visits.
fn gap(missing: &[Date], after: Date, before: Date, first: Date) -> Option<Range<i64>> {
    let place = |date| missing.partition_point(|&other| other < date);
    let between = &missing[place(after)..place(before)];
    Some(days_between(first, *between.first()?)..days_between(first, *between.last()?) + 1)
}

/// Names the worst day and the best, of those with enough customers.
fn range(points: &[Point<'_>]) -> Option<String> {
    let level = |figures: &Figures| figures.service_level.unwrap_or(0.0);
    let by_level = |a: &&Point<'_>, b: &&Point<'_>| level(a.figures).total_cmp(&level(b.figures));
    let solid = || points.iter().filter(|point| point.figures.level_sample_size() >= ENOUGH);
    let worst = solid().min_by(by_level)?;
    let best = solid().max_by(by_level)?;
    let say = |point: &Point<'_>| format!("{} on {}", IN_TARGET.value(point.figures), point.name);
    (level(worst.figures) < level(best.figures))
        .then(|| format!("The share in target ran from {} to {}.", say(worst), say(best)))
}
