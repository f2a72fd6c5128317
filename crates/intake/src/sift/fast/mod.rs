//! What exists only for speed: sifting plain rows a column at a time.
//!
//! A plain row is one in which nothing is new. Its names, dates and filtered cells have all been
//! met before, so it can be no total and needs no message. `fates` finds those rows in a `batch`,
//! and the tool sees each as `plain`. Here they are accounted for, and every other row is left to
//! [`Sifter::row`](RowWorker::row).

mod batch;
mod fates;
mod forms;
mod plain;

use std::ops::Range;

pub(super) use batch::Batch;
use batch::{Fate, Rows, SIZE, decimal};
pub use plain::PlainRow;

use super::{InOrder, RowReader, Sifter};
use crate::fast::run::Run;
use crate::source::RowWorker;
use crate::table::Row;
use crate::{Halt, Notes, Reason, Turn};

/// Fewer rows than this are sifted sooner one by one.
pub(super) const WORTH_IT: usize = 4;

impl<R: RowReader> Sifter<'_, R> {
    /// Whether a row can be plain at all: these options each need a closer look at every row.
    pub(super) fn may_have_plain_rows(&self) -> bool {
        let layout = self.layout;
        self.judge.reader.takes_plain_rows()
            && !self.judge.needs_every_row
            && !self.judge.looks_beyond()
            && self.judge.repeats.is_none()
            && !layout.plan.is_in_order
            && layout.fill_down.is_empty()
            && layout.spec.header.is_none()
            && layout.header.wordy
            && layout.spec.missing.is_empty()
    }

    pub(super) fn sift_run(
        &mut self,
        run: Run<'_>,
        batch: &mut Batch,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        for run in run.batches(SIZE) {
            let mut pending = batch.decide(run, self);
            let mut from = 0;
            while from < run.len() {
                let other = self.add_until_other(&run, batch, &mut pending);
                let plain = from..other.unwrap_or(run.len());
                from = plain.end + 1;
                if !plain.is_empty() {
                    self.account_for(plain, run.first_line, batch);
                }
                other.map_or(Ok(()), |row| self.row(&run.cells(row), turn, notes))?;
            }
        }
        Ok(())
    }

    /// Hands plain rows to the tool, and returns the first that is none or that the tool declines.
    #[inline(never)]
    fn add_until_other(
        &mut self,
        run: &Run<'_>,
        batch: &Batch,
        pending: &mut Rows,
    ) -> Option<usize> {
        let header = &self.layout.header;
        for row in pending {
            if batch.fates[row] == Fate::Unsure {
                return Some(row);
            }
            let mut plain = PlainRow { run, row, batch, dates: &mut self.dates, header };
            let Some(outcome) = self.judge.reader.add_plain(&mut plain) else { return Some(row) };
            if let Some(watch) = &mut self.judge.watch
                && watch.wants(run.first_line + row as u64)
                && batch.fates[row] == Fate::Counted
            {
                watch.offer(&Row { cells: &run.cells(row), header }, outcome);
            }
        }
        None
    }

    /// Enters plain rows in the ledger, and in the sum that totals are checked against.
    fn account_for(&mut self, rows: Range<usize>, first_line: u64, batch: &Batch) {
        let (cents, scales) = (&batch.cents[rows.clone()], &batch.scales[rows.clone()]);
        let mut parts = [Part::default(); Fate::Filtered as usize + 1];
        for ((&fate, &cents), &scale) in batch.fates[rows.clone()].iter().zip(cents).zip(scales) {
            let part = &mut parts[fate as usize];
            *part = Part {
                rows: part.rows + 1,
                cents: part.cents + cents,
                scales: part.scales | scale,
            };
        }
        let ledger = &mut self.judge.ledger;
        ledger.read += rows.len() as u64;
        ledger.counted += parts[Fate::Counted as usize].rows;
        for (fate, reason) in [
            (Fate::Filtered, Reason::Filter),
            (Fate::Outside, Reason::Period),
            (Fate::Previous, Reason::Period),
        ] {
            let part = parts[fate as usize];
            ledger.leave_out_all(part.rows, reason, decimal(part.cents, part.scales));
        }

        let value = |row| Some((row as u64, decimal(batch.cents[row], batch.scales[row])?));
        let all = parts.iter().fold((0, 0), |all, it| (all.0 + it.cents, all.1 | it.scales));
        if let Some(sum) = decimal(all.0, all.1)
            && let Some((row, last)) = rows.rev().find_map(value)
        {
            let values = scales.iter().map(|&scale| u16::from(scale != 0)).sum::<u16>();
            self.running.add_all(values.into(), sum, first_line + row, last);
        }
    }
}

/// The sum of the rows that have one fate.
#[derive(Clone, Copy, Default)]
struct Part {
    rows: u64,
    cents: u64,
    scales: u8,
}
