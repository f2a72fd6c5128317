//! The cheapest shifts with which one weekday reaches the goal.
//!
//! A simulation is too slow to try every rota that might do. So `search` has a quick `guide`
//! propose a `draft` from the `choices` of shifts, and simulates only those. `given` is a rota of
//! the user's own.

mod choices;
mod draft;
mod given;
mod guide;
mod search;

pub use choices::Choices;
pub use given::{GivenShift, on_working_day};
pub use search::{Found, Goal, find};
