//! Finding the cells of usual rows, 64 bytes at a time.
//!
//! A usual row ends with LF or CRLF, and has quotes only around whole cells that hold no quote or
//! line end. Any other row is left to the grammar in `record_parse::delimited`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::glance::{self, STARTS, Window, totals_among};
use super::memo::Memo;
use super::raw::padded;
use super::run::Run;
use crate::Cells;

/// The cells of a run of usual rows.
#[derive(Debug, Default)]
pub(crate) struct Split {
    /// Where each cell starts. The next one starts one byte after its end.
    starts: Vec<u32>,
    /// The index in `starts` of each row's first cell.
    firsts: Vec<u32>,
    /// The row and the index in `starts` of each cell that may be notable.
    suspects: Vec<(usize, u32)>,
    verdicts: Memo<bool>,
    notable: Vec<bool>,
}

/// What the last byte of the 64 before was, each in the lowest bit.
#[derive(Default)]
struct Carry {
    cell_end: u64,
    opening: u64,
    closing: u64,
    cr: u64,
    /// All ones within quotes.
    inside: u64,
}

/// A bit for each of 64 bytes.
struct Marks {
    /// The first byte of a cell, and the first inside its quotes.
    starts: u64,
    ends: u64,
    line_ends: u64,
    /// What makes a row unusual.
    unusual: u64,
}

impl Split {
    /// The usual rows that start `text`.
    pub(crate) fn scan<'a>(&'a mut self, text: &'a str, first_line: u64, delimiter: u8) -> Run<'a> {
        // This picks the widest instructions that the processor has.
        let rows =
            dispatch!(Level::new(), simd => self.scan_with(simd, text.as_bytes(), delimiter));
        let (starts, firsts) = (&self.starts[..], &self.firsts[..=rows]);
        let run = Run { text, first_line, starts, firsts, notable: &[] };
        self.notable.clear();
        self.notable.resize(rows, false);
        for &(row, cell) in self.suspects.iter().filter(|(row, _)| *row < rows) {
            let position = (cell - firsts[row]) as usize;
            let key = run.key(row, position);
            self.notable[row] |= self.verdicts.get(key).unwrap_or_else(|| {
                let cells = Cells::of_usual(0, text, run.starts(row), false);
                self.verdicts.keep(key, glance::is_notable(cells.get(position)))
            });
        }
        Run { notable: &self.notable, ..run }
    }

    /// Returns the number of rows.
    #[inline(always)]
    fn scan_with(&mut self, simd: impl Simd, text: &[u8], delimiter: u8) -> usize {
        let notable = *STARTS;
        let mut carry = Carry { cell_end: 1, ..Carry::default() };
        let mut cells = 1;
        let mut rows = 0;
        self.suspects.clear();
        let mut last;

        for at in (0..text.len() / 64 + 1).map(|chunk| chunk * 64) {
            let bytes = match text[at..].first_chunk() {
                Some(bytes) => bytes,
                None => {
                    last = padded(&text[at..]);
                    &last
                }
            };
            let Marks { starts, mut ends, mut line_ends, unusual } =
                classify(simd, bytes, delimiter, &mut carry);
            if unusual != 0 {
                ends &= below_first(unusual);
                line_ends &= below_first(unusual);
            }
            if self.starts.len() < cells + 72 {
                self.starts.resize(2 * cells + 72, 0);
                self.firsts.resize(self.starts.len(), 0);
            }
            let first = cells as u32;
            let mut suspects =
                notable.among(simd, bytes) & starts & !ends | totals_among(simd, bytes);
            while suspects != 0 {
                let before = below_first(suspects);
                let row = rows + (line_ends & before).count_ones() as usize;
                self.suspects.push((row, first - 1 + (ends & before).count_ones()));
                suspects &= suspects - 1;
            }
            cells += write_positions(simd, ends, at as u32 + 1, &mut self.starts[cells..]);
            // Most runs of 64 bytes end one row or none, and a branch on which would be a guess.
            loop {
                self.firsts[rows + 1] = first + (ends & below_first(line_ends)).count_ones();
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
        rows
    }
}

#[inline(always)]
fn below_first(bits: u64) -> u64 {
    bits.wrapping_sub(1) & !bits
}

#[inline(always)]
fn classify(simd: impl Simd, bytes: &Window, delimiter: u8, carry: &mut Carry) -> Marks {
    let bytes = u8x64::from_slice(simd, &bytes[..64]);
    let quotes = bytes.simd_eq(b'"').to_bitmask();
    let delimiters = bytes.simd_eq(delimiter).to_bitmask();
    let lf = bytes.simd_eq(b'\n').to_bitmask();
    let cr = bytes.simd_eq(b'\r').to_bitmask();
    // A running XOR sets the bits from each opening quote up to its closing one.
    let inside = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by);
    let inside = inside ^ carry.inside;
    let ends = (delimiters | lf) & !inside;
    let (opening, closing) = (quotes & inside, quotes & !inside);
    let after_ends = ends << 1 | carry.cell_end;
    let starts = after_ends | opening << 1 | carry.opening;

    let unusual = opening & !after_ends
        | (closing << 1 | carry.closing) & !(ends | cr)
        | (cr << 1 | carry.cr) & !lf
        | (lf | cr) & inside;
    *carry = Carry {
        cell_end: ends >> 63,
        opening: opening >> 63,
        closing: closing >> 63,
        cr: cr >> 63,
        inside: 0_u64.wrapping_sub(inside >> 63),
    };
    Marks { starts, ends, line_ends: lf, unusual }
}

/// Writes `base` plus the position of each set bit, and returns their number. It writes in
/// eights, needed or not, since a loop of exactly the right length would be mispredicted.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn write_positions<S: Simd>(simd: S, mut bits: u64, base: u32, out: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    // AVX-512 gathers sixteen in one instruction; without it, that is slower than the loop.
    #[cfg(target_arch = "x86_64")]
    if count <= 16 && simd.level().as_avx512().is_some() {
        let all = u8x64::from_slice(simd, &std::array::from_fn::<_, 64, _>(|at| at as u8));
        let (first, _) = all.compress(fearless_simd::mask8x64::from_bitmask(simd, bits)).widen();
        (first.widen().0 + base).store_slice(&mut out[..16]);
        return count;
    }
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
