//! Finding the cells of delimited text, 64 bytes at a time.
//!
//! It stops at a row with a lone CR, or with a quote that is not around a whole cell or doubled
//! within one. That row is left to the grammar in `record_parse::delimited`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use record_parse::delimited::Delimiter;

use super::search::{CellSearch, SearchWindow};

/// How many zeros must follow a text, so that no read near its end needs care.
pub(super) const PADDING: usize = 2 * size_of::<SearchWindow>();

/// How a text is cut into cells.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: Delimiter,
    /// Whether quotes enclose cells, or are text like any other.
    pub quotes: bool,
}

/// A cell, by its row and its index in [`Split::starts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellAt {
    pub row: u32,
    pub index: u32,
}

/// The rows found so far. The lists of bounds are longer than needed, to be written to blindly.
#[derive(Debug, Default)]
pub(super) struct Split {
    pub rows: usize,
    /// Where each cell starts. The next one starts one byte after its end.
    pub starts: Vec<u32>,
    /// The index in `starts` of each row's first cell, and then of the cell after the last row.
    pub firsts: Vec<u32>,
    /// The cells that the search found.
    pub found: Vec<CellAt>,
    /// A cell for each doubled quote.
    pub doubled: Vec<CellAt>,
    /// A cell for each line break within quotes.
    pub broken: Vec<CellAt>,
}

/// What the last byte of the 64 before was, each in the lowest bit.
#[derive(Default)]
struct Before {
    cell_end: u64,
    opening: u64,
    closing: u64,
    cr: u64,
    /// All ones within quotes.
    inside: u64,
}

/// A bit for each of 64 bytes.
struct Bits {
    /// The first byte of a cell, and the first inside its quotes.
    starts: u64,
    ends: u64,
    row_ends: u64,
    doubled: u64,
    inner_line_ends: u64,
    /// What only the grammar can read.
    irregular: u64,
}

impl Split {
    pub(super) fn clear(&mut self) {
        self.rows = 0;
        self.make_room(1);
        [&mut self.found, &mut self.doubled, &mut self.broken].into_iter().for_each(Vec::clear);
    }

    /// Where in the text the next row starts.
    pub(super) fn end(&self) -> usize {
        self.starts[self.firsts[self.rows] as usize] as usize
    }

    /// The number of cells in each row, if all have as many.
    pub(super) fn even_width(&self) -> Option<usize> {
        let firsts = &self.firsts[..=self.rows];
        let width = *firsts.get(1)?;
        let differences =
            firsts.iter().zip(&firsts[1..]).map(|(first, next)| (next - first) ^ width);
        (differences.fold(0, |all, it| all | it) == 0).then_some(width as usize)
    }

    /// Adds a row whose cells are held elsewhere. Here it is one cell, which ends before `next`.
    pub(super) fn push_row(&mut self, next: usize) {
        let cell = self.firsts[self.rows] + 1;
        self.make_room(cell as usize + 1);
        self.rows += 1;
        self.firsts[self.rows] = cell;
        self.starts[cell as usize] = next as u32;
    }

    /// Adds the rows that follow, up to the padding or an irregular row. There must be room for a
    /// cell at every byte.
    pub(super) fn scan(&mut self, padded: &[u8], dialect: Dialect, search: &CellSearch) {
        // This picks the widest instructions that the processor has.
        dispatch!(Level::new(), simd => self.scan_with(simd, padded, dialect, *search));
        let rows = self.rows as u32;
        for cells in [&mut self.found, &mut self.doubled, &mut self.broken] {
            cells.truncate(cells.partition_point(|cell| cell.row < rows));
        }
    }

