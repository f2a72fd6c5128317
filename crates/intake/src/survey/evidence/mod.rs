//! What the columns that are not in use say about the rows that count.
//!
//! A run warns of each [`Finding`], and a proposal acts on it.

mod currencies;
mod ids;
mod namesakes;
mod outcomes;
mod values;
mod watch;

pub(crate) use outcomes::sure_outcomes;
pub(crate) use watch::{Remembered, Watch};

use crate::Kind;
use crate::table::Column;
use crate::text::shell;
use crate::words::{OutcomeTerms, Terms};

/// What a tool's rows are, in its own words and options.
#[derive(Debug)]
pub struct Subject {
    /// The role of the person who is ranked.
    pub person_role: &'static str,
    /// The role that makes one thing of several rows, and the words for such things.
    pub id_role: &'static str,
    pub ids: Terms,
    /// What a row that succeeded is, such as `sold`, and the option that says which did.
    pub success: &'static str,
    pub success_option: &'static str,
    pub outcomes: OutcomeTerms,
}

/// What to look for in one table.
#[derive(Clone, Copy, Debug)]
pub struct Watching {
    pub subject: &'static Subject,
    /// The column within whose values people are ranked apart.
    pub group: Option<Column>,
    /// Whether a row can be a success or a failure.
    pub has_outcomes: bool,
    /// `None` if ids are expected to repeat.
    pub repeats: Option<Repeats>,
}

/// When two rows with one id are parts of one thing.
#[derive(Clone, Copy, Debug)]
pub enum Repeats {
    /// They have the same time in this column.
    AtOneTime(Column),
    /// They are one person's successes, on the same date if there is one.
    OfOnePerson,
}

#[derive(Debug)]
pub(crate) struct Finding {
    pub kind: Kind,
    pub column: Column,
    /// The first line that shows it.
    pub line: Option<u64>,
    pub evidence: String,
    /// Leads up to the option: `to count them once`.
    pub purpose: String,
    /// The option to add, once for each value.
    pub option: &'static str,
    pub values: Vec<String>,
}

impl Finding {
    fn message(&self, is_sample: bool) -> String {
        let Self { evidence, purpose, option, values, .. } = self;
        let sample = if is_sample { " (in a sample of the rows)" } else { "" };
        let typed: Vec<_> = values.iter().map(|it| format!("{option} {}", shell(it))).collect();
        format!("{evidence}{sample}; {purpose}, add {}", typed.join(" "))
    }
}
