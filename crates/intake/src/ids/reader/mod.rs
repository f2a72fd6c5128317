//! One thread's side of the index.

mod block;
mod gathering;
mod runs;

pub use block::{Facts, IdReader};
