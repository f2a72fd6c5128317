//! What the index knows of each table.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use super::key::Key;
use super::marks::Mark;
use super::rule::{IdRow, Rule};
use crate::column::value_text;
use crate::layout::{self, Header};
use crate::source::Cell;
use crate::text::quote;
use crate::time::{Calendar, Day};

/// What stands between the cells of a gathered row. No text has this byte.
pub(super) const BETWEEN_CELLS: u8 = 0xff;

pub(super) struct IndexedTable<R: Rule> {
    pub number: u32,
    pub file: String,
    pub header: Header,
    pub key: Key,
    pub rule: R,
    /// How its dates and amounts are written.
    pub spelling: OnceLock<(Calendar, layout::Mark)>,
    /// How many runs of rows with one id it has.
    pub runs: AtomicU64,
    /// The sum of the marks of its rows that have neither an id nor a date.
    pub undated: AtomicU64,
    /// The run with which the last block ended. The next may go on with it.
    pub last_run: Mutex<Run<R::Detail>>,
}

/// Rows that follow each other and have one id.
#[derive(Clone, Default)]
pub(super) struct Run<Detail> {
    pub id: Vec<u8>,
    pub mark: Mark,
    pub day: Option<Day>,
    /// Those that count.
    pub rows: Vec<IdRow<Detail>>,
}

impl<R: Rule> IndexedTable<R> {
    /// Whether the rows with neither an id nor a date seem to be just those of another table.
    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|table| table.undated.load(Ordering::Relaxed));
        self.number != other.number && own != 0 && own == theirs
    }

    /// The header of the ids, as a message cites it.
    pub(super) fn id_header(&self) -> String {
        quote(self.key.id.map_or("", |id| self.header.name(id.column)))
    }

    /// A gathered row's values under their headers, however they are spelled and ordered.
    pub(super) fn values(&self, cells: &[u8]) -> Vec<(String, String)> {
        let cells = cells.split(|&byte| byte == BETWEEN_CELLS).map(String::from_utf8_lossy);
        let mut values = Vec::new();
        for (name, cell) in self.header.names.iter().zip(cells).filter(|(_, cell)| !cell.is_empty())
        {
            let value = match self.spelling.get() {
                Some((calendar, mark)) if self.header.dialect.is_some() => {
                    value_text(Cell::Text(&cell), *mark, calendar)
                }
                // A workbook's numbers were gathered with a point.
                _ => value_text(Cell::Text(&cell), layout::Mark::Assumed, &Calendar::default()),
            };
            values.push((layout::key(name), value.into_owned()));
        }
        values.sort();
        values
    }
}
