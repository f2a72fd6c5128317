//! Remembering the seat of each agent, region and shift as a table spells them, so that only
//! the first such row goes through the rules of seating.

use std::hash::BuildHasher;
use std::sync::{PoisonError, RwLock};

use foldhash::fast::RandomState;
use report_io::{Index, Spot};

use crate::tally::Seat;

/// Ends each name of a key. No UTF-8 text holds it.
const END: u8 = 0xff;

/// Agent, region and shift.
pub(super) type Names<'a> = [Option<&'a str>; 3];

/// Keys, one after another in one buffer.
#[derive(Default)]
pub(super) struct Keys {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Keys {
    #[inline(always)]
    pub(super) fn push(&mut self, names: Names<'_>) {
        for name in names {
            self.bytes.extend_from_slice(name.unwrap_or_default().as_bytes());
            self.bytes.push(END);
        }
        self.ends.push(self.bytes.len());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.ends.len()).map(|number| self.get(number))
    }

    #[inline]
    fn get(&self, number: usize) -> &[u8] {
        let start = self.ends.get(number.wrapping_sub(1)).copied().unwrap_or(0);
        &self.bytes[start..self.ends[number]]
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
    index: Index,
    keys: Keys,
    seats: Vec<Seat>,
}

impl KnownSeats {
    /// The seat of each key, if it is known yet.
    pub(super) fn look_up(&self, keys: &Keys) -> Vec<Option<Seat>> {
        let hashes: Vec<_> = keys.iter().map(|key| self.hasher.hash_one(key)).collect();
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        let (mut seats, mut keys) = (Vec::with_capacity(hashes.len()), keys.iter());
        for batch in hashes.chunks(Index::BATCH) {
            table.index.fetch(batch, |number| {
                // A key may span two cache lines.
                let key = table.keys.get(number);
                (key[0] ^ key[key.len() - 1]).into()
            });
            seats.extend(batch.iter().zip(&mut keys).map(|(&hash, key)| table.find(key, hash).0));
        }
        seats
    }

    /// The seat of a key, from `find` if it is still unknown.
    pub(super) fn learn<E>(
        &self,
        key: &[u8],
        find: impl FnOnce(Names<'_>) -> Result<Seat, E>,
    ) -> Result<Seat, E> {
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        let hash = self.hasher.hash_one(key);
        let (known, spot) = table.find(key, hash);
        if let Some(seat) = known {
            return Ok(seat);
        }
        let mut names = key.split(|&byte| byte == END).flat_map(str::from_utf8);
        let names = [(); 3].map(|()| names.next().filter(|name| !name.is_empty()));
        let (seat, number) = (find(names)?, table.seats.len());
        table.index.insert(spot, hash, number);
        table.keys.push(names);
        table.seats.push(seat);
        Ok(seat)
    }
}

impl Table {
    #[inline]
    fn find(&self, key: &[u8], hash: u64) -> (Option<Seat>, Spot) {
        let (found, spot) = self.index.find(hash, |number| self.keys.get(number) == key);
        (found.map(|number| self.seats[number]), spot)
    }
}
