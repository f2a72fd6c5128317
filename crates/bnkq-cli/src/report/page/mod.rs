//! What only a page can draw: cards, charts and shaded grids.

mod chart;
pub(super) mod headline;
pub(super) mod staffing;
pub(super) mod timelines;
