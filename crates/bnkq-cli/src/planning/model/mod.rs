//! A branch as a simulation, fitted to its own past.
//!
//! `history` puts the customers in working days, by hours that `opening` can infer, and `presence`
//! finds who was at work. From those come the `demand` of each weekday and the `behaviour` of
//! customers and tellers, with their `patience`. `branch` fits the whole, and `checks` tries it on
//! the past. A `sample` is days drawn from it, which the `queue` works with any `cover`. The `guide`
//! is a quick estimate of what that would give, and `trend` finds how demand moved between weeks.

mod behaviour;
mod branch;
mod checks;
mod cover;
mod demand;
mod guide;
mod history;
mod opening;
mod patience;
mod presence;
mod queue;
mod sample;
mod trend;

pub use branch::Model;
pub use checks::{Fit, Unsupported};
pub use cover::Cover;
pub use demand::Demand;
pub use guide::Guide;
pub use sample::{Goal, Level, Sample};
pub use trend::{Drift, Trend};
