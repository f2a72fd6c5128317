//! How many tellers each interval needs: `plan` finds that by `erlang`, and `replay` tries it on
//! the input's own customers.

mod erlang;
mod plan;
mod replay;

pub use plan::{Interval, Staffing};
