//! Opening hours, inferred from when customers came and were served.

use intake::time::DAY;

use crate::clock::Stretch;
use crate::tally::{Days, Ending, UNKNOWN};
use crate::week::Week;

/// A step beside closed time is closed too, if its other neighbour was this many times as busy.
const EDGE: u64 = 4;
/// A gap is chance, unless so many customers were to be expected in it.
const SURE_GAP: f64 = 12.0;
/// A stretch is a stray row or two if it has under one in so many of the busiest day's customers.
const STRAY: u64 = 50;

/// Consecutive steps of the week, which may pass its end.
type Run = std::ops::Range<usize>;

/// `step` divides the day.
pub(super) fn infer(days: &Days<'_>, step: u32) -> Week {
    let counts = activity(days, step);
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

/// For each step of the week, the fewer of those who joined and the services that began. So neither
/// a queue at a locked door counts, nor one that is served out after closing.
fn activity(days: &Days<'_>, step: u32) -> Vec<u64> {
    let steps = (7 * DAY / step) as usize;
    let (mut joined, mut began) = (vec![0; steps], vec![0; steps]);
    for (on, day) in days {
        let Some(date) = on.date() else { continue };
        let midnight = date.weekday().to_monday_zero_offset() as usize * (DAY / step) as usize;
        let index = |second: u32| (midnight + (second / step) as usize) % steps;
        for customer in day.customers() {
            joined[index(customer.joined)] += 1;
            if matches!(customer.ending, Ending::Served(_)) && customer.wait != UNKNOWN {
                began[index(customer.joined.saturating_add(customer.wait))] += 1;
            }
        }
    }
    joined.into_iter().zip(began).map(|(joined, began)| u64::min(joined, began)).collect()
}

/// The runs of `wanted`, in a week that follows itself.
fn runs(steps: &[bool], wanted: bool) -> Vec<Run> {
    let holds = |index: usize| steps[index % steps.len()] == wanted;
    let is_whole = (0..steps.len()).all(holds);
    let begins = |&index: &usize| {
        if is_whole { index == 0 } else { holds(index) && !holds(index + steps.len() - 1) }
    };
    let run =
        |start| start..start + (start..start + steps.len()).take_while(|&it| holds(it)).count();
    (0..steps.len()).filter(begins).map(run).collect()
}
