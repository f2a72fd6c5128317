//! The rules of the queue: pairing each customer's records into a visit.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use record_parse::Time;
use report_io::Notes;
use report_io::text::quote;

use crate::id::Id;
use crate::tally::{Outcome, Visit};

/// What makes two records one visit.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Pair<'a> {
    pub teller: Id<'a>,
    pub customer: Id<'a>,
}

/// A line of a log, or a row of a table of events.
#[derive(Debug)]
pub struct Event<'a> {
    pub pair: Pair<'a>,
    /// The number of its date, or 0.
    pub day: u32,
    pub time: Option<Time>,
    pub line: u64,
}

#[derive(Debug)]
struct Waiting {
    pair: Pair<'static>,
    day: u32,
    joined: Time,
    line: u64,
}

/// Everyone who is waiting, in the queues of one file.
#[derive(Debug, Default)]
pub struct Queues {
    waiting: HashTable<Waiting>,
    hasher: RandomState,
    /// Visits served after they joined, less those served before.
    pub direction: i64,
}

impl Queues {
    /// Applies the events in order, and returns the visits that they end.
    pub fn apply<'a>(&mut self, events: Vec<Event<'a>>, notes: &mut Notes) -> Vec<Visit<'a>> {
        let mut ended = Vec::with_capacity(events.len());
        let hasher = &self.hasher;
        for Event { pair, day, time, line } in events {
            let entry = self.waiting.entry(
                hasher.hash_one((&pair, day)),
                |other| other.pair == pair && other.day == day,
                |other| hasher.hash_one((&other.pair, other.day)),
            );
            let (joined, outcome) = match (entry, time) {
                (Entry::Vacant(place), Some(joined)) => {
                    let pair = Pair {
                        teller: pair.teller.to_static(),
                        customer: pair.customer.to_static(),
                    };
                    place.insert(Waiting { pair, day, joined, line });
                    continue;
                }
                (Entry::Vacant(_), None) => (None, Outcome::Left),
                (Entry::Occupied(place), None) => (Some(place.remove().0.joined), Outcome::Left),
                (Entry::Occupied(place), Some(at)) => {
                    let joined = place.remove().0.joined;
                    let wait = at.seconds().checked_sub(joined.seconds());
                    if wait.is_none() {
                        warn_served_early(at, joined, line, notes);
                    }
                    self.direction += at.cmp(&joined) as i64;
                    (Some(joined), Outcome::Served { at, wait })
                }
            };
            ended.push(Visit { teller: pair.teller, joined, outcome, line });
        }
        ended
    }

    /// The visits that never ended.
    pub fn close(self, notes: &mut Notes) -> impl Iterator<Item = Visit<'static>> {
        self.waiting.into_iter().map(|Waiting { pair, joined, line, .. }| {
            notes.warn("still-waiting", line, || {
                let (customer, teller) =
                    (quote(pair.customer.as_str()), quote(pair.teller.as_str()));
                format!("{customer} joined the queue of {teller} and is still waiting at the end")
            });
            Visit { teller: pair.teller, joined: Some(joined), outcome: Outcome::Waiting, line }
        })
    }
}

#[cold]
pub fn warn_served_early(at: Time, joined: Time, line: u64, notes: &mut Notes) {
    notes.warn("served-before-joining", line, || {
        format!("served at {at}, before joining at {joined}; counted, with the wait unknown")
    });
}
