//! The suspects' rows, and putting those of each id together.

use super::marks::{HASH_BITS, hash};
use super::rule::IdRow;

/// Some of the gathered rows. All the rows of an id are in the parts that have one number.
pub(super) struct Part<Detail> {
    rows: Vec<IdRow<Detail>>,
    /// For each row, where its key ends in `bytes`, and then where its cells do.
    ends: Vec<[u32; 2]>,
    bytes: Vec<u8>,
}

/// Each thread's part of one number, and an order in which the rows of each key are together.
pub(super) struct Grouped<Detail> {
    parts: Vec<Part<Detail>>,
    order: Vec<Found>,
}

/// Where a row is among the parts.
#[derive(Clone, Copy)]
struct Found {
    row: u32,
    part: u16,
    is_first_of_key: bool,
}

/// The rows that have one key, in the order of the input.
#[derive(Clone, Copy)]
pub(super) struct SameKey<'a, Detail> {
    pub rows: &'a [IdRow<Detail>],
    /// Those that are lost or cancelled, which are not among `rows`.
    pub undone: &'a [IdRow<Detail>],
    found: &'a [Found],
    parts: &'a [Part<Detail>],
}

/// The first byte of a key says what follows: a hash of a row with no id, an id, or a scope and an id.
const CONTENTS: u8 = 0;
const ID: u8 = 1;
const SCOPED_ID: u8 = ID + size_of::<u32>() as u8;

impl<Detail: Copy + Default> Part<Detail> {
    /// Room that is never used takes no memory, while growing leaves used room behind.
    pub(super) fn with_room(rows: usize) -> Self {
        let bytes = Vec::with_capacity(16 * rows);
        Self { rows: Vec::with_capacity(rows), ends: Vec::with_capacity(rows), bytes }
    }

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
    pub(super) fn new(parts: Vec<Part<Detail>>) -> Self {
        let mut hashed = Vec::with_capacity(parts.iter().map(|part| part.rows.len()).sum());
        for (part, number) in parts.iter().zip(0..) {
            hashed.extend((0..part.rows.len()).map(|row| {
                let found = Found { row: row as u32, part: number, is_first_of_key: false };
                (hash(part.key(row)) & HASH_BITS, found)
            }));
        }
        hashed.sort_unstable_by_key(|&(hash, _)| hash);
        let key =
            |(_, found): &(u64, Found)| parts[usize::from(found.part)].key(found.row as usize);
        for same_hash in hashed.chunk_by_mut(|a, b| a.0 == b.0) {
            same_hash.sort_unstable_by_key(|(_, found)| {
                let row = &parts[usize::from(found.part)].rows[found.row as usize];
                (row.table, row.line)
            });
            same_hash[0].1.is_first_of_key = true;
            if same_hash[1..].iter().any(|other| key(other) != key(&same_hash[0])) {
                same_hash.sort_by_key(key);
                let same_keys = same_hash.chunk_by_mut(|a, b| key(a) == key(b));
                same_keys.for_each(|same_key| same_key[0].1.is_first_of_key = true);
            }
        }
        Self { order: hashed.iter().map(|&(_, found)| found).collect(), parts }
    }

    pub(super) fn for_each(&self, mut each: impl FnMut(SameKey<'_, Detail>)) {
        let parts = &self.parts[..];
        let (mut rows, mut found, mut undone) = (Vec::new(), Vec::new(), Vec::new());
        for same_key in self.order.chunk_by(|_, next| !next.is_first_of_key) {
            rows.clear();
            found.clear();
            undone.clear();
            for &at in same_key {
                let row = parts[usize::from(at.part)].rows[at.row as usize];
                if row.is_undone {
                    undone.push(row);
                } else {
                    rows.push(row);
                    found.push(at);
                }
            }
            if !rows.is_empty() {
                each(SameKey { rows: &rows, undone: &undone, found: &found, parts });
            }
        }
    }
}

impl<'a, Detail: Copy + Default> SameKey<'a, Detail> {
    /// `None` if the rows have no id, and are together for their contents.
    pub(super) fn id(&self) -> Option<&'a [u8]> {
        let Found { row, part, .. } = self.found[0];
        let key = self.parts[usize::from(part)].key(row as usize);
        (key[0] != CONTENTS).then(|| &key[key[0].into()..])
    }

    /// A row's cells, or as much of them as the reader kept.
    pub(super) fn cells(&self, row: usize) -> &'a [u8] {
        let Found { row, part, .. } = self.found[row];
        self.parts[usize::from(part)].cells(row as usize)
    }
}
