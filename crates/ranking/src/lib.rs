#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod chain;
mod list;
mod top;

pub use chain::{Chain, Comparator, Decision, Highest, Lowest, Then, by, highest, lowest};
pub use top::{Arrival, Ranked, Ranking, TopK};
