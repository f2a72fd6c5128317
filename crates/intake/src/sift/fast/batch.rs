//! What is known of each row of a batch, a column for each thing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use record_parse::cell::Decimal;

use super::forms::Forms;
use crate::fast::memo::Memo;
use crate::sift::NAMES;
use crate::sift::filter::Verdict;
use crate::sift::names::Name;
use crate::time::Date;

/// Rows to a batch.
pub(super) const SIZE: usize = 256;
/// Amounts below this can be added up a batch at a time, in hundredths.
pub(super) const MOST_UNITS: u64 = u64::MAX / 100 / SIZE as u64;

/// The order matters: first those that reach the tool, and last those that are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// No step so far has found otherwise.
    Counted,
    /// It fails the filter, and its names have yet to show that it is no total.
    Failing,
    /// It is in the period before.
    Previous,
    /// It is not plain.
    Unsure,
    Outside,
    Filtered,
}

pub(in crate::sift) struct Batch {
    /// Those beyond the last row are `Filtered`.
    pub(super) fates: [Fate; SIZE],
    /// The amounts in hundredths.
    pub(super) cents: [u64; SIZE],
    /// 1, 2 or 4 for the number of decimals that each has, and 0 if there is no amount.
    pub(super) scales: [u8; SIZE],
    pub(super) forms: Forms,
    /// Only room to work in.
    pub(super) verdicts: [Option<Verdict>; SIZE],
    pub(super) names: [[Name; NAMES]; SIZE],
    pub(super) dates: [Option<Date>; SIZE],
    pub(super) succeeded: [Option<bool>; SIZE],
    /// By a cell's text before any time. These dates are in the coverage already.
    pub(super) places: Memo<(Date, Fate)>,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            fates: [Fate::Unsure; SIZE],
            cents: [0; SIZE],
            scales: [0; SIZE],
            forms: Forms::default(),
            verdicts: [None; SIZE],
            names: [[Name::NOBODY; NAMES]; SIZE],
            dates: [None; SIZE],
            succeeded: [None; SIZE],
            places: Memo::default(),
        }
    }
}

impl Batch {
    /// The rows whose fate is `last` or comes before it.
    pub(super) fn rows_up_to(&self, last: Fate) -> Rows {
        let mut rows = Rows { words: [0; SIZE / 64], word: 0, bits: 0 };
        for (word, fates) in rows.words.iter_mut().zip(self.fates.as_chunks::<64>().0) {
            let mut bytes = [0; 64];
            bytes.iter_mut().zip(fates).for_each(|(byte, &fate)| *byte = fate as u8);
            *word = dispatch!(Level::new(), simd => u8x64::from_slice(simd, &bytes).simd_le(last as u8).to_bitmask());
        }
        Rows { bits: rows.words[0], ..rows }
    }
}

/// Some rows of a batch, in order.
#[derive(Clone)]
pub(super) struct Rows {
    /// A bit for each row.
    words: [u64; SIZE / 64],
    /// The word that has been reached, and what is left of it.
    word: usize,
    bits: u64,
}

impl Iterator for Rows {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words.get(self.word)?;
        }
        let row = self.word * 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        // The remainder changes nothing, but spares each use of the row a check.
        Some(row % SIZE)
    }
}

/// An amount or a sum, with the most decimals that `scales` has a bit for.
#[inline(always)]
pub(super) fn decimal(cents: u64, scales: u8) -> Option<Decimal> {
    let (units, scale) = match scales {
        4.. => (cents, 2),
        2.. => (cents / 10, 1),
        1 => (cents / 100, 0),
        0 => return None,
    };
    Some(Decimal { units: units.into(), scale })
}
