//! Ranks a stream on several threads: each keeps its own best few, and `merge` joins them.
//!
//! `cargo run -p ranking --example threads`

use std::sync::Mutex;
use std::{panic, thread};

use ranking::{Ranked, Ranking, highest, lowest};

const THREADS: usize = 4;
const BATCH: usize = 1000;

#[derive(Debug, PartialEq)]
pub struct Sale {
    pub id: u64,
    pub value: u64,
}

/// The five largest sales, in memory that does not grow with the stream.
pub fn largest(stream: impl Iterator<Item = Sale> + Send) -> Vec<Ranked<Sale>> {
    // Which thread gets which batch is chance, so the id orders ties, and arrival does not.
    let ranking = Ranking::new(5, highest(|sale: &Sale| sale.value))
        .order_ties(lowest(|sale: &Sale| sale.id));

    let stream = Mutex::new(stream);
    let next_batch = || {
        let batch: Vec<_> = stream.lock().ok()?.by_ref().take(BATCH).collect();
        (!batch.is_empty()).then_some(batch)
    };
    let rank_batches = || {
        let mut top = ranking.start();
        top.extend(std::iter::from_fn(next_batch).flatten());
        top
    };

    let mut top = ranking.start();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..THREADS).map(|_| scope.spawn(rank_batches)).collect();
        for worker in workers {
            top.merge(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
    });
    top.into_ranked()
}

fn main() {
    let stream = (1..=1_000_000).map(|id| Sale { id, value: id * 7919 % 500_009 });
    for Ranked { rank, item } in largest(stream) {
        println!("{rank} sale {} of {}", item.id, item.value);
    }
}
