//! The one path of every table: from a block to its columns, to the fates of its rows, to a sink.

mod carry;
mod counting;
mod selection;
mod structure;
mod validation;

use std::cell::RefCell;

pub(super) use carry::Carry;

use super::columns::{Columns, Readers, Sink};
use super::setup::Setup;
use crate::fold::{Halt, Turn};
use crate::layout::Rows;
use crate::notes::Notes;
use crate::select::{Fates, LabelSearch};
use crate::source::{Block, BlockWorker, CellSearch};
use crate::warning;
use counting::Counting;
use selection::Selection;
use structure::Structure;
use validation::Validation;

/// One thread's work on a table.
pub(super) struct Pipeline<'a, S> {
    setup: &'a Setup<'a>,
    pub readers: Readers,
    fates: Fates,
    structure: Structure<'a>,
    pub selection: Selection<'a>,
    pub validation: Validation<'a>,
    pub sink: S,
    pub counting: Counting<'a>,
}

impl<'a, S: Sink> Pipeline<'a, S> {
    pub(super) fn new(setup: &'a Setup<'a>, sink: S) -> Self {
        let Setup { plan, header, spelling, spec, .. } = setup;
        let keeps_placeholders = spec.allowed.contains(&warning::PLACEHOLDER);
        Self {
            setup,
            readers: Readers::new(plan, header, spelling, keeps_placeholders),
            fates: Fates::default(),
            structure: Structure::new(setup),
            selection: Selection::new(setup),
            validation: Validation::new(setup),
            sink,
            counting: Counting::new(setup),
        }
    }
}

impl<S: Sink> BlockWorker for Pipeline<'_, S> {
    type Shared = Carry;

    fn search(&self) -> &CellSearch {
        LabelSearch::words()
    }

    fn work(
        &mut self,
        block: &mut Block,
        turn: &mut Turn<'_, '_, Carry>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let Self { setup, readers, fates, structure, selection, validation, sink, counting } = self;
        let halt = structure.run(block, readers, fates, turn, notes)?;
        let rows = Rows { block, header: &setup.header };
        selection.run(rows, &structure.totals, readers, fates, notes);
        if readers.names.iter().all(|(_, names)| names.is_settled()) {
            turn.pass();
        } else {
            turn.carry(|carry| carry.settle_names(readers, &setup.header))??;
        }
        selection.validate(rows, fates, notes);
        validation.run(rows, &structure.labels.rows, fates, notes);
        let validated = validation.check_money(rows, readers, fates, turn, notes);

        counting.read_other_columns(rows, readers, fates, notes);
        let turn = RefCell::new(turn);
        let columns = Columns {
            in_order: &|step| _ = turn.borrow_mut().carry(|_| step()),
            mark: setup.money_mark(),
            rows,
            calendar: &setup.spelling.calendar,
            filter: &setup.filter,
            failures: &selection.filter.failures,
            refunds: &validation.refunds,
            kinds: &validation.kinds,
            days: &selection.dating.days,
            totals: &structure.totals,
            readers,
        };
        sink.add(columns, fates, notes);
        counting.watch.add(&columns, fates, notes);
        counting.close(rows, readers, &mut selection.dating, fates);

        if let Err(problem) = validated {
            notes.forget_below(problem.line.unwrap_or(u64::MAX));
            return Err(problem.into());
        }
        halt.map_or(Ok(()), Err)
    }
}
