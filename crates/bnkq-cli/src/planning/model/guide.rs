//! A quick estimate of how many customers a staffing misses, which proposes what to simulate.
//!
//! In each slot of the day, the odds of a miss fall by a fixed factor with each teller. Every
//! simulation corrects where that curve lies.

use super::cover::Cover;
use super::sample::{Level, Sample};
use crate::clock::Stretch;

/// Costs are whole numbers, so that their sums are exact. This is the cost of missing everyone.
const EVERYONE: f64 = 1e9;
/// The cost of a slot with no teller, which outweighs all else.
const UNSTAFFED: i64 = 1 << 44;

/// Its methods take `staff`, which is the number of tellers in each slot.
pub struct Guide<'a> {
    sample: &'a Sample<'a>,
    slots: &'a [Stretch],
    curves: Vec<Curve>,
}

struct Curve {
    /// In all the sample's days, and as a share of those of all slots.
    customers: f64,
    share: f64,
    /// With this many tellers, half are missed.
    midpoint: f64,
    /// How much a teller lowers the logarithm of the odds.
    slope: f64,
    /// By the number of tellers, until it is as good as nothing.
    costs: Vec<i64>,
}

impl Curve {
    /// The cost keeps rising where nearly all are missed, since their queue spoils the next slot.
    fn tabulate(&mut self) {
        let cost = |tellers: u32| {
            let odds = self.slope * (self.midpoint - f64::from(tellers));
            (EVERYONE * self.share * (odds.max(0.0) + (-odds.abs()).exp().ln_1p())) as i64
        };
        let mut costs: Vec<_> = (0..).map(cost).take_while(|&cost| cost > 0).chain([0]).collect();
        costs[0] += UNSTAFFED;
        self.costs = costs;
    }

    fn cost(&self, tellers: u32) -> i64 {
        if (tellers as usize) < self.costs.len() { self.costs[tellers as usize] } else { 0 }
    }
}

impl<'a> Guide<'a> {
    pub fn new(sample: &'a Sample<'a>, slots: &'a [Stretch]) -> Self {
        let arrivals = sample.arrivals();
        let all: f64 = slots.iter().map(|&slot| arrivals.sum(slot)).sum();
        let variance = sample.demand.day_variance + sample.demand.period_variance;
        let curve = |&slot: &Stretch| {
            let (customers, load) = (arrivals.sum(slot), sample.load(slot));
            // It takes about a standard deviation of the load to change the odds sevenfold.
            let slope = 2.0 / (0.5 + load + variance * load * load).sqrt();
            let share = customers / all.max(1.0);
            let mut curve = Curve { customers, share, midpoint: load, slope, costs: Vec::new() };
            curve.tabulate();
            curve
        };
        Self { sample, slots, curves: slots.iter().map(curve).collect() }
    }

    /// The seconds of work to start a search from.
    pub fn first_guess(&self) -> u64 {
        let seconds =
            |&slot: &Stretch| (1.0 + 1.1 * self.sample.load(slot)) * f64::from(slot.seconds());
        self.slots.iter().map(seconds).sum::<f64>() as u64
    }

    /// Moves each curve halfway to what the simulation finds. Going all the way would overshoot.
    pub fn simulate(&mut self, staff: &[u32]) -> Level {
        let work: Vec<_> = self.slots.iter().copied().zip(staff.iter().copied()).collect();
        let (level, missed) = self.sample.work(&[&Cover::new(&self.sample.demand.open, &work)]);
        for (curve, (slot, tellers)) in self.curves.iter_mut().zip(work) {
            let missed = missed.sum(slot);
            let odds = (missed + 0.5) / (curve.customers - missed + 0.5);
            let found = f64::from(tellers) + odds.ln() / curve.slope;
            // With no misses at all, the curve may lie any distance lower.
            if missed > 0.0 || found < curve.midpoint {
                curve.midpoint = f64::midpoint(curve.midpoint, found);
                curve.tabulate();
            }
        }
        level
    }

    pub fn cost(&self, staff: &[u32]) -> i64 {
        (0..staff.len()).map(|slot| self.curves[slot].cost(staff[slot])).sum()
    }

    /// What one more teller would save in a slot that has so many.
    pub fn saving(&self, slot: usize, tellers: u32) -> i64 {
        let curve = &self.curves[slot];
        curve.cost(tellers) - curve.cost(tellers + 1)
    }
}
