//! What a tool tells this crate about itself.

use std::path::Path;

use intake::layout::Role;
use intake::time::Length;

use crate::options::Options;

/// What a tool's parsed arguments say about it.
pub trait Tool: clap::Parser {
    /// The roles that a table's columns can have.
    const ROLES: &'static [Role];

    /// What the tool says that it is waiting for, when its input is a terminal.
    const PROMPT: &'static str;

    /// The field of an `-o` name that asks for a statement for each person, if it has those.
    const PERSON_FIELD: Option<&'static str> = None;

    fn options(&self) -> &Options;

    /// Whether a typed line ends the input.
    fn is_last_line(_line: &str) -> bool {
        false
    }

    /// A file that it reads besides its inputs.
    fn other_input(&self) -> Option<&Path> {
        None
    }

    /// The kind of period that it cuts its report into.
    fn each(&self) -> Option<Length> {
        None
    }

    /// One of its own options that is in use and has no plain form.
    fn detailed_option(&self) -> Option<&'static str> {
        None
    }
}
