//! The search for one weekday's rota. Only a simulation decides whether a rota will do.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::choices::Choices;
use super::draft::Draft;
use super::guide::{EVERYONE, Guide};
use crate::clock::Stretch;
use crate::planning::model::Sample;

/// How often the guide proposes a rota for one budget, learning from the last.
const PROPOSALS: usize = 3;
/// A rota that misses the goal by no more than this has so many of its variants simulated.
const NEAR_MISS: f64 = 0.02;
const VARIANTS: usize = 20;
/// The shares of a shift's customers that it may cost to save a shift, in the order tried.
const SHIFT_COSTS: [f64; 4] = [0.005, 0.02, 0.06, 0.2];

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub level: f64,
    pub max_occupancy: f64,
    /// The seconds more and fewer whose effect is wanted.
    pub margin: u64,
}

#[derive(Debug)]
pub struct Found {
    /// One for each teller.
    pub shifts: Vec<Stretch>,
    pub level: f64,
    /// The levels with the margin fewer, unless that leaves open time with no teller, and more.
    pub with_fewer: Option<f64>,
    pub with_more: Option<f64>,
}

#[derive(Clone)]
struct Tried<'a> {
    draft: Draft<'a>,
    level: f64,
}

struct Search<'a> {
    sample: &'a Sample<'a>,
    choices: &'a Choices,
    goal: Goal,
    /// The fewest seconds that keep within the occupancy.
    least: u64,
    guide: Guide,
    /// Each rota that has been simulated.
    tried: Vec<Tried<'a>>,
    random: Pcg64Mcg,
}

/// `None` if no number of tellers reaches the goal.
pub fn find(sample: &Sample<'_>, choices: &Choices, goal: Goal) -> Option<Found> {
    if sample.best_level() < goal.level {
        return None;
    }
    let mut search = Search {
        sample,
        choices,
        goal,
        least: (sample.demand.handle_time() / goal.max_occupancy).ceil() as u64,
        guide: Guide::new(choices, sample),
        tried: Vec::new(),
        random: Pcg64Mcg::seed_from_u64(0),
    };
    search.bisect_hours()?;
    search.shave_hours()?;
    search.save_shifts()?;

    let seconds = search.best()?.draft.seconds;
    search.propose(seconds.saturating_sub(goal.margin));
    search.propose(seconds + goal.margin);
    let Tried { draft, level } = search.best()?;
    let level_within = |budget| search.best_within(budget).map(|it| it.level);
    Some(Found {
        shifts: draft.times(),
        level: *level,
        with_fewer: level_within(draft.seconds.saturating_sub(goal.margin)),
        with_more: level_within(draft.seconds + goal.margin),
    })
}

impl<'a> Search<'a> {
    /// Of the rotas that will do: the fewest hours, then the fewest shifts, then the best level.
    fn best(&self) -> Option<&Tried<'a>> {
        let will_do =
            |it: &&Tried<'_>| it.level >= self.goal.level && it.draft.seconds >= self.least;
        let size = |it: &Tried<'_>| (it.draft.seconds, it.draft.shifts);
        let good = self.tried.iter().filter(will_do);
        good.min_by(|a, b| size(a).cmp(&size(b)).then(b.level.total_cmp(&a.level)))
    }

    fn best_within(&self, budget: u64) -> Option<&Tried<'a>> {
        let within = self.tried.iter().filter(|it| it.draft.seconds <= budget);
        within.max_by(|a, b| a.level.total_cmp(&b.level))
    }

    fn is_enough(&self, budget: u64) -> bool {
        self.best().is_some_and(|best| best.draft.seconds <= budget)
    }

    fn is_tried(&self, draft: &Draft<'_>) -> bool {
        self.tried.iter().any(|it| it.draft.tellers == draft.tellers)
    }

    fn is_worth_trying(&self, draft: &Draft<'_>) -> bool {
        draft.is_always_staffed() && !self.is_tried(draft)
    }

    fn simulate(&mut self, draft: Draft<'a>) {
        if self.is_worth_trying(&draft) {
            let (level, missed) = self.sample.work(&draft.times());
            self.guide.learn(&draft, &missed);
            self.tried.push(Tried { draft, level });
        }
    }

    /// Simulates what the guide thinks best for a budget, starting from the nearest rota so far.
    fn propose(&mut self, budget: u64) {
        for _ in 0..PROPOSALS {
            let drafts = self.tried.iter().rev().map(|it| &it.draft);
            let nearest = drafts.min_by_key(|draft| draft.seconds.abs_diff(budget)).cloned();
            let start = nearest.unwrap_or_else(|| Draft::empty(self.choices));
            let draft = self.guide.improve(start, budget, &mut self.random);
            if self.is_tried(&draft) {
                return;
            }
            self.simulate(draft);
        }
    }

    fn bisect_hours(&mut self) -> Option<()> {
        let unit = self.choices.unit();
        let slots = self.choices.slots.iter();
        let guess =
            slots.map(|it| (1.0 + 1.1 * self.sample.load(it.start)) * f64::from(it.seconds()));
        let mut units = (guess.sum::<f64>() as u64).max(self.least).div_ceil(unit);
        let mut too_few = self.least.saturating_sub(1) / unit;
        for _ in 0..20 {
            self.propose(units * unit);
            if self.best().is_some() {
                break;
            }
            (too_few, units) = (units, units + units.div_ceil(4));
        }
        loop {
            let middle = u64::midpoint(too_few, self.best()?.draft.seconds / unit);
            if middle <= too_few {
                return Some(());
            }
            self.propose(middle * unit);
            if !self.is_enough(middle * unit) {
                too_few = middle;
            }
        }
    }

    /// The guide is blind to much, so a variant of a near miss may reach the goal after all.
    fn shave_hours(&mut self) -> Option<()> {
        for _ in 0..VARIANTS {
            let budget = self.best()?.draft.seconds - self.choices.unit();
            let is_near =
                |it: &&Tried<'_>| budget >= self.least && it.level >= self.goal.level - NEAR_MISS;
            let Some(near) = self.best_within(budget).filter(is_near).cloned() else { break };
            let vary = |_| {
                let mut draft = self.guide.vary(&near.draft, budget, &mut self.random);
                draft.join_shifts();
                draft
            };
            let mut variants: Vec<_> = (0..60).map(vary).collect();
            variants.sort_by_cached_key(|draft| self.guide.cost(draft));
            let Some(variant) = variants.into_iter().find(|it| self.is_worth_trying(it)) else {
                break;
            };
            self.simulate(variant);
        }
        Some(())
    }

    fn save_shifts(&mut self) -> Option<()> {
        for share in SHIFT_COSTS {
            let best = self.best()?.draft.clone();
            self.guide.shift_cost = (share * EVERYONE / f64::from(best.shifts)) as i64;
            self.propose(best.seconds);
        }
        self.guide.shift_cost = 1;
        Some(())
    }
}
