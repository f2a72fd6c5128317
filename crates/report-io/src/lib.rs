//! What `bnkq` and `agents` share. A tool implements [`Tool`] for its arguments and
//! [`format::Report`] for its findings, and calls [`main()`].
//!
//! | Module | Job |
//! |---|---|
//! | `app`, `options`, `run` | shared options, each input in turn, the exit status |
//! | `input` | opening, gzip, encodings, and a log in chunks |
//! | `table` | the header, roles, filters, and rows in batches |
//! | `pipeline`, `index` | parsing on several threads; look-ups that overlap |
//! | `problem`, `notes`, `messages` | errors and warnings: made, collected, shown |
//! | `format`, `destination` | the five forms of a report, and writing one safely |

mod app;
mod destination;
pub mod format;
mod index;
pub mod input;
mod messages;
mod notes;
mod options;
mod output;
mod pipeline;
mod problem;
mod run;
mod settings_file;
pub mod sheet;
pub mod table;
pub mod text;

pub use app::{Tool, main};
pub use index::{Index, Spot};
pub use notes::Notes;
pub use options::Options;
pub use output::{Output, OutputArgs};
pub use pipeline::{Taken, Turn, lock};
pub use problem::{Problem, Usage};
pub use run::{Run, Source};
pub use settings_file::SettingsArgs;
