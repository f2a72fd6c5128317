//! The pairing rule at work on a log, a batch of records at a time.
//!
//! Records are kept apart by the length of their longer id, so that short ones stay small. Both
//! records of a visit have the same ids, and so meet in the same [`Pairer`].

use foldhash::HashMap;
use intake::Notes;
use record_parse::Time;

use super::id::{Id, PackedId};
use super::waiting::{Waiting, WaitingEntry};
use crate::log::visits::{Change, LogDay};
use crate::tally::Tally;
use crate::visit::{Teller, Visit};

/// Records to a step: enough for their waits for memory to overlap, few enough to stay cached.
const STEP: usize = 256;

/// Some records of a log. It borrows nothing, so any thread can take it.
#[derive(Default)]
pub struct Batch {
    short: Vec<Event<PackedId<1>>>,
    long: Vec<Event<PackedId<5>>>,
    longer: Vec<Event<Box<str>>>,
}

struct Event<I> {
    /// The teller and the customer.
    ids: (I, I),
    time: Option<Time>,
    line: u64,
}

impl Batch {
    /// Moves the records to new memory. That may be in another core's cache, which makes one long
    /// copy much quicker than writing them there one by one.
    pub fn send_off(&mut self) -> Self {
        Self {
            short: self.short.split_off(0),
            long: self.long.split_off(0),
            longer: self.longer.split_off(0),
        }
    }

    #[inline]
    pub(super) fn push_short(
        &mut self,
        ids: (PackedId<1>, PackedId<1>),
        time: Option<Time>,
        line: u64,
    ) {
        self.short.push(Event { ids, time, line });
    }

    /// Takes a record that was read from `text`, and has an id that is not short.
    #[inline(never)]
    pub(super) fn push_long(
        &mut self,
        teller: &str,
        customer: &str,
        time: Option<Time>,
        text: &str,
        line: u64,
    ) {
        match PackedId::of(teller, text).zip(PackedId::of(customer, text)) {
            Some(ids) => self.long.push(Event { ids, time, line }),
            None => self.longer.push(Event { ids: (teller.into(), customer.into()), time, line }),
        }
    }
}

/// The queues of some of a log's tellers, and the tally of their visits.
pub(super) struct Queues {
    short: Pairer<PackedId<1>>,
    long: Pairer<PackedId<5>>,
    longer: Pairer<Box<str>>,
    results: Results,
}

struct Pairer<I> {
    waiting: Waiting<I>,
    tellers: HashMap<I, Teller>,
}

struct Results {
    day: LogDay,
    tally: Tally,
    notes: Notes,
}

impl Queues {
    pub(super) fn new(day: LogDay, tally: Tally, notes: Notes) -> Self {
        let results = Results { day, tally, notes };
        Self { short: Pairer::new(), long: Pairer::new(), longer: Pairer::new(), results }
    }

    pub(super) fn apply(&mut self, batch: &Batch) {
        self.short.apply(&batch.short, &mut self.results);
        self.long.apply(&batch.long, &mut self.results);
        self.longer.apply(&batch.longer, &mut self.results);
    }

    /// Counts those who are still waiting.
    pub(super) fn close(mut self) -> (Tally, Notes) {
        self.short.close(&mut self.results);
        self.long.close(&mut self.results);
        self.longer.close(&mut self.results);
        (self.results.tally, self.results.notes)
    }
}

impl<I: Id> Pairer<I> {
    fn new() -> Self {
        Self { waiting: Waiting::new(), tellers: HashMap::default() }
    }

    #[inline(never)]
    fn apply(&mut self, events: &[Event<I>], results: &mut Results) {
        let (mut tellers, mut visits) = (Vec::new(), Vec::new());
        let mut hashes = Vec::new();
        for events in events.chunks(STEP) {
            tellers.clear();
            visits.clear();
            hashes.clear();
            hashes.extend(events.iter().map(|event| self.waiting.hash(&event.ids)));
            self.waiting.fetch(&hashes);
            for (event, &hash) in events.iter().zip(&hashes) {
                if let Some(visit) = self.pair(event, hash, results) {
                    tellers.push(&event.ids.0);
                    visits.push(visit);
                }
            }
            for (visit, teller) in visits.iter_mut().zip(&tellers) {
                visit.teller = number(&mut self.tellers, teller, &mut results.tally);
            }
            results.tally.add(&visits);
        }
    }

    /// The visit that a record ends, as yet without its teller.
    #[inline(always)]
    fn pair(&mut self, event: &Event<I>, hash: u64, results: &mut Results) -> Option<Visit> {
        let joined = self.waiting.remove(&event.ids, hash);
        match results.day.change(joined, event.time, event.line, &mut results.notes) {
            Change::Joins(now) => {
                self.waiting.insert(&event.ids, hash, now, event.line);
                None
            }
            Change::Ends(visit) => Some(visit),
        }
    }

    fn close(mut self, results: &mut Results) {
        let mut waiting = self.waiting.entries().peekable();
        while waiting.peek().is_some() {
            let mut visits = Vec::with_capacity(STEP);
            for &WaitingEntry { ids: (ref teller, ref customer), joined, line, .. } in
                waiting.by_ref().take(STEP)
            {
                let names = || [customer, teller].map(I::text);
                let visit = results.day.still_waiting(names, joined, line, &mut results.notes);
                let teller = number(&mut self.tellers, teller, &mut results.tally);
                visits.push(Visit { teller, ..visit });
            }
            results.tally.add(&visits);
        }
    }
}

#[inline(always)]
fn number<I: Id>(known: &mut HashMap<I, Teller>, teller: &I, tally: &mut Tally) -> Teller {
    match known.get(teller) {
        Some(&number) => number,
        None => *known.entry(teller.clone()).or_insert(tally.tellers.number(teller.text())),
    }
}
