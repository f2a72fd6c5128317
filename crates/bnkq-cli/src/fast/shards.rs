//! Sharing the tellers of a log out among the threads.
//!
//! Each shard has the queues and the tally of its own tellers, and gets their records in the
//! order of the file. It is mostly worked by one thread, so that it stays in one core's cache.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use foldhash::fast::RandomState;
use intake::{Notes, lock};
use record_parse::Time;
use record_parse::queue::Record;

use super::id::{Id, Packed};
use super::index::Index;
use super::queues::{Event, Queues};
use super::waiting::Key;
use crate::hours::Opening;
use crate::tally::Tally;
use crate::visit::On;

/// Batches that may wait for a shard's own thread before another steps in.
const BACKLOG: usize = 4;

pub struct Shards {
    shards: Vec<Shard>,
    hasher: RandomState,
}

struct Shard {
    inbox: Mutex<VecDeque<Batch>>,
    work: Mutex<Queues>,
}

/// One shard's records in one chunk of the log. It borrows nothing, so any thread can take it.
pub struct Batch {
    records: Vec<Posted>,
    long_ids: String,
}

/// A long id is its start and end in `Batch::long_ids`.
#[derive(Clone, Copy)]
struct Posted {
    teller: Packed<[usize; 2]>,
    customer: Packed<[usize; 2]>,
    time: Option<Time>,
    line: u64,
}

impl Shards {
    pub fn new(count: usize, opening: Opening, on: On, tally: &Tally, notes: &Notes) -> Self {
        let work = || Mutex::new(Queues::new(opening, on, tally.blank(), notes.blank()));
        let shards = (0..count).map(|_| Shard { inbox: Mutex::default(), work: work() });
        Self { shards: shards.collect(), hasher: RandomState::default() }
    }

    /// An empty batch for each shard, for a chunk of this many bytes.
    pub fn batches(&self, bytes: usize) -> Vec<Batch> {
        let records = || Vec::with_capacity(bytes / 24 / self.shards.len());
        self.shards.iter().map(|_| Batch { records: records(), long_ids: String::new() }).collect()
    }

    /// Puts a record in the batch of its teller's shard.
    #[inline(always)]
    pub fn assign(&self, record: Record<'_>, line: u64, batches: &mut [Batch]) {
        let (teller, customer) = (Id::new(record.teller), Id::new(record.customer));
        let shard = ((teller.hash(&self.hasher) >> 32) * batches.len() as u64) >> 32;
        let Batch { records, long_ids } = &mut batches[shard as usize];
        let mut store = |text: &str| {
            long_ids.push_str(text);
            [long_ids.len() - text.len(), long_ids.len()]
        };
        let (teller, customer) = (teller.map(&mut store), customer.map(&mut store));
        records.push(Posted { teller, customer, time: record.time, line });
    }

    /// Calls must come in the order of the file.
    pub fn post(&self, batches: Vec<Batch>) {
        for (shard, batch) in self.shards.iter().zip(batches) {
            lock(&shard.inbox).push_back(batch);
        }
    }

    /// Works off this thread's shard, and any that has fallen behind.
    pub fn work(&self, thread: usize) {
        let backlog = BACKLOG * self.shards.len();
        for (number, shard) in self.shards.iter().enumerate() {
            shard.drain(if number == thread { 0 } else { backlog });
        }
    }

    /// Works off what is left, and returns each shard's results.
    pub fn finish(self) -> impl Iterator<Item = (Tally, Notes)> {
        self.shards.into_iter().map(|shard| {
            shard.drain(0);
            shard.work.into_inner().unwrap_or_else(PoisonError::into_inner).close()
        })
    }
}

impl Shard {
    fn drain(&self, leave: usize) {
        while lock(&self.inbox).len() > leave {
            // Taking a batch only under this lock keeps the batches in order.
            let mut queues = lock(&self.work);
            let Some(Batch { records, long_ids }) = lock(&self.inbox).pop_front() else { return };
            let text = |[start, end]: [usize; 2]| &long_ids[start..end];
            let event = |&Posted { teller, customer, time, line }| {
                let key = Key { teller: teller.map(text), customer: customer.map(text) };
                Event { key, time, line }
            };
            let mut events = Vec::with_capacity(Index::BATCH);
            let mut ended = Vec::with_capacity(Index::BATCH);
            for records in records.chunks(Index::BATCH) {
                events.clear();
                events.extend(records.iter().map(event));
                queues.apply(&events, &mut ended);
            }
        }
    }
}
