//! The shifts that a weekday's rota may be made of.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::clock::Stretch;

pub struct Choices {
    /// The open time, cut wherever a shift can start or end.
    pub(super) slots: Vec<Stretch>,
    /// By length, then by start.
    pub(super) shifts: Vec<Choice>,
    /// Each length that fits somewhere, from the shortest, with its places in `shifts`.
    pub(super) lengths: Vec<(u32, Range<usize>)>,
}

pub(super) struct Choice {
    pub time: Stretch,
    pub slots: Range<usize>,
}

impl Choices {
    /// A shift starts on an interval or at opening, or ends at closing. The error is a stretch of
    /// open time that they cannot fill.
    pub fn new(open: &[Stretch], lengths: &BTreeSet<u32>, interval: u32) -> Result<Self, Stretch> {
        let mut times = Vec::new();
        let mut slots = Vec::new();
        for &open in open {
            let mut own = BTreeSet::new();
            for &length in lengths.iter().filter(|&&length| length <= open.seconds()) {
                let last = open.end - length;
                let starts = open.cut(interval).map(|piece| piece.start.min(last)).chain([last]);
                own.extend(starts.map(|start| Stretch { start, end: start + length }));
            }
            if Stretch::union(own.iter().copied()) != [open] {
                return Err(open);
            }
            let cuts = Vec::from_iter(
                own.iter().flat_map(|it| [it.start, it.end]).collect::<BTreeSet<_>>(),
            );
            slots.extend(cuts.windows(2).map(|pair| Stretch { start: pair[0], end: pair[1] }));
            times.extend(own);
        }
        times.sort_by_key(|time| (time.seconds(), time.start));

        let before = |second| slots.partition_point(|slot| slot.start < second);
        let choice = |&time: &Stretch| Choice { time, slots: before(time.start)..before(time.end) };
        let shorter = |length| times.partition_point(|time| time.seconds() < length);
        let lengths = lengths.iter().map(|&length| (length, shorter(length)..shorter(length + 1)));
        Ok(Self {
            shifts: times.iter().map(choice).collect(),
            lengths: lengths.filter(|(_, places)| !places.is_empty()).collect(),
            slots,
        })
    }

    /// The seconds that every rota's total is a multiple of.
    pub(super) fn unit(&self) -> u64 {
        fn divisor(a: u32, b: u32) -> u32 {
            if b == 0 { a } else { divisor(b, a % b) }
        }
        self.lengths.iter().map(|&(length, _)| length).fold(0, divisor).max(1).into()
    }

    /// The place in `shifts` of the one at this time.
    pub(super) fn find(&self, time: Stretch) -> Option<usize> {
        let key = |time: Stretch| (time.seconds(), time.start);
        self.shifts.binary_search_by_key(&key(time), |shift| key(shift.time)).ok()
    }
}
