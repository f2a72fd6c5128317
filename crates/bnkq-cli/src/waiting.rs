//! Everyone who is waiting, laid out so that finding one touches little memory.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use record_parse::Time;

use crate::id::{Id, KeptId};

/// Places to a page. Pages never move, so a very long queue costs no copying.
const PAGE: usize = 4096;
/// An entry of the index is the top of a hash, then these bits for the number of a place.
const PLACE: u64 = (1 << 36) - 1;

/// What makes two records one visit.
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    pub teller: Id<'a>,
    pub customer: Id<'a>,
    /// The number of the date, or 0.
    pub day: u32,
}

/// It fills one cache line exactly.
#[derive(Debug)]
#[repr(align(64))]
pub struct Place {
    pub teller: KeptId,
    pub customer: KeptId,
    day: u32,
    pub joined: Time,
    pub line: u64,
}

#[derive(Debug, Default)]
pub struct Waiting {
    index: HashTable<u64>,
    pages: Vec<Vec<Place>>,
    /// The place freed last is used first, while it is still cached.
    free: Vec<usize>,
    hasher: RandomState,
}

impl Waiting {
    #[inline(always)]
    pub fn hash(&self, key: &Key<'_>) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write_u32(key.day);
        key.teller.feed(&mut hasher);
        key.customer.feed(&mut hasher);
        stored_hash(hasher.finish())
    }

    /// Takes someone out, and returns when they joined.
    #[inline(always)]
    pub fn remove(&mut self, key: &Key<'_>, hash: u64) -> Option<Time> {
        let is_it = |&entry: &u64| {
            let place = place(&self.pages, entry);
            entry ^ hash <= PLACE
                && place.teller.is(&key.teller)
                && place.customer.is(&key.customer)
                && place.day == key.day
        };
        let (entry, _) = self.index.find_entry(hash, is_it).ok()?.remove();
        self.free.push((entry & PLACE) as usize);
        Some(place(&self.pages, entry).joined)
    }

    /// Adds someone who is not waiting yet.
    #[inline(always)]
    pub fn insert(&mut self, key: &Key<'_>, hash: u64, joined: Time, line: u64) {
        let at = self.free.pop().unwrap_or(self.index.len());
        if at / PAGE == self.pages.len() {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        let (page, day) = (&mut self.pages[at / PAGE], key.day);
        if let Some(place) = page.get_mut(at % PAGE) {
            place.teller.set(&key.teller);
            place.customer.set(&key.customer);
            (place.day, place.joined, place.line) = (day, joined, line);
        } else {
            page.push(Place {
                teller: key.teller.keep(),
                customer: key.customer.keep(),
                day,
                joined,
                line,
            });
        }
        self.index.insert_unique(hash, hash & !PLACE | at as u64, |&entry| stored_hash(entry));
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        let mut free = self.free.clone();
        free.sort_unstable();
        let mut free = free.into_iter().peekable();
        self.pages
            .iter()
            .flatten()
            .zip(0..)
            .filter_map(move |(place, at)| free.next_if_eq(&at).is_none().then_some(place))
    }
}

/// A hash made of the bits that an entry keeps, so that the index can grow without the places.
#[inline(always)]
fn stored_hash(bits: u64) -> u64 {
    bits & !PLACE | bits >> PLACE.count_ones()
}

#[inline(always)]
fn place(pages: &[Vec<Place>], entry: u64) -> &Place {
    let at = (entry & PLACE) as usize;
    &pages[at / PAGE][at % PAGE]
}
