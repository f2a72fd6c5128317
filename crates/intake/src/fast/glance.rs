//! Telling from a few bytes of its cells that a row is plain data.
//!
//! Every row could be a header, a total or hold an error value, and nearly none is. This finds the
//! few that deserve a closer look.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};
use record_parse::delimited::trim;

use crate::sift::is_total_label;
use crate::words::{GRAND_TOTALS, SUBTOTALS, TOTALS};
use crate::{Cell, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glance {
    /// Some cell is a number, date or time, so the row is neither empty nor a header.
    pub has_number: bool,
    /// Some cell is the label of a total, or an error value.
    pub is_notable: bool,
}

#[derive(Default)]
pub(crate) struct Glancer {
    /// The cell that last held a number, and most likely does again.
    pub numeric: usize,
}

impl Glancer {
    #[inline(always)]
    pub(crate) fn at(&mut self, cells: &Cells<'_>) -> Glance {
        let Some((text, starts, is_notable)) = cells.in_text() else { return at_trimmed(cells) };
        let is_number = |&start: &u32| starts_with_digit(text, start);
        if starts.get(self.numeric).is_some_and(is_number) {
            return Glance { has_number: true, is_notable };
        }
        let numeric = starts.iter().position(is_number);
        self.numeric = numeric.unwrap_or(self.numeric);
        Glance { has_number: numeric.is_some(), is_notable }
    }
}

/// Whether the cell of a usual row at `start` does, inside any quote.
#[inline(always)]
pub(crate) fn starts_with_digit(text: &[u8], start: u32) -> bool {
    let is_digit = |at: usize| text.get(at).is_some_and(u8::is_ascii_digit);
    let start = start as usize;
    is_digit(start) || text.get(start) == Some(&b'"') && is_digit(start + 1)
}

#[inline(never)]
fn at_trimmed(cells: &Cells<'_>) -> Glance {
    let mut glance = Glance { has_number: false, is_notable: false };
    for (_, cell) in cells.filled() {
        glance.is_notable |= is_notable(cell);
        glance.has_number |= match cell {
            Cell::Text(text) => text.starts_with(|c: char| c.is_ascii_digit()),
            cell => !cell.is_broken(),
        };
    }
    glance
}

pub(super) fn is_notable(cell: Cell<&str>) -> bool {
    cell.is_broken() || matches!(cell, Cell::Text(text) if is_total_label(text))
}

/// It holds for every word for a total, and for a few other texts.
pub(crate) fn starts_notably(text: &str) -> bool {
    let Starts(tables) = &*STARTS;
    let groups = |(byte, [low, high]): (u8, &[[u8; 16]; 2])| {
        low[usize::from(byte & 15)] & high[usize::from(byte >> 4)]
    };
    text.len() >= 3 && text.bytes().zip(tables).map(groups).fold(!0, |all, it| all & it) != 0
}

/// The first three bytes of notable cells, in eight groups. For each of the three, and each value
/// of its low and its high four bits, there is a bit for the groups that have it.
#[derive(Clone, Copy)]
pub(super) struct Starts([[[u8; 16]; 2]; 3]);

pub(super) static STARTS: LazyLock<Starts> = LazyLock::new(|| {
    let mut starts = Starts(Default::default());
    let errors = &["#N/A", "#REF", "#VAL", "#NAM", "#DIV", "#NUM"][..];
    for word in [GRAND_TOTALS, TOTALS, SUBTOTALS, errors].concat() {
        let capital = word.char_indices().nth(1).map_or(0, |(second, _)| second);
        let capitalized = word[..capital].to_uppercase() + &word[capital..];
        for spelling in [word.to_owned(), word.to_uppercase(), capitalized] {
            for padding in ["", " ", "  ", " \t", "\u{a0}", "\u{85}"] {
                starts.add([padding, &spelling].concat().as_bytes());
            }
        }
    }
    // Padding of a rarer kind deserves a look whatever follows it.
    let is_blank = |c: &char| trim(c.encode_utf8(&mut [0; 4])).is_empty();
    for blank in ('\0'..='\u{3000}').chain(['\u{feff}']).filter(is_blank) {
        for before in ["", " ", "  ", "\u{a0}"] {
            let padding = format!("{before}{blank}");
            if padding.len() >= 3 || blank.is_ascii_control() && before.is_empty() {
                starts.add(padding.as_bytes());
            }
        }
    }
    starts
});

impl Starts {
    /// Anything may follow a text of fewer than three bytes.
    fn add(&mut self, text: &[u8]) {
        // A group lets every mixture of its members pass, and these first bytes mix least.
        const FIRSTS: [&[u8]; 6] = [b"s", b"rty", b"gi", b"cde", b"hoz", b" #"];
        let group = match text.first().map(u8::to_ascii_lowercase) {
            Some(first @ ..0x80) => FIRSTS.iter().take_while(|it| !it.contains(&first)).count(),
            _ => 7,
        };
        for (index, [low, high]) in self.0.iter_mut().enumerate() {
            for byte in text.get(index).map_or(0..=255, |&byte| byte..=byte) {
                low[usize::from(byte & 15)] |= 1 << group;
                high[usize::from(byte >> 4)] |= 1 << group;
            }
        }
    }

    /// A bit for each of the first 64 bytes at which a notable cell may start.
    #[inline(always)]
    pub(super) fn among<S: Simd>(&self, simd: S, bytes: &Window) -> u64 {
        let mut groups = u8x64::splat(simd, !0);
        for (offset, [low, high]) in self.0.iter().enumerate() {
            let bytes = u8x64::from_slice(simd, &bytes[offset..offset + 64]);
            let low = u8x64::block_splat(u8x16::from_slice(simd, low));
            let high = u8x64::block_splat(u8x16::from_slice(simd, high));
            groups &= low.swizzle_dyn_within_blocks(bytes & 15);
            groups &= high.swizzle_dyn_within_blocks(bytes >> 4);
        }
        !groups.simd_eq(0).to_bitmask()
    }
}

/// 64 bytes to search, and the three after them.
pub(super) type Window = [u8; 67];

/// A bit for each of the first 64 bytes at which `otal` starts. The English word for a total may
/// stand anywhere in a label.
#[inline(always)]
pub(super) fn totals_among<S: Simd>(simd: S, bytes: &Window) -> u64 {
    let mut differences = u8x64::splat(simd, 0);
    for (offset, &letter) in b"otal".iter().enumerate() {
        differences |= u8x64::from_slice(simd, &bytes[offset..offset + 64]) ^ letter;
    }
    // This bit is the case of a letter.
    (differences & !0x20).simd_eq(0).to_bitmask()
}

#[test]
fn no_label_is_overlooked() {
    let delimiter = record_parse::delimited::Delimiter::Comma;
    let dialect = crate::source::Dialect { delimiter, quotes: true };
    let words = [GRAND_TOTALS, TOTALS, SUBTOTALS].concat();
    let spelt = [
        "TOTAL",
        "\"Sum\"",
        "\u{a0}Gesamt",
        "Итого:",
        "Total for March",
        "Jo Total",
        "#N/A",
        "\t#N/A",
        " \tSum",
        "\u{2003}Sum",
        "    Sum",
    ];
    let labels = words.into_iter().chain(spelt).map(|cell| (cell, true));
    for (cell, is_notable) in
        labels.chain(["Acme", "South", "Sum Lee", "Totally"].map(|cell| (cell, false)))
    {
        // At every place among 64 bytes, and in a row that the grammar reads.
        let row = |length| format!("Ann{},{cell},5\n", "e".repeat(length));
        let text = (0..64).map(row).collect::<String>() + &format!("\"\"\"\",{cell},5\n");
        let mut glances = Vec::new();
        let read = dialect.rows(&text, 1, &mut Default::default(), |cells| {
            glances.push(Glancer::default().at(cells));
            Ok(())
        });
        assert!(read.is_ok());
        assert_eq!(glances, [Glance { has_number: true, is_notable }; 65], "{cell}");
    }
}
