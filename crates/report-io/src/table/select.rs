//! Which rows count: filters, the period, and no totals.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::filter::Filter;
use super::header::Header;
use super::period::Period;
use super::row::{Cell, CellKind, Column, Row};
use super::totals::is_total;
use crate::Notes;
use crate::text::quote;

/// Everything that decides what a tool gets to see of a row.
#[derive(Debug)]
pub(super) struct Selection<'a> {
    pub header: Header,
    /// The position of the column in each slot.
    pub positions: Vec<usize>,
    /// Placeholders, each for the column at one position or for all.
    pub missing: Vec<(Option<usize>, &'a str)>,
    pub filter: Filter<'a>,
    pub period: Option<Period<'a>>,
    /// The columns that name things, the person first.
    pub names: Vec<Column>,
    /// A row may end before the last column.
    pub optional_last: bool,
    /// A row with only this in it is as good as empty.
    pub marker: Option<&'static str>,
}

/// The chosen rows of a block.
pub struct Batch<'a> {
    selection: &'a Selection<'a>,
    rows: Vec<(u64, &'a str)>,
    cells: Vec<Cell<'a>>,
    /// The rows offered, chosen or not.
    pub(super) offered: u64,
    /// Cells are known to be ASCII, which needs no normalizing.
    ascii: bool,
}

impl<'a> Batch<'a> {
    pub(super) fn new(selection: &'a Selection<'a>, ascii: bool, rows: usize) -> Self {
        let cells = Vec::with_capacity(rows * selection.positions.len());
        Self { selection, rows: Vec::with_capacity(rows), cells, offered: 0, ascii }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        let (header, width) = (&self.selection.header, self.selection.positions.len());
        (self.rows.iter().zip(self.cells.chunks_exact(width.max(1))))
            .map(move |(&(line, source), cells)| Row { line, source, cells, header })
    }

    /// Adds a row if it counts. `whole` is the text of all its cells.
    #[inline]
    pub(super) fn offer(
        &mut self,
        (line, source): (u64, &'a str),
        whole: impl Iterator<Item = &'a str>,
        cell_at: impl Fn(usize) -> Cell<'a>,
        notes: &mut Notes,
    ) {
        let (selection, start) = (self.selection, self.cells.len());
        self.offered += 1;
        self.cells.extend(selection.positions.iter().map(|&position| cell_at(position)));
        if !self.ascii || !selection.missing.is_empty() {
            let cells = self.cells[start..].iter_mut().zip(&selection.positions);
            cells.for_each(|(cell, &position)| selection.clean(cell, position));
        }
        let header = &selection.header;
        if selection.admits(
            &Row { line, source, cells: &self.cells[start..], header },
            whole.map(|text| -> &str { text }),
            notes,
        ) {
            self.rows.push((line, source));
        } else {
            self.cells.truncate(start);
        }
    }
}

impl Selection<'_> {
    #[inline]
    pub(super) fn is_empty<'t>(&self, mut cells: impl Iterator<Item = &'t str>) -> bool {
        cells.all(|text| {
            text.is_empty() || self.marker.is_some_and(|marker| text.eq_ignore_ascii_case(marker))
        })
    }

    fn clean(&self, cell: &mut Cell<'_>, position: usize) {
        // An accent typed as a separate character is the same name.
        if !cell.text.is_ascii() && !is_nfc(&cell.text) {
            cell.text = Cow::Owned(cell.text.nfc().collect());
        }
        let is_placeholder = |&(only, text): &(Option<usize>, &str)| {
            only.is_none_or(|only| only == position) && cell.says(text)
        };
        if self.missing.iter().any(is_placeholder) {
            cell.kind = CellKind::Missing;
        }
    }

    #[inline]
    fn admits<'r>(
        &self,
        row: &Row<'r>,
        whole: impl Iterator<Item = &'r str>,
        notes: &mut Notes,
    ) -> bool {
        if !self.filter.matches(row, notes) || is_total(row, &self.names, whole, notes) {
            return false;
        }
        if let Some(period) = &self.period {
            match period.holds(row) {
                Ok(true) => {}
                Ok(false) => return false,
                Err(problem) => {
                    notes.error(problem);
                    return false;
                }
            }
        }
        let broken = row.cells.iter().position(Cell::is_broken);
        if let Some(slot) = broken {
            let column = Column { slot, position: self.positions[slot] };
            let message = format!("the cell holds {}, not a value", quote(&row.cell(column).text));
            notes.error(
                row.problem(column, message)
                    .help("correct it and save the file in Excel, or name it with --missing"),
            );
        }
        broken.is_none()
    }
}
