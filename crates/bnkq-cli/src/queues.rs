//! The rules of the queue: pairing each customer's records into a visit.

use record_parse::Time;
use report_io::text::quote;
use report_io::{Index, Notes};

use crate::tally::{Outcome, Visit};
use crate::waiting::{Key, Place, Waiting};

/// A line of a log, or a row of a table of events.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    pub key: Key<'a>,
    pub time: Option<Time>,
    pub line: u64,
}

/// The queues of one file.
#[derive(Debug, Default)]
pub struct Queues {
    waiting: Waiting,
    /// Visits served after they joined, less those served before.
    pub direction: i64,
}

impl Queues {
    /// Applies the events in order, and appends the visits that they end.
    pub fn apply<'a>(
        &mut self,
        events: &[Event<'a>],
        ended: &mut Vec<Visit<'a>>,
        notes: &mut Notes,
    ) {
        for batch in events.chunks(Index::BATCH) {
            let hashes = self.waiting.prepare(batch.iter().map(|event| &event.key));
            for (event, hash) in batch.iter().zip(hashes) {
                if let Some(visit) = self.step(event, hash, notes) {
                    ended.push(visit);
                }
            }
        }
    }

    #[inline(always)]
    fn step<'a>(&mut self, event: &Event<'a>, hash: u64, notes: &mut Notes) -> Option<Visit<'a>> {
        let (joined, spot) = self.waiting.remove(&event.key, hash);
        let outcome = match (joined, event.time) {
            (None, Some(now)) => {
                self.waiting.insert(&event.key, (spot, hash), now, event.line);
                return None;
            }
            (Some(joined), Some(at)) => {
                let wait = at.seconds().checked_sub(joined.seconds());
                if wait.is_none() {
                    warn_served_early(at, joined, event.line, notes);
                }
                self.direction += at.cmp(&joined) as i64;
                Outcome::Served { at, wait }
            }
            (_, None) => Outcome::Left,
        };
        Some(Visit { teller: event.key.teller, joined, outcome, line: event.line })
    }

    /// Hands `count` the visits that never ended, a batch at a time.
    pub fn close(self, notes: &mut Notes, mut count: impl FnMut(&[Visit<'_>], &mut Notes)) {
        let mut visits = Vec::new();
        for &Place { ref teller, ref customer, joined, line, .. } in self.waiting.places() {
            notes.warn("still-waiting", line, || {
                let [customer, teller] = [customer, teller].map(|id| quote(&id.get().text()));
                format!("{customer} joined the queue of {teller} and is still waiting at the end")
            });
            visits.push(Visit {
                teller: teller.get(),
                joined: Some(joined),
                outcome: Outcome::Waiting,
                line,
            });
            if visits.len() == Index::BATCH {
                count(&visits, notes);
                visits.clear();
            }
        }
        count(&visits, notes);
    }
}

#[cold]
pub fn warn_served_early(at: Time, joined: Time, line: u64, notes: &mut Notes) {
    notes.warn("served-before-joining", line, || {
        format!("served at {at}, before joining at {joined}; counted, with the wait unknown")
    });
}
