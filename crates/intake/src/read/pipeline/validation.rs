//! What the rows that are kept say of their outcomes, and the errors in them.

use super::carry::Carry;
use crate::fold::Turn;
use crate::layout::{Holds, Rows};
use crate::notes::Notes;
use crate::problem::Problem;
use crate::read::columns::Readers;
use crate::read::setup::Setup;
use crate::select::{Denomination, Fates, Filtering, MoneyCheck};

pub(in crate::read) struct Validation<'a> {
    setup: &'a Setup<'a>,
    pub success: Filtering<'a>,
    pub refunds: Filtering<'a>,
    pub kinds: Vec<Filtering<'a>>,
    pub money: Option<MoneyCheck>,
}

impl<'a> Validation<'a> {
    pub(super) fn new(setup: &'a Setup<'a>) -> Self {
        Self {
            setup,
            success: setup.filtering(&setup.plan.success),
            refunds: setup.filtering(&setup.plan.refunds),
            kinds: setup.plan.kinds.iter().map(|kind| setup.filtering(kind)).collect(),
            money: setup.totals.money.map(|column| MoneyCheck::new(column, setup.money_mark())),
        }
    }

    pub(super) fn run(
        &mut self,
        rows: Rows<'_>,
        labelled: &[usize],
        fates: &mut Fates,
        notes: &mut Notes,
    ) {
        let Self { setup, success, refunds, kinds, .. } = self;
        // The search for labels has also found the rows with a value such as `#N/A`.
        fates.validate_among(labelled.iter().copied(), notes, |row| {
            let row = rows.row(row);
            let broken = setup.used.iter().find(|&&column| row.cell(column).is_broken());
            broken.map_or(Ok(()), |&column| Err(row.broken(column)))
        });
        if !setup.plan.success.is_empty() {
            success.run(rows, fates.kept(), notes);
            fates.succeeded.extend((0..rows.block.len()).map(|row| success.holds(row)));
            validate_conditions(success, rows, fates, notes);
        }
        if !setup.plan.refunds.is_empty() {
            refunds.run(rows, fates.kept(), notes);
            validate_conditions(refunds, rows, fates, notes);
            for (row, succeeded) in fates.succeeded.iter_mut().enumerate() {
                succeeded.take_if(|_| refunds.holds(row) == Some(true));
            }
        }
        for kind in kinds {
            // A value that only other periods have is then known to be no typo.
            kind.run(rows, fates.data(), notes);
            validate_conditions(kind, rows, fates, notes);
        }
    }

    /// It fails on an error that no option passes over.
    pub(super) fn check_money(
        &mut self,
        rows: Rows<'_>,
        readers: &mut Readers,
        fates: &mut Fates,
        turn: &mut Turn<'_, '_, Carry>,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let money = readers.amounts.iter_mut().find(|(role, _)| role.holds == Holds::Money);
        let check = self.money.as_mut().filter(|_| !self.setup.plan.from_ids.is_survey);
        let Some((check, (_, amounts))) = check.zip(money) else { return Ok(()) };
        let settle = |step: &mut dyn FnMut(&mut Denomination)| {
            // If an earlier block has ended the run, nothing of this one is used.
            if let Ok(carry) = turn.shared() {
                step(&mut carry.denomination);
            }
        };
        check.run(amounts, rows, fates, settle, notes)
    }
}

/// Notes an error for each kept row with a cell that the conditions cannot compare.
pub(super) fn validate_conditions(
    conditions: &Filtering<'_>,
    rows: Rows<'_>,
    fates: &mut Fates,
    notes: &mut Notes,
) {
    let unreadable = conditions.unreadable.iter().copied();
    fates.validate_among(unreadable, notes, |row| conditions.validate(rows, row));
}
