//! The shifts that a weekday's rota may be made of.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::clock::Stretch;
use crate::shift::Shift;

pub struct Choices {
    /// The open time, cut at each step and wherever a teller can come or go.
    pub(super) slots: Vec<Stretch>,
    /// From the shortest.
    pub(super) shifts: Vec<Choice>,
}

pub(super) struct Choice {
    pub shift: Shift,
    /// Those that are paid.
    pub seconds: u64,
    /// The slots of each of its parts.
    pub slots: Vec<Range<usize>>,
}

impl Choices {
    /// Shifts that start on a `step` or at opening, or end at closing. The error is a stretch of
    /// open time that none of them covers.
    pub fn of_lengths(
        open: &[Stretch],
        lengths: &BTreeSet<u32>,
        step: u32,
    ) -> Result<Self, Stretch> {
        let mut shifts = BTreeSet::new();
        for &open in open {
            for &length in lengths.iter().filter(|&&length| length <= open.seconds()) {
                let last = open.end - length;
                let starts = open.cut(step).map(|piece| piece.start.min(last)).chain([last]);
                shifts.extend(starts.map(|start| Stretch { start, end: start + length }.into()));
            }
        }
        Self::new(open, shifts, step)
    }

    /// Those of the branch's own shifts that have no work in closed time.
    pub fn of_shifts(open: &[Stretch], shifts: &[Shift], step: u32) -> Result<Self, Stretch> {
        let is_open = |part: &Stretch| open.iter().any(|open| open.within(*part) == Some(*part));
        let placed = shifts.iter().flat_map(|shift| [shift.clone(), shift.after_midnight()]);
        Self::new(open, placed.filter(|shift| shift.parts().iter().all(is_open)).collect(), step)
    }

    fn new(open: &[Stretch], shifts: BTreeSet<Shift>, step: u32) -> Result<Self, Stretch> {
        let parts = || shifts.iter().flat_map(Shift::parts).copied();
        let steps = open.iter().flat_map(|open| open.cut(step));
        let cuts: BTreeSet<_> =
            parts().chain(steps).flat_map(|time| [time.start, time.end]).collect();
        let pieces =
            cuts.iter().zip(cuts.iter().skip(1)).map(|(&start, &end)| Stretch { start, end });
        let is_in =
            |slot: Stretch, times: &[Stretch]| times.iter().any(|time| time.within(slot).is_some());
        let slots: Vec<_> = pieces.filter(|&piece| is_in(piece, open)).collect();

        let covered = Stretch::union(parts());
        let gaps = Stretch::union(slots.iter().copied().filter(|&slot| !is_in(slot, &covered)));
        if let Some(&gap) = gaps.first() {
            return Err(gap);
        }

        let before = |second| slots.partition_point(|slot| slot.start < second);
        let choice = |shift: Shift| Choice {
            seconds: shift.paid_seconds().into(),
            slots: shift.parts().iter().map(|part| before(part.start)..before(part.end)).collect(),
            shift,
        };
        let mut shifts: Vec<_> = shifts.into_iter().map(choice).collect();
        shifts.sort_by_key(|choice| choice.seconds);
        Ok(Self { slots, shifts })
    }

    /// The seconds that every rota's total is a multiple of.
    pub(super) fn unit(&self) -> u64 {
        fn divisor(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { divisor(b, a % b) }
        }
        self.shifts.iter().map(|choice| choice.seconds).fold(0, divisor).max(1)
    }
}

/// What a draft may hold.
#[derive(Clone)]
pub(super) struct Limits {
    /// For each length from the shortest, the places in `Choices::shifts` that may be used.
    pub lengths: Vec<(u64, Vec<usize>)>,
    pub people: usize,
}

impl Limits {
    pub(super) fn new(
        choices: &Choices,
        people: usize,
        is_allowed: impl Fn(&Shift) -> bool,
    ) -> Self {
        let shifts = &choices.shifts;
        let places: Vec<_> =
            (0..shifts.len()).filter(|&at| is_allowed(&shifts[at].shift)).collect();
        let lengths = places.chunk_by(|&a, &b| shifts[a].seconds == shifts[b].seconds);
        let lengths = lengths.map(|places| (shifts[places[0]].seconds, places.to_vec())).collect();
        Self { lengths, people }
    }

    pub(super) fn allows(&self, choice: usize) -> bool {
        self.lengths.iter().any(|(_, places)| places.contains(&choice))
    }

    /// The most that a draft can have.
    pub(super) fn most_seconds(&self) -> u64 {
        self.lengths.last().map_or(0, |(longest, _)| longest.saturating_mul(self.people as u64))
    }
}
