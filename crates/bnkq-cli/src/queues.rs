//! The rules of the queue: pairing each customer's records into a visit.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use record_parse::Time;
use report_io::text::quote;
use report_io::{Notes, lookup};

use crate::id::{Id, KeptId};
use crate::tally::{Outcome, Visit};

/// A line of a log, or a row of a table of events.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    pub teller: Id<'a>,
    pub customer: Id<'a>,
    /// The number of the date, or 0. Events of different days are never one visit.
    pub day: u32,
    pub time: Option<Time>,
    pub line: u64,
}

/// It fills one cache line exactly.
#[derive(Debug)]
#[repr(align(64))]
struct Waiting {
    teller: KeptId,
    customer: KeptId,
    day: u32,
    joined: Time,
    line: u64,
}

/// Everyone who is waiting, in the queues of one file.
#[derive(Debug, Default)]
pub struct Queues {
    /// The places in use. Kept apart from them, the table is small enough to stay cached.
    index: HashTable<usize>,
    places: Vec<Waiting>,
    /// The place freed last is used first, while it is still cached.
    free: Vec<usize>,
    hasher: RandomState,
    /// Visits served after they joined, less those served before.
    pub direction: i64,
}

impl Queues {
    /// Applies the events in order, and returns the visits that they end.
    pub fn apply<'a>(&mut self, events: &[Event<'a>], notes: &mut Notes) -> Vec<Visit<'a>> {
        let (mut ended, mut hashes) = (Vec::with_capacity(events.len()), Vec::new());
        for batch in events.chunks(lookup::BATCH) {
            hashes.clear();
            hashes.extend(batch.iter().map(|e| hash(&self.hasher, &e.teller, &e.customer, e.day)));
            lookup::fetch(&self.index, &hashes, |&at| self.places[at].line);
            for (event, &hash) in batch.iter().zip(&hashes) {
                if let Some(visit) = self.step(event, hash, notes) {
                    ended.push(visit);
                }
            }
        }
        ended
    }

    #[inline(always)]
    fn step<'a>(&mut self, event: &Event<'a>, key: u64, notes: &mut Notes) -> Option<Visit<'a>> {
        let &Event { ref teller, ref customer, day, time, line } = event;
        let found = self.index.find_entry(key, |&at| {
            let other = &self.places[at];
            other.teller.is(teller) && other.customer.is(customer) && other.day == day
        });
        let joined = found.ok().map(|found| {
            let (at, _) = found.remove();
            self.free.push(at);
            self.places[at].joined
        });
        let outcome = match (joined, time) {
            (None, Some(joined)) => {
                self.join(event, joined, key);
                return None;
            }
            (Some(joined), Some(at)) => {
                let wait = at.seconds().checked_sub(joined.seconds());
                if wait.is_none() {
                    warn_served_early(at, joined, line, notes);
                }
                self.direction += at.cmp(&joined) as i64;
                Outcome::Served { at, wait }
            }
            (_, None) => Outcome::Left,
        };
        Some(Visit { teller: *teller, joined, outcome, line })
    }

    #[inline(always)]
    fn join(&mut self, event: &Event<'_>, joined: Time, key: u64) {
        let &Event { ref teller, ref customer, day, line, .. } = event;
        let at = self.free.pop().unwrap_or(self.places.len());
        if let Some(place) = self.places.get_mut(at) {
            place.teller.set(teller);
            place.customer.set(customer);
            (place.day, place.joined, place.line) = (day, joined, line);
        } else {
            let (teller, customer) = (teller.keep(), customer.keep());
            self.places.push(Waiting { teller, customer, day, joined, line });
        }
        self.index.insert_unique(key, at, |&at| {
            let other = &self.places[at];
            hash(&self.hasher, &other.teller.get(), &other.customer.get(), other.day)
        });
    }

    /// The visits that never ended, in no order.
    pub fn unfinished(&self, notes: &mut Notes) -> impl Iterator<Item = Visit<'_>> {
        self.index.iter().map(|&at| {
            let &Waiting { ref teller, ref customer, joined, line, .. } = &self.places[at];
            let (teller, customer) = (teller.get(), customer.get());
            notes.warn("still-waiting", line, || {
                let (customer, teller) = (quote(&customer.text()), quote(&teller.text()));
                format!("{customer} joined the queue of {teller} and is still waiting at the end")
            });
            Visit { teller, joined: Some(joined), outcome: Outcome::Waiting, line }
        })
    }
}

#[inline(always)]
fn hash(state: &RandomState, teller: &Id<'_>, customer: &Id<'_>, day: u32) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write_u32(day);
    teller.feed(&mut hasher);
    customer.feed(&mut hasher);
    hasher.finish()
}

#[cold]
pub fn warn_served_early(at: Time, joined: Time, line: u64, notes: &mut Notes) {
    notes.warn("served-before-joining", line, || {
        format!("served at {at}, before joining at {joined}; counted, with the wait unknown")
    });
}
