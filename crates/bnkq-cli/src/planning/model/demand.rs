//! How many customers each weekday brings and when, and how much that varies.
//!
//! A few weeks give noisy counts, and a rota that followed the noise would not hold. So a weekday
//! has the shape that all days share, except as far as it differs by more than chance.

use std::collections::BTreeMap;

use intake::time::DAY;

use super::history::PastDay;
use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::tally::UNKNOWN;
use crate::week::Week;

/// How much days are taken to vary until the input shows it, and how many days that counts for.
const USUAL_SPREAD: f64 = 0.1;
const USUAL_SPREAD_DAYS: f64 = 2.0;

/// One weekday of one branch.
#[derive(Clone, Debug)]
pub struct Demand {
    pub weekday: i8,
    pub open: Vec<Stretch>,
    /// How many days it rests on.
    pub days: usize,
    /// The open time, in order.
    pub periods: Vec<Period>,
    /// The mean hours that tellers were at work while it was open.
    pub worked_hours: f64,
    /// The variance of a whole day's rate, and of a period's within its day, over a mean of 1.
    pub day_variance: f64,
    pub period_variance: f64,
    /// That of the days it rests on, which lie nearer to their own mean than others will.
    pub(super) past_variance: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub time: Stretch,
    /// On a mean day.
    pub customers: f64,
    /// The mean, in seconds.
    pub handle: f64,
    /// The share of its customers who are at the door when it opens.
    pub(super) at_door: f64,
}

/// What the input shows of a weekday.
struct Observed<'a> {
    weekday: i8,
    times: Vec<Stretch>,
    days: Vec<&'a PastDay>,
    /// By day, then by period.
    counts: Vec<Vec<f64>>,
}

impl Demand {
    /// Each weekday that has customers in its opening hours. Periods are cut at each `step`.
    pub(super) fn fit(days: &[PastDay], week: &Week, step: u32, mean_handle: f64) -> Vec<Self> {
        let weekdays: Vec<_> =
            (0..7).filter_map(|day| Observed::of(days, day, week, step)).collect();
        let (day_variance, period_variance) = (day_variance(&weekdays), period_variance(&weekdays));
        let fit = |(own, shared): (&Observed<'_>, Vec<f64>)| {
            let days = own.days.len() as f64;
            let ratio = |(period, &shared): (usize, &f64)| Ratio {
                found: own.in_period(period) / shared,
                variance: 1.0 / shared + period_variance / days,
            };
            let ratios = trusted(shared.iter().enumerate().map(ratio).collect());
            let counts: Vec<_> =
                shared.iter().zip(ratios).map(|(count, ratio)| count * ratio).collect();
            let scale = own.total() / days / counts.iter().sum::<f64>();
            let period = |((&time, count), pace): ((_, f64), f64)| Period {
                time,
                customers: count * scale,
                handle: mean_handle * pace,
                at_door: own.at_door(time, week),
            };
            let open = week.on(own.weekday);
            Self {
                weekday: own.weekday,
                open: open.to_vec(),
                days: own.days.len(),
                periods: own
                    .times
                    .iter()
                    .zip(counts)
                    .zip(own.paces(mean_handle))
                    .map(period)
                    .collect(),
                worked_hours: own.days.iter().map(|day| day.hours).sum::<f64>() / days,
                // The mean itself is uncertain, and a coming day may differ from it by that too.
                day_variance: day_variance * (1.0 + 1.0 / days) + 1.0 / own.total(),
                past_variance: day_variance * (1.0 - 1.0 / days),
                period_variance,
            }
        };
        weekdays.iter().zip(shared_shape(&weekdays, step)).map(fit).collect()
    }

    /// After midnight it is the next weekday.
    pub fn weekday_at(&self, second: u32) -> &'static str {
        weekday_name(self.weekday + (second / DAY) as i8)
    }

    pub fn customers(&self) -> f64 {
        self.periods.iter().map(|period| period.customers).sum()
    }

    /// The seconds that it takes to serve a mean day's customers.
    pub fn handle_time(&self) -> f64 {
        self.periods.iter().map(|period| period.customers * period.handle).sum()
    }

    /// How many join during this time on a mean day.
    pub fn joining(&self, time: Stretch) -> f64 {
        self.periods.iter().map(|period| period.joining(time)).sum()
    }

    /// How many tellers those customers would keep serving without a pause.
    pub fn load(&self, time: Stretch) -> f64 {
        let seconds = self.periods.iter().map(|period| period.joining(time) * period.handle);
        seconds.sum::<f64>() / f64::from(time.seconds())
    }
}

impl Period {
    fn joining(&self, time: Stretch) -> f64 {
        self.time.within(time).map_or(0.0, |part| self.customers * part.hours() / self.time.hours())
    }
}

impl<'a> Observed<'a> {
    fn of(days: &'a [PastDay], weekday: i8, week: &Week, step: u32) -> Option<Self> {
        let times: Vec<_> = week.on(weekday).iter().flat_map(|open| open.cut(step)).collect();
        let days: Vec<_> = days.iter().filter(|day| day.weekday == weekday).collect();
        let counts =
            |day: &&PastDay| times.iter().map(|&time| day.joining(time).len() as f64).collect();
        let counts: Vec<_> = days.iter().map(counts).collect();
        (!days.is_empty()).then_some(Self { weekday, times, days, counts })
    }

