//! Which rows count: filters, the period, and no totals.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::header::Header;
use super::options::Condition;
use super::period::Period;
use super::row::{Cell, CellKind, Column, Row};
use crate::Notes;
use crate::text::{look_alike, quote, same};

/// Conditions that must all hold, except that `=` on one column means any of them.
#[derive(Debug, Default)]
pub struct Filter<'a>(pub(super) Vec<(Column, &'a Condition)>);

impl Filter<'_> {
    #[inline]
    pub fn matches(&self, row: &Row<'_>, notes: &mut Notes) -> bool {
        self.0.is_empty() || self.test(row, notes)
    }

    fn test(&self, row: &Row<'_>, notes: &mut Notes) -> bool {
        let is = |column, condition: &Condition| {
            same(&row.cell(column).text, &condition.value)
                || condition.value.is_empty() && row.text(column).is_none()
        };
        let on = |column| {
            self.0.iter().filter(move |(other, _)| *other == column).map(|(_, condition)| condition)
        };
        self.0.iter().all(|&(column, condition)| {
            let text = &row.cell(column).text;
            if look_alike(text, &condition.value) && !on(column).any(|any| is(column, any)) {
                notes.warn("similar-value", row.line, || {
                    format!(
                        "{} is not taken for {}; if it is that, spell them alike",
                        quote(text),
                        quote(&condition.value)
                    )
                });
            }
            match condition.equal {
                true => on(column).any(|any| any.equal && is(column, any)),
                false => !is(column, condition),
            }
        })
    }
}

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

    /// Adds a row if it counts. `first` is its first cell that is not empty.
    #[inline]
    pub(super) fn offer(
        &mut self,
        (line, source): (u64, &'a str),
        first: &str,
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
            first,
            notes,
        ) {
            self.rows.push((line, source));
        } else {
            self.cells.truncate(start);
        }
    }
}

impl Selection<'_> {
    fn clean(&self, cell: &mut Cell<'_>, position: usize) {
        // An accent typed as a separate character is the same name.
        if !cell.text.is_ascii() && !is_nfc(&cell.text) {
            cell.text = Cow::Owned(cell.text.nfc().collect());
        }
        let shortened = cell.text.strip_prefix('0').filter(|_| cell.kind == CellKind::Clock);
        let is_placeholder = |&(only, text): &(Option<usize>, &str)| {
            only.is_none_or(|only| only == position)
                && (same(&cell.text, text) || shortened == Some(text))
        };
        if self.missing.iter().any(is_placeholder) {
            cell.kind = CellKind::Missing;
        }
    }

    /// What marks the row as a total, if anything does.
    #[inline]
    fn total_label<'r>(&self, row: &Row<'r>, first: &'r str) -> Option<&'r str> {
        let mut names = self.names.iter().filter_map(|&column| row.text(column));
        // Beside a person's name, `Total` in another column is a product or a customer.
        let first_is_label = || match row.text(self.names.first().copied()) {
            None => true,
            // A total row may count the people where others name one.
            Some(person) => {
                (same(person, "all") || !person.contains(char::is_alphabetic))
                    && ["total", "grand total", "subtotal"]
                        .iter()
                        .any(|label| same(first.trim_end_matches(':'), label))
            }
        };
        names
            .find(|name| is_total(name))
            .or_else(|| (is_total(first) && first_is_label()).then_some(first))
    }

    #[inline]
    fn admits<'r>(&self, row: &Row<'r>, first: &'r str, notes: &mut Notes) -> bool {
        if !self.filter.matches(row, notes) {
            return false;
        }
        if let Some(label) = self.total_label(row, first) {
            notes
                .warn("total-row", row.line, || format!("left out the total row {}", quote(label)));
            return false;
        }
        if self.period.is_none() && self.header.delimiter.is_some() {
            return true;
        }
        let within = self.period.as_ref().map_or(Ok(true), |period| period.holds(row));
        let broken = row.cells.iter().position(|cell| cell.kind == CellKind::Broken);
        match (within, broken) {
            (Ok(true) | Err(_), Some(slot)) => {
                let column = Column { slot, position: self.positions[slot] };
                let message =
                    format!("the cell holds {}, not a value", quote(&row.cell(column).text));
                let help = "correct it and save the workbook in Excel, or name it with --missing";
                notes.error(row.problem(column, message).help(help));
            }
            (Err(problem), _) => notes.error(problem),
            (Ok(within), _) => return within,
        }
        false
    }
}

/// `Total`, `Grand Total`, `North Total`, `Subtotal:`, `Total for March`.
#[inline]
fn is_total(text: &str) -> bool {
    let is_label = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        ["total", "totals", "subtotal", "sub-total"]
            .iter()
            .any(|label| word.eq_ignore_ascii_case(label))
    };
    // Every name of every row comes here, so most must leave before being split.
    let edge = |byte: Option<u8>, letters: &[u8]| {
        byte.is_some_and(|byte| letters.contains(&(byte | 0x20)) || byte.is_ascii_punctuation())
    };
    (edge(text.bytes().next(), b"ts") || edge(text.bytes().next_back(), b"ls"))
        && (text.split_whitespace().next().is_some_and(is_label)
            || text.split_whitespace().next_back().is_some_and(is_label))
}
