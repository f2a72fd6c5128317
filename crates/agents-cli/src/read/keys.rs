//! Remembering the seat of each agent, region and shift as a table spells them, so that only
//! the first such row goes through the rules of seating.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::tally::Seat;

/// Ends each name of a key. No UTF-8 text holds it.
const END: u8 = 0xff;

/// Agent, region and shift.
pub(super) type Names<'a> = [Option<&'a str>; 3];

/// Keys, one after another in one buffer.
#[derive(Default)]
pub(super) struct Keys {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl Keys {
    #[inline]
    pub(super) fn push(&mut self, names: Names<'_>) {
        let start = self.bytes.len();
        for name in names {
            self.bytes.extend_from_slice(name.unwrap_or_default().as_bytes());
            self.bytes.push(END);
        }
        self.spans.push(start..self.bytes.len());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.spans.iter().map(|span| &self.bytes[span.clone()])
    }
}

/// Every thread reads it, and it changes only while new keys turn up.
#[derive(Default)]
pub(super) struct KnownSeats {
    table: RwLock<Table>,
    hasher: RandomState,
}

#[derive(Default)]
struct Table {
    seats: HashTable<Known>,
    keys: Vec<u8>,
}

/// Aligned so that it never spans two cache lines.
#[repr(align(32))]
struct Known {
    hash: u64,
    key: Range<usize>,
    seat: Seat,
}

impl KnownSeats {
    /// The seat of each key, if it is known yet.
    pub(super) fn look_up(&self, keys: &Keys) -> Vec<Option<Seat>> {
        let hashes: Vec<_> = keys.iter().map(|key| self.hasher.hash_one(key)).collect();
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        keys.iter().zip(hashes).map(|(key, hash)| table.get(key, hash)).collect()
    }

    /// The seat of a key, from `find` if it is still unknown.
    pub(super) fn learn<E>(
        &self,
        key: &[u8],
        find: impl FnOnce(Names<'_>) -> Result<Seat, E>,
    ) -> Result<Seat, E> {
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        let hash = self.hasher.hash_one(key);
        if let Some(seat) = table.get(key, hash) {
            return Ok(seat);
        }
        let mut names = key.split(|&byte| byte == END).flat_map(str::from_utf8);
        let seat = find([(); 3].map(|()| names.next().filter(|name| !name.is_empty())))?;
        let start = table.keys.len();
        table.keys.extend_from_slice(key);
        table.seats.insert_unique(
            hash,
            Known { hash, key: start..start + key.len(), seat },
            |known| known.hash,
        );
        Ok(seat)
    }
}

impl Table {
    #[inline]
    fn get(&self, key: &[u8], hash: u64) -> Option<Seat> {
        let is_it = |known: &Known| known.hash == hash && self.keys[known.key.clone()] == *key;
        self.seats.find(hash, is_it).map(|known| known.seat)
    }
}
