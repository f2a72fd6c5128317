//! From a file to typed columns, and what was noticed on the way.
//!
//! A tool makes an [`Intake`], opens each input with it, and gets a [`Log`] or a [`Table`]. Either is
//! read by one reader or [`Sink`] for each thread, whose tallies the tool merges.
//!
//! Each of these modules uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `problem`, `question`, `warning`, `notes`, `ledger` | errors, questions, warnings, and the account of the rows |
//! | `time`, `words`, `text`, `sum` | days and periods, lists of words, texts, exact sums |
//! | `fold` | the one driver: threads, order and notes |
//! | `open` | paths, gzip and zip, encodings, progress |
//! | `source` | delimited text and workbooks, as blocks |
//! | `layout` | the options, the header, and what a role is |
//! | `column` | a block's names, amounts, times and lengths |
//! | `select` | the passes that give rows their fates |
//! | `reading` | which column has which role, which rows count, and what is left open |
//! | `read` | a run, and the pipeline that takes each table through the above |
//! | `ids` | the index of ids: orders, visits and repeats, within a file and across files |

pub mod column;
mod fold;
pub mod ids;
pub mod layout;
mod ledger;
mod limits;
mod notes;
pub mod open;
mod problem;
mod question;
mod read;
pub mod reading;
mod select;
mod source;
mod sum;
#[cfg(test)]
mod testing;
pub mod text;
pub mod time;
pub mod warning;
pub mod words;

pub use fold::{Halt, Turn, lock};
pub use ledger::{Ledger, Reason};
pub use notes::{LISTED, Notes, OnError};
pub use problem::{Problem, Usage};
pub use question::{Answer, Question, Tick};
pub use read::*;
pub use select::{Coverage, Failures, Fate, Fates, Filter, GrandTotal, KeptRow, Outcome};
pub use source::{Cell, read_both_ways};
pub use sum::Sum;
pub use warning::{Kind, Warning};
