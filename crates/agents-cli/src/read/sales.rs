//! What the inputs hold.

use std::sync::Mutex;

use super::account::Account;
use super::columns::Headings;
use super::order_values::OrderValues;
use super::regions::Regions;
use super::repeats::EarlierSales;
use super::roster::Roster;
use crate::explain::Explained;
use crate::sale::Refunds;
use crate::shifts::Starts;
use crate::tally::Tally;

pub struct Sales {
    pub tally: Tally,
    /// What is left out of the totals.
    pub account: Account,
    /// The rows of the agent that `--explain` names.
    pub explained: Vec<Explained>,
    pub headings: Headings,
    /// Set once a shift has been derived from a time.
    pub starts: Option<Starts>,
    pub has_quotas: bool,
    pub has_tables: bool,
    pub(super) roster: Option<Roster>,
    pub(super) regions: Regions,
    /// One thread reads a table that has the role `order-value`, so nothing waits for this.
    pub(super) order_values: Mutex<OrderValues>,
    /// A `--where` on a column of `--won`.
    pub(super) stage_filter: Option<String>,
    /// Under `--check`, the sales of the tables read so far.
    pub(super) earlier: EarlierSales,
}

impl Sales {
    pub(super) fn new(refunds: Refunds) -> Self {
        Self {
            tally: Tally::new(refunds),
            account: Account::default(),
            order_values: Mutex::default(),
            explained: Vec::new(),
            headings: Headings::default(),
            starts: None,
            has_quotas: false,
            has_tables: false,
            roster: None,
            regions: Regions::default(),

            stage_filter: None,
            earlier: EarlierSales::default(),
        }
    }
}
