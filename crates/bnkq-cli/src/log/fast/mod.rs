//! Only for speed: the steps of the folder above, on a log of millions of lines.
//!
//! `chunks` has each thread parse some lines. `shards` shares the tellers out among the threads.
//! Each shard pairs its records in `batches`, and finds its customers in `waiting`, by ids that
//! `id` has packed.

mod batches;
mod chunks;
mod id;
mod shards;
mod waiting;

pub(super) use chunks::read;
