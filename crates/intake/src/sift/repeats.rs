//! Finding rows that an earlier file had too, as when two exports overlap.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::Cells;
use crate::table::{Header, key};

/// The most rows that a sample holds.
const SAMPLE: usize = 1 << 17;

/// The fingerprints of rows: all of them, or a sample that is the same on every run.
#[derive(Debug, Default)]
pub(crate) struct Seen {
    prints: HashSet<u128>,
    is_exact: bool,
    /// The sample is the prints that start with this many zeros.
    zeros: u32,
}

impl Seen {
    pub(crate) fn new(is_exact: bool) -> Self {
        Self { is_exact, ..Self::default() }
    }

    pub(super) fn blank(&self) -> Self {
        Self { prints: HashSet::default(), ..*self }
    }

    pub(super) fn is_sample(&self) -> bool {
        self.zeros > 0
    }

    pub(super) fn contains(&self, print: u128) -> bool {
        print.leading_zeros() >= self.zeros && self.prints.contains(&print)
    }

    pub(super) fn insert(&mut self, print: u128) {
        if print.leading_zeros() >= self.zeros {
            self.prints.insert(print);
        }
        while !self.is_exact && self.prints.len() > SAMPLE {
            self.thin(self.zeros + 1);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        if other.zeros > self.zeros {
            self.thin(other.zeros);
        }
        other.prints.into_iter().for_each(|print| self.insert(print));
    }

    fn thin(&mut self, zeros: u32) {
        self.zeros = zeros;
        self.prints.retain(|print| print.leading_zeros() >= zeros);
    }
}

/// Makes fingerprints that do not depend on the order of the columns.
pub(super) struct Printer(Vec<[FixedState; 2]>);

impl Printer {
    pub(super) fn new(header: &Header) -> Self {
        let states = |name: &String| {
            [1, 2]
                .map(|seed| FixedState::with_seed(FixedState::with_seed(seed).hash_one(key(name))))
        };
        Self(header.names.iter().map(states).collect())
    }

    pub(super) fn print(&self, cells: &Cells<'_>) -> u128 {
        let prints = cells.filled().filter_map(|(position, cell)| {
            let text = cell.text();
            let [high, low] = self.0.get(position)?.each_ref().map(|state| state.hash_one(&*text));
            Some(u128::from(high) << 64 | u128::from(low))
        });
        prints.fold(0, u128::wrapping_add)
    }
}
