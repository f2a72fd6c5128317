//! calamine's values, as batches of rows.

use calamine::{CellErrorType, Data, Range};

use super::currencies::Currencies;
use crate::open::MAX_HELD;
use crate::problem::Problem;
use crate::source::batch::Batch;
use crate::source::cell::{Cell, NEVER_CALCULATED};
use crate::source::workbook::grid::{COLUMNS, Coordinates, Merged};
use crate::source::workbook::problems::{damaged, too_large};
use crate::source::workbook::time::{Epoch, iso, length};

/// Roughly the memory of a batch, and of a cell without its text.
const BATCH_SIZE: usize = 256 << 10;
const CELL_SIZE: usize = 48;

pub(in crate::source::workbook) struct Held {
    pub batches: Vec<Batch>,
    pub merged: Vec<Merged>,
}

impl Held {
    /// Adds the rows of one batch to another.
    pub(in crate::source::workbook) fn copy(&self, index: usize, target: &mut Batch) {
        let batch = &self.batches[index];
        for (line, row) in (0..batch.len()).map(|index| batch.stored(index)) {
            target.start_row(line);
            row.filled().for_each(|(position, cell)| target.push(position, cell));
        }
    }
}

pub(super) struct HeldBuilder {
    epoch: Epoch,
    full: Vec<Batch>,
    batch: Batch,
    last: Option<Coordinates>,
    /// The memory of `batch`, and of all of them.
    size: usize,
    total: u64,
}

impl HeldBuilder {
    pub(super) fn new(epoch: Epoch) -> Self {
        let batch = Batch::default();
        Self { epoch, full: Vec::new(), batch, last: None, size: 0, total: 0 }
    }

    /// calamine reads the `uncalculated` formulas as empty cells.
    pub(super) fn add_range(
        &mut self,
        mut range: Range<Data>,
        currencies: &Currencies,
        uncalculated: &[Coordinates],
    ) -> Result<(), Problem> {
        let (top, left) = range.start().unwrap_or_default();
        // From the last, so that the range grows once. One that is above or left of all values is in
        // no table.
        for at in uncalculated.iter().rev().filter(|at| at.row >= top && at.column >= left) {
            range.set_value((at.row, at.column), Data::Error(CellErrorType::GettingData));
        }
        range.used_cells().try_for_each(|(down, across, value)| {
            self.add(
                Coordinates { row: top + down as u32, column: left + across as u32 },
                value,
                currencies,
            )
        })
    }

    pub(super) fn add(
        &mut self,
        at: Coordinates,
        value: &Data,
        currencies: &Currencies,
    ) -> Result<(), Problem> {
        if self.last.is_some_and(|last| last >= at) || at.column as usize >= COLUMNS {
            return Err(damaged("a cell is out of place"));
        }
        let sign = currencies.get(at);
        let number = |value| Cell::Number { value, sign };
        let error;
        let cell = match value {
            Data::Empty => Cell::Empty,
            Data::String(text) => Cell::of_text(text),
            Data::Bool(truth) => Cell::Text(if *truth { "TRUE" } else { "FALSE" }),
            Data::Int(value) => number(*value as f64),
            Data::Float(value) if value.is_finite() => number(*value),
            Data::DateTime(days) if days.as_f64().is_finite() => match days.is_duration() {
                true => length(days.as_f64()),
                false => self.epoch.moment(days.as_f64()),
            },
            Data::Float(_) | Data::DateTime(_) => Cell::Broken("#NUM!"),
            Data::DateTimeIso(text) | Data::DurationIso(text) => iso(text),
            Data::Error(CellErrorType::GettingData) => NEVER_CALCULATED,
            Data::Error(value) => {
                error = value.to_string();
                Cell::Broken(&*error)
            }
        };
        if !cell.is_empty() {
            self.make_room(
                at,
                CELL_SIZE + if let Cell::Text(text) = cell { text.len() } else { 0 },
            )?;
            self.batch.push(at.column as usize, cell);
        }
        Ok(())
    }

    /// Starts a row and a batch where they are due, and stops before memory runs out.
    fn make_room(&mut self, at: Coordinates, size: usize) -> Result<(), Problem> {
        if self.last.replace(at).is_none_or(|last| last.row != at.row) {
            if self.size > BATCH_SIZE {
                self.full.push(std::mem::take(&mut self.batch));
                self.size = 0;
            }
            self.batch.start_row(u64::from(at.row) + 1);
        }
        self.size += size;

        self.total += size as u64;
        if self.total > MAX_HELD {
            return Err(too_large("is over 1 GiB unpacked"));
        }

        Ok(())
    }

    pub(super) fn finish(mut self, merged: Vec<Merged>) -> Held {
        self.full.push(self.batch);
        Held { batches: self.full, merged }
    }
}
