//! A hash index over items that the caller keeps in a vector.
//!
//! With many keys, a look-up is mostly a wait for memory. [`Index::fetch`] starts many at once.

use std::hint::black_box;

use hashbrown::HashTable;

/// An entry holds the top bits of a hash, so that growing reads no item, and then an item's number.
const NUMBER: u64 = (1 << 36) - 1;

#[derive(Debug, Default)]
pub struct Index(HashTable<u64>);

impl Index {
    /// How many hashes to fetch at a time: enough to keep memory busy, few enough to stay cached.
    pub const BATCH: usize = 128;

    pub fn used(&self) -> usize {
        self.0.len()
    }

    /// Brings the likely entries and items of these hashes into the cache. `peek` reads any field
    /// of an item. No branch depends on what is read, so the waits overlap.
    #[inline]
    pub fn fetch(&self, hashes: &[u64], peek: impl Fn(usize) -> u64) {
        if self.used() < 1024 {
            return;
        }
        let mut numbers = [0; Self::BATCH];
        let numbers = &mut numbers[..hashes.len().min(Self::BATCH)];
        for (likely, &hash) in numbers.iter_mut().zip(hashes) {
            *likely = number(*self.0.find(spread(hash), |_| true).unwrap_or(&0));
        }
        black_box(numbers.iter().fold(0, |all, &number| all ^ peek(number)));
    }

    /// The number of the item that `is_it` accepts.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        self.0.find(spread(hash), matching(hash, is_it)).copied().map(number)
    }

    /// Like [`find`](Self::find), but takes the item out.
    #[inline(always)]
    pub fn remove(&mut self, hash: u64, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        let (entry, _) = self.0.find_entry(spread(hash), matching(hash, is_it)).ok()?.remove();
        Some(number(entry))
    }

    /// Enters an item that is not there.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, number: usize) {
        self.0.insert_unique(spread(hash), hash & !NUMBER | number as u64, |&entry| spread(entry));
    }
}

/// The table uses both ends of a hash, and an entry keeps only the top.
#[inline(always)]
fn spread(hash: u64) -> u64 {
    hash & !NUMBER | hash >> NUMBER.count_ones()
}

#[inline(always)]
fn matching(hash: u64, is_it: impl Fn(usize) -> bool) -> impl Fn(&u64) -> bool {
    move |&entry| entry ^ hash <= NUMBER && is_it(number(entry))
}

#[inline(always)]
fn number(entry: u64) -> usize {
    (entry & NUMBER) as usize
}

#[test]
fn it_agrees_with_a_set_whatever_the_collisions() {
    for distinct in [1, 7, 64, 1 << 20] {
        let hash = |key: usize| (key as u64 % distinct).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (mut index, mut present) = (Index::default(), [false; 101]);
        for key in (0..20_000_usize).map(|step| step * step / 7 % 101) {
            let expected = present[key].then_some(key);
            assert_eq!(index.find(hash(key), |number| number == key), expected);
            assert_eq!(index.remove(hash(key), |number| number == key), expected);
            if !present[key] {
                index.insert(hash(key), key);
            }
            present[key] ^= true;
        }
    }
}
