//! Counting a row of data, or leaving it out for the first reason that applies.

use record_parse::cell::Decimal;

use super::InOrder;
use super::amounts::Amounts;
use super::dating::{Coverage, Place, date_of, lacks_date_to_inherit};
use super::entry::{Entry, Outcome, RowReader};
use super::filter::{Filtering, Verdict};
use super::repeats::Repeats;
use super::total_rows::Total;
use crate::fast::usual::Usual;
use crate::survey::Watch;
use crate::table::{Layout, Row};
use crate::time::Date;
use crate::{Ledger, Notes, Problem, Reason, Turn};

/// What is known of a row before it is judged.
#[derive(Clone, Copy)]
pub(super) struct Findings {
    pub verdict: Verdict,
    pub total: Total,
    /// The value, if it is written the usual way.
    pub usual: Option<Usual>,
    /// Some cell may be an error value.
    pub is_notable: bool,
}

pub(super) struct Judge<'a, R> {
    layout: &'a Layout<'a>,
    pub reader: R,
    pub amounts: Option<Amounts>,
    pub filter: Filtering<'a>,
    pub success: Option<Filtering<'a>>,
    /// The filter without its conditions on the plan's `sees_beyond`, if it has any.
    wider: Option<Filtering<'a>>,
    /// Set if the rows are compared with those of other files.
    pub repeats: Option<Repeats<'a>>,
    pub watch: Option<Watch>,
    pub ledger: Ledger,
    pub coverage: Coverage,
    pub first_nameless: Option<u64>,
    /// Whether more than its value is wanted of a row that a filter drops.
    pub needs_every_row: bool,
    date_above: Option<Date>,
}

impl<'a, R: RowReader> Judge<'a, R> {
    pub(super) fn new(layout: &'a Layout<'a>, reader: R) -> Self {
        let plan = &layout.plan;
        Self {
            layout,
            reader,
            amounts: plan.amount.map(|column| Amounts::new(column, layout.spelling.amounts)),
            filter: Filtering::new(&layout.filter),
            success: (!plan.success.is_empty()).then(|| Filtering::new(&plan.success)),
            wider: plan.sees_beyond.and_then(|column| Filtering::without(&layout.filter, column)),
            repeats: layout.earlier.map(|earlier| Repeats::new(earlier, layout)),
            watch: layout.watch.clone(),
            ledger: Ledger::default(),
            coverage: Coverage::default(),
            first_nameless: None,
            needs_every_row: plan.sees_left_out || plan.quantity.is_some(),
            date_above: None,
        }
    }

    pub(super) fn looks_beyond(&self) -> bool {
        self.wider.is_some()
    }

    /// Returns whether the row is counted. It fails only on an error that no option passes over.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        entry: &mut Entry<'_>,
        findings: Findings,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<bool, Problem> {
        let counted = match self.reason_to_leave_out(entry, findings, notes) {
            Ok(None) => self.add(entry, findings, turn, notes),
            Ok(Some(reason)) => {
                self.leave_out(entry, findings, reason);
                return Ok(false);
            }
            Err(problem) => Err(problem),
        };
        match counted {
            Ok(_) if entry.is_previous => self.leave_out(entry, findings, Reason::Period),
            Ok(outcome) => {
                self.ledger.counted += 1;
                if let Some(watch) = &mut self.watch {
                    watch.offer(&entry.row, outcome);
                }
                return Ok(true);
            }
            Err(problem) if problem.fatal => return Err(problem),
            Err(problem) => {
                notes.error(problem);
                self.leave_out(entry, findings, Reason::Invalid);
            }
        }
        Ok(false)
    }

    /// A cell that cannot be read is an error only if no reason leaves its row out.
    #[inline(always)]
    fn reason_to_leave_out(
        &mut self,
        entry: &mut Entry<'_>,
        Findings { verdict, total, .. }: Findings,
        notes: &mut Notes,
    ) -> Result<Option<Reason>, Problem> {
        let row = entry.row;
        let person = entry.names[0];
        if verdict.is_against() || person.is_excluded() {
            return Ok(Some(Reason::Filter));
        }
        let is_in_period = if self.layout.is_dated { self.place(entry, notes) } else { Ok(true) };
        if matches!(is_in_period, Ok(false)) {
            return Ok(Some(Reason::Period));
        }
        if total.warn(&row, notes) {
            return Ok(Some(Reason::Total));
        }
        if self.repeats.as_mut().is_some_and(|repeats| repeats.drops(row.cells, notes)) {
            return Ok(Some(Reason::Repeat));
        }
        if person.is_empty() && self.layout.plan.needs_name {
            return Ok(Some(Reason::NoName));
        }
        self.filter.passes_by(verdict, &row, entry.dates)?;
        is_in_period.map(|_| None)
    }

