//! Everyone who is waiting, in a hash table that can be asked to fetch ahead.
//!
//! With many customers, a look-up is mostly a wait for memory. hashbrown cannot start those
//! waits without a branch for each, so this one chains its own entries. `xtask/README.md` has the
//! measurement.

use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::fast::RandomState;
use record_parse::Time;

use super::id::Id;

/// Ends a chain. The first entry is left unused, so that reading it needs no test.
const END: u32 = 0;
/// Chains for each entry, at least.
const ROOM: usize = 3;

#[derive(Clone)]
pub struct WaitingEntry<I> {
    /// The teller and the customer.
    pub ids: (I, I),
    pub joined: Time,
    /// 0 if the entry is free.
    pub line: u64,
    next: u32,
}

pub struct Waiting<I> {
    /// The first entry of each chain. Their number is a power of two.
    chains: Vec<u32>,
    entries: Vec<WaitingEntry<I>>,
    /// The chain of free entries. The one freed last is used first, while it is still cached.
    free: u32,
    hasher: RandomState,
}

impl<I: Id> Waiting<I> {
    pub fn new() -> Self {
        let unused =
            WaitingEntry { ids: Default::default(), joined: Time::MIDNIGHT, line: 0, next: END };
        Self {
            chains: vec![END; 16],
            entries: vec![unused],
            free: END,
            hasher: RandomState::default(),
        }
    }

    #[inline]
    pub fn hash(&self, ids: &(I, I)) -> u64 {
        self.hasher.hash_one(ids)
    }

    #[inline]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & (self.chains.len() - 1)
    }

    /// Brings the likely entries of these hashes into the cache.
    pub fn fetch(&self, hashes: &[u64]) {
        black_box(hashes.iter().fold(0, |all, &hash| all ^ self.chains[self.chain(hash)]));
        let first = |&hash: &u64| &self.entries[self.chains[self.chain(hash)] as usize];
        black_box(
            hashes
                .iter()
                .map(first)
                .fold(0, |all, slot| all ^ slot.ids.0.peek() ^ slot.line ^ u64::from(slot.next)),
        );
    }

    /// Takes someone out, and returns when they joined.
    #[inline(always)]
    pub fn remove(&mut self, ids: &(I, I), hash: u64) -> Option<Time> {
        let chain = self.chain(hash);
        let (mut before, mut at) = (END, self.chains[chain]);
        while at != END && self.entries[at as usize].ids != *ids {
            (before, at) = (at, self.entries[at as usize].next);
        }
        if at == END {
            return None;
        }
        let entry = &mut self.entries[at as usize];
        let (joined, next) = (entry.joined, entry.next);
        (entry.line, entry.next, self.free) = (0, self.free, at);
        match before {
            END => self.chains[chain] = next,
            _ => self.entries[before as usize].next = next,
        }
        Some(joined)
    }

    /// Adds someone who was just not found.
    #[inline]
    pub fn insert(&mut self, ids: &(I, I), hash: u64, joined: Time, line: u64) {
        if self.free == END {
            self.add_entry();
        }
        let (chain, at) = (self.chain(hash), self.free);
        let next = std::mem::replace(&mut self.chains[chain], at);
        let entry = &mut self.entries[at as usize];
        self.free = entry.next;
        *entry = WaitingEntry { ids: ids.clone(), joined, line, next };
    }

    /// Must be called only when no entry is free.
    #[inline(never)]
    fn add_entry(&mut self) {
        if self.entries.len() * ROOM > self.chains.len() {
            self.chains = vec![END; self.chains.len() * 2];
            for at in 1..self.entries.len() {
                let chain = self.chain(self.hash(&self.entries[at].ids));
                self.entries[at].next = std::mem::replace(&mut self.chains[chain], at as u32);
            }
        }
        self.free = self.entries.len() as u32;
        self.entries.push(self.entries[END as usize].clone());
    }

    pub fn entries(&self) -> impl Iterator<Item = &WaitingEntry<I>> {
        self.entries.iter().filter(|entry| entry.line != 0)
    }
}

#[test]
fn it_agrees_with_a_map() {
    let (mut waiting, mut joined) = (Waiting::<Box<str>>::new(), [None; 1009]);
    for (key, line) in (0..20_000_usize).map(|step| step * step / 7 % 1009).zip(1..) {
        let ids = ("T".into(), key.to_string().into());
        let (hash, time) = (waiting.hash(&ids), Time::MIDNIGHT.wrapping_add(line as i64));
        assert_eq!(waiting.remove(&ids, hash), joined[key]);
        joined[key] = joined[key].is_none().then_some(time);
        if joined[key].is_some() {
            waiting.insert(&ids, hash, time, line);
        }
    }
    assert_eq!(waiting.entries().count(), joined.iter().flatten().count());
}