    #[inline(always)]
    fn scan_with(&mut self, simd: impl Simd, padded: &[u8], dialect: Dialect, search: CellSearch) {
        let mut before = Before { cell_end: 1, ..Before::default() };
        let mut rows = self.rows;
        let mut cells = self.firsts[rows] as usize + 1;
        let mut at = self.end();
        let (starts, firsts) = (&mut self.starts[..], &mut self.firsts[..]);
        while let Some(bytes) = padded[at..].first_chunk() {
            let mut bits = classify(simd, bytes, dialect, &mut before);
            if bits.irregular != 0 {
                bits.ends &= below_first(bits.irregular);
                bits.row_ends &= below_first(bits.irregular);
            }
            let found = search.find(simd, bytes, bits.starts & !bits.ends);
            if found | bits.doubled | bits.inner_line_ends != 0 {
                let first = CellAt { row: rows as u32, index: cells as u32 - 1 };
                bits.list_cells(found, first, &mut self.found);
                bits.list_cells(bits.doubled, first, &mut self.doubled);
                bits.list_cells(bits.inner_line_ends, first, &mut self.broken);
            }
            // Most runs of 64 bytes end one row or none, and a branch on which would be a guess.
            let mut row_ends = bits.row_ends;
            loop {
                let cells_before = (bits.ends & below_first(row_ends)).count_ones();
                firsts[rows + 1] = cells as u32 + cells_before;
                rows += usize::from(row_ends != 0);
                row_ends &= row_ends.wrapping_sub(1);
                if row_ends == 0 {
                    break;
                }
            }
            cells += write_positions(simd, bits.ends, at as u32 + 1, &mut starts[cells..]);
            if bits.irregular != 0 {
                break;
            }
            at += 64;
        }
        self.rows = rows;
    }

    /// Makes room for so many cells, and for what is written beyond the last.
    pub(super) fn make_room(&mut self, cells: usize) {
        for list in [&mut self.starts, &mut self.firsts] {
            if list.len() < cells + 72 {
                // Most of it is never written to, and new zeros cost nothing until they are.
                let mut longer = vec![0; (cells + 72).next_power_of_two()];
                longer[..list.len()].copy_from_slice(list);
                *list = longer;
            }
        }
    }
}

impl Bits {
    /// Lists the cell of each of these bytes. `first` is the cell of the first of the 64.
    #[inline(always)]
    fn list_cells(&self, mut bytes: u64, first: CellAt, list: &mut Vec<CellAt>) {
        while bytes != 0 {
            let earlier = below_first(bytes);
            list.push(CellAt {
                row: first.row + (self.row_ends & earlier).count_ones(),
                index: first.index + (self.ends & earlier).count_ones(),
            });
            bytes &= bytes - 1;
        }
    }
}

fn below_first(bits: u64) -> u64 {
    bits.wrapping_sub(1) & !bits
}

#[inline(always)]
fn classify(simd: impl Simd, bytes: &SearchWindow, dialect: Dialect, before: &mut Before) -> Bits {
    let bytes = u8x64::from_slice(simd, &bytes[..64]);
    let quotes = if dialect.quotes { bytes.simd_eq(b'"').to_bitmask() } else { 0 };
    let delimiters = bytes.simd_eq(dialect.delimiter as u8).to_bitmask();
    let lf = bytes.simd_eq(b'\n').to_bitmask();
    let cr = bytes.simd_eq(b'\r').to_bitmask();
    // A running XOR sets the bits from each opening quote up to its closing one.
    let inside = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by);
    let inside = inside ^ before.inside;
    let ends = (delimiters | lf) & !inside;
    let (opening, closing) = (quotes & inside, quotes & !inside);
    let after_end = ends << 1 | before.cell_end;
    let after_closing = closing << 1 | before.closing;
    let bits = Bits {
        starts: after_end | opening << 1 | before.opening,
        ends,
        row_ends: lf & !inside,
        doubled: opening & after_closing,
        inner_line_ends: lf & inside,
        irregular: opening & !(after_end | after_closing)
            | after_closing & !(ends | cr | opening)
            | (cr << 1 | before.cr) & !lf,
    };
    *before = Before {
        cell_end: ends >> 63,
        opening: opening >> 63,
        closing: closing >> 63,
        cr: cr >> 63,
        inside: 0_u64.wrapping_sub(inside >> 63),
    };
    bits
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
