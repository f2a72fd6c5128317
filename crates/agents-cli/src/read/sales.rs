//! What the inputs hold.

use intake::time::Span;

use super::account::Account;
use super::columns::Headings;
use super::matching::AllMatched;
use super::roster::Roster;
use crate::explain::Explained;
use crate::regions::Regions;
use crate::sale::Refunds;
use crate::shifts::Starts;
use crate::tally::Tally;

pub struct Sales {
    pub tally: Tally,
    /// What is left out of the totals.
    pub account: Account,
    /// The rows of the agent that `--explain` names.
    pub explained: Vec<Explained>,
    /// The sums to which the rates of pay that have a condition apply.
    pub matched: AllMatched,
    pub headings: Headings,
    /// Set once a shift has been derived from a time.
    pub starts: Option<Starts>,
    pub has_quotas: bool,
    pub has_tables: bool,
    pub(super) roster: Option<Roster>,
    pub(super) regions: Regions,
    /// A `--where` on a column of `--won`.
    pub(super) stage_filter: Option<String>,
}

impl Sales {
    pub(super) fn new(refunds: Refunds) -> Self {
        Self {
            tally: Tally::new(refunds),
            account: Account::default(),
            explained: Vec::new(),
            matched: AllMatched::default(),
            headings: Headings::default(),
            starts: None,
            has_quotas: false,
            has_tables: false,
            roster: None,
            regions: Regions::default(),
            stage_filter: None,
        }
    }

    /// The headers of the roster's columns that hold no name, quota or period.
    pub fn roster_headers(&self) -> Vec<String> {
        let others = self.roster.iter().flat_map(|roster| roster.columns.others());
        others.map(|(_, header)| header.to_owned()).collect()
    }

    /// Someone's cells under those headers.
    pub fn roster_cells(&self, agent: &str, days: Option<Span>) -> Vec<String> {
        let Some(roster) = &self.roster else { return Vec::new() };
        let cells = roster.listings.get(agent).map_or(&[][..], |listing| listing.cells(days));
        roster.columns.others().map(|(at, _)| cells.get(at).cloned().unwrap_or_default()).collect()
    }

    pub fn has_teams_from_roster(&self) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.has_teams)
    }

    pub fn is_roster_filtered(&self) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.is_filtered)
    }
}
