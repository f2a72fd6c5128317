//! All that is fixed before a table's rows are read, and that its threads share.

use std::sync::Arc;

use foldhash::HashSet;

use super::plan::Plan;
use super::spelling::Spelling;
use crate::layout::{Column, Header, Mark, TableSpec};
use crate::reading::WatchList;
use crate::select::{DateColumns, Extent, Filter, Filtering, TotalRules};

pub(super) struct Setup<'a> {
    pub file: &'a str,
    pub spec: &'a TableSpec,
    pub plan: Plan,
    pub header: Header,
    pub extent: Extent,
    pub spelling: Spelling,
    pub totals: TotalRules,
    pub dates: DateColumns,
    pub filter: Filter,
    /// The people whom a filter on the table to look up in leaves out.
    pub excluded: Option<Arc<HashSet<Box<str>>>>,
    /// The columns in which an error value is an error.
    pub used: Vec<Column>,
    /// The columns whose roles were only guessed, and which draw no message.
    pub guessed: Vec<Column>,
    pub watched: WatchList,
}

impl Setup<'_> {
    /// One thread's run of some conditions on the table.
    pub(super) fn filtering<'a>(&'a self, filter: &'a Filter) -> Filtering<'a> {
        Filtering::new(filter, &self.header, &self.spelling.calendar)
    }

    pub(super) fn money_mark(&self) -> Mark {
        self.totals.money.map_or(Mark::Unknown, |column| self.spelling.mark(column))
    }
}
