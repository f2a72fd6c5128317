//! Asterisk's `queue_log`, as a file or as a table from its database.
//!
//! `lines` reads either as a table, so that periods, zones and filters apply to it, and keeps the
//! events of calls. When all inputs are read, `calls` follows them in the order of their times.

mod calls;
mod lines;

pub(super) use calls::Calls;
pub(super) use lines::{is_queue_log, read};
