#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod blocks;
pub mod cell;
pub mod delimited;
mod error;
mod expected;
mod fast;
mod lines;
pub mod queue;
pub mod sales;
mod stream;
mod time;
pub mod token;

pub use blocks::{Block, Blocks, MAX_LINE};
pub use error::{Error, ErrorKind, Expected, Mismatch, Parsed};
pub use lines::Lines;
/// The version of nom that the rules are written in.
pub use nom;
pub use time::{Time, leading_time, time};
