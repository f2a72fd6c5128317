//! Whether a day's share in target is lower than chance would make any day of the report.
//!
//! Customers are no independent trials: one long service makes the next twenty late. So the day is
//! the unit, and is set against how much the other days differ among themselves. That is Student's
//! t for one more observation, on the log-odds of being in target, with Bonferroni's correction.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::day::{Day, FEWEST_ALIKE, judged, level};
use crate::report::figures::ENOUGH;
use crate::tally::Joined;

/// The chance of naming any day among days that are all alike. The manual promises 0.05, and real
/// days are not quite normal.
const FALSE_ALARMS: f64 = 0.035;
/// How many of the lowest days are tested.
const TESTED: usize = 5;
/// A smaller fall is not worth a word, however certain.
const NOTABLE: f64 = 0.02;

pub(super) struct BadDay<'a> {
    pub day: &'a Day,
    /// The days that it is set against.
    pub others: Vec<&'a Day>,
    /// The customers of this day and of the other days, within this day's opening hours.
    pub own: Joined,
    pub usual: Joined,
}

pub(super) fn worst(days: &[Day]) -> Option<BadDay<'_>> {
    let mut lowest = Vec::from_iter(days.iter().map(|day| (day.in_hours_of(day), day)));
    lowest.retain(|&(joined, _)| judged(joined) >= ENOUGH);
    lowest.sort_by(|(a, _), (b, _)| level(*a).total_cmp(&level(*b)));
    lowest.into_iter().take(TESTED).find_map(|(_, day)| test(day, days))
}

fn test<'a>(day: &'a Day, days: &'a [Day]) -> Option<BadDay<'a>> {
    let others = days.iter().filter(|other| other.date != day.date);
    let mut others = Vec::from_iter(others.map(|other| (other, other.in_hours_of(day))));
    others.retain(|&(_, joined)| judged(joined) >= ENOUGH);
    let weekday = |day: &Day| day.date.weekday().to_monday_zero_offset() as usize;
    let is_by_weekday =
        others.iter().filter(|(other, _)| weekday(other) == weekday(day)).count() >= FEWEST_ALIKE;
    let group = |day: &Day| if is_by_weekday { weekday(day) } else { 0 };

    let mut groups: [Vec<Joined>; 7] = Default::default();
    others.iter().for_each(|&(other, joined)| groups[group(other)].push(joined));
    let own = day.in_hours_of(day);
    let mut usual = Joined::default();
    groups[group(day)].iter().for_each(|&joined| usual += joined);
    let chance = chance_of(own, &groups[group(day)], &groups)?;

    others.retain(|(other, _)| group(other) == group(day));
    let others = others.into_iter().map(|(other, _)| other).collect();
    (chance < FALSE_ALARMS / days.len() as f64 && level(own) <= level(usual) - NOTABLE)
        .then_some(BadDay { day, others, own, usual })
}

/// The chance that one more day like those `alike` is as low as `own`. All `groups` show how much
/// days that are alike differ.
fn chance_of(own: Joined, alike: &[Joined], groups: &[Vec<Joined>]) -> Option<f64> {
    let (mut squares, mut freedom) = (0.0, 0.0);
    for group in groups.iter().filter(|group| !group.is_empty()) {
        let centre = mean(group, log_odds);
        squares += group.iter().map(|&day| (log_odds(day) - centre).powi(2)).sum::<f64>();
        freedom += (group.len() - 1) as f64;
    }
    let student = StudentsT::new(0.0, 1.0, freedom).ok()?;
    // A few days may agree by luck, but days cannot truly differ less than coins do.
    let all = groups.concat();
    let variance = (squares / freedom).max(mean(&all, variance_of_coins));
    // A day with fewer customers than the others varies more.
    let smallness = |day| 1.0 / judged(day) as f64;
    let variance_of = |day| {
        (variance * (smallness(day) / mean(&all, smallness)).max(1.0)).max(variance_of_coins(day))
    };
    let error = (variance_of(own) + mean(alike, variance_of) / alike.len() as f64).sqrt();
    Some(student.cdf((log_odds(own) - mean(alike, log_odds)) / error))
}

