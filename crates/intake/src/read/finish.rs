//! Joining what the threads found in a table, and what can be said only of the whole.

use super::history::History;
use super::pipeline::{Carry, Pipeline};
use super::plan::Plan;
use super::setup::Setup;
use crate::layout::{Column, Holds, key};
use crate::ledger::Ledger;
use crate::notes::Notes;
use crate::question::Question;
use crate::select::{CountedNames, Pivot};
use crate::select::{Filter, MoneyCheck};
use crate::source::Merged;
use crate::text::quote;
use crate::warning;

/// What is left of a table once it is read.
pub(super) struct FinishedTable<S> {
    pub sinks: Vec<S>,
    pub ledger: Ledger,
}

pub(super) fn finish<S>(
    setup: &Setup<'_>,
    mut threads: Vec<Pipeline<'_, S>>,
    carry: Carry,
    history: &mut History,
    notes: &mut Notes,
) -> FinishedTable<S> {
    let mut ledger = Ledger::default();
    threads.iter().for_each(|thread| ledger.merge(&thread.counting.ledger));
    if ledger.read == 0 {
        let message = || "there are no rows below the header".into();
        notes.warn(warning::NO_ROWS, setup.header.line.max(1), message);
    }
    check_names(setup, &threads, &carry, history, notes);
    gather_watched(setup, &mut threads, history, notes);
    carry.footer.tell(notes);
    let has_times = threads.iter().any(|thread| thread.selection.dating.has_met_time);
    let has_dates = threads.iter().any(|thread| thread.selection.dating.coverage.span().is_some());
    if setup.dates.is_shifted && has_dates && !has_times {
        notes.warn(warning::UNUSED_OPTION, None, || {
            "--day-starts needs times of day, and the rows have none, or only 00:00; give their \
             column a role with --column, or leave the option out"
                .into()
        });
    }
    let money: Vec<_> =
        threads.iter().filter_map(|thread| thread.validation.money.as_ref()).collect();
    MoneyCheck::ask_of_assumed_mark(&money, &setup.spec.allowed, notes);
    if !setup.plan.ignores_own_total {
        history.grand_totals.extend(carry.sums.grand_total(setup.file, notes));
    }
    history.denomination = carry.denomination;
    history.spellings = carry.spellings;

    let mut finished = FinishedTable { sinks: Vec::new(), ledger };
    for thread in threads {
        history.coverage.merge(thread.selection.dating.coverage);
        history.export_days.merge(thread.selection.dating.export);
        history.filtered_days.merge(thread.selection.dating.filtered);
        history.typos.merge(thread.selection.filter.typos);
        history.typos.merge(thread.validation.success.typos);
        history.typos.merge(thread.validation.refunds.typos);
        thread.validation.kinds.into_iter().for_each(|kind| history.typos.merge(kind.typos));
        finished.sinks.push(thread.sink);
    }
    finished
}

fn check_names<S>(
    setup: &Setup<'_>,
    threads: &[Pipeline<'_, S>],
    carry: &Carry,
    history: &mut History,
    notes: &mut Notes,
) {
    let people = || threads.iter().filter_map(|thread| Some(&thread.readers.names.first()?.1));
    let Some(column) = people().next().map(|names| names.column) else { return };
    let names = CountedNames::by(people(), setup.header.typed(column));
    let rows = threads.iter().map(|thread| thread.counting.ledger.counted).sum();
    if let Some(table) = history.tables.last_mut() {
        table.has_each_name_once =
            names.len() as u64 == rows && !carry.spellings.has_placeholders();
    }
    if !setup.spec.keep_totals {
        names.ask_of_subtotals(notes);
        names.ask_of_last_row(&carry.sums, notes);
        Pivot::ask(threads.iter().map(|thread| &thread.counting.pivot), rows, &names, notes);
    }
}

fn gather_watched<S>(
    setup: &Setup<'_>,
    threads: &mut [Pipeline<'_, S>],
    history: &mut History,
    notes: &mut Notes,
) {
    for (index, &column) in setup.watched.counted.iter().enumerate() {
        let censuses = threads.iter().map(|thread| &thread.counting.watch.censuses[index]);
        let mut values: Vec<_> = censuses.flat_map(|census| census.values(setup.file)).collect();
        values.sort_by_key(|value| value.line);
        if let Some(watched) = history.watched.get_mut(&key(&setup.header.typed(column))) {
            values.into_iter().for_each(|value| watched.values.add(value));
        }
    }
    let person = threads.first().and_then(|thread| Some(thread.readers.names.first()?.0));
    if let Some((person, ids)) = person.zip(setup.watched.person_ids) {
        let pairings =
            threads.iter_mut().filter_map(|thread| thread.counting.watch.pairings.take());
        let pairings = pairings.flat_map(|pairings| pairings.all).collect();
        history.namesakes.check(pairings, person, &setup.header.typed(ids), notes);
    }
}

/// The columns whose cells describe a row, and so may be merged across several. A number would count
/// in each of them.
pub(super) fn describing_columns(plan: &Plan, filter: &Filter) -> Vec<Column> {
    let is_number = |holds| matches!(holds, Holds::Money | Holds::Numbers | Holds::Lengths);
    let mut columns: Vec<_> = plan.roles.0.iter().map(|&(_, column)| column).collect();
    columns.extend([filter, &plan.success, &plan.refunds].into_iter().flat_map(Filter::columns));
    columns.retain(|column| {
        !plan.roles.0.iter().any(|(role, own)| own == column && is_number(role.holds))
    });
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// Asks about merged cells that the first rows gave no sign of.
pub(super) fn ask_of_merged_cells(merged: &[Merged], setup: &Setup<'_>, notes: &mut Notes) {
    let mut unfilled = describing_columns(&setup.plan, &setup.filter);
    unfilled.retain(|column| !setup.totals.filled_down.contains(column));
    for cell in merged.iter().filter(|cell| setup.extent.lines.contains(cell.lines.start())) {
        if let Some(&column) = unfilled.iter().find(|column| cell.positions.contains(&column.0)) {
            let name = setup.header.typed(column);
            let text = format!(
                "a cell under {} is merged across rows; does it count in all?",
                quote(&name)
            );
            let question = Question::new(warning::MERGED_CELLS, text)
                .answer("yes, and so does any cell above an empty one", ["--fill-down", &name])
                .or_allow("no, only in the first");
            notes.ask_about(&name, *cell.lines.start(), question);
        }
    }
}
