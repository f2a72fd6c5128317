//! The grid of a sheet: its width, where a cell is in it, and the cells that are merged.

use std::ops::RangeInclusive;

/// How wide a sheet can be.
pub(super) const COLUMNS: usize = 16_384;

/// Where a cell is, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Coordinates {
    pub row: u32,
    pub column: u32,
}

/// A cell that spans several rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Merged {
    pub lines: RangeInclusive<u64>,
    pub positions: RangeInclusive<usize>,
}
