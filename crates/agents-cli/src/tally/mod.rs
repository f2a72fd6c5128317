//! Adding up each agent's sales in each group and period.

mod agents;
mod quotas;
mod results;
mod subtotals;
mod sums;

pub use agents::Agents;
pub use subtotals::Subtotals;
pub use sums::{GroupId, Tally};
