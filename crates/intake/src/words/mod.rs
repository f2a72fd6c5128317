//! The words that any kind of export uses, in lower case. Each tool has a list of its own too.
//!
//! The [`Terms`] are English as the common sales and phone systems write it, then Spanish,
//! Portuguese, French and German.

mod cells;
mod headers;
mod heading;
mod terms;

pub use cells::*;
pub use headers::*;
pub use heading::Heading;
pub use terms::{Terms, terms};
