//! Deciding which rows count. A [`Sifter`] passes over what is not data and finds the totals;
//! its `judge` then counts each row, or leaves it out for one reason.
//!
//! `fast` does the same for rows that hold nothing new, so a new rule must keep its rows out of there.

mod amounts;
mod compare;
mod dating;
mod entry;
mod fast;
mod fill;
mod filter;
mod finish;
mod judge;
mod labels;
mod names;
mod numbers;
mod pivot;
mod repeats;
mod shape;
mod slips;
mod total_rows;
mod totals;

pub use amounts::Denomination;
pub(crate) use compare::Operand;
pub use dating::Coverage;
pub use entry::{Entry, NAMES, Outcome, RowReader};
pub use fast::PlainRow;
pub use filter::Filter;
pub(crate) use filter::Filtering;
pub(crate) use finish::finish;
pub(crate) use labels::is_total_label;
pub(crate) use names::Lookalikes;
pub use numbers::Numbers;
pub(crate) use repeats::Seen;
pub(crate) use shape::{Shape, Wordy};
pub(crate) use slips::Slips;

use crate::fast::glance::Glancer;
use crate::fast::run::Run;
use crate::source::RowWorker;
use crate::table::{Layout, Row};
use crate::time::Dates;
use crate::{Cells, Halt, Notes, Reason, Turn};
use fill::Fill;
use filter::Verdict;
use judge::{Findings, Judge};
use names::{Name, Names};
use pivot::Pivot;
use total_rows::Total;
use totals::{Running, Sums};

/// A table this long is an export, and not a report with subtotals. Further down, a row with no
/// label that a filter drops for a value of its own is taken for data without a closer look.
const REPORT_LINES: u64 = 100_000;

/// What must see a table in its order. Few rows need it.
#[derive(Default)]
pub(crate) struct InOrder {
    sums: Sums,
    denomination: Denomination,
}

impl InOrder {
    pub(crate) fn new(mut denomination: Denomination) -> Self {
        denomination.late_mark = None;
        Self { sums: Sums::default(), denomination }
    }
}

/// One thread's work on a table.
pub(crate) struct Sifter<'a, R> {
    layout: &'a Layout<'a>,
    glancer: Glancer,
    names: [Option<Names<'a>>; NAMES],
    dates: Dates,
    running: Running,
    pivot: Pivot,
    fill: Fill,
    /// How many cells the last row of data filled, under `--fill-down`.
    filled_above: usize,
    judge: Judge<'a, R>,
    /// Room for the shortcut, once it has been taken.
    batch: Option<Box<fast::Batch>>,
}

impl<R: RowReader> RowWorker for Sifter<'_, R> {
    type Shared = InOrder;

    /// Passes over what is not a row of this table, and sifts the rest.
    #[inline(never)]
    fn row(
        &mut self,
        cells: &Cells<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let Layout { header, shape, lines, spec, .. } = self.layout;
        if !lines.contains(&cells.line) {
            return if cells.line < lines.start { Ok(()) } else { Err(Halt::Done) };
        }
        let row = Row { cells, header };
        let glance = self.glancer.at(cells);
        let ledger = &mut self.judge.ledger;
        if !glance.has_number || !header.wordy && header.starts_like(cells) {
            match shape.classify(cells, header) {
                Wordy::Empty => return Ok(()),
                Wordy::OtherHeader if spec.header.is_some() => return Err(Halt::Done),
                Wordy::OtherHeader => return Err(shape::other_header(&row).into()),
                Wordy::SameHeader => {
                    ledger.read += 1;
                    ledger.leave_out(Reason::Header, None);
                    return Ok(());
                }
                Wordy::Data => {}
            }
        }
        ledger.read += 1;
        if (!cells.is_usual() || cells.width() != header.names.len())
            && let Err(problem) = shape::check_cells(&row, self.layout, notes)
        {
            notes.error(problem);
            ledger.leave_out(Reason::Invalid, None);
            return Ok(());
        }
        self.sift(row, glance.is_notable, turn, notes)
    }

    fn usual_rows(
        &mut self,
        run: Run<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        if run.len() < fast::WORTH_IT || !self.may_have_plain_rows() {
            return (0..run.len()).try_for_each(|row| self.row(&run.cells(row), turn, notes));
        }
        let mut batch = self.batch.take().unwrap_or_default();
        let outcome = self.sift_run(run, &mut batch, turn, notes);
        self.batch = Some(batch);
        outcome
    }

    fn end_block(&mut self, turn: &mut Turn<'_, '_, InOrder>) {
        let mut running = std::mem::take(&mut self.running);
        turn.finally(move |in_order| _ = in_order.sums.catch_up(&mut running));
    }
}

