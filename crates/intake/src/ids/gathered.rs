//! The suspects' rows, and putting those of each id together.

use std::ops::Range;

use super::marks::{HASH_BITS, hash};
use super::rule::IdRow;

/// Some of the gathered rows. All the rows of an id are in the parts that have one number.
#[derive(Clone, Default)]
pub(super) struct Part<Detail> {
    rows: Vec<IdRow<Detail>>,
    /// For each row, where its key ends in `bytes`, and then where its cells do.
    ends: Vec<[u32; 2]>,
    bytes: Vec<u8>,
}

/// A part whose rows are in order of their keys, and then of the input.
pub(super) struct Grouped<Detail> {
    part: Part<Detail>,
    /// Where each key's rows end.
    ends: Vec<u32>,
}

/// The rows that have one key.
#[derive(Clone, Copy)]
pub(super) struct SameKey<'a, Detail> {
    pub rows: &'a [IdRow<Detail>],
    part: &'a Part<Detail>,
    first: usize,
}

/// The first byte of a key says what follows: a hash of a row with no id, an id, or a scope and an id.
const CONTENTS: u8 = 0;
const ID: u8 = 1;
const SCOPED_ID: u8 = ID + size_of::<u32>() as u8;

impl<Detail: Copy + Default> Part<Detail> {
    pub(super) fn push_id(&mut self, row: IdRow<Detail>, id: &[u8], scope: u32, cells: &[u8]) {
        if scope == 0 {
            self.bytes.push(ID);
        } else {
            self.bytes.push(SCOPED_ID);
            self.bytes.extend(scope.to_le_bytes());
        }
        self.push(row, id, cells);
    }

    pub(super) fn push_contents(&mut self, row: IdRow<Detail>, hash: u64, cells: &[u8]) {
        self.bytes.push(CONTENTS);
        self.push(row, &hash.to_le_bytes(), cells);
    }

    fn push(&mut self, row: IdRow<Detail>, key: &[u8], cells: &[u8]) {
        self.bytes.extend_from_slice(key);
        let key_end = self.bytes.len() as u32;
        self.bytes.extend_from_slice(cells);
        self.ends.push([key_end, self.bytes.len() as u32]);
        self.rows.push(row);
    }

    fn key(&self, row: usize) -> &[u8] {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above][1]);
        &self.bytes[start as usize..self.ends[row][0] as usize]
    }

    fn cells(&self, row: usize) -> &[u8] {
        let [start, end] = self.ends[row];
        &self.bytes[start as usize..end as usize]
    }
}

impl<Detail: Copy + Default> Grouped<Detail> {
    /// Takes each thread's part of one number.
    pub(super) fn new(parts: &[Part<Detail>]) -> Self {
        let mut order = Vec::with_capacity(parts.iter().map(|part| part.rows.len()).sum());
        for (number, part) in parts.iter().enumerate() {
            let sort_key = |row| hash(part.key(row)) & HASH_BITS & !0 << 32 | row as u64;
            order.extend((0..part.rows.len()).map(|row| (sort_key(row), number)));
        }
        order.sort_unstable_by_key(|&(sort_key, _)| sort_key);
        let key = |&(row, number): &(u64, usize)| parts[number].key(row as u32 as usize);
        let row = |&(row, number): &(u64, usize)| &parts[number].rows[row as u32 as usize];

        let mut part = Part {
            rows: Vec::with_capacity(order.len()),
            ends: Vec::with_capacity(order.len()),
            bytes: Vec::with_capacity(parts.iter().map(|part| part.bytes.len()).sum()),
        };
        let mut ends = Vec::new();
        for same_hash in order.chunk_by_mut(|a, b| a.0 >> 32 == b.0 >> 32) {
            same_hash.sort_unstable_by_key(|found| (row(found).table, row(found).line));
            if same_hash[1..].iter().any(|found| key(found) != key(&same_hash[0])) {
                same_hash.sort_by_key(key);
            }
            for same_key in same_hash.chunk_by(|a, b| key(a) == key(b)) {
                for found in same_key {
                    let cells = parts[found.1].cells(found.0 as u32 as usize);
                    part.push(*row(found), key(found), cells);
                }
                ends.push(part.rows.len() as u32);
            }
        }
        Self { part, ends }
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = SameKey<'_, Detail>> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| self.group(start as usize..end as usize))
    }

    fn group(&self, rows: Range<usize>) -> SameKey<'_, Detail> {
        SameKey { first: rows.start, rows: &self.part.rows[rows], part: &self.part }
    }
}

impl<'a, Detail: Copy + Default> SameKey<'a, Detail> {
    /// `None` if the rows have no id, and are together for their contents.
    pub(super) fn id(&self) -> Option<&'a [u8]> {
        let key = self.part.key(self.first);
        (key[0] != CONTENTS).then(|| &key[key[0].into()..])
    }

    /// A row's cells, or as much of them as the reader kept.
    pub(super) fn cells(&self, row: usize) -> &'a [u8] {
        self.part.cells(self.first + row)
    }
}
