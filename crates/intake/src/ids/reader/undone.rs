//! The rows that a filter left out as lost or cancelled. Another file may still have them as sales.

use crate::column::{Dictionary, narrow};
use crate::read::Columns;
use crate::reading::Vocabulary;
use crate::select::Fates;
use crate::source::Bounds;
use crate::words::Heading;

#[derive(Default)]
pub(super) struct UndoneSearch {
    bounds: Bounds,
    /// For each column of the filter, whether a cell says so.
    verdicts: Vec<Dictionary<bool>>,
}

impl UndoneSearch {
    /// Those of a block, in order.
    pub(super) fn rows(
        &mut self,
        outcomes: &Vocabulary,
        columns: &Columns<'_>,
        fates: &Fates,
    ) -> Vec<u32> {
        let (rows, filtered_on) = (columns.rows, columns.filter.columns());
        let mut undone = Vec::new();
        self.verdicts.resize_with(filtered_on.len(), Dictionary::default);
        for (column, verdicts) in filtered_on.into_iter().zip(&mut self.verdicts) {
            let failure = columns.filter.failures_on(|other| other == column);
            let mut failing = fates.data().to_vec();
            narrow(&mut failing, |row| columns.failures[row].has(failure));
            let mut is_undone = vec![false; rows.block.len()];
            let rule = &mut |row| {
                let heading = Heading::new(rows.header.name(column));
                outcomes.undoes(&heading, &rows.row(row).cell(column).text())
            };
            let cells = self.bounds.of(rows.block, column.0);
            verdicts.read(cells, &failing, false, &mut is_undone, rule);
            narrow(&mut failing, |row| is_undone[row]);
            undone.extend(failing);
        }
        undone.sort_unstable();
        undone.dedup();
        undone
    }
}