    /// Dates the entry, and returns whether it is in the period or the one before.
    #[inline(always)]
    fn place(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) -> Result<bool, Problem> {
        let Layout { plan, spec, .. } = self.layout;
        let date = match date_of(&entry.row, plan, self.date_above, entry.dates, notes) {
            Err(_) if spec.period.is_set() && lacks_date_to_inherit(&entry.row, plan) => {
                return Ok(false);
            }
            date => date?,
        };
        self.date_above = Some(date).filter(|_| plan.inherits_dates);
        Ok(self.place_on(date, entry))
    }

    #[inline(always)]
    fn place_on(&mut self, date: Date, entry: &mut Entry<'_>) -> bool {
        self.coverage.add(date);
        let place = Place::of(date, &self.layout.spec.period);
        entry.date = Some(date);
        entry.is_previous = place == Place::Previous;
        place != Place::Outside
    }

    /// Checks the cells that a counted row must have right, and hands it to the tool.
    #[inline(always)]
    fn add(
        &mut self,
        entry: &mut Entry<'_>,
        Findings { usual, is_notable, .. }: Findings,
        turn: &mut Turn<'_, '_, InOrder>,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let row = entry.row;
        if is_notable {
            self.layout.check_values(&row)?;
        }
        if let Some(success) = &mut self.success {
            entry.succeeded = Some(success.passes(&row, entry.dates, notes)?);
        }
        match (&self.amounts, usual) {
            (None, _) => {}
            (Some(amounts), Some(usual))
                if amounts.takes_usual() && self.layout.plan.quantity.is_none() =>
            {
                entry.amount = Some(usual.decimal());
            }
            _ => self.set_amount(entry, turn)?,
        }
        self.reader.add(entry, notes)
    }

    /// A row that did not succeed needs no amount, and so cannot have a wrong one.
    #[inline(never)]
    fn set_amount(
        &mut self,
        entry: &mut Entry<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<(), Problem> {
        let row = entry.row;
        entry.amount = match &mut self.amounts {
            Some(amounts) if entry.succeeded != Some(false) => {
                self.layout.amount(amounts.confirm(&row, turn)?, &row)?
            }
            _ => self.amount_if_read(&row),
        };
        Ok(())
    }

    /// The value of a row that may not be counted, if it can be read.
    pub(super) fn value(&self, row: &Row<'_>) -> Option<Decimal> {
        self.amounts.as_ref()?.read(row)
    }

    fn amount_if_read(&self, row: &Row<'_>) -> Option<Decimal> {
        self.layout.amount(self.value(row), row).ok().flatten()
    }

    #[inline(never)]
    fn leave_out(&mut self, entry: &mut Entry<'_>, findings: Findings, reason: Reason) {
        let reason = if entry.is_previous { Reason::Period } else { reason };
        entry.amount = match findings.usual {
            _ if findings.total.is_one() => None,
            Some(usual) if self.layout.plan.quantity.is_none() => Some(usual.decimal()),
            _ => self.amount_if_read(&entry.row),
        };
        self.ledger.leave_out(reason, entry.amount);
        if reason == Reason::NoName {
            self.first_nameless.get_or_insert(entry.row.line());
        }
        if self.layout.plan.sees_left_out {
            self.reader.leave_out(entry, reason);
        }
        if self.wider.is_some() && reason == Reason::Filter && !findings.total.is_one() {
            self.look_beyond(entry);
        }
    }

    /// The row is left out, so nothing in it is worth a warning or an error.
    #[inline(never)]
    fn look_beyond(&mut self, entry: &mut Entry<'_>) {
        let notes = &mut Notes::default();
        let Some(wider) = &mut self.wider else { return };
        if wider.verdict(&entry.row, entry.dates, notes) != Verdict::Passes {
            return;
        }
        let is_in_period = !self.layout.is_dated
            || date_of(&entry.row, &self.layout.plan, None, entry.dates, notes)
                .is_ok_and(|date| self.place_on(date, entry));
        if is_in_period {
            self.reader.see_beyond(entry);
        }
    }
}
