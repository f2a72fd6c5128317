//! A branch as a simulation, fitted to its own past.
//!
//! `history` puts the customers in working days, by hours that `opening` can infer, and `presence`
//! finds who was at work. From those come the `demand` of each weekday and the `behaviour` of
//! customers and tellers, with their `patience`. `branch` fits and checks the whole. A `sample` is
//! days drawn from it, which the `queue` works with any shifts.

mod behaviour;
mod branch;
mod demand;
mod history;
mod opening;
mod patience;
mod presence;
mod queue;
mod sample;

pub use branch::{Fit, Model, Unsupported};
pub use demand::Demand;
pub use sample::{Minutes, Sample};
