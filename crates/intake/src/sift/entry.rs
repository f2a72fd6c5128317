//! A row as a tool gets it, and what the tool does with it.

use record_parse::cell::Decimal;

use super::PlainRow;
use super::names::{Name, Names};
use crate::table::{Column, Row};
use crate::time::{Calendar, Date, Dates, Day, Moment};
use crate::{Notes, Problem, Reason};

/// The most columns of names that a plan may have.
pub const NAMES: usize = 4;

/// What one thread does with its rows of a table.
pub trait RowReader: Send {
    /// Counts a row, or refuses it as invalid.
    fn add(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) -> Result<Outcome, Problem>;

    /// Sees a row that is left out, unless it is a header, if the plan asks for that.
    fn leave_out(&mut self, _entry: &mut Entry<'_>, _reason: Reason) {}

    /// Sees a row that would count but for the conditions on the plan's `sees_beyond`.
    fn see_beyond(&mut self, _entry: &mut Entry<'_>) {}

    /// Whether [`add_plain`](Self::add_plain) is worth trying on this table.
    fn takes_plain_rows(&self) -> bool {
        false
    }

    /// A shortcut for [`add`](Self::add). With `None` the row is not counted, and goes there.
    fn add_plain(&mut self, _row: &mut PlainRow<'_>) -> Option<Outcome> {
        None
    }
}

/// Whether a counted row was sold or served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Good,
    Bad,
}

pub struct Entry<'a> {
    pub row: Row<'a>,
    /// The amount, times any quantity. `None` if it is empty, or is not needed and cannot be read.
    pub amount: Option<Decimal>,
    /// Whether the row meets the plan's `success`, if there is one.
    pub succeeded: Option<bool>,
    /// The date, if there is a period or the plan needs dates.
    pub date: Option<Date>,
    /// The row is in the period before, and is read only for comparison.
    pub is_previous: bool,
    pub(super) names: [Name; NAMES],
    pub(super) known: &'a [Option<Names<'a>>; NAMES],
    pub(super) dates: &'a mut Dates,
}

impl<'a> Entry<'a> {
    #[inline(always)]
    pub(super) fn new(
        row: Row<'a>,
        names: [Name; NAMES],
        known: &'a [Option<Names<'a>>; NAMES],
        dates: &'a mut Dates,
    ) -> Self {
        Self {
            row,
            amount: None,
            succeeded: None,
            date: None,
            is_previous: false,
            names,
            known,
            dates,
        }
    }

    /// For each of the plan's names, a number from 1 that this thread gives no other name in that
    /// column, or 0 if the cell is empty. It is cheaper to look things up by than the text.
    #[inline(always)]
    pub fn numbers(&self) -> [u32; NAMES] {
        self.names.map(Name::number)
    }

    /// The text of one of the plan's names, or `None` if it is empty or has no column.
    pub fn name(&self, index: usize) -> Option<&'a str> {
        Some(self.known[index].as_ref()?.text(self.names[index])).filter(|name| !name.is_empty())
    }

    /// The time in a cell, or `None` if it is empty or there is no such column.
    #[inline(always)]
    pub fn moment(
        &mut self,
        column: Option<Column>,
        notes: &mut Notes,
    ) -> Result<Option<Moment>, Problem> {
        column.map_or(Ok(None), |column| self.dates.moment(&self.row, column, notes))
    }

    /// The same, if the cell is written the usual way and needs no message.
    #[inline(always)]
    pub fn usual_moment(&mut self, column: Option<Column>) -> Option<Option<Moment>> {
        match column {
            Some(column) => self.dates.usual_moment(&self.row, column),
            None => Some(None),
        }
    }

    /// The date in a cell, likewise.
    #[inline(always)]
    pub fn day(&mut self, column: Option<Column>, notes: &mut Notes) -> Option<Day> {
        self.dates.day(&self.row, column?, notes)
    }

    pub fn calendar(&self) -> &Calendar {
        &self.dates.calendar
    }
}
