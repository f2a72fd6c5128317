//! A quick estimate of how many customers a rota misses, which proposes the rotas to simulate.
//!
//! In each slot, the odds of a miss fall by a fixed factor with each teller. Every simulation
//! corrects where that curve lies.

use rand::{Rng, RngExt};

use super::choices::Choices;
use super::draft::Draft;
use crate::clock::Stretch;
use crate::planning::model::{Minutes, Sample};

/// Costs are whole numbers, so that their sums are exact. This is the cost of missing everyone.
pub(super) const EVERYONE: f64 = 1e9;
/// The cost of a slot with no teller, which outweighs all else.
const UNSTAFFED: i64 = 1 << 44;

pub(super) struct Guide {
    slots: Vec<Curve>,
    /// What each shift costs in itself, so that fewer are preferred.
    pub shift_cost: i64,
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
        self.costs.get(tellers as usize).copied().unwrap_or(0)
    }
}

impl Guide {
    pub(super) fn new(choices: &Choices, sample: &Sample<'_>) -> Self {
        let arrivals = sample.arrivals();
        let all: f64 = choices.slots.iter().map(|&slot| arrivals.sum(slot)).sum();
        let variance = sample.demand.day_variance + sample.demand.period_variance;
        let curve = |&slot: &Stretch| {
            let (customers, load) = (arrivals.sum(slot), sample.load(slot.start));
            // It takes about a standard deviation of the load to change the odds sevenfold.
            let slope = 2.0 / (0.5 + load + variance * load * load).sqrt();
            let share = customers / all.max(1.0);
            let mut curve = Curve { customers, share, midpoint: load, slope, costs: Vec::new() };
            curve.tabulate();
            curve
        };
        Self { slots: choices.slots.iter().map(curve).collect(), shift_cost: 1 }
    }

    /// Moves each curve halfway to what a simulation found. Going all the way would overshoot.
    pub(super) fn learn(&mut self, draft: &Draft<'_>, missed: &Minutes) {
        let slots = draft.choices.slots.iter().zip(&draft.staff);
        for (curve, (&slot, &staff)) in self.slots.iter_mut().zip(slots) {
            let missed = missed.sum(slot);
            let odds = (missed + 0.5) / (curve.customers - missed + 0.5);
            let found = f64::from(staff) + odds.ln() / curve.slope;
            // With no misses at all, the curve may lie any distance lower.
            if missed > 0.0 || found < curve.midpoint {
                curve.midpoint = f64::midpoint(curve.midpoint, found);
                curve.tabulate();
            }
        }
    }

    pub(super) fn cost(&self, draft: &Draft<'_>) -> i64 {
        let slots = self.slots.iter().zip(&draft.staff).map(|(curve, &staff)| curve.cost(staff));
        slots.sum::<i64>() + self.shift_cost * i64::from(draft.shifts)
    }

    /// The best rota within `budget` seconds that changes to this one lead to.
    pub(super) fn improve<'a>(
        &self,
        mut draft: Draft<'a>,
        budget: u64,
        random: &mut impl Rng,
    ) -> Draft<'a> {
        draft = self.vary(&draft, budget, random);
        let mut cost = self.cost(&draft);
        for _ in 0..(40 * draft.shifts).clamp(200, 10_000) {
            let other = self.vary(&draft, budget, random);
            let other_cost = self.cost(&other);
            if other_cost <= cost {
                (draft, cost) = (other, other_cost);
            }
        }
        draft.join_shifts();
        draft
    }

    /// Takes out a few shifts, and spends what is then left of the budget.
    pub(super) fn vary<'a>(
        &self,
        draft: &Draft<'a>,
        budget: u64,
        random: &mut impl Rng,
    ) -> Draft<'a> {
        let mut draft = draft.clone();
        let kept = draft.shifts.saturating_sub(random.random_range(1..=3));
        while draft.shifts > kept || draft.seconds > budget {
            let choice = draft.chosen().nth(random.random_range(0..draft.shifts) as usize);
            choice.into_iter().for_each(|choice| draft.remove(choice));
        }
        // The best place for one shift may leave no good place for the next.
        let mut is_anywhere = random.random_ratio(1, 3);
        loop {
            let lengths = &draft.choices.lengths;
            let fitting = lengths.partition_point(|it| draft.seconds + u64::from(it.0) <= budget);
            if fitting == 0 {
                return draft;
            }
            let places = lengths[random.random_range(0..fitting)].1.clone();
            let place = if is_anywhere {
                random.random_range(places)
            } else {
                self.best_place(&draft, places)
            };
            draft.add(place);
            is_anywhere = false;
        }
    }

    fn best_place(&self, draft: &Draft<'_>, places: std::ops::Range<usize>) -> usize {
        // What one more teller would save in all the slots before each.
        let mut saved = Vec::with_capacity(self.slots.len() + 1);
        saved.push(0);
        saved.extend(self.slots.iter().zip(&draft.staff).scan(0, |sum, (curve, &staff)| {
            *sum += curve.cost(staff) - curve.cost(staff + 1);
            Some(*sum)
        }));
        let saving = |&place: &usize| {
            let slots = &draft.choices.shifts[place].slots;
            saved[slots.end] - saved[slots.start]
        };
        places.clone().max_by_key(saving).unwrap_or(places.start)
    }
}