/// A half is added to either count, so that a perfect day has odds too.
fn log_odds(day: Joined) -> f64 {
    ((day.in_target as f64 + 0.5) / (day.missed as f64 + 0.5)).ln()
}

/// The variance of a day's log-odds, if its customers were independent of each other.
fn variance_of_coins(day: Joined) -> f64 {
    1.0 / (day.in_target as f64 + 0.5) + 1.0 / (day.missed as f64 + 0.5)
}

fn mean(days: &[Joined], figure: impl Fn(Joined) -> f64) -> f64 {
    days.iter().map(|&day| figure(day)).sum::<f64>() / days.len() as f64
}

#[cfg(test)]
mod tests {
    use intake::time::{Date, add_days};
    use rand::{RngExt, SeedableRng};
    use rand_distr::{Exp1, LogNormal};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::tally::STEP;

    /// A queue that is open for `hours`, with 30 customers an hour who each need five minutes.
    fn day(number: i64, hours: f64, tellers: usize, random: &mut Pcg32) -> Day {
        let service = LogNormal::from_mean_cv(300.0, 1.0).unwrap();
        let (mut free_at, mut now, mut steps) = (vec![0.0_f64; tellers], 0.0, Vec::new());
        while now < hours * 3600.0 {
            now += 120.0 * random.sample::<f64, _>(Exp1);
            let teller = free_at.iter_mut().min_by(|a, b| a.total_cmp(b)).unwrap();
            let wait = (*teller - now).max(0.0);
            let is_served = wait < 900.0 * random.sample::<f64, _>(Exp1);
            if is_served {
                *teller = now + wait + random.sample(service);
            }
            let in_target = u64::from(is_served && wait <= 120.0);
            let joined =
                Joined { arrived: 1, served: is_served.into(), in_target, missed: 1 - in_target };
            steps.push((now as usize / STEP as usize, joined));
        }
        Day::new(add_days(Date::constant(2024, 1, 1), number), &steps).unwrap()
    }

    /// In how many of so many reports a day is named. `tellers` goes by the number of a day.
    fn named(reports: usize, days: i64, tellers: impl Fn(i64) -> usize) -> usize {
        let random = &mut Pcg32::seed_from_u64(3);
        let mut report =
            || Vec::from_iter((0..days).map(|number| day(number, 4.0, tellers(number), random)));
        (0..reports).filter(|_| worst(&report()).is_some()).count()
    }

    #[test]
    fn among_days_that_are_alike_at_most_one_report_in_twenty_names_any() {
        for (days, tellers) in [(7, 2), (7, 3), (21, 3), (21, 4)] {
            let named = named(100, days, |_| tellers);
            assert!(named <= 5, "{named} of 100 with {days} days and {tellers} tellers");
        }
    }

    #[test]
    fn a_day_is_named_if_it_is_bad_for_its_weekday() {
        let once = named(20, 28, |number| if number == 9 { 1 } else { 3 });
        let every_week = named(20, 28, |number| if number % 7 == 2 { 1 } else { 3 });
        assert!(once >= 15 && every_week <= 2, "{once} and {every_week} of 20");
    }

    #[test]
    fn those_who_come_after_an_early_closing_make_no_bad_day() {
        let random = &mut Pcg32::seed_from_u64(4);
        let mut days = Vec::from_iter((0..14).map(|number| day(number, 8.0, 3, random)));
        days[3] = day(3, 4.0, 3, random);
        days[3].steps[60..96].fill(Joined { arrived: 30, missed: 30, ..Joined::default() });
        assert!(worst(&days).is_none());
        days[3].is_open[..96].fill(true);
        assert_eq!(worst(&days).map(|bad| bad.day.date.day()), Some(4));
    }
}
