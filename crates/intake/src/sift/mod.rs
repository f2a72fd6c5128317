//! Deciding which rows count. [`Sifter::sift`] is the path of every row of every table.

mod amounts;
mod compare;
mod dating;
mod entry;
mod fill;
mod filter;
mod finish;
mod labels;
mod names;
mod repeats;
mod shape;
mod slips;
mod total_rows;
mod totals;

use std::ops::RangeInclusive;

pub use amounts::{Denomination, Numbers};
pub(crate) use compare::Operand;
pub use dating::Coverage;
pub use entry::{Entry, NAMES, Outcome, RowReader};
pub use filter::Filter;
pub(crate) use filter::Filtering;
pub(crate) use finish::finish;
pub(crate) use labels::is_total_label;
pub(crate) use names::Lookalikes;
pub(crate) use repeats::Seen;
pub(crate) use shape::{Shape, Wordy};
pub(crate) use slips::Slips;

use crate::fast::glance::{Glance, Glancer};
use crate::source::RowWorker;
use crate::survey::Watch;
use crate::table::{Layout, Row};
use crate::time::{Date, Dates};
use crate::{Cells, Halt, Kind, Ledger, Notes, Problem, Reason, Turn};
use amounts::{Amounts, Reading, times_quantity};
use dating::{Place, date_of, lacks_date_to_inherit};
use fill::Fill;
use names::{Name, Names};
use repeats::Printer;
use totals::{Running, Sums};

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
    reader: R,
    glancer: Glancer,
    /// The numbers of cells that draw no remark.
    usual_width: RangeInclusive<usize>,
    names: [Option<Names<'a>>; NAMES],
    amounts: Option<Amounts>,
    dates: Dates,
    filter: Filtering<'a>,
    success: Option<Filtering<'a>>,
    fill: Fill,
    /// Set if the rows are compared with those of other files.
    repeats: Option<(Printer, Seen)>,
    running: Running,
    /// How many cells the last row of data filled, under `--fill-down`.
    filled_above: usize,
    date_above: Option<Date>,
    ledger: Ledger,
    coverage: Coverage,
    first_nameless: Option<u64>,
    watch: Option<Watch>,
}

impl<'a, R: RowReader> Sifter<'a, R> {
    pub(crate) fn new(layout: &'a Layout<'a>, reader: R) -> Self {
        let Layout { plan, header, .. } = layout;
        let excluded = |index| layout.excluded.as_deref().filter(|_| index == 0);
        let names = |index: usize| Some(Names::new(plan.names[index]?.column, excluded(index)));
        Self {
            layout,
            reader,
            glancer: Glancer::new(header.dialect.map(|dialect| dialect.delimiter as u8)),
            usual_width: layout.usual_width(),
            names: std::array::from_fn(names),
            amounts: plan.amount.map(|column| Amounts::new(column, layout.spelling.amounts)),
            dates: Dates::new(layout.spelling.calendar.clone()),
            filter: Filtering::new(&layout.filter),
            success: (!plan.success.is_empty()).then(|| Filtering::new(&plan.success)),
            fill: Fill::default(),
            repeats: layout.earlier.map(|earlier| (Printer::new(header), earlier.blank())),
            running: Running::default(),
            filled_above: 0,
            date_above: None,
            ledger: Ledger::default(),
            coverage: Coverage::default(),
            first_nameless: None,
            watch: layout.watch.clone(),
        }
    }

    /// Counts a row below the header, or leaves it out for the first reason that applies.
    #[inline(always)]
    fn sift(
        &mut self,
        row: Row<'_>,
        glance: Glance,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let Layout { plan, spec, .. } = self.layout;
        let mut names = names_in(&mut self.names, &row);
        let reading = self.amounts.as_mut().map_or(Reading::Empty, |it| it.read(&row));
        let value = self.amounts.as_ref().and_then(|amounts| amounts.value(&reading));

        // Totals are known first, even if a filter drops them: they are no part of any sum.
        let may_be_total = glance.is_notable
            || names[0].number == 0
            || names.iter().any(|name| name.label.is_some());
        let total = if may_be_total && !spec.keep_totals {
            self.total(&row, names, value, turn)?
        } else {
            total_rows::Total::No
        };
        if !total.is_one() {
            self.running.add(row.line(), value);
        }

        let filled;
        let mut row = row;
        if !self.layout.fill_down.is_empty() && !total.is_one() {
            self.filled_above = self.details(&row);
            filled = self.fill.down(&row, &self.layout.fill_down);
            row.cells = &filled;
            names = names_in(&mut self.names, &row);
        }

        let entry = &mut Entry {
            row,
            amount: value,
            succeeded: None,
            date: None,
            is_previous: false,
            names,
            known: &self.names,
            dates: &mut self.dates,
        };
        let quantity = |value| match self.layout.spelling.quantities {
            Some(quantities) => times_quantity(value, &row, quantities),
            None => Ok(value),
        };

        // A fault makes the row invalid only if no other reason leaves it out.
        let mut fault = None;
        let reason = 'reason: {
            match self.filter.passes(&row, entry.dates, notes) {
                Ok(true) if !names[0].is_excluded => {}
                Ok(_) => break 'reason Reason::Filter,
                Err(problem) => fault = Some(problem),
            }
            if self.layout.is_dated {
                match date_of(&row, plan, self.date_above, entry.dates, notes) {
                    Ok(date) => {
                        self.date_above = Some(date).filter(|_| plan.inherits_dates);
                        self.coverage.add(date);
                        entry.date = Some(date);
                        match Place::of(date, &spec.period) {
                            Place::Within => {}
                            Place::Previous => entry.is_previous = true,
                            Place::Outside => break 'reason Reason::Period,
                        }
                    }
                    Err(_) if spec.period.is_set() && lacks_date_to_inherit(&row, plan) => {
                        break 'reason Reason::Period;
                    }
                    Err(problem) => fault = fault.or(Some(problem)),
                }
            }
            if total.warn(row.line(), notes) {
                break 'reason Reason::Total;
            }
            if let Some((printer, seen)) = &mut self.repeats
                && is_dropped_repeat(printer.print(row.cells), seen, self.layout, row.line(), notes)
            {
                break 'reason Reason::Repeat;
            }
            if names[0].number == 0 && plan.needs_name {
                break 'reason Reason::NoName;
            }

            let added = (|| {
                fault.take().map_or(Ok(()), Err)?;
                if glance.is_notable {
                    self.layout.check_values(&row)?;
                }
                if let Some(success) = &mut self.success {
                    entry.succeeded = Some(success.passes(&row, entry.dates, notes)?);
                }
                match &mut self.amounts {
                    Some(amounts) if entry.succeeded != Some(false) => {
                        let value = amounts.confirm(&reading, &row, turn)?;
                        entry.amount = value.map(quantity).transpose()?;
                    }
                    _ => entry.amount = value.and_then(|value| quantity(value).ok()),
                }
                self.reader.add(entry, notes)
            })();
            match added {
                Ok(_) if entry.is_previous => Reason::Period,
                Ok(outcome) => {
                    self.ledger.counted += 1;
                    self.watch.iter_mut().for_each(|watch| watch.offer(&row, outcome));
                    for (known, name) in self.names.iter_mut().zip(names) {
                        known.iter_mut().for_each(|known| known.count(name, row.line()));
                    }
                    return Ok(());
                }
                Err(problem) if problem.fatal => return Err(problem.into()),
                Err(problem) => {
                    notes.error(problem);
                    Reason::Invalid
                }
            }
        };

