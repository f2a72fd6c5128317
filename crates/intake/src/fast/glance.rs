//! Telling from the first bytes of its cells that a row is plain data.
//!
//! Every row could be a header, a total or hold an error value, and nearly none is. This finds the
//! few that deserve a closer look; it may name too many, but never too few.

use std::sync::LazyLock;

use foldhash::HashSet;

use crate::words::{GRAND_TOTALS, SUBTOTALS, TOTALS};
use crate::{Cell, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glance {
    /// Some cell is a number, date or time, so the row is neither empty nor a header.
    pub has_number: bool,
    /// Some cell starts like the label of a total or like an error value.
    pub is_notable: bool,
}

#[derive(Default)]
pub(crate) struct Glancer {
    /// The cell that last held a number, and most likely does again.
    numeric: usize,
}

impl Glancer {
    #[inline(always)]
    pub(crate) fn at(&mut self, cells: &Cells<'_>) -> Glance {
        let Some((text, starts, is_notable)) = cells.in_text() else { return at_trimmed(cells) };
        let is_number = |&start: &u32| (first_bytes(text, start) as u8).is_ascii_digit();
        if starts.get(self.numeric).is_some_and(is_number) {
            return Glance { has_number: true, is_notable };
        }
        let numeric = starts.iter().position(is_number);
        self.numeric = numeric.unwrap_or(self.numeric);
        Glance { has_number: numeric.is_some(), is_notable }
    }
}

/// Lists those of the cells at `starts` that are notable.
#[inline(always)]
pub(super) fn find_notable(text: &[u8], starts: &[u32], notable: &mut Vec<u32>) {
    let Starts { slots, exact } = &*NOTABLE;
    notable.clear();
    for (&start, index) in starts.iter().zip(0..) {
        let bytes = first_bytes(text, start);
        if slots[slot(bytes)] && exact.contains(&folded(bytes)) {
            notable.push(index);
        }
    }
}

/// The first three bytes of the cell at `start`, and in a shorter one of what follows it.
#[inline(always)]
fn first_bytes(text: &[u8], start: u32) -> u32 {
    let start = start as usize;
    let bytes = match text.get(start..start + 4).and_then(<[u8]>::first_chunk) {
        Some(&bytes) => u32::from_le_bytes(bytes),
        None => start_of(&text[start..]),
    };
    if bytes as u8 == b'"' { bytes >> 8 } else { bytes }
}

#[cold]
fn start_of(text: &[u8]) -> u32 {
    text.iter().take(4).rfold(0, |start, &byte| start << 8 | u32::from(byte))
}

#[inline(never)]
fn at_trimmed(cells: &Cells<'_>) -> Glance {
    let mut glance = Glance { has_number: false, is_notable: false };
    for (_, cell) in cells.filled() {
        match cell {
            Cell::Text(text) => {
                glance.has_number |= text.starts_with(|c: char| c.is_ascii_digit());
                glance.is_notable |= starts_notably(text);
            }
            Cell::Broken(_) => glance.is_notable = true,
            _ => glance.has_number = true,
        }
    }
    glance
}

pub(crate) fn starts_notably(text: &str) -> bool {
    NOTABLE.slots[slot(start_of(text.as_bytes()))]
}

/// The first three bytes of notable cells: as a quick table that holds some others too, and exactly.
struct Starts {
    slots: Box<[bool; 1 << 15]>,
    exact: HashSet<u32>,
}

static NOTABLE: LazyLock<Starts> = LazyLock::new(|| {
    let mut notable = Starts { slots: Box::new([false; 1 << 15]), exact: HashSet::default() };
    let errors = &["#N/A", "#REF", "#VAL", "#NAM", "#DIV", "#NUM"][..];
    for word in [GRAND_TOTALS, TOTALS, SUBTOTALS, errors].concat() {
        let capital = word.char_indices().nth(1).map_or(0, |(second, _)| second);
        let capitalized = word[..capital].to_uppercase() + &word[capital..];
        for spelling in [word.to_owned(), word.to_uppercase(), capitalized] {
            for padding in ["", " ", "  ", "   ", "\u{a0}", "\u{feff}", "\u{3000}"] {
                let bytes = start_of([padding, &spelling].concat().as_bytes());
                notable.slots[slot(bytes)] = true;
                notable.exact.insert(folded(bytes));
            }
        }
    }
    notable
});

/// The first three bytes, whatever the case of ASCII letters.
#[inline(always)]
fn folded(bytes: u32) -> u32 {
    (bytes | 0x20_2020) << 8
}

#[inline(always)]
fn slot(bytes: u32) -> usize {
    (folded(bytes).wrapping_mul(0x9e37_79b1) >> 17) as usize
}

#[test]
fn no_label_is_overlooked() {
    let dialect = crate::source::Dialect {
        delimiter: record_parse::delimited::Delimiter::Comma,
        quotes: true,
    };
    for (cell, is_notable) in [
        ("TOTAL", true),
        ("\"Sum\"", true),
        ("\u{a0}Gesamt", true),
        ("Итого:", true),
        ("合计", true),
        ("#N/A", true),
        ("Acme", false),
    ] {
        let text = format!("Ann,{cell},5\nBo,{cell},5\n");
        let mut glances = Vec::new();
        let read = dialect.rows(&text, 1, &mut Default::default(), |cells| {
            glances.push(Glancer::default().at(cells));
            Ok(())
        });
        assert!(read.is_ok());
        assert_eq!(glances, [Glance { has_number: true, is_notable }; 2], "{cell}");
    }
}
