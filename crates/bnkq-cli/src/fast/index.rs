//! A hash index over items that the caller keeps in a vector.
//!
//! With many keys, a look-up is mostly a wait for memory, and a general hash table offers no safe
//! way to start that wait early. This one does: see [`Index::fetch`].

use std::hint::black_box;

/// A slot holds the top bits of a hash, then an item's number plus one. Zero is an empty slot.
const NUMBER: u64 = (1 << 36) - 1;

/// Open addressing with linear probing, at most half full.
#[derive(Debug)]
pub struct Index {
    slots: Vec<u64>,
    used: usize,
}

/// Where a look-up ended. It is good until the index next changes.
#[derive(Clone, Copy, Debug)]
pub struct Spot(usize);

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![0; 16], used: 0 }
    }
}

impl Index {
    /// How many hashes to fetch at a time: enough to keep memory busy, few enough to stay cached.
    pub const BATCH: usize = 128;

    pub fn used(&self) -> usize {
        self.used
    }

    /// Brings the likely slots and items of these hashes into the cache. `peek` reads any field
    /// of an item. No branch depends on what is read, so the waits overlap.
    #[inline]
    pub fn fetch(&self, hashes: &[u64], peek: impl Fn(usize) -> u64) {
        if self.used < 1024 {
            return;
        }
        let mut numbers = [0; Self::BATCH];
        let numbers = &mut numbers[..hashes.len().min(Self::BATCH)];
        for (number, &hash) in numbers.iter_mut().zip(hashes) {
            let home = self.home(hash);
            let matching = |slot: u64| if same_hash(slot, hash) { slot & NUMBER } else { 0 };
            *number = matching(self.slots[home]).max(matching(self.slots[self.next(home)]));
        }
        black_box(
            numbers.iter().fold(0, |all, &number| all ^ peek(number.saturating_sub(1) as usize)),
        );
    }

    /// The number of the item that `is_it` accepts, if any, and the spot to remove or insert at.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> (Option<usize>, Spot) {
        let mut at = self.home(hash);
        loop {
            match self.slots[at] {
                0 => return (None, Spot(at)),
                slot if same_hash(slot, hash) && is_it(number(slot)) => {
                    return (Some(number(slot)), Spot(at));
                }
                _ => at = self.next(at),
            }
        }
    }

    /// Enters an item at the spot where it was not found.
    #[inline(always)]
    pub fn insert(&mut self, Spot(at): Spot, hash: u64, number: usize) {
        self.slots[at] = hash & !NUMBER | (number as u64 + 1);
        self.used += 1;
        // Short probes are worth the room only while the slots fit the cache.
        if self.used > self.slots.len() / if self.slots.len() < 1 << 18 { 4 } else { 2 } {
            self.grow();
        }
    }

    /// Takes out the item that was found at this spot.
    #[inline(always)]
    pub fn remove(&mut self, Spot(mut hole): Spot) {
        let (mask, mut at) = (self.slots.len() - 1, self.next(hole));
        while self.slots[at] != 0 {
            // A later slot moves back if the hole lies between its home and itself.
            let slot = self.slots[at];
            let moves = at.wrapping_sub(self.home(slot)) & mask >= at.wrapping_sub(hole) & mask;
            self.slots[hole] = slot;
            hole = if moves { at } else { hole };
            at = self.next(at);
        }
        self.slots[hole] = 0;
        self.used -= 1;
    }

    /// The top bits choose, so slots are in order of hash and growing is one sweep.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((hash & !NUMBER) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline(always)]
    fn next(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0)
        {
            let (_, Spot(at)) = self.find(slot, |_| false);
            self.slots[at] = slot;
        }
    }
}

#[inline(always)]
fn same_hash(slot: u64, hash: u64) -> bool {
    slot ^ hash <= NUMBER
}

#[inline(always)]
fn number(slot: u64) -> usize {
    (slot & NUMBER) as usize - 1
}

#[test]
fn it_agrees_with_a_set_whatever_the_collisions() {
    for distinct in [1, 7, 64, 1 << 20] {
        // The hashes crowd the last slots too, so that runs wrap around.
        let hash = |key: usize| !((key as u64 % distinct).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let (mut index, mut present) = (Index::default(), [false; 101]);
        for key in (0..20_000_usize).map(|step| step * step / 7 % 101) {
            let (found, spot) = index.find(hash(key), |number| number == key);
            assert_eq!(found, present[key].then_some(key));
            if present[key] {
                index.remove(spot)
            } else {
                index.insert(spot, hash(key), key)
            }
            present[key] ^= true;
        }
    }
}
