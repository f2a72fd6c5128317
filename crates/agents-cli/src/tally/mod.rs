//! Adding up each agent's sales in each group and period.

mod quotas;
mod results;
mod sums;

pub use sums::{GroupId, Tally};
