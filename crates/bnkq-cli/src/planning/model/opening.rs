//! Opening hours, inferred from when customers came and were served on most days of each weekday.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use intake::time::{DAY, Date};

use crate::clock::Stretch;
use crate::tally::{Days, Ending, UNKNOWN};
use crate::week::Week;

/// A step beside closed time is closed too, if its other neighbour was this many times as busy.
const EDGE: u64 = 4;
/// A gap is chance, unless so many customers were to be expected in it.
const SURE_GAP: f64 = 12.0;
/// A stretch is a stray row or two if it has under one in so many of the busiest day's customers.
const STRAY: u64 = 50;
/// A weekday with a single date is an exception if most of the others have this many.
const REGULAR: usize = 3;

/// Consecutive steps of the week, which may pass its end.
type Run = std::ops::Range<usize>;

/// `step` divides the day.
pub(super) fn infer(days: &Days<'_>, step: u32) -> Week {
    let counts = usual_activity(&activity(days, step), (DAY / step) as usize);
    let (steps, per_day) = (counts.len(), (DAY / step) as usize);
    let count = |index: usize| counts[index % steps];
    let sum = |run: Run| run.map(count).sum::<u64>();

    let mut is_open: Vec<_> = counts.iter().map(|&count| count > 0).collect();
    for gap in runs(&is_open, false) {
        let around = sum(gap.start + steps - 2..gap.start + steps) + sum(gap.end..gap.end + 2);
        if around as f64 / 4.0 * (gap.len() as f64) < SURE_GAP && gap.len() <= per_day / 6 {
            gap.for_each(|index| is_open[index % steps] = true);
        }
    }

    let busiest = counts.chunks(per_day).map(|day| day.iter().sum::<u64>()).max().unwrap_or(0);
    let mut stretches = Vec::new();
    for mut run in runs(&is_open, true) {
        if (3..steps).contains(&run.len()) {
            run.start += usize::from(count(run.start) * EDGE < count(run.start + 1));
            run.end -= usize::from(count(run.end - 1) * EDGE < count(run.end - 2));
        }
        if sum(run.clone()) * STRAY >= busiest {
            let open = Stretch { start: run.start as u32 * step, end: run.end as u32 * step };
            // What never closes is planned from midnight to midnight.
            if open.seconds() > DAY {
                stretches.extend(open.cut(DAY))
            } else {
                stretches.push(open)
            }
        }
    }
    stretches.sort_by_key(|open| open.start % (7 * DAY));
    let mut week = Week::default();
    for open in stretches {
        let start = open.start % DAY;
        week.open((open.start / DAY) as i8, Stretch { start, end: start + open.seconds() });
    }
    week
}

/// For each step of each date, the fewer of those who joined and the services that began. So neither
/// a queue at a locked door counts, nor one that is served out after closing.
fn activity(days: &Days<'_>, step: u32) -> BTreeMap<Date, Vec<u64>> {
    let per_day = (DAY / step) as usize;
    let mut dates = BTreeMap::new();
    for (on, day) in days {
        let Some(date) = on.date() else { continue };
        let (mut joined, mut began) = (vec![0; per_day], vec![0; per_day]);
        for customer in day.customers() {
            joined[(customer.joined / step) as usize] += 1;
            if matches!(customer.ending, Ending::Served(_)) && customer.wait != UNKNOWN {
                let index = customer.joined.saturating_add(customer.wait) / step;
                began.get_mut(index as usize).into_iter().for_each(|count| *count += 1);
            }
        }
        let counts: Vec<_> = joined.into_iter().zip(began).map(|(a, b)| u64::min(a, b)).collect();
        if counts.iter().any(|&count| count > 0) {
            dates.insert(date, counts);
        }
    }
    dates
}

/// For each step of the week, its activity on all dates, or 0 unless most of them have some.
fn usual_activity(dates: &BTreeMap<Date, Vec<u64>>, per_day: usize) -> Vec<u64> {
    let mut weekdays: [Vec<&[u64]>; 7] = Default::default();
    for (date, counts) in dates {
        weekdays[date.weekday().to_monday_zero_offset() as usize].push(counts);
    }
    let is_long = weekdays.iter().filter(|dates| dates.len() >= REGULAR).count()
        > weekdays.iter().filter(|dates| dates.len() == 1).count();
    let mut usual = Vec::new();
    for own in &weekdays {
        for step in 0..per_day {
            let on_own = own.iter().filter(|counts| counts[step] > 0).count();
            let on_any = dates.values().filter(|counts| counts[step] > 0).count();
            let is_usual = match (2 * on_own).cmp(&own.len()) {
                Ordering::Less => false,
                // The other weekdays settle a tie, and must bear out a single date.
                Ordering::Equal => 2 * on_any > dates.len(),
                Ordering::Greater => on_own > 1 || on_any > 1 && !is_long,
            };
            usual.push(if is_usual { own.iter().map(|counts| counts[step]).sum() } else { 0 });
        }
    }
    usual
}

/// The runs of `wanted`, in a week that follows itself.
fn runs(steps: &[bool], wanted: bool) -> Vec<Run> {
    let holds = |index: usize| steps[index % steps.len()] == wanted;
    let is_whole = (0..steps.len()).all(holds);
    let begins = |&index: &usize| {
        if is_whole { index == 0 } else { holds(index) && !holds(index + steps.len() - 1) }
    };
    let run = |start| {
        start..start + (start..start + steps.len()).take_while(|&index| holds(index)).count()
    };
    (0..steps.len()).filter(begins).map(run).collect()
}
