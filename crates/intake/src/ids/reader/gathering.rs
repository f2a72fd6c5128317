//! Gathering the suspects' rows, in the second reading.

use super::block::{BlockIds, Describe, IdReader, Marked};
use crate::fold::lock;
use crate::ids::gathered::Part;
use crate::ids::index::TableIds;
use crate::ids::key::Numbers;
use crate::ids::marks::{PARTS, hash};
use crate::ids::rule::{IdRow, Quantity, Rule};
use crate::ids::tables::BETWEEN_CELLS;
use crate::layout::Rows;

impl<R: Rule> IdReader<'_, R> {
    pub(super) fn gather<F: Describe<R>>(
        &mut self,
        block: &mut BlockIds<'_, F>,
        without_id: &[u32],
    ) {
        let TableIds { index, table, is_copy, .. } = *self.ids;
        let columns = block.columns;
        table.spelling.get_or_init(|| (columns.calendar.clone(), columns.mark));
        if table.key.numbers(Numbers::Groups) {
            self.carry(block);
        }
        let parts = lock(&index.gathered).pop();
        let mut parts = parts.unwrap_or_else(|| {
            let rows = if index.suspects.are_all() { index.runs().iter().sum() } else { 0 };
            (0..PARTS).map(|_| Part::with_room(rows as usize / PARTS * 9 / 8)).collect()
        });
        let line = |row| line(columns.rows, row);
        let mut cells = Vec::new();
        let mut marked = std::mem::take(&mut self.marked);
        marked.retain(|marked| index.suspects.has(marked.mark));
        for &Marked { mark, row: at, follows } in &marked {
            let at = at as usize;
            let Some(row) = self.row(block, at, follows) else { continue };
            self.write_cells(columns.rows, at, &mut cells);
            let (row, scope) = (IdRow { line: line(at), ..row }, self.scope(at, columns.calendar));
            parts[mark.part()].push_id(row, &block.id(at), scope, &cells);
        }
        self.marked = marked;
        for at in without_id.iter().map(|&row| row as usize) {
            let Some((row, mark)) = self.contents(block, at) else { continue };
            let is_suspect = if row.day.is_some() { index.suspects.has(mark) } else { is_copy };
            if is_suspect {
                self.write_cells(columns.rows, at, &mut cells);
                parts[mark.part()].push_contents(
                    IdRow { line: line(at), ..row },
                    mark.bits(),
                    &cells,
                );
            }
        }
        self.gather_undone(block, &mut parts);
        lock(&index.gathered).push(parts);
    }

    fn gather_undone<F>(&mut self, block: &BlockIds<'_, F>, parts: &mut [Part<R::Detail>]) {
        let TableIds { index, table, .. } = *self.ids;
        let columns = block.columns;
        let mut marked = self.mark_undone(block);
        marked.retain(|&(_, mark)| index.suspects.has(mark));
        let rows = Vec::from_iter(marked.iter().map(|&(row, _)| row as u32));
        self.context.regions.read(columns.rows, &rows);
        self.context.read_days(columns, table.key.dates, &rows);
        for (at, mark) in marked {
            let row = IdRow {
                quantity: Quantity::default(),
                person: 0,
                day: self.context.day(at),
                is_refund: false,
                detail: R::Detail::default(),
                region: self.context.regions.get(at),
                table: table.number,
                line: line(columns.rows, at),
                follows: false,
                is_undone: true,
            };
            parts[mark.part()].push_id(row, &block.id(at), self.scope(at, columns.calendar), &[]);
        }
    }

    /// A row is left out only if all its cells are equal to another's. To ask, a hash is enough.
    fn write_cells(&self, rows: Rows<'_>, row: usize, bytes: &mut Vec<u8>) {
        let TableIds { table, may_drop, .. } = *self.ids;
        bytes.clear();
        if !may_drop && !table.key.rows_add_up {
            return;
        }
        let cells = rows.block.row(row);
        for position in 0..rows.header.names.len() {
            bytes.extend(cells.get(position).text().as_bytes());
            bytes.push(BETWEEN_CELLS);
        }
        if !may_drop {
            let hash = hash(&bytes[..]);
            bytes.clear();
            bytes.extend(hash.to_le_bytes());
        }
    }
}

fn line(rows: Rows<'_>, row: usize) -> u32 {
    u32::try_from(rows.row(row).line()).unwrap_or(u32::MAX)
}
