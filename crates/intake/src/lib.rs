//! From a file to rows, and what was noticed on the way.
//!
//! A tool makes an [`Intake`], opens each input with it, and gets a [`Log`] or a
//! [`table::Table`]. Either is read by one reader for each thread, whose tallies the tool merges.
//!
//! | Module | Job |
//! |---|---|
//! | `run`, `history`, `ledger` | the inputs in turn, and what they have shown |
//! | `open` | paths, gzip and zip, encodings, progress |
//! | `source` | delimited text and workbooks, as rows of cells |
//! | `table` | the spec, the header, the mapping of roles, a tool's plan |
//! | `survey` | spellings, what unused columns say, and proposals; `words` has their lists |
//! | `sift` | which rows count: filters, the period, totals, repeats |
//! | `time` | dates, times, durations and periods |
//! | `fold` | the one driver: threads, order and notes |
//! | `fast` | shortcuts that exist only for speed |
//! | `problem`, `warning`, `notes` | errors and warnings: made and collected |

mod fast;
mod fold;
mod history;
mod ledger;
mod log;
mod notes;
pub mod open;
mod problem;
mod run;
mod sift;
mod source;
mod sum;
pub mod survey;
pub mod table;
pub mod text;
pub mod time;
mod warning;
pub mod words;

pub use fold::{Halt, Turn, lock};
pub use history::{History, TableRead};
pub use ledger::{GrandTotal, Ledger, Reason};
pub use log::{Chunk, Log, LogReader, separator_to_blanks};
pub use notes::{LISTED, Notes, OnError};
pub use problem::{Problem, Usage};
pub use run::{Detect, Form, Input, Intake, Reading};
pub use sift::Coverage;
pub use source::{Batch, Cell, Cells, read_both_ways};
pub use sum::{Sum, units_at};
pub use warning::{Kind, Warning};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5);
    proptest::test_runner::Config { rng_seed, cases: 3000, ..Default::default() }
}
