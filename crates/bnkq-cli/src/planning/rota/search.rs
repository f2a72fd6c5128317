//! The search for one weekday's rota. Only a simulation decides whether a rota will do.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::choices::{Choices, Limits};
use super::draft::{Aim, Draft};
use crate::planning::model::{Goal, Guide, Level, Sample};
use crate::shift::Shift;

/// How often the guide proposes a rota for one budget, learning from the last.
const PROPOSALS: usize = 3;
/// A rota that misses the goal by no more than this has so many of its variants simulated.
const NEAR_MISS: f64 = 0.02;
const VARIANTS: usize = 12;

/// One weekday's shifts, and what they give.
#[derive(Debug)]
pub struct Rota {
    /// In order of time, each with its tellers.
    pub shifts: Vec<(Shift, u32)>,
    pub level: Level,
    /// The levels with some hours fewer, unless that leaves open time with no teller, and more.
    pub with_fewer: Option<f64>,
    pub with_more: Option<f64>,
    /// How many people it would take to reach the goal, if that is more than were allowed.
    pub people_needed: Option<usize>,
}

impl Rota {
    /// Equal shifts become one.
    pub fn new(shifts: impl IntoIterator<Item = (Shift, u32)>, level: Level) -> Self {
        let mut merged = BTreeMap::<_, u32>::new();
        for (shift, tellers) in shifts {
            let sum = merged.entry(shift).or_default();
            *sum = sum.saturating_add(tellers);
        }
        let shifts = merged.into_iter().collect();
        Self { shifts, level, with_fewer: None, with_more: None, people_needed: None }
    }

    pub fn hours(&self) -> f64 {
        let seconds =
            |(shift, tellers): &(Shift, u32)| u64::from(shift.paid_seconds()) * u64::from(*tellers);
        self.shifts.iter().map(seconds).sum::<u64>() as f64 / 3600.0
    }

    pub fn people(&self) -> u64 {
        self.shifts.iter().map(|&(_, tellers)| u64::from(tellers)).sum()
    }
}

#[derive(Clone)]
struct Tried<'a> {
    draft: Draft<'a>,
    level: Level,
}

pub struct Search<'a> {
    choices: &'a Choices,
    limits: Limits,
    goal: Goal,
    /// No rota of fewer seconds will do.
    least: u64,
    guide: Guide<'a>,
    /// Each rota that has been simulated.
    tried: Vec<Tried<'a>>,
    people_needed: Option<usize>,
    random: Pcg64Mcg,
}

impl<'a> Search<'a> {
    /// Finds the fewest hours that reach the goal, or the best that the people allowed can do.
    /// `None` if no number of them would reach it.
    pub fn run(
        sample: &'a Sample<'a>,
        choices: &'a Choices,
        goal: Goal,
        max_people: Option<usize>,
    ) -> Option<Self> {
        let aim = goal.with_margin(sample)?;
        let with_people = |people| {
            let mut search = Self {
                choices,
                limits: Limits::new(choices, people, |_| true),
                goal: aim,
                least: goal.least_seconds(sample.demand),
                guide: Guide::new(sample, &choices.slots),
                tried: Vec::new(),
                people_needed: None,
                random: Pcg64Mcg::seed_from_u64(0),
            };
            search.add_hours();
            if search.cheapest().is_none() {
                // The margin is no reason to ask for another person.
                search.goal = goal;
            }
            search
        };
        let mut search = with_people(max_people.unwrap_or(usize::MAX));
        if search.cheapest().is_some() {
            search.bisect_hours()?;
            while search.try_variants(search.cheapest()?.draft.seconds - choices.unit()) {}
            return Some(search);
        }

        let mut too_few = max_people?;
        let mut enough = with_people(usize::MAX).cheapest()?.draft.people.len().max(too_few + 1);
        while too_few + 1 < enough {
            let middle = usize::midpoint(too_few, enough);
            match with_people(middle).cheapest() {
                Some(_) => enough = middle,
                None => too_few = middle,
            }
        }
        search.people_needed = Some(enough);
        Some(search)
    }

    /// The rota that was settled on, with the levels of `margin` seconds fewer and more.
    pub fn finish(mut self, margin: u64) -> Option<Rota> {
        let Tried { draft, level } = self.settled()?.clone();
        let mut level_within = |budget| {
            self.propose(budget);
            let best = self.best_within(budget).filter(|best| best.draft.is_always_staffed());
            best.map(|best| best.level.mean)
        };
        Some(Rota {
            with_fewer: level_within(draft.seconds.saturating_sub(margin)),
            with_more: level_within(draft.seconds + margin),
            people_needed: self.people_needed,
            ..Rota::new(draft.shifts().map(|shift| (shift.clone(), 1)), level)
        })
    }

