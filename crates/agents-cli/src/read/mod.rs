//! From each kind of input to sales, and from those to one tally.

mod account;
mod adjustments;
mod again;
mod columns;
mod counter;
mod detect;
mod evident;
mod filters;
mod grouper;
mod id_column;
mod ids;
mod inputs;
mod listing;
mod matching;
mod open_points;
mod orders;
mod per_cents;
mod quota_columns;
mod quotas;
mod roster;
mod sales;
mod table;
mod worth;

pub use again::{Restated, again};
pub use inputs::all;
pub use sales::Sales;
