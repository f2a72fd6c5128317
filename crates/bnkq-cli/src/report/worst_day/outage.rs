//! A stretch in which far fewer rows came than days like it have, as when the phones or the ticket
//! machine were down.

use std::ops::Range;

use super::day::{Day, FEWEST_ALIKE, median};

/// The fewest arrivals that the stretch must usually have.
const FEWEST: f64 = 30.0;
/// The most that it may have, as a share of those. Chance does that once in millions.
const MOST: f64 = 0.2;
/// The share that the search expects of an outage.
const TRICKLE: f64 = 0.05;

/// How many days before and after a day may be like it.
const NEAR: usize = 28;

pub(super) struct Outage<'a> {
    pub day: &'a Day,
    /// The days that it is set against.
    pub others: Vec<&'a Day>,
    pub steps: Range<usize>,
    pub arrived: f64,
    pub usual: f64,
}

/// Each day's outage, if it had one. The days are in order.
pub(super) fn all(days: &[Day]) -> impl Iterator<Item = Outage<'_>> {
    days.iter().enumerate().filter_map(|(place, day)| {
        let near = days.iter().take(place + NEAR + 1).skip(place.saturating_sub(NEAR));
        let (alike, unlike): (Vec<_>, Vec<_>) = (near.filter(|other| other.date != day.date))
            .partition(|other| other.date.weekday() == day.date.weekday());
        find(day, if alike.len() >= FEWEST_ALIKE { alike } else { [alike, unlike].concat() })
    })
}

fn find<'a>(day: &'a Day, others: Vec<&'a Day>) -> Option<Outage<'a>> {
    if others.len() < FEWEST_ALIKE {
        return None;
    }
    let first = day.is_open.iter().position(|&is_open| is_open)?;
    let last = day.is_open.iter().rposition(|&is_open| is_open)?;
    // The logarithm of how much likelier a step's arrivals are in an outage than on a usual day.
    let evidence = |step: usize| {
        let usual = others.iter().map(|other| other.steps[step].arrived).sum::<u64>() as f64
            / others.len() as f64;
        usual * (1.0 - TRICKLE) + day.steps[step].arrived as f64 * TRICKLE.ln()
    };
    let (mut best, mut steps) = (0.0, 0..0);
    let (mut sum, mut start) = (0.0, first);
    for step in first..=last {
        sum += evidence(step);
        if sum <= 0.0 {
            (sum, start) = (0.0, step + 1);
        } else if sum > best {
            (best, steps) = (sum, start..step + 1);
        }
    }

    let compare = |steps: Range<usize>| {
        let arrived = |day: &Day| day.sum(|step| steps.contains(&step)).arrived as f64;
        Some((arrived(day), median(others.iter().map(|other| arrived(other)))?))
    };
    let (arrived, usual) = compare(steps.clone())?;
    // On a quiet day, every stretch has fewer.
    let (all, usually_all) = compare(first..last + 1)?;
    let expected = usual * ((all - arrived) / (usually_all - usual).max(1.0)).min(1.0);
    (expected >= FEWEST && arrived <= expected * MOST).then_some(Outage {
        day,
        others,
        steps,
        arrived,
        usual,
    })
}

#[test]
fn an_outage_is_a_gap_that_other_days_do_not_have() {
    use crate::tally::Joined;

    // From 08:00 to 16:00, with a break for lunch.
    let day = |arrivals: &dyn Fn(usize) -> u64| {
        let joined = |arrived| Joined { arrived, served: arrived, in_target: arrived, missed: 0 };
        let steps = (96..144).chain(156..192).map(|step| (step, joined(arrivals(step))));
        Day::new(Default::default(), &Vec::from_iter(steps)).unwrap()
    };
    let usual = day(&|_| 5);
    let outage = |arrivals: &dyn Fn(usize) -> u64| {
        let day = day(arrivals);
        find(&day, vec![&usual, &usual]).map(|outage| (outage.steps, outage.arrived, outage.usual))
    };
    let with_gap = |step| if (110..130).contains(&step) { u64::from(step == 120) } else { 7 };
    assert_eq!(outage(&with_gap), Some((110..130, 1.0, 100.0)));
    assert_eq!(outage(&|_| 5), None);
    assert_eq!(outage(&|step| u64::from(step % 2 == 0)), None);
    assert_eq!(outage(&|step| if (110..113).contains(&step) { 0 } else { 5 }), None);
}
