//! What each branch's model says of the plan, of the rota that it finds, and of the user's own.
//!
//! `branch` works that out for each `day` of one branch, and `all` for all of them. `gaps` says
//! what a forecast leaves out or falls short of.

mod all;
mod branch;
mod day;
mod gaps;

pub use all::{Forecast, models};
pub use day::{Day, Source, hours, level, rotas, worked_hours};
