//! The index of ids: which rows belong together, and which are there twice.
//!
//! Most exports repeat no id, or only on rows that follow each other. So the inputs are counted on
//! that assumption, while a few bits for each id show whether it held. If not, they are read twice
//! more:
//!
//! | Reading | What it does | Where |
//! |---|---|---|
//! | 1 | counts, and judges the rows of an id that stand together; any other repeat is a *suspect* | `reader`, `marks` |
//! | 2 | gathers the suspects' rows, which are then compared in full and judged | `gathered`, `restarts`, `repeats`, `judging` |
//! | 3 | counts again, with those verdicts | `reader` |
//!
//! A hash only ever makes a suspect. What an id means to a tool is that tool's [`Rule`].

mod cells;
mod context;
mod events;
mod gathered;
mod index;
mod judging;
mod key;
mod marks;
mod reader;
mod repeats;
mod restarts;
mod rule;
mod tables;
#[cfg(test)]
mod tests;

pub use context::NameHashes;
pub use index::{Index, TableIds};
pub use key::{IdColumn, Key, Numbers};
pub use reader::{Facts, IdReader};
pub use rule::{Group, IdRow, Quantity, Rule, Ruling, in_order, sets};
