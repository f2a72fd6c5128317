//! What comes just before and after a tool's sink.

use crate::layout::{Holds, Rows};
use crate::ledger::Ledger;
use crate::notes::Notes;
use crate::read::columns::Readers;
use crate::read::plan::DateUse;
use crate::read::setup::Setup;
use crate::read::watch::Watch;
use crate::select::Pivot;
use crate::select::{Dating, Fates};

pub(in crate::read) struct Counting<'a> {
    setup: &'a Setup<'a>,
    pub ledger: Ledger,
    pub pivot: Pivot,
    pub watch: Watch<'a>,
}

impl<'a> Counting<'a> {
    pub(super) fn new(setup: &'a Setup<'a>) -> Self {
        let watch = Watch::new(&setup.watched, setup.spec.period);
        Self { setup, ledger: Ledger::default(), pivot: Pivot::default(), watch }
    }

    /// Reads the columns that no pass has needed, for the rows that are left.
    pub(super) fn read_other_columns(
        &self,
        rows: Rows<'_>,
        readers: &mut Readers,
        fates: &Fates,
        notes: &mut Notes,
    ) {
        let setup = self.setup;
        let kept = fates.kept();
        let wanted = if setup.plan.shows_left_out { fates.data() } else { kept };
        readers.lengths.iter_mut().for_each(|(_, lengths)| lengths.read(rows, wanted));
        for (role, times) in &mut readers.times {
            if !setup.dates.reads(times.rule.column) {
                times.read(rows, wanted);
            }
            if role.holds == Holds::Times && !setup.guessed.contains(&times.rule.column) {
                times.warn_of_zones(rows, kept, notes);
            }
        }
    }

    /// Takes a block whose rows have their last fates.
    pub(super) fn close(
        &mut self,
        rows: Rows<'_>,
        readers: &mut Readers,
        dating: &mut Dating,
        fates: &mut Fates,
    ) {
        let setup = self.setup;
        fates.close(&mut self.ledger);
        let counted = fates.kept();
        readers.names.iter_mut().for_each(|(_, names)| names.count(rows, counted));
        if setup.plan.dates == DateUse::Shown && setup.dates.date.is_some() {
            dating.cover(counted);
        }
        if setup.totals.money.is_some() {
            self.pivot.add(rows, counted, readers.money());
        }
    }
}
