//! What only a page can draw: cards, charts and shaded grids.

mod chart;
pub(super) mod headline;
pub(super) mod staffing;
mod style;
pub(super) mod tellers;
pub(super) mod timelines;
pub(super) mod week;
