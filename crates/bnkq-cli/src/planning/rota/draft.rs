//! A rota for one weekday, while it is being searched for.

use super::choices::Choices;
use crate::clock::Stretch;

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub choices: &'a Choices,
    /// How many work each of the choices of shift.
    pub tellers: Vec<u32>,
    /// How many are on in each slot.
    pub staff: Vec<u32>,
    pub shifts: u32,
    pub seconds: u64,
}

impl<'a> Draft<'a> {
    pub(super) fn empty(choices: &'a Choices) -> Self {
        let (tellers, staff) = (vec![0; choices.shifts.len()], vec![0; choices.slots.len()]);
        Self { choices, tellers, staff, shifts: 0, seconds: 0 }
    }

    pub(super) fn add(&mut self, choice: usize) {
        let shift = &self.choices.shifts[choice];
        self.tellers[choice] += 1;
        self.staff[shift.slots.clone()].iter_mut().for_each(|staff| *staff += 1);
        self.shifts += 1;
        self.seconds += u64::from(shift.time.seconds());
    }

    pub(super) fn remove(&mut self, choice: usize) {
        let shift = &self.choices.shifts[choice];
        self.tellers[choice] -= 1;
        self.staff[shift.slots.clone()].iter_mut().for_each(|staff| *staff -= 1);
        self.shifts -= 1;
        self.seconds -= u64::from(shift.time.seconds());
    }

    /// The choice of each teller's shift.
    pub(super) fn chosen(&self) -> impl Iterator<Item = usize> {
        let tellers = self.tellers.iter().enumerate();
        tellers.flat_map(|(choice, &tellers)| std::iter::repeat_n(choice, tellers as usize))
    }

    pub(super) fn times(&self) -> Vec<Stretch> {
        self.chosen().map(|choice| self.choices.shifts[choice].time).collect()
    }

    pub(super) fn is_always_staffed(&self) -> bool {
        !self.staff.contains(&0)
    }

    /// Makes one shift of any two that follow each other, where their sum is an allowed length.
    pub(super) fn join_shifts(&mut self) {
        let shifts = &self.choices.shifts;
        let used: Vec<_> = (0..shifts.len()).filter(|&choice| self.tellers[choice] > 0).collect();
        let count = self.shifts;
        for &first in &used {
            for &second in
                used.iter().filter(|&&it| shifts[it].time.start == shifts[first].time.end)
            {
                let whole = Stretch { end: shifts[second].time.end, ..shifts[first].time };
                let Some(whole) = self.choices.find(whole) else { continue };
                while self.tellers[first] > 0 && self.tellers[second] > 0 {
                    self.remove(first);
                    self.remove(second);
                    self.add(whole);
                }
            }
        }
        if self.shifts < count {
            self.join_shifts();
        }
    }
}
