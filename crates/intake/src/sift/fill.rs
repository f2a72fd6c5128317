//! `--fill-down`: an empty cell takes the value above.

use crate::table::{Column, Row};
use crate::{Batch, Cells};

#[derive(Default)]
pub(super) struct Fill {
    /// The last row of data, filled.
    above: Batch,
    spare: Batch,
}

impl Fill {
    /// The row with its empty cells in `columns` filled. It becomes the row above.
    pub(super) fn down<'a>(&'a mut self, row: &Row<'a>, columns: &[Column]) -> Cells<'a> {
        self.spare.clear();
        self.spare.start_row(row.line());
        for position in 0..row.cells.width().max(row.header.names.len()) {
            // A placeholder says that there is no value, so only an empty cell is filled.
            let own = row.cells.get(position);
            let above = self.above.rows().next();
            match above.filter(|_| own.is_empty() && columns.contains(&Column(position))) {
                Some(above) => self.spare.push(position, above.get(position)),
                None => self.spare.push(position, own),
            }
        }
        std::mem::swap(&mut self.above, &mut self.spare);
        self.above.row(0).standing_for(row.cells)
    }

    /// A total ends the group in the column of its label, and the groups within it, to its right.
    pub(super) fn stop_at(&mut self, label: Column) {
        let Some(above) = self.above.rows().next() else { return };
        self.spare.clear();
        self.spare.start_row(above.line);
        (0..label.0).for_each(|position| self.spare.push(position, above.get(position)));
        std::mem::swap(&mut self.above, &mut self.spare);
    }
}
