//! What each branch's model says of the Erlang plan, of the rota that it finds, and of the user's.
//!
//! `branch` works that out for one `day`, `all` for each day of each branch, and `doubts` warns of
//! what is left out.

mod all;
mod branch;
mod day;
mod doubts;

pub use all::Forecast;
pub use day::{Day, Shift, Source, Worked, hours, level, peak, rotas};
