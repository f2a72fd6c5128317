//! Usual rows that follow each other, as `split` found them.

use super::memo::Key;
use super::raw::Raw;
use crate::Cells;

#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub text: &'a str,
    pub first_line: u64,
    /// Where each cell starts. The next one starts one byte after its end.
    pub(super) starts: &'a [u32],
    /// The index in `starts` of each row's first cell, and then of the cell after the last row.
    pub(super) firsts: &'a [u32],
    /// For each row, whether some cell deserves a closer look.
    pub notable: &'a [bool],
}

impl<'a> Run<'a> {
    pub(crate) fn len(&self) -> usize {
        self.notable.len()
    }

    /// The same rows, so many at a time.
    pub(crate) fn batches(self, size: usize) -> impl Iterator<Item = Self> {
        self.notable.chunks(size).zip((0..).step_by(size)).map(move |(notable, from)| Self {
            first_line: self.first_line + from as u64,
            firsts: &self.firsts[from..=from + notable.len()],
            notable,
            ..self
        })
    }

    /// Where in the text the last row ends.
    pub(crate) fn end(&self) -> usize {
        self.starts[self.firsts[self.len()] as usize] as usize
    }

    /// The number of cells in each row.
    #[inline(always)]
    pub(crate) fn widths(&self) -> impl Iterator<Item = u32> {
        self.firsts.iter().zip(&self.firsts[1..]).map(|(first, next)| next - first)
    }

    /// The starts of a row's cells, and then of the next row.
    #[inline(always)]
    pub(crate) fn starts(&self, row: usize) -> &'a [u32] {
        &self.starts[self.firsts[row] as usize..self.firsts[row + 1] as usize + 1]
    }

    #[inline(always)]
    pub(crate) fn cells(&self, row: usize) -> Cells<'a> {
        let line = self.first_line + row as u64;
        Cells::of_usual(line, self.text, self.starts(row), self.notable[row])
    }

    /// A cell as it is written, with any quotes. The row must be wide enough to have it.
    #[inline(always)]
    pub(crate) fn written(&self, row: usize, position: usize) -> Raw<'a> {
        let cell = self.firsts[row] as usize + position;
        let bounds = &self.starts[cell..cell + 2];
        Raw::between(self.text, bounds[0], bounds[1])
    }

    #[inline(always)]
    pub(crate) fn key(&self, row: usize, position: usize) -> Option<Key> {
        self.written(row, position).key()
    }
}
