//! The cheapest shifts with which a branch reaches the goal.
//!
//! A simulation is too slow to try every rota that might do. So the `search` for one weekday has
//! the model's guide judge each `draft` from the `choices` of shifts, and simulates only the best.
//! `simplify` then makes the week share a few shifts. `given` is a rota of the user's own.

mod choices;
mod draft;
mod given;
mod search;
mod simplify;

pub use choices::Choices;
pub use given::{GivenShift, on_working_day};
pub use search::{Rota, Search};
pub use simplify::simplify;
