//! The pairing rule at work on a log, a batch of records at a time.

use intake::Notes;
use record_parse::Time;

use super::id::Id;
use super::index::Index;
use super::waiting::{Key, Waiting};
use crate::hours::Opening;
use crate::pairing::{Step, step, warn_still_waiting};
use crate::tally::Tally;
use crate::visit::{Label, On, Outcome, Teller, Visit};
use crate::wait::{self, Midnight};

/// A line of a log.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event<'a> {
    pub key: Key<'a>,
    pub time: Option<Time>,
    pub line: u64,
}

/// A visit whose teller is not yet numbered.
pub(super) struct Ended<'a> {
    teller: Id<'a>,
    joined: Option<Time>,
    outcome: Outcome,
}

/// The queues of some of a log's tellers, and the tally of their visits.
pub(super) struct Queues {
    waiting: Waiting,
    opening: Opening,
    on: On,
    tally: Tally,
    pub notes: Notes,
}

impl Queues {
    pub(super) fn new(opening: Opening, on: On, tally: Tally, notes: Notes) -> Self {
        Self { waiting: Waiting::default(), opening, on, tally, notes }
    }

    /// Applies up to a batch of events in order. `ended` is only room to work in.
    pub(super) fn apply<'a>(&mut self, events: &[Event<'a>], ended: &mut Vec<Ended<'a>>) {
        ended.clear();
        let hashes = self.waiting.prepare(events.iter().map(|event| &event.key));
        for (event, hash) in events.iter().zip(hashes) {
            let joined = self.waiting.remove(&event.key, hash);
            let outcome = match step(joined, event.time) {
                Step::Joins(now) => {
                    self.waiting.insert(&event.key, hash, now, event.line);
                    continue;
                }
                Step::IsServed { joined, at } => {
                    let [from, to] = [joined, at].map(wait::bare);
                    let midnight = Midnight::Within(Some(self.opening));
                    let wait = wait::checked(from, to, midnight, None, event.line, &mut self.notes);
                    Outcome::Served { at, wait, handle: None }
                }
                Step::Leaves => Outcome::Left { waited: None },
            };
            ended.push(Ended { teller: event.key.teller, joined, outcome });
        }
        let tellers = self.tally.tellers.numbers(ended.iter().map(|visit| &visit.teller));
        for (&Ended { joined, outcome, .. }, teller) in ended.iter().zip(tellers) {
            self.tally.add(&visit(teller, self.on, joined, outcome));
        }
    }

    /// Counts those who are still waiting.
    pub(super) fn close(mut self) -> (Tally, Notes) {
        let mut places = self.waiting.places().peekable();
        while places.peek().is_some() {
            let batch: Vec<_> = places.by_ref().take(Index::BATCH).collect();
            let ids: Vec<_> = batch.iter().map(|place| place.teller.get()).collect();
            for (place, teller) in batch.iter().zip(self.tally.tellers.numbers(ids.iter())) {
                let names = || [&place.customer, &place.teller].map(|id| id.get().text());
                warn_still_waiting(names, place.line, &mut self.notes);
                self.tally.add(&visit(teller, self.on, Some(place.joined), Outcome::Waiting));
            }
        }
        (self.tally, self.notes)
    }
}

#[inline(always)]
fn visit(teller: Teller, on: On, joined: Option<Time>, outcome: Outcome) -> Visit {
    Visit { teller, branch: Label::default(), kind: Label::default(), on, joined, outcome }
}
