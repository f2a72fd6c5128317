//! Finding rows that an earlier file had too, as when two exports overlap.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use crate::table::{Layout, key};
use crate::{Cells, Kind, Notes};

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

    fn blank(&self) -> Self {
        Self { prints: HashSet::default(), ..*self }
    }

    fn is_sample(&self) -> bool {
        self.zeros > 0
    }

    fn contains(&self, print: u128) -> bool {
        print.leading_zeros() >= self.zeros && self.prints.contains(&print)
    }

    fn insert(&mut self, print: u128) {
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

/// One thread's comparison of a table's rows with those of the other files.
pub(super) struct Repeats<'a> {
    earlier: &'a Seen,
    pub own: Seen,
    /// Two hashers for each column, seeded by its header so that their order makes no difference.
    hashers: Vec<[FixedState; 2]>,
    has_later: bool,
    drops: bool,
}

impl<'a> Repeats<'a> {
    pub(super) fn new(earlier: &'a Seen, layout: &Layout<'_>) -> Self {
        let seeded = |name: &String| {
            [1, 2]
                .map(|seed| FixedState::with_seed(FixedState::with_seed(seed).hash_one(key(name))))
        };
        Self {
            earlier,
            own: earlier.blank(),
            hashers: layout.header.names.iter().map(seeded).collect(),
            has_later: layout.has_later,
            drops: layout.spec.drop_repeats,
        }
    }

    /// Whether the row is left out as a repeat. One that is not left out draws a warning.
    #[inline(never)]
    pub(super) fn drops(&mut self, cells: &Cells<'_>, notes: &mut Notes) -> bool {
        let print = self.print(cells);
        if !self.earlier.contains(print) {
            if self.has_later {
                self.own.insert(print);
            }
            return false;
        }
        if !self.drops {
            notes.warn(Kind::RepeatedRows, cells.line, || {
                let sample =
                    if self.earlier.is_sample() { " (only a sample was compared)" } else { "" };
                format!(
                    "an earlier file has this row too, and both are counted{sample}; if the \
                     exports overlap, add --drop-repeats"
                )
            });
        }
        self.drops
    }

    fn print(&self, cells: &Cells<'_>) -> u128 {
        let prints = cells.filled().filter_map(|(position, cell)| {
            let text = cell.text();
            let [high, low] = self.hashers.get(position)?.each_ref().map(|it| it.hash_one(&*text));
            Some(u128::from(high) << 64 | u128::from(low))
        });
        prints.fold(0, u128::wrapping_add)
    }
}
