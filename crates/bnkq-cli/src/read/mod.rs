//! From each kind of input to visits, and from those to one tally.

mod asterisk;
mod columns;
mod counter;
mod detect;
mod doubts;
mod events;
mod evident;
mod gaps;
mod inputs;
mod lengths;
mod midnights;
mod rota;
mod table;
mod times;
mod tries;
mod visits;

pub use inputs::{BY_DAY, BY_WEEKDAY_AND_HOUR, all};
pub use visits::Visits;
