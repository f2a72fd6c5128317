//! Sharing the tellers of a log out among the threads.
//!
//! Each shard has the queues and the tally of its own tellers, and gets their records in the
//! order of the file. It is mostly worked by one thread, so that it stays in one core's cache.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::fast::RandomState;
use intake::{Notes, lock};
use record_parse::queue::Record;

use super::batches::{Batch, Queues};
use super::id::PackedId;
use crate::log::visits::LogDay;
use crate::tally::Tally;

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

impl Shards {
    pub(super) fn new(count: usize, day: LogDay, tally: &Tally, notes: &Notes) -> Self {
        let work = || Mutex::new(Queues::new(day, tally.blank_for_log(), notes.blank()));
        let shards = (0..count).map(|_| Shard { inbox: Mutex::default(), work: work() });
        Self { shards: shards.collect(), hasher: RandomState::default() }
    }

    /// An empty batch for each shard.
    pub fn batches(&self) -> Vec<Batch> {
        self.shards.iter().map(|_| Batch::default()).collect()
    }

    /// Puts a record that was read from `text` in the batch of its teller's shard.
    #[inline]
    pub fn assign(&self, record: Record<'_>, text: &str, line: u64, batches: &mut [Batch]) {
        let teller = PackedId::<1>::of(record.teller, text);
        let hash = match teller {
            Some(teller) => self.hasher.hash_one(teller),
            None => self.hasher.hash_one(record.teller),
        };
        let shard = ((hash >> 32) * batches.len() as u64) >> 32;
        let batch = &mut batches[shard as usize];
        match teller.zip(PackedId::of(record.customer, text)) {
            Some(ids) => batch.push_short(ids, record.time, line),
            None => batch.push_long(record.teller, record.customer, record.time, text, line),
        }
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
            let Some(batch) = lock(&self.inbox).pop_front() else { return };
            queues.apply(&batch);
        }
    }
}
