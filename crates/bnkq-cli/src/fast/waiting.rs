//! Everyone who is waiting, laid out so that finding one touches little memory.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use record_parse::Time;

use super::id::{Id, KeptId};
use super::index::Index;

/// Places to a page. Pages never move, so a very long queue costs no copying.
const PAGE: usize = 4096;

/// What makes two records one visit.
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    pub teller: Id<'a>,
    pub customer: Id<'a>,
}

/// It fills one cache line exactly.
#[derive(Debug)]
#[repr(align(64))]
pub struct Place {
    pub teller: KeptId,
    pub customer: KeptId,
    pub joined: Time,
    pub line: u64,
}

#[derive(Debug, Default)]
pub struct Waiting {
    /// The numbers of the places in use.
    index: Index,
    pages: Vec<Vec<Place>>,
    /// The place freed last is used first, while it is still cached.
    free: Vec<usize>,
    hasher: RandomState,
}

impl Waiting {
    /// The hashes of a batch of keys, whose places are brought into the cache.
    #[inline]
    pub fn prepare<'a>(
        &self,
        keys: impl ExactSizeIterator<Item = &'a Key<'a>>,
    ) -> [u64; Index::BATCH] {
        let mut hashes = [0; Index::BATCH];
        let count = keys.len();
        for (hash, Key { teller, customer }) in hashes.iter_mut().zip(keys) {
            let mut hasher = self.hasher.build_hasher();
            teller.feed(&mut hasher);
            customer.feed(&mut hasher);
            *hash = hasher.finish();
        }
        self.index.fetch(&hashes[..count], |at| self.place(at).customer.peek());
        hashes
    }

    /// Takes someone out, and returns when they joined.
    #[inline(always)]
    pub fn remove(&mut self, key: &Key<'_>, hash: u64) -> Option<Time> {
        let at = self.index.remove(hash, |at| {
            let place = &self.pages[at / PAGE][at % PAGE];
            place.teller.is(&key.teller) && place.customer.is(&key.customer)
        })?;
        self.free.push(at);
        Some(self.place(at).joined)
    }

    /// Adds someone who was just not found.
    #[inline(always)]
    pub fn insert(&mut self, key: &Key<'_>, hash: u64, joined: Time, line: u64) {
        let at = self.free.pop().unwrap_or(self.index.used());
        if at / PAGE == self.pages.len() {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        let page = &mut self.pages[at / PAGE];
        if let Some(place) = page.get_mut(at % PAGE) {
            place.teller.set(&key.teller);
            place.customer.set(&key.customer);
            place.joined = joined;
            place.line = line;
        } else {
            page.push(Place {
                teller: key.teller.keep(),
                customer: key.customer.keep(),
                joined,
                line,
            });
        }
        self.index.insert(hash, at);
    }

    #[inline(always)]
    fn place(&self, at: usize) -> &Place {
        &self.pages[at / PAGE][at % PAGE]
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
