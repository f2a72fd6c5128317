//! Finding the cells of usual rows, 64 bytes at a time.
//!
//! A usual row ends with LF or CRLF, and has quotes only around whole cells that hold no quote or
//! line end. Any other row is left to the grammar in `record_parse::delimited`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::glance;

/// The cells of a run of usual rows.
#[derive(Debug, Default)]
pub(crate) struct Split {
    /// Where each cell starts. The next one starts one byte after its end.
    starts: Vec<u32>,
    /// For each row, the index in `starts` of the next row's first cell.
    rows: Vec<u32>,
    row_count: usize,
    /// The indexes in `starts` of the cells that deserve a closer look.
    notable: Vec<u32>,
}

/// What the last byte of the 64 before was, each in the lowest bit.
#[derive(Default)]
struct Carry {
    cell_end: u64,
    closing: u64,
    cr: u64,
    /// All ones within quotes.
    inside: u64,
}

impl Split {
    /// Splits the usual rows that start `text`, and returns their length.
    pub(crate) fn scan(&mut self, text: &[u8], delimiter: u8) -> usize {
        // This picks the widest instructions that the processor has.
        dispatch!(Level::new(), simd => self.scan_with(simd, text, delimiter))
    }

    #[inline(always)]
    fn scan_with(&mut self, simd: impl Simd, text: &[u8], delimiter: u8) -> usize {
        let mut carry = Carry { cell_end: 1, ..Carry::default() };
        let mut cells = 1;
        let mut rows = 0;
        let (whole, rest) = text.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);

        for index in 0..=whole.len() {
            let bytes = whole.get(index).unwrap_or(&last);
            let (mut ends, mut line_ends, unusual) = classify(simd, bytes, delimiter, &mut carry);
            if unusual != 0 {
                let before = (1 << unusual.trailing_zeros()) - 1;
                ends &= before;
                line_ends &= before;
            }
            if self.starts.len() < cells + 72 {
                self.starts.resize(2 * cells + 72, 0);
                self.rows.resize(self.starts.len(), 0);
            }
            let first = cells;
            cells += write_positions(ends, index as u32 * 64 + 1, &mut self.starts[cells..]);
            // Most runs of 64 bytes end one row or none, and a branch on which would be a guess.
            loop {
                let before = line_ends.wrapping_sub(1) & !line_ends;
                self.rows[rows] = first as u32 + (ends & before).count_ones();
                rows += usize::from(line_ends != 0);
                line_ends &= line_ends.wrapping_sub(1);
                if line_ends == 0 {
                    break;
                }
            }
            if unusual != 0 {
                break;
            }
        }
        self.row_count = rows;
        let Some(&cells) = self.rows[..rows].last() else { return 0 };
        glance::find_notable(text, &self.starts[..cells as usize], &mut self.notable);
        self.starts[cells as usize] as usize
    }

    /// For each row, the starts of its cells and then of the next row, and whether one is notable.
    #[inline(always)]
    pub(crate) fn rows(&self) -> impl Iterator<Item = (&[u32], bool)> {
        let mut first = 0;
        let mut notable = &self.notable[..];
        self.rows[..self.row_count].iter().map(move |&next| {
            let is_notable = notable.first().is_some_and(|&cell| cell < next);
            if is_notable {
                notable = &notable[notable.iter().take_while(|&&cell| cell < next).count()..];
            }
            let first = std::mem::replace(&mut first, next as usize);
            (&self.starts[first..next as usize + 1], is_notable)
        })
    }
}

/// A bit for each byte that ends a cell, that ends a row, and that makes its row unusual.
#[inline(always)]
fn classify(
    simd: impl Simd,
    bytes: &[u8; 64],
    delimiter: u8,
    carry: &mut Carry,
) -> (u64, u64, u64) {
    let bytes = u8x64::from_slice(simd, bytes);
    let quotes = bytes.simd_eq(b'"').to_bitmask();
    let delimiters = bytes.simd_eq(delimiter).to_bitmask();
    let lf = bytes.simd_eq(b'\n').to_bitmask();
    let cr = bytes.simd_eq(b'\r').to_bitmask();
    // A running XOR sets the bits from each opening quote up to its closing one.
    let inside = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by);
    let inside = inside ^ carry.inside;
    let ends = (delimiters | lf) & !inside;
    let closing = quotes & !inside;

    let unusual = quotes & inside & !(ends << 1 | carry.cell_end)
        | (closing << 1 | carry.closing) & !(ends | cr)
        | (cr << 1 | carry.cr) & !lf
        | (lf | cr) & inside;
    *carry = Carry {
        cell_end: ends >> 63,
        closing: closing >> 63,
        cr: cr >> 63,
        inside: 0_u64.wrapping_sub(inside >> 63),
    };
    (ends, lf, unusual)
}

/// Writes `base` plus the position of each set bit, and returns their number. It writes in
/// eights, needed or not, since a loop of exactly the right length would be mispredicted.
#[inline(always)]
fn write_positions(mut bits: u64, base: u32, out: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    for eight in out.as_chunks_mut::<8>().0 {
        for position in eight {
            *position = base + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}
