//! What only a page can draw: cards, charts and shaded grids.

mod chart;
pub(super) mod headline;
pub(super) mod staffing;
pub(super) mod timelines;

/// A length in SVG or CSS, as a share of the whole. Text beside such lengths keeps its size on
/// any screen, which it would not in a scaled drawing.
fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
