//! A plain row as a tool gets it. Each method gives what its namesake in an `Entry` would.

use record_parse::cell::Decimal;

use super::batch::{Batch, Fate, decimal};
use crate::fast::run::Run;
use crate::sift::NAMES;
use crate::sift::names::Name;
use crate::table::{Column, Header, Row};
use crate::time::{Date, Dates, Day, Moment};

pub struct PlainRow<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) row: usize,
    pub(super) batch: &'a Batch,
    pub(super) dates: &'a mut Dates,
    pub(super) header: &'a Header,
}

impl PlainRow<'_> {
    #[inline(always)]
    pub fn numbers(&self) -> [u32; NAMES] {
        self.batch.names[self.row].map(Name::number)
    }

    #[inline(always)]
    pub fn amount(&self) -> Option<Decimal> {
        decimal(self.batch.cents[self.row], self.batch.scales[self.row])
    }

    #[inline(always)]
    pub fn succeeded(&self) -> Option<bool> {
        self.batch.succeeded[self.row]
    }

    #[inline(always)]
    pub fn date(&self) -> Option<Date> {
        self.batch.dates[self.row]
    }

    #[inline(always)]
    pub fn is_previous(&self) -> bool {
        self.batch.fates[self.row] == Fate::Previous
    }

    /// The time in a cell, if the cell is empty or is written the usual way.
    #[inline(always)]
    pub fn usual_moment(&mut self, column: Column) -> Option<Option<Moment>> {
        self.dates.known_moment(self.run.written(self.row, column.0).unquoted())
    }

    /// The date in a cell, if it has been met before.
    #[inline(always)]
    pub fn known_day(&mut self, column: Column) -> Option<Day> {
        self.dates.known_day(self.run.written(self.row, column.0))
    }

    /// Shows the row with all its cells.
    pub fn show<T>(&self, to: impl FnOnce(&Row<'_>) -> T) -> T {
        to(&Row { cells: &self.run.cells(self.row), header: self.header })
    }
}