        let reason = if entry.is_previous { Reason::Period } else { reason };
        entry.amount = value.filter(|_| !total.is_one()).and_then(|value| quantity(value).ok());
        self.ledger.leave_out(reason, entry.amount);
        if reason == Reason::NoName {
            self.first_nameless.get_or_insert(row.line());
        }
        self.reader.leave_out(entry, reason);
        Ok(())
    }
}

#[inline(always)]
fn names_in(known: &mut [Option<Names<'_>>; NAMES], row: &Row<'_>) -> [Name; NAMES] {
    let mut names = [Name::default(); NAMES];
    for (name, known) in names.iter_mut().zip(known) {
        if let Some(known) = known {
            *name = known.of(row);
        }
    }
    names
}

fn is_dropped_repeat(
    print: u128,
    seen: &mut Seen,
    layout: &Layout<'_>,
    line: u64,
    notes: &mut Notes,
) -> bool {
    let Some(earlier) = layout.earlier.filter(|earlier| earlier.contains(print)) else {
        if layout.has_later {
            seen.insert(print);
        }
        return false;
    };
    if !layout.spec.drop_repeats {
        notes.warn(Kind::RepeatedRows, line, || {
            let sample = if earlier.is_sample() { " (only a sample was compared)" } else { "" };
            format!(
                "an earlier file has this row too, and both are counted{sample}; if the exports \
                 overlap, add --drop-repeats"
            )
        });
    }
    layout.spec.drop_repeats
}

impl<R: RowReader> RowWorker for Sifter<'_, R> {
    type Shared = InOrder;

    /// Passes over what is not a row of this table, and sifts the rest.
    #[inline(always)]
    fn row(
        &mut self,
        cells: &Cells<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let Layout { header, shape, lines, .. } = self.layout;
        if !lines.contains(&cells.line) {
            return if cells.line < lines.start { Ok(()) } else { Err(Halt::Done) };
        }
        let row = Row { cells, header };
        let glance = self.glancer.at(cells);
        if !glance.has_number || !header.wordy && header.starts_like(cells) {
            match shape.classify(cells, header) {
                Wordy::Empty => return Ok(()),
                Wordy::OtherHeader if self.layout.spec.header.is_some() => return Err(Halt::Done),
                Wordy::OtherHeader => return Err(shape::other_header(&row).into()),
                Wordy::SameHeader => {
                    self.ledger.read += 1;
                    self.ledger.leave_out(Reason::Header, None);
                    return Ok(());
                }
                Wordy::Data => {}
            }
        }
        self.ledger.read += 1;
        if let Some(dialect) = header.dialect {
            if let Err(problem) = self.check_width(&row, notes) {
                notes.error(problem);
                self.ledger.leave_out(Reason::Invalid, None);
                return Ok(());
            }
            if !cells.is_usual() {
                shape::check_quotes(&row, dialect, notes);
            }
        }
        self.sift(row, glance, turn, notes)
    }

    fn end_block(&mut self, turn: &mut Turn<'_, '_, InOrder>) -> Result<(), Halt> {
        turn.shared()?.sums.catch_up(&mut self.running);
        Ok(())
    }
}

impl<R> Sifter<'_, R> {
    #[inline(always)]
    fn check_width(&self, row: &Row<'_>, notes: &mut Notes) -> Result<(), Problem> {
        let width = row.cells.width();
        let named = row.header.names.len();
        let is_padding = || (named..width).all(|position| row.cells.get(position).is_empty());
        if self.usual_width.contains(&width) && (width <= named || is_padding()) {
            return Ok(());
        }
        shape::check_width(row, notes)
    }
}
