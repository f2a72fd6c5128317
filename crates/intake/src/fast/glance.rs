//! Telling from the first bytes of its cells that a row is plain data.
//!
//! Every row could be a header, a total or hold an error value, and nearly none is. This finds the
//! few that deserve a closer look; it may name too many, but never too few.

use std::sync::LazyLock;

use crate::words::{GRAND_TOTALS, SUBTOTALS, TOTALS};
use crate::{Cell, Cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glance {
    /// Some cell is a number, date or time, so the row is neither empty nor a header.
    pub has_number: bool,
    /// Some cell starts like the label of a total or like an error value.
    pub is_notable: bool,
}

const NUMBER: u8 = 1;
const PADDING: u8 = 2;

pub(crate) struct Glancer {
    by_first_byte: [u8; 256],
    notable: &'static [bool; 1 << 14],
}

impl Glancer {
    pub(crate) fn new(delimiter: Option<u8>) -> Self {
        let class = |byte: u8| match byte {
            _ if Some(byte) == delimiter => 0,
            b'0'..=b'9' => NUMBER,
            // The first bytes of all the kinds of space, and of the byte-order mark.
            b' ' | b'\t' | 0x0b | 0x0c | 0x1a | 0xc2 | 0xe1..=0xe3 | 0xef => PADDING,
            _ => 0,
        };
        Self { by_first_byte: std::array::from_fn(|byte| class(byte as u8)), notable: &NOTABLE }
    }

    #[inline(always)]
    pub(crate) fn at(&self, cells: &Cells<'_>) -> Glance {
        let mut classes = 0;
        let mut is_notable = false;
        let is_in_text = cells.glance(|start| {
            classes |= self.by_first_byte[start as u8 as usize];
            is_notable |= self.notable[slot(start)];
        });
        if is_in_text && classes & PADDING == 0 {
            Glance { has_number: classes & NUMBER != 0, is_notable }
        } else {
            self.at_trimmed(cells)
        }
    }

    #[inline(never)]
    fn at_trimmed(&self, cells: &Cells<'_>) -> Glance {
        let mut glance = Glance { has_number: false, is_notable: false };
        for (_, cell) in cells.filled() {
            match cell {
                Cell::Text(text) => {
                    glance.has_number |= text.starts_with(|c: char| c.is_ascii_digit());
                    glance.is_notable |= self.notable[slot_of(text)];
                }
                Cell::Broken(_) => glance.is_notable = true,
                _ => glance.has_number = true,
            }
        }
        glance
    }
}

static NOTABLE: LazyLock<[bool; 1 << 14]> = LazyLock::new(|| {
    let mut notable = [false; 1 << 14];
    let errors = &["#N/A", "#REF", "#VAL", "#NAM", "#DIV", "#NUM"][..];
    for word in [GRAND_TOTALS, TOTALS, SUBTOTALS, errors].concat() {
        let capital = word.char_indices().nth(1).map_or(0, |(second, _)| second);
        let capitalized = word[..capital].to_uppercase() + &word[capital..];
        for spelling in [word.to_owned(), word.to_uppercase(), capitalized] {
            notable[slot_of(&spelling)] = true;
        }
    }
    notable
});

/// A number for the first three bytes, whatever the case of ASCII letters.
#[inline(always)]
fn slot(start: u32) -> usize {
    (((start | 0x20_2020) << 8).wrapping_mul(0x9e37_79b1) >> 18) as usize
}

fn slot_of(text: &str) -> usize {
    slot(text.bytes().take(3).rfold(0, |start, byte| start << 8 | u32::from(byte)))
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
            glances.push(Glancer::new(Some(b',')).at(cells));
            Ok(())
        });
        assert!(read.is_ok());
        assert_eq!(glances, [Glance { has_number: true, is_notable }; 2], "{cell}");
    }
}
