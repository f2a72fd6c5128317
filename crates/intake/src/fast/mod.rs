//! What exists only for speed. Tests hold each shortcut equal to the plain rule.
//!
//! `split` cuts text into a `run` of rows, and `glance` finds those that need a closer look. A cell's
//! `raw` bytes are looked up in a `memo`, or read as a `usual` amount or a `clock`.

pub(crate) mod clock;
mod few;
pub(crate) mod glance;
pub(crate) mod memo;
pub(crate) mod raw;
pub(crate) mod run;
pub(crate) mod split;
pub(crate) mod usual;
