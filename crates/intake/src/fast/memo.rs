//! Working something out once for each distinct cell, not once for each row.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// The most entries that a memo keeps, so that a column of ids does not fill the memory.
const MOST: usize = 1 << 16;

/// Up to 31 bytes, then zeros, then their number. It hashes and compares without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key([u64; 4]);

impl Key {
    /// The key of the first `length` bytes, if they fit. It is quickest if there are 32 to read.
    #[inline(always)]
    pub(crate) fn of(bytes: &[u8], length: usize) -> Option<Self> {
        const ONES_THEN_ZEROS: [[u8; 32]; 2] = [[0xff; 32], [0; 32]];
        let mask = ONES_THEN_ZEROS.as_flattened().get(31_usize.checked_sub(length)? + 1..)?;
        let mask = words(mask.first_chunk()?);
        let bytes = bytes.first_chunk().map_or_else(|| padded(bytes), words);
        let [a, b, c, d] = std::array::from_fn(|index| bytes[index] & mask[index]);
        Some(Self([a, b, c, d | (length as u64) << 56]))
    }

    /// The same bytes with another meaning, numbered from 1 to 7.
    #[inline(always)]
    pub(crate) fn tagged(self, tag: u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([a, b, c, d | tag << 61])
    }

    #[inline(always)]
    fn hash(self, state: &RandomState) -> u64 {
        let [a, b, c, d] = self.0.map(u128::from);
        let mut hasher = state.build_hasher();
        hasher.write_u128(a | b << 64);
        hasher.write_u128(c | d << 64);
        hasher.finish()
    }
}

#[inline(always)]
fn words(bytes: &[u8; 32]) -> [u64; 4] {
    std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]))
}

#[inline(never)]
fn padded(bytes: &[u8]) -> [u64; 4] {
    let mut all = [0; 32];
    all[..bytes.len()].copy_from_slice(bytes);
    words(&all)
}

#[derive(Debug)]
pub(crate) struct Memo<T> {
    table: HashTable<(Key, T)>,
    hasher: RandomState,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { table: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T: Copy> Memo<T> {
    #[inline(always)]
    pub(crate) fn get(&self, key: Option<Key>) -> Option<T> {
        let key = key?;
        let is_it = |(Key(known), _): &(Key, T)| {
            (0..4).fold(0, |differing, index| differing | known[index] ^ key.0[index]) == 0
        };
        self.table.find(key.hash(&self.hasher), is_it).map(|&(_, value)| value)
    }

    /// Keeps the value of a key that was not found, and returns it.
    pub(crate) fn keep(&mut self, key: Option<Key>, value: T) -> T {
        if let Some(key) = key.filter(|_| self.table.len() < MOST) {
            let hash = |(key, _): &(Key, T)| key.hash(&self.hasher);
            self.table.insert_unique(key.hash(&self.hasher), (key, value), hash);
        }
        value
    }
}

#[test]
fn keys_differ_exactly_when_their_bytes_do() {
    let text = b"ab\0\0efghijklmnopqrstuvwxyzABCDEFGHIJ";
    for length in 0..32 {
        assert_eq!(Key::of(text, length), Key::of(&text[..length], length));
        assert_ne!(Key::of(text, length), Key::of(text, length + 1));
        assert!(length == 0 || Key::of(text, length) != Key::of(&text[1..], length));
    }
    assert_eq!(Key::of(text, 32), None);
}
