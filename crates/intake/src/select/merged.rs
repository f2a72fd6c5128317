//! The cells of a sheet that span several rows.

use std::ops::RangeInclusive;

/// The lines of the merged cells in one column, in order.
pub(crate) struct MergedLines(Vec<RangeInclusive<u64>>);

impl MergedLines {
    /// `None` if there are none.
    pub(crate) fn of(cells: impl Iterator<Item = RangeInclusive<u64>>) -> Option<Self> {
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable_by_key(|lines| *lines.start());
        (!cells.is_empty()).then_some(Self(cells))
    }

    /// Whether a line is in a cell that starts above it.
    pub(super) fn continues_on(&self, line: u64) -> bool {
        let above = self.0.partition_point(|lines| *lines.start() < line);
        self.0[..above].last().is_some_and(|lines| lines.contains(&line))
    }
}
