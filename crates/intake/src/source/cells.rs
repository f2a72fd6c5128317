//! The cells of one row, from a file or a workbook alike.

use super::batch::StoredRow;
use super::{Batch, Cell};
use crate::fast::memo::Key;
use crate::fast::raw::Raw;

#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    /// As an editor or Excel numbers the row.
    pub line: u64,
    pub(super) held: Held<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Held<'a> {
    /// A usual row, still in its block of text. The last of `starts` is that of the next row.
    InText { text: &'a str, starts: &'a [u32], is_notable: bool },
    /// A workbook's row, or with `written` any other row of text.
    Stored { row: StoredRow<'a>, written: Option<Written<'a>> },
}

/// A row as it stands in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written<'a> {
    pub text: &'a str,
    /// The number of cells, empty ones included.
    pub width: usize,
}

impl Batch {
    /// The row at `index`, from 0.
    pub fn row(&self, index: usize) -> Cells<'_> {
        let (line, row) = self.stored(index);
        Cells { line, held: Held::Stored { row, written: None } }
    }

    pub fn rows(&self) -> impl Iterator<Item = Cells<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }

    pub fn push_row(&mut self, cells: &Cells<'_>) {
        self.start_row(cells.line);
        cells.filled().for_each(|(position, cell)| self.push(position, cell));
    }
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub(crate) fn of_usual(line: u64, text: &'a str, starts: &'a [u32], is_notable: bool) -> Self {
        Self { line, held: Held::InText { text, starts, is_notable } }
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> Cell<&'a str> {
        match self.held {
            Held::InText { text, starts, .. } => match starts.get(position..position + 2) {
                Some(&[start, next]) => unquoted(&text[start as usize..next as usize - 1]),
                _ => Cell::Empty,
            },
            Held::Stored { row, .. } => row.cell(position),
        }
    }

    /// The cells that are not empty, with their positions.
    pub fn filled(&self) -> impl Iterator<Item = (usize, Cell<&'a str>)> {
        let (in_text, stored) = match self.held {
            Held::InText { .. } => (0..self.width(), None),
            Held::Stored { row, .. } => (0..0, Some(row.filled())),
        };
        let in_text = in_text.map(|position| (position, self.get(position)));
        in_text.filter(|(_, cell)| !cell.is_empty()).chain(stored.into_iter().flatten())
    }

    /// The number of cells. A workbook's row ends with its last one that is not empty.
    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        match self.held {
            Held::InText { starts, .. } => starts.len() - 1,
            Held::Stored { row, written } => written.map_or(row.width(), |written| written.width),
        }
    }

    /// Whether it is one line of text with no quote inside a cell.
    #[inline(always)]
    pub(crate) fn is_usual(&self) -> bool {
        matches!(self.held, Held::InText { .. })
    }

    /// `None` in a workbook.
    pub(crate) fn written(&self) -> Option<Written<'a>> {
        match self.held {
            Held::InText { text, starts, .. } => {
                let text = &text[*starts.first()? as usize..*starts.last()? as usize];
                Some(Written { text: text.trim_end_matches(['\r', '\n']), width: self.width() })
            }
            Held::Stored { written, .. } => written,
        }
    }

    /// These cells in place of those of `original`, whose text errors will show.
    pub(crate) fn standing_for(self, original: &Self) -> Self {
        match self.held {
            Held::Stored { row, .. } => {
                Self { held: Held::Stored { row, written: original.written() }, ..self }
            }
            Held::InText { .. } => self,
        }
    }

    /// A key that two cells share only if they are alike.
    #[inline(always)]
    pub(crate) fn key(&self, position: usize) -> Option<Key> {
        if let Held::InText { text, starts, .. } = self.held
            && let Some(&[start, next]) = starts.get(position..position + 2)
        {
            return Raw::between(text, start, next).key();
        }
        self.stored_key(position)
    }

    #[inline(never)]
    fn stored_key(&self, position: usize) -> Option<Key> {
        Some(match self.get(position) {
            Cell::Empty => Key::of(&[])?,
            Cell::Text(text) => Key::of(text.as_bytes())?.tagged(1),
            Cell::Number { value, .. } => Key::of(&value.to_le_bytes())?.tagged(2),
            _ => return None,
        })
    }

    /// The bytes of a text cell, perhaps with padding, among those around it.
    #[inline(always)]
    pub(crate) fn raw(&self, position: usize) -> Option<Raw<'a>> {
        let Held::InText { text, starts, .. } = self.held else { return self.stored_raw(position) };
        let &[start, next] = starts.get(position..position + 2)? else { return None };
        Some(Raw::between(text, start, next).unquoted())
    }

    #[inline(never)]
    fn stored_raw(&self, position: usize) -> Option<Raw<'a>> {
        if let Cell::Text(text) = self.get(position) { Some(Raw::of(text)) } else { None }
    }

    /// The text that a usual row is in, where each of its cells starts, and whether one is notable.
    #[inline(always)]
    pub(crate) fn in_text(&self) -> Option<(&'a [u8], &'a [u32], bool)> {
        let Held::InText { text, starts: [starts @ .., _], is_notable } = self.held else {
            return None;
        };
        Some((text.as_bytes(), starts, is_notable))
    }
}

/// The cell of a usual row, in which a quote at the start has its partner at the end.
#[inline(always)]
fn unquoted(text: &str) -> Cell<&str> {
    let text = text.strip_suffix('\r').unwrap_or(text);
    let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    Cell::of_text(inside.unwrap_or(text))
}
