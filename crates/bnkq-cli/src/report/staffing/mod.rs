//! The report under `--staff`. Its `summary` sets the hours worked beside those planned, and the
//! `findings` say that in words. Then comes the `grid` of the plan, or a `rota`. `sheets` has the
//! other tables.

mod findings;
mod grid;
pub(super) mod rota;
mod sheets;
mod summary;

pub(super) use grid::{Grid, seen, shortfall};
pub(super) use summary::{StaffingReport, Total, hours, titled};
