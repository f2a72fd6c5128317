//! What exists only for speed: pairing a log of millions of lines.
//!
//! `shards` shares the tellers out among the threads. Each shard pairs its records in `queues`,
//! and finds its customers in `waiting`, by ids that `id` has packed.

mod id;
mod queues;
mod shards;
mod waiting;

pub use queues::Batch;
pub use shards::Shards;
