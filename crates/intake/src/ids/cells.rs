//! A column of ids, without quotes, padding and placeholders.

use std::borrow::Cow;

use crate::layout::{Column, Rows};
use crate::source::{Bounds, Cell, ColumnBytes};
use crate::words::{is_error_value, is_placeholder};

/// No placeholder that starts and ends with a letter or a digit is longer.
const LONGEST_PLACEHOLDER: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct IdCells<'a> {
    rows: Rows<'a>,
    column: Column,
    bytes: ColumnBytes<'a>,
    has_placeholders: bool,
}

impl<'a> IdCells<'a> {
    pub(super) fn new(rows: Rows<'a>, column: Column, bounds: &'a mut Bounds) -> Self {
        let has_placeholders = rows.header.placeholders(column).next().is_some();
        Self { rows, column, bytes: bounds.of(rows.block, column.0), has_placeholders }
    }

    /// Empty if the row has no id.
    #[inline(always)]
    pub(super) fn get(&self, row: usize) -> Cow<'a, [u8]> {
        let written = match self.bytes.get(row).all() {
            [b'"', quoted @ .., b'"'] | [quoted @ .., b'\r'] => quoted,
            bare => bare,
        };
        if is_plain(written) && !(self.has_placeholders && self.is_missing(written)) {
            written.into()
        } else {
            self.cleaned(row)
        }
    }

    fn is_missing(&self, id: &[u8]) -> bool {
        let mut placeholders = self.rows.header.placeholders(self.column);
        placeholders.any(|text| text.as_bytes().eq_ignore_ascii_case(id))
    }

    #[inline(never)]
    fn cleaned(&self, row: usize) -> Cow<'a, [u8]> {
        let text = match self.rows.row(row).cell(self.column) {
            Cell::Text(text) => text.into(),
            // A workbook holds 15 digits, so a longer number has lost its last.
            Cell::Number { value, .. } if value.abs() >= 1e15 => "".into(),
            Cell::Number { value, .. } if value.fract() == 0.0 => (value as i64).to_string().into(),
            Cell::Broken(_) => "".into(),
            cell => cell.text(),
        };
        match text {
            text if !is_id(&text) => Cow::Borrowed(&[]),
            Cow::Borrowed(text) => text.as_bytes().into(),
            Cow::Owned(text) => text.into_bytes().into(),
        }
    }
}

/// Whether a cell is surely an id just as it is written.
#[inline(always)]
fn is_plain(cell: &[u8]) -> bool {
    let [first, .., last] = *cell else { return false };
    let is_rounded = cell.len() > 3 && cell[cell.len() - 3] == b'+';
    let has_number = last.is_ascii_digit() & ((first != b'0') | (last != b'0'));
    let is_long = cell.len() > LONGEST_PLACEHOLDER && first != b'0';
    first.is_ascii_alphanumeric()
        & last.is_ascii_alphanumeric()
        & (has_number | is_long)
        & !is_rounded
}

/// `N/A` and `0` stand for no id, and so does `1.23457E+15`, which Excel makes of many long ones.
fn is_id(text: &str) -> bool {
    let is_rounded = text.len() > 3 && text.as_bytes()[text.len() - 3] == b'+';
    text.contains(|c: char| c.is_alphanumeric() && c != '0')
        && !(is_placeholder(text) || is_rounded || is_error_value(text))
}

#[test]
fn an_id_is_its_text_without_padding_or_quotes_and_is_no_placeholder() {
    let cells =
        ["R-1", "\"R-1\"", "\" R-1 \"", "#7", "A", "", "000", "N/A", "1.23457E+15", "99999", "010"];
    let mut table = crate::testing::Table::of_column(&cells);
    table.header.set_placeholders(&["99999".into()]);
    let mut bounds = Bounds::default();
    let ids = IdCells::new(table.rows(), Column(0), &mut bounds);
    let read = (0..cells.len()).map(|row| String::from_utf8(ids.get(row).into()).unwrap());
    assert_eq!(Vec::from_iter(read), ["R-1", "R-1", "R-1", "#7", "A", "", "", "", "", "", "010"]);
}
