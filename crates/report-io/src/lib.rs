//! What `bnkq` and `agents` share. A tool implements [`Tool`] for its arguments and
//! [`format::Report`] for its findings, and calls [`main()`].
//!
//! | Module | Job |
//! |---|---|
//! | `app`, `options`, `run` | shared options, each input in turn, the exit status |
//! | `input` | opening, gzip, encodings, and a log in chunks |
//! | `table` | the header, roles, filters, and rows in batches |
//! | `pipeline` | parsing on several threads, and tallying in order |
//! | `problem`, `notes`, `messages` | errors and warnings: made, collected, shown |
//! | `format`, `destination` | the five forms of a report, and writing one safely |

mod app;
mod destination;
pub mod format;
pub mod input;
mod messages;
mod notes;
mod options;
mod pipeline;
mod problem;
mod run;
pub mod table;
pub mod text;

pub use app::{Tool, main};
pub use notes::Notes;
pub use options::Options;
pub use pipeline::{Taken, Turn, lock};
pub use problem::{Problem, Usage};
pub use run::{Run, Source};
