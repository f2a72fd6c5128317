//! How demand moved from week to week, once each weekday's usual size is taken out.

use std::collections::BTreeMap;

use intake::time::Date;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Demand has drifted if the halves of the days differ by this share, and by more than
/// chance would give so often.
const NOTABLE_CHANGE: f64 = 0.05;
const CHANCE: f64 = 0.01;

/// A change of demand from the earlier half of the days to the later, beyond chance.
#[derive(Clone, Copy, Debug)]
pub struct Drift {
    /// As a share of the earlier half's demand.
    pub change: f64,
    /// The first date of the later half, and its demand as a share of that of all the days.
    pub from: Date,
    pub demand: f64,
}

/// One date of one branch, or of all.
#[derive(Clone, Copy, Default)]
struct Count {
    found: f64,
    /// The mean of its weekday.
    usual: f64,
}

/// The dates of every branch whose weekday has another to be compared with.
pub struct Trend(Vec<(Date, Count)>);

impl Trend {
    /// Takes each branch's dates, with their customers.
    pub fn of<'a>(branches: impl IntoIterator<Item = &'a Vec<(Date, usize)>>) -> Self {
        let mut counts = Vec::new();
        for dates in branches {
            for &(date, customers) in dates {
                let alike = || dates.iter().filter(|other| other.0.weekday() == date.weekday());
                let (sum, days) = (alike().map(|other| other.1).sum::<usize>(), alike().count());
                let count = Count { found: customers as f64, usual: sum as f64 / days as f64 };
                counts.extend((days > 1).then_some((date, count)));
            }
        }
        Self(counts)
    }

    /// A two-sample t-test of the halves.
    pub fn drift(&self) -> Option<Drift> {
        let mut dates = BTreeMap::<Date, Count>::new();
        for &(date, Count { found, usual }) in &self.0 {
            let sum = dates.entry(date).or_default();
            *sum = Count { found: sum.found + found, usual: sum.usual + usual };
        }
        let ratios: Vec<_> = dates.values().map(|count| count.found / count.usual).collect();
        let (earlier, later) = ratios.split_at(ratios.len() / 2);
        let mean = |half: &[f64]| half.iter().sum::<f64>() / half.len() as f64;
        let squares = |half: &[f64]| {
            let mean = mean(half);
            half.iter().map(|ratio| (ratio - mean).powi(2)).sum::<f64>()
        };
        let is_seen = |&weekday: &i8| {
            dates.keys().any(|date| weekday == date.weekday().to_monday_zero_offset())
        };
        let freedom = ratios.len().saturating_sub((0..7).filter(is_seen).count() + 1);
        let variance = (squares(earlier) + squares(later)) / freedom as f64;
        let error = (variance / earlier.len() as f64 + variance / later.len() as f64).sqrt();

        let change = mean(later) / mean(earlier) - 1.0;
        let limit =
            StudentsT::new(0.0, error, freedom as f64).ok()?.inverse_cdf(1.0 - CHANCE / 2.0);
        let is_real = change.abs() >= NOTABLE_CHANGE && (mean(later) - mean(earlier)).abs() > limit;
        let from = *dates.keys().nth(earlier.len())?;
        is_real.then(|| Drift { change, from, demand: mean(later) })
    }

    /// From 0 to 1, how far the days of one week are busy or quiet together.
    pub fn correlation(&self) -> f64 {
        let mut weeks = BTreeMap::<_, Vec<f64>>::new();
        for (date, count) in &self.0 {
            let week = date.iso_week_date();
            weeks
                .entry((week.year(), week.week()))
                .or_default()
                .push(count.found / count.usual - 1.0);
        }
        let (mut squares, mut products, mut pairs) = (0.0, 0.0, 0);
        for excesses in weeks.values() {
            let own: f64 = excesses.iter().map(|excess| excess * excess).sum();
            squares += own;
            products += excesses.iter().sum::<f64>().powi(2) - own;
            pairs += excesses.len() * (excesses.len() - 1);
        }
        let correlation = products / pairs as f64 / (squares / self.0.len() as f64);
        if correlation.is_finite() { correlation.clamp(0.0, 1.0) } else { 0.0 }
    }
}

#[test]
fn a_change_is_drift_only_beyond_the_spread_of_the_days() {
    let change = |mondays: [usize; 6]| {
        let first: Date = "2025-03-03".parse().unwrap();
        let dates = (0..6).map(|week| intake::time::add_days(first, 7 * week));
        Trend::of([&Vec::from_iter(dates.zip(mondays))]).drift().map(|drift| drift.change)
    };
    assert!((change([99, 100, 101, 79, 80, 81]).unwrap() + 0.2).abs() < 1e-9);
    assert_eq!(change([70, 100, 130, 50, 80, 110]), None);
}
