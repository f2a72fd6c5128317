//! What a look at a table's first rows shows.

mod spelling;

pub(crate) use spelling::{Mark, Spelling, implies_point};
