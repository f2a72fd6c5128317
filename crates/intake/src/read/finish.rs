//! Joining what the threads found in a table, and what can be said only of the whole.

use super::history::History;
use super::pipeline::{Carry, Pipeline};
use super::setup::Setup;
use crate::checks::{CountedNames, Pivot, Twin, UnusedColumns};
use crate::layout::{Column, Holds};
use crate::ledger::Ledger;
use crate::notes::Notes;
use crate::select::{MoneyCheck, NewPrints, Sums};
use crate::source::Merged;
use crate::text::shell;
use crate::warning;

/// What is left of a table once it is read.
pub(super) struct FinishedTable<S> {
    pub sinks: Vec<S>,
    pub ledger: Ledger,
    /// The rows for later files to be compared with.
    pub kept: Vec<NewPrints>,
}

pub(super) fn finish<S>(
    setup: &Setup<'_>,
    mut threads: Vec<Pipeline<'_, S>>,
    carry: Carry,
    history: &mut History,
    notes: &mut Notes,
) -> FinishedTable<S> {
    let mut ledger = Ledger::default();
    threads.iter().for_each(|thread| ledger.merge(&thread.ledger));
    if ledger.read == 0 {
        let message = || "there are no rows below the header".into();
        notes.warn(warning::NO_ROWS, setup.header.line.max(1), message);
    }
    check_names(setup, &threads, &carry.sums, history, notes);
    if let Some(unused) =
        threads.iter_mut().filter_map(|it| it.unused.take()).reduce(UnusedColumns::merge)
    {
        let twins = unused.warn(&setup.header, &mut history.remembered, notes);
        history.twins.extend(twins.into_iter().map(|it| Twin { file: setup.file.into(), ..it }));
    }
    let has_times = threads.iter().any(|thread| thread.dating.has_met_time);
    let has_dates = threads.iter().any(|thread| thread.dating.coverage.span().is_some());
    if setup.dates.is_shifted && has_dates && !has_times {
        notes.warn(warning::UNUSED_OPTION, None, || {
            "--day-starts needs times of day, and the rows have none, or only 00:00; give their \
             column a role with --column, or leave the option out"
                .into()
        });
    }
    let money: Vec<_> = threads.iter().filter_map(|thread| thread.money.as_ref()).collect();
    MoneyCheck::warn_of_assumed_mark(&money, notes);
    if !setup.plan.ignores_own_total {
        history.grand_totals.extend(carry.sums.grand_total(setup.file, notes));
    }
    history.denomination = carry.denomination;

    let mut finished = FinishedTable { sinks: Vec::new(), ledger, kept: Vec::new() };
    for thread in threads {
        history.coverage.merge(thread.dating.coverage);
        history.export_days.merge(thread.dating.export);
        history.slips.merge(thread.filter.slips);
        history.slips.merge(thread.success.slips);
        history.slips.merge(thread.undoing.slips);
        thread.kinds.into_iter().for_each(|kind| history.slips.merge(kind.slips));
        finished.kept.extend(thread.repeats.map(|repeats| repeats.kept));
        finished.sinks.push(thread.sink);
    }
    finished
}

fn check_names<S>(
    setup: &Setup<'_>,
    threads: &[Pipeline<'_, S>],
    sums: &Sums,
    history: &mut History,
    notes: &mut Notes,
) {
    let Some(first) = threads.first() else { return };
    for (index, (role, column)) in
        first.readers.names.iter().map(|(role, it)| (role, it.column)).enumerate()
    {
        let names = CountedNames::by(threads.iter().map(|thread| &thread.readers.names[index].1));
        if let Holds::Names { plural: Some(noun) } = role.holds
            && !setup.guessed.contains(&column)
        {
            history.lookalikes.check(noun, &names, notes);
        }
        let rows = threads.iter().map(|thread| thread.ledger.counted).sum();
        if let Some(table) = history.tables.last_mut().filter(|_| index == 0) {
            table.has_each_name_once = names.len() as u64 == rows;
            names.warn_of_placeholders(notes);
        }
        if index == 0 && !setup.spec.keep_totals {
            names.warn_of_subtotals(setup.header.name(column), notes);
            names.warn_of_last_row(sums, notes);
            Pivot::warn(threads.iter().map(|thread| &thread.pivot), rows, &names, notes);
        }
    }
}

/// Such a cell looks as if it filled all its rows.
pub(super) fn warn_of_merged_cells(merged: &[Merged], setup: &Setup<'_>, notes: &mut Notes) {
    let read = [setup.used.clone(), setup.filter.columns()].concat();
    for merged in merged.iter().filter(|merged| setup.extent.lines.contains(&merged.line)) {
        let is_unfilled = |it: &&Column| {
            merged.positions.contains(&it.0) && !setup.totals.filled_down.contains(it)
        };
        if let Some(&column) = read.iter().find(is_unfilled) {
            notes.warn(warning::MERGED_CELLS, merged.line, || {
                format!(
                    "a cell merged across rows counts in its first row only; to count it in all, \
                     add --fill-down {}",
                    shell(setup.header.name(column))
                )
            });
        }
    }
}
