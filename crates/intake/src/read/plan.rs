//! What a tool wants from a table's rows.

use record_parse::cell::Unit;

use crate::layout::{Column, Mapping, Role};
use crate::select::{Amendment, Filter, on_rows};
use crate::source::Block;

#[derive(Debug, Default)]
pub struct Plan {
    /// The columns to read. The first that holds names is the person's.
    pub roles: Mapping,
    /// Whether a row with no person is left out.
    pub needs_name: bool,
    /// The roles of times, in the order in which they give a date if the role `date` has no column.
    pub dated_by: &'static [Role],
    pub dates: DateUse,
    /// A row with no date or time has the date above. With none above, it is in no period.
    pub inherits_dates: bool,
    /// Which rows were sold or served, if the user has said.
    pub success: Filter,
    /// Which rows take a success back, if the user has said. They need not meet `success`.
    pub refunds: Filter,
    /// Conditions that sort the kept rows into kinds. [`Columns::kind`](super::Columns::kind) is the
    /// first that a row meets.
    pub kinds: Vec<Filter>,
    /// The days of all rows are noted, to tell whether the export covers a period.
    pub notes_days: bool,
    /// The unit of a bare length of time under a role, whatever its header says.
    pub units: Vec<(Role, Unit)>,
    /// The rows are worth something else than their money, so the table's own total says nothing.
    pub ignores_own_total: bool,
    /// Every column is read for the rows that are left out too.
    pub shows_left_out: bool,
    /// One sink gets all rows, in order.
    pub is_in_order: bool,
    /// A row may end before this column, if it is the last.
    pub optional_last: Option<Column>,
    /// A row with only this in it is as good as empty.
    pub marker: Option<&'static str>,
    /// Set by the index of ids.
    pub from_ids: FromIds,
}

/// What the index of ids asks of a reading.
#[derive(Debug, Default)]
pub struct FromIds {
    /// The rows are only looked at, on whichever day they are, and not counted.
    pub(crate) is_survey: bool,
    /// Each list is in order of its lines.
    pub(crate) amendments: Vec<Vec<Amendment>>,
}

impl FromIds {
    pub(super) fn amendments<'a>(
        &'a self,
        block: &'a Block,
    ) -> impl Iterator<Item = (usize, &'a Amendment)> {
        self.amendments.iter().flat_map(|list| on_rows(list, |amendment| amendment.line, block))
    }
}

/// What a tool does with the rows' dates. A period makes them `Needed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DateUse {
    /// They head the report, and no figure depends on them.
    #[default]
    Shown,
    /// Figures go by them, and one that cannot be read is compared as text.
    Compared,
    /// Every row must have one that can be read.
    Needed,
}