    fn total(&self) -> f64 {
        self.counts.iter().flatten().sum()
    }

    fn in_period(&self, period: usize) -> f64 {
        self.counts.iter().map(|day| day[period]).sum()
    }

    fn at_door(&self, time: Stretch, week: &Week) -> f64 {
        let joining =
            |time| self.days.iter().map(|day| day.joining(time).len()).sum::<usize>() as f64;
        let is_first = week.on(self.weekday).iter().any(|open| open.start == time.start);
        let first_second = Stretch { end: time.start + 1, ..time };
        // The added customer keeps the share under 1.
        if is_first { joining(first_second) / (joining(time) + 1.0) } else { 0.0 }
    }

    /// Each period's mean handle time, over the branch's.
    fn paces(&self, mean: f64) -> Vec<f64> {
        let paces = |time: Stretch| {
            let customers = self.days.iter().flat_map(move |day| day.joining(time));
            let handles = customers.map(|customer| customer.handle);
            handles.filter(|&handle| handle != UNKNOWN).map(move |handle| f64::from(handle) / mean)
        };
        let all = || self.times.iter().flat_map(|&time| paces(time));
        let variance = all().map(|pace| (pace - 1.0).powi(2)).sum::<f64>() / all().count() as f64;
        let ratio = |&time: &Stretch| {
            let known = paces(time).count() as f64;
            Ratio { found: paces(time).sum::<f64>() / known, variance: variance / known }
        };
        trusted(self.times.iter().map(ratio).collect())
    }
}

/// A measured ratio that is expected to be 1, with the variance that chance gives it.
struct Ratio {
    found: f64,
    variance: f64,
}

/// Draws the ratios towards 1, as far as their differences are no more than chance. One that could
/// not be measured is 1.
fn trusted(ratios: Vec<Ratio>) -> Vec<f64> {
    let is_measured = |ratio: &Ratio| ratio.found.is_finite() && ratio.variance.is_normal();
    let measured = || ratios.iter().filter(|ratio| is_measured(ratio));
    let excess: f64 =
        measured().map(|ratio| (ratio.found - 1.0).powi(2) / ratio.variance - 1.0).sum();
    let real = (excess / measured().map(|ratio| 1.0 / ratio.variance).sum::<f64>()).max(0.0);
    let trusted = |ratio: &Ratio| 1.0 + (ratio.found - 1.0) * real / (real + ratio.variance);
    ratios.iter().map(|ratio| if is_measured(ratio) { trusted(ratio) } else { 1.0 }).collect()
}

/// Each weekday's count in each period, if all had one shape and only their totals differed. Their
/// hours may differ, so the shape and the totals are fitted in turn.
fn shared_shape(weekdays: &[Observed<'_>], step: u32) -> Vec<Vec<f64>> {
    let lengths = |own: &Observed<'_>| own.times.iter().map(|time| time.hours()).collect();
    let mut fitted: Vec<Vec<f64>> = weekdays.iter().map(lengths).collect();
    for _ in 0..20 {
        let mut sums = BTreeMap::<u32, (f64, f64)>::new();
        for (own, fitted) in weekdays.iter().zip(&mut fitted) {
            let scale = own.total() / fitted.iter().sum::<f64>();
            for (period, (time, fitted)) in own.times.iter().zip(fitted).enumerate() {
                *fitted *= scale;
                let (found, expected) = sums.entry(time.start / step).or_default();
                *found += own.in_period(period);
                *expected += *fitted;
            }
        }
        for (own, fitted) in weekdays.iter().zip(&mut fitted) {
            for (time, fitted) in own.times.iter().zip(fitted).filter(|(_, count)| **count > 0.0) {
                let (found, expected) = sums[&(time.start / step)];
                *fitted *= found / expected;
            }
        }
    }
    fitted
}

/// How much days of one weekday differ, beyond the chance in any count.
fn day_variance(weekdays: &[Observed<'_>]) -> f64 {
    let (mut sum, mut freedom) = (USUAL_SPREAD.powi(2) * USUAL_SPREAD_DAYS, USUAL_SPREAD_DAYS);
    for own in weekdays {
        let days = own.days.len() as f64;
        let mean = own.total() / days;
        let square = |day: &Vec<f64>| (day.iter().sum::<f64>() / mean - 1.0).powi(2);
        sum += own.counts.iter().map(square).sum::<f64>() - (days - 1.0) / mean;
        freedom += days - 1.0;
    }
    (sum / freedom).max(0.0)
}

/// How much a period differs from its usual share of its day, beyond the chance in any count.
fn period_variance(weekdays: &[Observed<'_>]) -> f64 {
    let (mut excess, mut weight) = (0.0, 0.0);
    for own in weekdays {
        let total = own.total();
        let shares: Vec<_> =
            (0..own.times.len()).map(|period| own.in_period(period) / total).collect();
        for day in &own.counts {
            let customers: f64 = day.iter().sum();
            for (count, share) in day.iter().zip(&shares) {
                let expected = customers * share;
                let freedom = (1.0 - customers / total) * (1.0 - share);
                excess += (count - expected).powi(2) - expected * freedom;
                weight += expected.powi(2) * freedom;
            }
        }
    }
    if weight > 0.0 { (excess / weight).max(0.0) } else { 0.0 }
}
