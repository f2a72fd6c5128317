//! Which lines of a block are rows of data, which of those are totals, and what fills their gaps.

use super::carry::Carry;
use crate::column::Blanks;
use crate::fold::{Halt, Turn};
use crate::layout::{Column, Rows};
use crate::notes::Notes;
use crate::read::columns::Readers;
use crate::read::setup::Setup;
use crate::select::{Fates, LabelSearch, ShapeCheck, TotalClues, Totals};
use crate::source::Block;

pub(super) struct Structure<'a> {
    setup: &'a Setup<'a>,
    shape: ShapeCheck<'a>,
    pub labels: LabelSearch,
    nameless: Blanks,
    pub totals: Totals,
}

impl<'a> Structure<'a> {
    pub(super) fn new(setup: &'a Setup<'a>) -> Self {
        Self {
            setup,
            shape: ShapeCheck::new(&setup.extent, &setup.header),
            labels: LabelSearch::default(),
            nameless: Blanks::default(),
            totals: Totals::default(),
        }
    }

    /// Returns why reading ends with this block, if it does.
    pub(super) fn run(
        &mut self,
        block: &mut Block,
        readers: &mut Readers,
        fates: &mut Fates,
        turn: &mut Turn<'_, '_, Carry>,
        notes: &mut Notes,
    ) -> Result<Option<Halt>, Halt> {
        let Setup { header, totals: rules, .. } = self.setup;
        let halt = self.shape.run(block, fates, notes);
        self.labels.run(block);
        read_numbers(readers, Rows { block, header }, fates, |_| true);
        if let Some(&person) = rules.names.first().filter(|_| rules.looks_at_nameless()) {
            self.nameless.find(Rows { block, header }, person, fates.data(), true);
        }
        let is_last = halt.is_some();
        turn.carry(|carry| {
            self.find_totals_and_fill(block, readers, fates, carry, is_last, notes)
        })??;
        let is_filled = |column| rules.filled_down.contains(&column);
        read_numbers(readers, Rows { block, header }, fates, is_filled);
        Ok(halt)
    }

    /// Finds the totals and fills cells down, which both depend on the rows above.
    fn find_totals_and_fill(
        &mut self,
        block: &mut Block,
        readers: &Readers,
        fates: &mut Fates,
        carry: &mut Carry,
        is_last: bool,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        if carry.has_ended {
            return Err(Halt::Done);
        }
        carry.has_ended = is_last;
        let rows = Rows { block, header: &self.setup.header };
        self.shape.leave_out_footer(rows, &mut carry.footer, fates, notes);
        let (rules, data) = (&self.setup.totals, fates.data());
        let clues = TotalClues {
            rows,
            data,
            labelled: &self.labels.rows,
            nameless: &self.nameless.rows,
            amounts: readers.money(),
        };
        self.totals.find(rules, clues, &mut carry.sums);
        if !rules.filled_down.is_empty() {
            carry.above.fill(block, &self.setup.header, rules, data, &self.totals);
            self.labels.add_filled_rows(block);
        }
        Ok(())
    }
}

/// Totals are known by the money, and the account of the rows adds up what they are worth.
fn read_numbers(
    readers: &mut Readers,
    rows: Rows<'_>,
    fates: &Fates,
    is_wanted: impl Fn(Column) -> bool,
) {
    for (_, numbers) in
        readers.amounts.iter_mut().filter(|(_, numbers)| is_wanted(numbers.rule.column))
    {
        numbers.read(rows, fates.data());
    }
}