impl<'a, R: RowReader> Sifter<'a, R> {
    pub(crate) fn new(layout: &'a Layout<'a>, reader: R) -> Self {
        let excluded = |index| layout.excluded.as_deref().filter(|_| index == 0);
        let names =
            |index: usize| Some(Names::new(layout.plan.names[index]?.column, excluded(index)));
        Self {
            layout,
            glancer: Glancer::default(),
            names: std::array::from_fn(names),
            dates: Dates::new(layout.spelling.calendar.clone()),
            running: Running::default(),
            pivot: Pivot::default(),
            fill: Fill::default(),
            filled_above: 0,
            judge: Judge::new(layout, reader),
            batch: None,
        }
    }

    /// `is_notable` says that some cell is the label of a total, or an error value.
    #[inline(always)]
    fn sift(
        &mut self,
        row: Row<'_>,
        is_notable: bool,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let layout = self.layout;
        let usual = match &mut self.judge.amounts {
            Some(amounts) => amounts.read_usual(&row),
            None => None,
        };
        let is_filled_down = !layout.fill_down.is_empty();
        let mut verdict = Verdict::Passes;
        if !is_filled_down {
            verdict = self.judge.filter.verdict(&row, &mut self.dates, notes);
        }
        let is_plain_data =
            verdict == Verdict::HasOtherValue && !is_notable && row.line() > REPORT_LINES;
        if let Some(value) = usual.filter(|_| is_plain_data && !self.judge.needs_every_row) {
            self.running.add(row.line(), value.decimal());
            self.judge.ledger.leave_out(Reason::Filter, Some(value.decimal()));
            return Ok(());
        }

        // Totals are known even if a filter drops them, since they are no part of any sum.
        let mut names = names_in(&mut self.names, &row);
        let may_be_total = is_notable || names[0].is_empty() || Name::marks_of(names).has_label();
        let mut total = Total::No;
        if may_be_total && !is_plain_data && !layout.spec.keep_totals {
            total = self.total(&row, names, self.judge.value(&row), is_notable, turn)?;
        }
        match usual {
            _ if total.is_one() || layout.plan.amount.is_none() => {}
            Some(value) => self.running.add(row.line(), value.decimal()),
            None => {
                self.judge.value(&row).into_iter().for_each(|it| self.running.add(row.line(), it))
            }
        }

        let filled;
        let mut row = row;
        if is_filled_down {
            if let Total::Labelled(label) = total {
                self.fill.stop_at(label);
            } else if !total.is_one() {
                self.filled_above = self.details(&row);
                filled = self.fill.down(&row, &layout.fill_down);
                row.cells = &filled;
                names = names_in(&mut self.names, &row);
            }
            verdict = self.judge.filter.verdict(&row, &mut self.dates, notes);
        }

        let mut entry = Entry::new(row, names, &self.names, &mut self.dates);
        let findings = Findings { verdict, total, usual, is_notable };
        let is_counted = self.judge.judge(&mut entry, findings, turn, notes)?;
        if is_counted && Name::marks_of(names).is_uncounted() {
            self.pivot.add(row.line(), entry.amount);
            self.names.iter_mut().flatten().for_each(|known| known.count(&row));
        }
        Ok(())
    }
}

#[inline(always)]
fn names_in(known: &mut [Option<Names<'_>>; NAMES], row: &Row<'_>) -> [Name; NAMES] {
    let mut names = [Name::NOBODY; NAMES];
    for (name, known) in names.iter_mut().zip(known) {
        if let Some(known) = known {
            *name = known.of(row);
        }
    }
    names
}
