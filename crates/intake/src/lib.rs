//! From a file to rows, and what was noticed on the way.
#![allow(dead_code, unused_imports)]

mod notes;
pub mod open;
mod problem;
mod source;
pub mod text;
mod warning;

pub use notes::{LISTED, Notes, OnError};
pub use problem::{Problem, Usage};
pub use source::{Batch, Cell};
pub use warning::{Kind, Warning};
