//! Working something out once for each distinct cell, not once for each row.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::few::{FEW, Few};
use super::raw::padded;
use super::run::Run;

/// The most entries that a memo keeps, so that a column of ids does not fill the memory.
const MOST: usize = 1 << 16;

/// Up to 31 bytes, then zeros, then their number. It hashes and compares without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key([u64; 4]);

/// For each length, ones in that many bytes.
pub(super) static MASKS: [[u8; 32]; 32] = {
    let mut masks = [[0; 32]; 32];
    let mut index = 0;
    while index < 32 * 32 {
        masks[index / 32][index % 32] = if index % 32 < index / 32 { 0xff } else { 0 };
        index += 1;
    }
    masks
};

impl Key {
    /// The key of some bytes, if they fit.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let mut padded = [0; 32];
        padded.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Self::masked(&padded, bytes.len())
    }

    /// The same for `length` bytes of a text, read with those that follow them.
    #[inline(always)]
    pub(crate) fn at(text: &[u8], start: usize, length: usize) -> Option<Self> {
        match text.get(start..start + 32).and_then(<[u8]>::first_chunk) {
            Some(bytes) => Self::masked(bytes, length),
            None => Self::masked(&padded(text.get(start..).unwrap_or_default()), length),
        }
    }

    #[inline(always)]
    fn masked(bytes: &[u8; 32], length: usize) -> Option<Self> {
        let word = |bytes: &[u8; 32], index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let mask = MASKS.get(length)?;
        let kept = |index| word(bytes, index) & word(mask, index);
        Some(Self([kept(0), kept(1), kept(2), kept(3) | (length as u64) << 56]))
    }

    /// The same bytes with another meaning, numbered up to 7.
    #[inline(always)]
    pub(crate) fn tagged(self, tag: u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([a, b, c, d | tag << 61])
    }

    #[inline(always)]
    pub(crate) fn is(&self, other: &Self) -> bool {
        let differing = |index: usize| self.0[index] ^ other.0[index];
        differing(0) | differing(1) | differing(2) | differing(3) == 0
    }

    /// The same in half the room, if it has up to 15 bytes and no tag.
    pub(super) fn short(self) -> Option<[u64; 2]> {
        let [a, b, _, d] = self.0;
        (d >> 56 < 16).then_some([a, b | d])
    }

    /// Two multiplications, each folded in half.
    #[inline(always)]
    fn hash(&self, seeds: &[u64; 4]) -> u64 {
        let word = |index: usize| u128::from(self.0[index] ^ seeds[index]);
        let both = word(0).wrapping_mul(word(1)) ^ word(2).wrapping_mul(word(3));
        both as u64 ^ (both >> 64) as u64
    }
}

#[derive(Debug)]
pub(crate) struct Memo<T> {
    table: HashTable<(Key, T)>,
    seeds: [u64; 4],
    /// It is made by the first [`recall`](Self::recall).
    few: Option<Few<T>>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        let random = RandomState::default();
        Self {
            table: HashTable::new(),
            seeds: [0, 1, 2, 3].map(|index| random.hash_one(index)),
            few: None,
        }
    }
}

impl<T: Copy> Memo<T> {
    #[inline(always)]
    pub(crate) fn get(&self, key: Option<Key>) -> Option<T> {
        let key = key?;
        let found = self.table.find(key.hash(&self.seeds), |(known, _)| known.is(&key));
        found.map(|&(_, value)| value)
    }

    /// Tells `found` what is kept for the cell at `position` in each of these rows.
    #[inline(always)]
    pub(crate) fn recall(
        &mut self,
        run: Run<'_>,
        position: usize,
        rows: impl Iterator<Item = usize>,
        mut found: impl FnMut(usize, Option<T>),
    ) {
        if self.table.len() > FEW {
            for row in rows {
                found(row, self.get(run.key(row, position)));
            }
            return;
        }
        let few = self.few.take().unwrap_or_else(|| {
            let mut few = Few::new();
            self.table.iter().for_each(|&(key, value)| few.keep(key, value));
            few
        });
        for row in rows {
            let cell = run.written(row, position);
            found(row, few.get(cell).or_else(|| self.get_aside(&run, row, position)));
        }
        self.few = Some(few);
    }

    #[inline(never)]
    fn get_aside(&self, run: &Run<'_>, row: usize, position: usize) -> Option<T> {
        self.get(run.key(row, position))
    }

    /// Keeps the value of a key, and returns it.
    pub(crate) fn keep(&mut self, key: Option<Key>, value: T) -> T {
        let Some(key) = key else { return value };
        self.few.iter_mut().for_each(|few| few.keep(key, value));
        let hash = key.hash(&self.seeds);
        if let Some((_, known)) = self.table.find_mut(hash, |(known, _)| known.is(&key)) {
            *known = value;
        } else if self.table.len() < MOST {
            self.table.insert_unique(hash, (key, value), |(key, _)| key.hash(&self.seeds));
        }
        value
    }
}

#[test]
fn keys_differ_exactly_when_their_bytes_do() {
    let text = b"ab\0\0efghijklmnopqrstuvwxyzABCDEFGHIJ";
    for length in 0..32 {
        let key = Key::at(text, 1, length);
        assert_eq!(key, Key::of(&text[1..=length]));
        assert_eq!(key, Key::at(&text[..=length], 1, length));
        assert_ne!(key, Key::at(text, 1, length + 1));
        assert!(length < 3 || !key.unwrap().is(&Key::at(text, 0, length).unwrap()));
    }
    assert_eq!(Key::at(text, 0, 32), None);
}
