//! A block's columns, parsed. Each rule runs once for a distinct cell, or for a pattern of digits,
//! and the loops over the rows only look its result up.
//!
//! Each reader belongs to one thread. It is given some rows of a block, and then holds a value for
//! every row of that block: for the others, an empty one.

mod amounts;
mod blanks;
mod combinations;
mod counter;
mod dictionary;
mod ids;
mod index;
mod key;
mod lengths;
mod names;
mod selection;
mod times;
mod value;
mod when;

pub use amounts::Amount;
pub(crate) use amounts::{AmountSpelling, Amounts, could_be_thousands, number_in};
pub(crate) use blanks::Blanks;
pub use combinations::Combinations;
pub(crate) use dictionary::Dictionary;
pub use ids::Ids;
pub(crate) use key::Keys;
pub(crate) use lengths::Lengths;
pub use lengths::{Seconds, seconds};
pub(crate) use names::Spellings;
pub use names::{Name, Names};
pub(crate) use selection::narrow;
pub(crate) use times::Times;
pub(crate) use value::value_text;
pub use when::When;
