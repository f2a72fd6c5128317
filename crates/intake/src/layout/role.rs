//! A job that a column can have. Each tool lists its roles as data.

use crate::words::Terms;

#[derive(Clone, Copy, Debug)]
pub struct Role {
    /// As `--column` takes it.
    pub name: &'static str,
    /// What its column says, as in `who sold`.
    pub meaning: &'static str,
    /// The words of its headers, and how a header with them takes it.
    pub words: Terms,
    pub unasked: Unasked,
    pub holds: Holds,
}

/// When a column takes a role with no `--column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unasked {
    /// Its header says only the role's words, and its cells suit.
    ByWords,
    /// Its header is one of the words, with or without `id` or `name` after it.
    ByExactHeader,
    Never,
}

/// What a role's cells hold, which decides how its column is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Few different texts, of which each may have several spellings.
    Names,
    /// The table's money, which has one currency and which its totals add up.
    Money,
    /// Other numbers, which have the money's decimal mark unless they show their own.
    Numbers,
    Dates,
    /// Times of day, with or without their dates.
    Times,
    /// Lengths of time.
    Lengths,
    /// What tells a row, or a few, from all others. The tool reads these itself.
    Ids,
    /// Any other text that the tool reads itself.
    Text,
}

/// The role that a period looks at.
pub const DATE: Role = Role {
    name: "date",
    meaning: "the date of a row",
    words: crate::words::terms("date"),
    unasked: Unasked::ByExactHeader,
    holds: Holds::Dates,
};

impl PartialEq for Role {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
