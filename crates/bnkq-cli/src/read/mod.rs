//! From each kind of input to visits, and from those to one tally.

mod asterisk;
mod columns;
mod counter;
mod detect;
mod doubts;
mod events;
mod evident;
pub mod gaps;
mod inputs;
pub mod lengths;
mod log;
mod queues;
mod rota;
mod service_dates;
mod table;
mod tries;
mod visits;

pub use inputs::{BY_DAY, BY_WEEKDAY_AND_HOUR, all};
pub use visits::Visits;
