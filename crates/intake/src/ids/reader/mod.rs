//! One thread's side of the index.

mod block;
mod gathering;
mod runs;
mod undone;

pub use block::{Facts, IdReader};
