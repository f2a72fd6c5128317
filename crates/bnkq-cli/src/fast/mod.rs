//! What exists only for speed: pairing a log of millions of lines.
//!
//! `shards` shares the tellers out among the threads. Each shard finds its customers in `waiting`
//! and its tellers in `tellers`, through an `index` of ids that `id` has packed.

mod id;
mod index;
mod queues;
mod shards;
mod tellers;
mod waiting;

pub use shards::{Batch, Shards};
pub use tellers::Tellers;
