//! What a tool wants from a table's rows, and all that is fixed before they are read.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use foldhash::HashSet;

use super::{Column, Header, Row, TableSpec};
use crate::Problem;
use crate::sift::{Filter, NAMES, Seen, Shape};
use crate::survey::{Spelling, Watch, Watching};

#[derive(Debug, Default)]
pub struct Plan {
    /// The columns that name things, the person first. A total row has its label in one of them.
    pub names: [Option<Named>; NAMES],
    /// Whether a row with no person is left out.
    pub needs_name: bool,
    /// The column of money.
    pub amount: Option<Column>,
    pub quantity: Option<Column>,
    pub date: Option<Column>,
    /// The columns of times, in the order in which they give a date if `date` does not.
    pub times: Vec<Column>,
    /// Whether every row must have a date that can be read, even without a period.
    pub needs_dates: bool,
    /// Which rows were sold or served, if the user has said.
    pub success: Filter,
    /// One reader gets all rows, in order.
    pub is_in_order: bool,
    /// A row with no date or time has the date above. With none above, it is in no period.
    pub inherits_dates: bool,
    /// Whether the readers are shown the rows that are left out.
    pub sees_left_out: bool,
    /// The readers are shown the rows that only `--where` on this column leaves out.
    pub sees_beyond: Option<Column>,
    /// A row may end before this column, if it is the last.
    pub optional_last: Option<Column>,
    /// A row with only this in it is as good as empty.
    pub marker: Option<&'static str>,
    /// What to look for in the columns that are not in use.
    pub watching: Option<Watching>,
}

#[derive(Clone, Copy, Debug)]
pub struct Named {
    pub column: Column,
    /// What its names are, in a warning that two look alike. With `None` there is no such warning.
    pub plural: Option<&'static str>,
}

pub(crate) struct Layout<'a> {
    pub file: &'a str,
    pub spec: &'a TableSpec,
    pub plan: Plan,
    pub header: Header,
    pub shape: Shape,
    /// The lines that the table's rows may be on.
    pub lines: Range<u64>,
    pub spelling: Spelling,
    pub filter: Filter,
    /// The people whom a filter on the table to look up in leaves out.
    pub excluded: Option<Arc<HashSet<Box<str>>>>,
    pub fill_down: Vec<Column>,
    /// The columns that have a role.
    pub used: Vec<Column>,
    /// With nothing seen yet, for each thread to copy.
    pub watch: Option<Watch>,
    /// Whether each row's date is read.
    pub is_dated: bool,
    /// The rows of earlier files, if this one's are to be compared with them.
    pub earlier: Option<&'a Seen>,
    pub has_later: bool,
}

impl Layout<'_> {
    /// The numbers of cells that a row of text may have without a warning.
    pub(crate) fn usual_width(&self) -> RangeInclusive<usize> {
        let named = self.header.named();
        let may_omit = self.plan.optional_last.is_some_and(|last| last.0 + 1 == named);
        named - usize::from(may_omit)..=self.header.width
    }

    /// Refuses an error value in a column that is used.
    #[inline(never)]
    pub(crate) fn check_values(&self, row: &Row<'_>) -> Result<(), Problem> {
        let broken = self.used.iter().find(|&&column| row.cell(column).is_broken());
        broken.map_or(Ok(()), |&column| Err(row.broken(column)))
    }
}
