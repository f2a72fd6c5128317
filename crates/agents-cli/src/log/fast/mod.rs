//! What exists only for speed: threads add up the chunks that hold nothing but good sales.

pub(super) mod agents;
pub(super) mod reader;
mod subtotals;
