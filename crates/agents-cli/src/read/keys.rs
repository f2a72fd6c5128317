//! Remembering the seat of each agent, region and shift as a table spells them.

use std::ops::Range;

use hashbrown::HashTable;
use report_io::lookup;

use crate::tally::Seat;

/// Ends each name of a key. No UTF-8 text holds it.
const END: u8 = 0xff;

/// Appends the key of these names to `buffer`, and returns where it is.
#[inline]
pub(super) fn write(names: [Option<&str>; 3], buffer: &mut Vec<u8>) -> Range<usize> {
    let start = buffer.len();
    for name in names {
        buffer.extend_from_slice(name.unwrap_or_default().as_bytes());
        buffer.push(END);
    }
    start..buffer.len()
}

/// The names that a key was written from.
pub(super) fn names(key: &[u8]) -> [Option<&str>; 3] {
    let mut names = key.split(|&byte| byte == END).flat_map(str::from_utf8);
    [(); 3].map(|()| names.next().filter(|name| !name.is_empty()))
}

#[derive(Default)]
pub(super) struct KnownSeats {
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
    /// Speeds up the next look-ups of these hashes.
    pub(super) fn fetch(&self, hashes: &[u64]) {
        lookup::fetch(&self.seats, hashes, |known| {
            (self.keys[known.key.start] ^ self.keys[known.key.end - 1]).into()
        });
    }

    #[inline]
    pub(super) fn get_or_find<E>(
        &mut self,
        key: &[u8],
        hash: u64,
        find: impl FnOnce() -> Result<Seat, E>,
    ) -> Result<Seat, E> {
        if let Some(known) = self
            .seats
            .find(hash, |known| known.hash == hash && self.keys[known.key.clone()] == *key)
        {
            return Ok(known.seat);
        }
        let (seat, start) = (find()?, self.keys.len());
        self.keys.extend_from_slice(key);
        self.seats.insert_unique(
            hash,
            Known { hash, key: start..self.keys.len(), seat },
            |known| known.hash,
        );
        Ok(seat)
    }
}
