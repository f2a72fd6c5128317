//! How many tellers each interval needs. `search` finds that in a model, and `erlang` where there
//! is none. The `plan` sets it beside what was `observed`.

mod erlang;
mod observed;
mod plan;
mod search;

pub use observed::observe;
pub use plan::{Interval, Need, Staffing};
pub use search::{Plan, fewest_tellers};
