//! The fewest tellers in each slot of a weekday with which its forecast reaches the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::clock::Stretch;
use crate::planning::model::{Goal, Guide, Level, Sample};

/// How often the guide proposes a plan of one size, learning from the last.
const PROPOSALS: usize = 2;
/// The search ends when so many slots could not spare a teller.
const REFUSALS: usize = 4;
/// A goal that takes over so many times the first guess is as good as out of reach.
const MOST_GUESSES: u64 = 20;

pub struct Plan {
    /// The tellers of each slot.
    pub staff: Vec<u32>,
    pub level: Level,
}

struct Search<'a> {
    guide: Guide<'a>,
    slots: &'a [Stretch],
    goal: Goal,
}

/// `None` if no number of tellers reaches the `goal`.
pub fn fewest_tellers(sample: &Sample<'_>, slots: &[Stretch], goal: Goal) -> Option<Plan> {
    let goal = goal.with_margin(sample)?;
    let least = goal.least_seconds(sample.demand);
    let mut search = Search { guide: Guide::new(sample, slots), slots, goal };
    let guess = search.guide.first_guess().max(least);

    let (mut too_few, mut enough) = (least, guess);
    let mut best = loop {
        match search.propose(enough) {
            Some(plan) => break plan,
            None if enough > MOST_GUESSES * guess => return None,
            None => (too_few, enough) = (enough, enough + enough.div_ceil(4)),
        }
    };
    let longest_slot = slots.iter().map(|slot| slot.seconds()).max()?;
    while enough - too_few > longest_slot.into() {
        let middle = u64::midpoint(too_few, enough);
        match search.propose(middle) {
            Some(plan) => (best, enough) = (plan, middle),
            None => too_few = middle,
        }
    }
    Some(search.trim(best))
}

impl Search<'_> {
    /// A plan of about so many `seconds` that reaches the goal.
    fn propose(&mut self, seconds: u64) -> Option<Plan> {
        (0..PROPOSALS).find_map(|_| self.reaching_goal(self.share_out(seconds)))
    }

    /// Gives each slot one teller, and each further teller to the slot where they are worth most.
    fn share_out(&self, seconds: u64) -> Vec<u32> {
        let mut staff = vec![1; self.slots.len()];
        let mut used = self.seconds(&staff);
        let mut slots: BinaryHeap<_> =
            (0..staff.len()).map(|slot| (self.worth(slot, 1), slot)).collect();
        while let Some(mut best) = slots.peek_mut().filter(|_| used < seconds) {
            let (_, slot) = *best;
            staff[slot] += 1;
            used += u64::from(self.slots[slot].seconds());
            *best = (self.worth(slot, staff[slot]), slot);
        }
        staff
    }

    /// The guide is blind to much, so a slot may still have a teller to spare.
    fn trim(&mut self, mut best: Plan) -> Plan {
        let mut refused = Vec::new();
        while refused.len() < REFUSALS {
            let mut staff = best.staff.clone();
            let spare = (0..staff.len())
                .filter(|slot| staff[*slot] > 1 && !refused.contains(slot))
                .min_by_key(|&slot| self.worth(slot, staff[slot] - 1));
            let Some(slot) = spare else { break };
            staff[slot] -= 1;
            match self.reaching_goal(staff) {
                Some(plan) => best = plan,
                None => refused.push(slot),
            }
        }
        best
    }

    /// What one more teller saves for each minute. Among equals, the emptier slot is worth more.
    fn worth(&self, slot: usize, tellers: u32) -> (i64, Reverse<u32>) {
        let seconds = i64::from(self.slots[slot].seconds());
        (self.guide.saving(slot, tellers) * 60 / seconds, Reverse(tellers))
    }

    fn seconds(&self, staff: &[u32]) -> u64 {
        let slots = self.slots.iter().zip(staff);
        slots.map(|(slot, &tellers)| u64::from(slot.seconds()) * u64::from(tellers)).sum()
    }

    fn reaching_goal(&mut self, staff: Vec<u32>) -> Option<Plan> {
        let level = self.guide.simulate(&staff);
        self.goal.is_met(level, self.seconds(&staff)).then_some(Plan { staff, level })
    }
}
