//! `--explain`: one agent's rows, counted or not. Statements list them too.

use std::sync::Arc;

use intake::Problem;
use intake::Reason;
use intake::text::{nearest, quote};
use record_parse::cell::Decimal;

use crate::bridge::Adjusted;
use crate::sale::{Group, Period};
use crate::tally::Tally;

#[derive(Clone, Debug, Default)]
pub struct Explained {
    /// The agent or team that the row counts for.
    pub agent: Box<str>,
    /// `None` if the row is in no period that is ranked.
    pub period: Option<Period>,
    /// Whether its date is outside the days of the run.
    pub is_outside: bool,
    pub file: Arc<str>,
    pub line: u64,
    /// In ISO form, or as written if it cannot be read.
    pub date: Option<String>,
    pub id: Option<String>,
    pub group: Group,
    /// What it adds to the total or, if it does not count, what it says.
    pub value: Option<Decimal>,
    pub adjusted: Option<Box<Adjusted>>,
    pub is_lost: bool,
    pub left_out: Option<Reason>,
    /// The conditions of the filter that left it out.
    pub filter: Option<String>,
    /// The cell that made the row lost or left it out, in words.
    pub because: Option<String>,
}

/// A cell with its header, such as `Stage is Negotiation`.
pub fn cell_in_words(header: &str, text: Option<&str>) -> String {
    format!("{header} is {}", text.unwrap_or("empty"))
}

impl Explained {
    pub fn counts(&self) -> bool {
        self.left_out.is_none() && !self.is_lost
    }
}

/// Fails if no row and no list has the agent.
pub fn check_known(agent: &str, rows: &[Explained], tally: &Tally) -> Result<(), Problem> {
    if !rows.is_empty() || tally.agents().any(|known| known == agent) {
        return Ok(());
    }
    let lower = agent.to_lowercase();
    let containing = || tally.agents().filter(|known| known.to_lowercase().contains(&lower)).min();
    let help = match nearest(agent, tally.agents()).or_else(containing) {
        Some(near) => format!("did you mean {}?", quote(near)),
        None => "-n all lists everyone who is ranked".to_owned(),
    };
    Err(Problem::new(format!("--explain names {}, who is in no row", quote(agent))).help(help))
}
