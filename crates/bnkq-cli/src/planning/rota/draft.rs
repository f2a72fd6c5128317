//! A rota for one weekday, while it is being searched for.

use rand::{Rng, RngExt};

use super::choices::{Choices, Limits};
use crate::clock::Stretch;
use crate::planning::model::Guide;
use crate::shift::Shift;

#[derive(Clone)]
pub(super) struct Draft<'a> {
    choices: &'a Choices,
    /// Each person's shift, as its place among the choices.
    pub people: Vec<usize>,
    /// How many are on in each slot.
    pub staff: Vec<u32>,
    pub seconds: u64,
}

/// What a change to a draft must keep to, and how it is judged.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub guide: &'a Guide<'a>,
    pub limits: &'a Limits,
    /// The most seconds.
    pub budget: u64,
}

impl<'a> Draft<'a> {
    pub(super) fn empty(choices: &'a Choices) -> Self {
        Self { choices, people: Vec::new(), staff: vec![0; choices.slots.len()], seconds: 0 }
    }

    pub(super) fn shifts(&self) -> impl Iterator<Item = &'a Shift> {
        self.people.iter().map(|&choice| &self.choices.shifts[choice].shift)
    }

    pub(super) fn is_always_staffed(&self) -> bool {
        !self.staff.contains(&0)
    }

    pub(super) fn keeps_to(&self, limits: &Limits) -> bool {
        self.people.iter().all(|&choice| limits.allows(choice))
    }

    /// The best draft that changes to this one lead to.
    pub(super) fn improved(mut self, aim: Aim<'_>, random: &mut impl Rng) -> Self {
        while let Some(person) = self.people.iter().position(|&choice| !aim.limits.allows(choice)) {
            self.remove(person);
        }
        let cost = |draft: &Self| (aim.guide.cost(&draft.staff), draft.people.len());
        let mut best = self.varied(aim, random);
        let mut best_cost = cost(&best);
        for _ in 0..(25 * best.people.len()).min(10_000) {
            let other = best.varied(aim, random);
            let other_cost = cost(&other);
            if other_cost <= best_cost {
                (best, best_cost) = (other, other_cost);
            }
        }
        best
    }

    /// Takes out a few shifts, and spends what is then left of the budget.
    pub(super) fn varied(&self, aim: Aim<'_>, random: &mut impl Rng) -> Self {
        let mut draft = self.clone();
        let kept = draft.people.len().saturating_sub(random.random_range(1..=3));
        while draft.people.len() > kept || draft.seconds > aim.budget {
            draft.remove(random.random_range(0..draft.people.len()));
        }
        // The best place for one shift may leave no good place for the next.
        let mut is_anywhere = random.random_ratio(1, 3);
        while draft.people.len() < aim.limits.people {
            let lengths = &aim.limits.lengths;
            let fitting =
                lengths.partition_point(|(length, _)| draft.seconds + length <= aim.budget);
            if fitting == 0 {
                break;
            }
            let (_, places) = &lengths[random.random_range(0..fitting)];
            draft.add(match is_anywhere {
                true => places[random.random_range(0..places.len())],
                false => draft.best_of(places, aim.guide),
            });
            is_anywhere = false;
        }
        draft
    }

    /// Makes one shift of any two that follow each other, where that is allowed.
    pub(super) fn join_shifts(&mut self, limits: &Limits) {
        let shifts = &self.choices.shifts;
        let joined = |first: usize, second: usize| {
            let ([first], [second]) = (shifts[first].shift.parts(), shifts[second].shift.parts())
            else {
                return None;
            };
            let whole =
                (first.end == second.start).then_some(Stretch { end: second.end, ..*first })?;
            let mut allowed = limits.lengths.iter().flat_map(|(_, places)| places).copied();
            allowed.find(|&choice| shifts[choice].shift.parts() == [whole])
        };
        loop {
            let mut used = self.people.clone();
            used.sort_unstable();
            used.dedup();
            let mut pairs = used.iter().flat_map(|&a| used.iter().map(move |&b| (a, b)));
            let Some((a, b, whole)) = pairs.find_map(|(a, b)| Some((a, b, joined(a, b)?))) else {
                return;
            };
            for half in [a, b] {
                let person = self.people.iter().position(|&choice| choice == half);
                person.into_iter().for_each(|person| self.remove(person));
            }
            self.add(whole);
        }
    }

    fn add(&mut self, choice: usize) {
        let shift = &self.choices.shifts[choice];
        for part in &shift.slots {
            self.staff[part.clone()].iter_mut().for_each(|staff| *staff += 1);
        }
        self.seconds += shift.seconds;
        self.people.push(choice);
    }

    fn remove(&mut self, person: usize) {
        let shift = &self.choices.shifts[self.people.swap_remove(person)];
        for part in &shift.slots {
            self.staff[part.clone()].iter_mut().for_each(|staff| *staff -= 1);
        }
        self.seconds -= shift.seconds;
    }

    /// The choice with which one more teller saves the most.
    fn best_of(&self, places: &[usize], guide: &Guide<'_>) -> usize {
        // What they would save in all the slots before each.
        let mut saved = vec![0; self.staff.len() + 1];
        for (slot, &tellers) in self.staff.iter().enumerate() {
            saved[slot + 1] = saved[slot] + guide.saving(slot, tellers);
        }
        let saving = |&place: &usize| {
            let parts = self.choices.shifts[place].slots.iter();
            parts.map(|part| saved[part.end] - saved[part.start]).sum::<i64>()
        };
        places.iter().copied().max_by_key(saving).unwrap_or_default()
    }
}
