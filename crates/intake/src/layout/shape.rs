//! Telling a row of data from an empty one, a title or a header.

use foldhash::HashSet;
use record_parse::cell::parse_amount;

use super::header::{Column, Header, is_numeric, key};
use super::search::Known;
use crate::source::{Cell, Cells};

/// What a row with no number in it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    Empty,
    /// The header again, or a title that stood above it.
    SameHeader,
    OtherHeader,
    Data,
}

#[derive(Debug, Default)]
pub(crate) struct Shape {
    /// The keys of the header, and of those that the tool and the options know.
    known: HashSet<String>,
    keys: Vec<String>,
    titles: Vec<Vec<String>>,
    /// A row with only this in it is as good as empty.
    pub marker: Option<&'static str>,
}

impl Shape {
    pub(crate) fn new(header: &Header, above: Vec<Vec<String>>, known: &Known) -> Self {
        if header.line == 0 {
            return Self::default();
        }
        let keys = keys(&header.names);
        let known =
            known.names.iter().chain(&keys).filter(|key| !key.is_empty()).cloned().collect();
        let is_title = |cells: &Vec<String>| cells.iter().filter(|it| !it.is_empty()).count() == 1;
        let titles = above.into_iter().filter(is_title).map(|cells| self::keys(&cells)).collect();
        Self { known, keys, titles, marker: None }
    }

    /// The position of the first number, date or time that is not under a header like it. A row that
    /// has one is data.
    pub(crate) fn first_number(&self, cells: Cells<'_>, header: &Header) -> Option<usize> {
        let is_number = |cell: Cell<&str>| match cell {
            Cell::Text(text) => is_numeric(text),
            cell => !cell.is_broken(),
        };
        let is_headed_so =
            |at: usize| header.line > 0 && header.names.get(at).is_some_and(|it| is_numeric(it));
        cells.filled().find(|&(at, cell)| is_number(cell) && !is_headed_so(at)).map(|(at, _)| at)
    }

    pub(crate) fn classify(&self, cells: Cells<'_>, header: &Header) -> RowKind {
        let is_marker = |cell: Cell<&str>| self.marker.is_some_and(|marker| cell.says(marker));
        if cells.filled().all(|(_, cell)| is_marker(cell)) {
            return RowKind::Empty;
        }
        let is_value = |cell: Cell<&str>| match cell {
            Cell::Text(text) => {
                text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
            }
            _ => true,
        };
        if header.wordy && cells.filled().any(|(_, cell)| is_value(cell)) {
            return RowKind::Data;
        }
        let texts = cells.texts();
        let own = keys(&texts);
        if own == self.keys || self.titles.contains(&own) {
            RowKind::SameHeader
        } else if self.is_header(&texts, header) {
            RowKind::OtherHeader
        } else {
            RowKind::Data
        }
    }

    /// A row of data has no figure only if it lacks its value, and so has an empty cell among or
    /// after its words. Two of those may be `Agent` and `Region` by chance.
    fn is_header(&self, texts: &[String], header: &Header) -> bool {
        let keys = texts.iter().map(|text| key(text)).filter(|key| self.known.contains(key));
        let known = keys.collect::<HashSet<_>>().len();
        let is_filled = |at: usize| {
            texts.get(at).is_some_and(|text| {
                !text.is_empty() && !header.is_placeholder(Column(at), Cell::Text(text))
            })
        };
        let filled: Vec<_> = (0..texts.len()).filter(|&at| is_filled(at)).collect();
        let has_hole = filled.windows(2).any(|pair| pair[0] + 1 < pair[1]);
        let lacks_one = filled.len() + 1 == header.named();
        let is_data = has_hole && known < filled.len() || lacks_one && known * 2 <= filled.len();
        known > 1 && !is_data && !texts.iter().any(|it| is_figure(it))
    }
}

/// Money need not start with a digit: `-5`, `€5`, `CHF 5`.
pub(crate) fn is_figure(text: &str) -> bool {
    is_numeric(text) || parse_amount(text).is_ok()
}

fn keys(cells: &[String]) -> Vec<String> {
    let named = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    cells[..named].iter().map(|cell| key(cell)).collect()
}
