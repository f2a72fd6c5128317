//! The command line in and the report out, for `bnkq` and `agents`.
//!
//! A tool implements [`Tool`] for its arguments and calls [`main()`], which hands it a [`Session`].
//! It reads with the session's `intake`, and gives the session a [`format::Report`] to write.
//!
//! | Module | Job |
//! |---|---|
//! | `app`, `tool`, `session` | from the arguments to the exit status |
//! | `options`, `settings_file` | the shared options, typed or saved |
//! | `questions`, `inspect` | what is open about a table: listed, asked, or shown with its columns |
//! | `messages` | errors and warnings on standard error |
//! | `sheet`, `made_from` | a report's tables, and the settings behind it |
//! | `series`, `file_names`, `stale` | a file for each period or person |
//! | `output`, `endings`, `format`, `destination` | the forms of a report, and writing one safely |

mod app;
mod destination;
mod endings;
mod file_names;
pub mod format;
mod inspect;
mod made_from;
mod messages;
mod options;
mod output;
mod questions;
mod series;
mod session;
mod settings_file;
pub mod sheet;
mod stale;
mod tool;

pub use app::main;
pub use options::{Options, allowing};
pub use output::{Output, OutputArgs};
pub use session::Session;
pub use settings_file::SettingsArgs;
pub use tool::Tool;
