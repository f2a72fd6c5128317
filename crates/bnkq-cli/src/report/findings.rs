//! What stands out, in sentences. Each is made only if enough customers are behind it.

use intake::text::{count, grouped};
use report_io::sheet::{Value, duration};

use super::contents::Report;
use super::figures::ENOUGH;
use super::measures::{ARRIVED, IN_TARGET, LEAVE_RATE, MEAN_WAIT};

const MOST: usize = 3;
/// How many times the usual figure an hour must reach to stand out.
const STANDS_OUT: f64 = 1.2;
/// An hour's waits count if it has one in so many of all known waits.
const HOUR_IN: u64 = 50;

pub(super) fn of(report: &Report<'_>) -> Vec<String> {
    let all = [
        change(report),
        report.odd_days.first().cloned(),
        report.odd_days.get(1).cloned(),
        slowest_hour(report),
        giving_up(report),
        busiest_hour(report),
    ];
    all.into_iter().flatten().take(MOST).collect()
}

fn change(report: &Report<'_>) -> Option<String> {
    let previous = report.previous.as_ref()?;
    let before = &previous.branch;
    let now = &report.branch;
    if before.arrived.min(now.arrived) < ENOUGH {
        return None;
    }
    let mut sentence = format!(
        "Against {}, arrivals went from {} to {} ({})",
        previous.span,
        ARRIVED.value(before),
        ARRIVED.value(now),
        ARRIVED.change(before, now),
    );
    if previous.days != report.days {
        let days = count(report.days as u64, "day");
        sentence += &format!(" in {days} instead of {}", previous.days);
    }
    if before.wait.known.min(now.wait.known) >= ENOUGH {
        sentence += &format!(
            ", and the share in target from {} to {} ({})",
            IN_TARGET.value(before),
            IN_TARGET.value(now),
            IN_TARGET.change(before, now),
        );
    }
    Some(sentence + ".")
}

/// The hour of the longest mean wait; the earliest among equals.
fn slowest_hour(report: &Report<'_>) -> Option<String> {
    let overall = report.branch.wait;
    let least = ENOUGH.max(overall.known / HOUR_IN);
    let (row, mean) = (report.hours.iter())
        .filter(|row| row.figures.wait.known >= least)
        .filter_map(|row| Some((row, row.figures.wait.mean?)))
        .min_by(|(_, a), (_, b)| b.total_cmp(a))?;
    (mean >= 1.0 && mean >= overall.mean? * STANDS_OUT).then(|| {
        format!(
            "Waits peaked in the {} hour: the {} who joined then and were served waited {} on \
             average, against {} overall.",
            row.hour.clock(),
            grouped(row.figures.wait.known),
            duration(mean),
            MEAN_WAIT.value(&report.branch),
        )
    })
}

fn giving_up(report: &Report<'_>) -> Option<String> {
    let branch = &report.branch;
    let patience = branch.patience.mean.filter(|_| branch.patience.known >= ENOUGH);
    let after = patience.map(|mean| format!(", after waiting {} on average", duration(mean)));
    (branch.gave_up() >= ENOUGH).then(|| {
        format!(
            "{} ({}) gave up before being served{}.",
            count(branch.gave_up(), "customer"),
            LEAVE_RATE.value(branch),
            after.unwrap_or_default(),
        )
    })
}

fn busiest_hour(report: &Report<'_>) -> Option<String> {
    let hours = report.day_hours();
    let busiest = hours.iter().rev().max_by_key(|row| row.figures.arrived)?;
    let arrived = busiest.figures.arrived;
    let usual =
        hours.iter().map(|row| row.figures.arrived as f64).sum::<f64>() / hours.len() as f64;
    (arrived >= ENOUGH && arrived as f64 >= usual * STANDS_OUT).then(|| {
        format!(
            "The busiest hour began at {}, with {}: {} of them all.",
            busiest.hour.clock(),
            count(arrived, "arrival"),
            Value::Share(arrived as f64 / report.branch.arrived as f64),
        )
    })
}