    /// Each person's shift in the rota that is best so far.
    pub(super) fn shifts(&self) -> Vec<&'a Shift> {
        self.settled().map(|best| best.draft.shifts().collect()).unwrap_or_default()
    }

    pub(super) fn seconds(&self) -> u64 {
        self.settled().map_or(0, |best| best.draft.seconds)
    }

    /// From now on, only these shifts are used.
    pub(super) fn keep_to(&mut self, shifts: &BTreeSet<&Shift>) {
        self.limits = Limits::new(self.choices, self.limits.people, |shift| shifts.contains(shift));
    }

    /// Whether it finds a rota that reaches the goal within so many seconds.
    pub(super) fn can_do_with(&mut self, budget: u64) -> bool {
        if !self.is_enough(budget) {
            self.propose(budget);
        }
        self.is_enough(budget)
    }

    fn settled(&self) -> Option<&Tried<'a>> {
        self.cheapest().or_else(|| self.best_within(u64::MAX))
    }

    fn allowed(&self) -> impl Iterator<Item = &Tried<'a>> {
        self.tried.iter().filter(|tried| tried.draft.keeps_to(&self.limits))
    }

    /// Of the rotas that will do: the fewest hours, then the fewest people, then the best level.
    fn cheapest(&self) -> Option<&Tried<'a>> {
        let will_do = |Tried { draft, level }: &&Tried<'_>| {
            self.goal.is_met(*level, draft.seconds) && draft.is_always_staffed()
        };
        let size = |tried: &Tried<'_>| (tried.draft.seconds, tried.draft.people.len());
        let good = self.allowed().filter(will_do);
        good.min_by(|a, b| size(a).cmp(&size(b)).then(b.level.mean.total_cmp(&a.level.mean)))
    }

    /// The best level, with a teller always on if any rota has that.
    fn best_within(&self, budget: u64) -> Option<&Tried<'a>> {
        let is_staffed = |tried: &Tried<'_>| tried.draft.is_always_staffed();
        let within = self.allowed().filter(|tried| tried.draft.seconds <= budget);
        within.max_by(|a, b| {
            is_staffed(a).cmp(&is_staffed(b)).then(a.level.mean.total_cmp(&b.level.mean))
        })
    }

    fn is_enough(&self, budget: u64) -> bool {
        self.cheapest().is_some_and(|best| best.draft.seconds <= budget)
    }

    /// Returns whether its staffing is new. If not, the level is known already.
    fn simulate(&mut self, mut draft: Draft<'a>) -> bool {
        draft.join_shifts(&self.limits);
        let alike = self.tried.iter().find(|tried| tried.draft.staff == draft.staff);
        let known = alike.map(|tried| tried.level);
        let level = known.unwrap_or_else(|| self.guide.simulate(&draft.staff));
        self.tried.push(Tried { draft, level });
        known.is_none()
    }

    /// Simulates what the guide thinks best for a budget, starting from the nearest rota so far.
    fn propose(&mut self, budget: u64) {
        for _ in 0..PROPOSALS {
            let drafts = self.tried.iter().rev().map(|tried| &tried.draft);
            let nearest = drafts.min_by_key(|draft| draft.seconds.abs_diff(budget)).cloned();
            let start = nearest.unwrap_or_else(|| Draft::empty(self.choices));
            let aim = Aim { guide: &self.guide, limits: &self.limits, budget };
            let draft = start.improved(aim, &mut self.random);
            if !self.simulate(draft) || !self.is_near_miss(budget) {
                return;
            }
        }
    }

    fn is_near_miss(&self, budget: u64) -> bool {
        let best = self.best_within(budget);
        !self.is_enough(budget)
            && best.is_some_and(|best| best.level.mean >= self.goal.level - NEAR_MISS)
    }

    /// Raises the budget until a rota will do, or the people allowed can work no more.
    fn add_hours(&mut self) {
        let most = self.limits.most_seconds();
        let mut budget = self.guide.first_guess().max(self.least);
        for _ in 0..20 {
            budget = budget.next_multiple_of(self.choices.unit()).min(most);
            if self.can_do_with(budget) {
                return;
            }
            if budget == most {
                (0..PROPOSALS).for_each(|_| self.propose(most));
                self.try_variants(most);
                return;
            }
            budget += budget.div_ceil(4);
        }
    }

    fn bisect_hours(&mut self) -> Option<()> {
        let unit = self.choices.unit();
        let mut too_few = self.least.saturating_sub(1) / unit;
        loop {
            let middle = u64::midpoint(too_few, self.cheapest()?.draft.seconds / unit);
            if middle <= too_few {
                return Some(());
            }
            if !self.can_do_with(middle * unit) {
                too_few = middle;
            }
        }
    }

    /// The guide is blind to much, so a variant of a near miss may reach the goal after all.
    /// Returns whether one did.
    fn try_variants(&mut self, budget: u64) -> bool {
        if self.can_do_with(budget) {
            return true;
        }
        for _ in 0..VARIANTS {
            let Some(near) = self.best_within(budget).filter(|_| self.is_near_miss(budget)) else {
                break;
            };
            let near = near.draft.clone();
            let aim = Aim { guide: &self.guide, limits: &self.limits, budget };
            let variants = (0..40).map(|_| near.varied(aim, &mut self.random));
            let is_new =
                |new: &Draft<'_>| self.tried.iter().all(|old| old.draft.staff != new.staff);
            let best = variants.filter(is_new).min_by_key(|draft| self.guide.cost(&draft.staff));
            let Some(variant) = best else { break };
            self.simulate(variant);
        }
        self.is_enough(budget)
    }
}
