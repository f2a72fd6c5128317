#![doc = include_str!("../README.md")]

mod app;
mod destination;
pub mod format;
pub mod input;
pub mod lookup;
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
