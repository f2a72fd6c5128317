//! Joining what the threads found in a table, and what can be said only of the whole.

use super::amounts::Amounts;
use super::names::Counted;
use super::pivot::Pivot;
use super::{InOrder, Sifter};
use crate::history::History;
use crate::survey::Watch;
use crate::table::Layout;
use crate::text::{grouped, shell};
use crate::{Kind, Ledger, Notes, Reason};

/// Returns the readers, and the account of the table's rows.
pub(crate) fn finish<R>(
    layout: &Layout<'_>,
    mut sifters: Vec<Sifter<'_, R>>,
    in_order: InOrder,
    history: &mut History,
    notes: &mut Notes,
) -> (Vec<R>, Ledger) {
    let mut ledger = Ledger::default();
    sifters.iter().for_each(|sifter| ledger.merge(&sifter.judge.ledger));
    if ledger.read == 0 {
        let message = || "there are no rows below the header".into();
        notes.warn(Kind::NoRows, layout.header.line.max(1), message);
    }
    check_names(layout, &sifters, &in_order, history, notes);
    warn_of_nameless(layout, &sifters, &ledger, notes);
    if let Some(watch) =
        sifters.iter_mut().filter_map(|it| it.judge.watch.take()).reduce(Watch::merge)
    {
        watch.warn(&layout.header, &mut history.remembered, notes);
    }
    let amounts: Vec<_> =
        sifters.iter().filter_map(|sifter| sifter.judge.amounts.as_ref()).collect();
    Amounts::warn_of_assumed_mark(&amounts, notes);
    // An export's total of prices says nothing about prices times quantities.
    if layout.plan.quantity.is_none() {
        history.grand_totals.extend(in_order.sums.grand_total(layout.file, notes));
    }
    history.denomination = in_order.denomination;

    let mut readers = Vec::new();
    for sifter in sifters {
        history.coverage.merge(sifter.judge.coverage);
        history.slips.merge(sifter.judge.filter.slips);
        sifter.judge.success.into_iter().for_each(|success| history.slips.merge(success.slips));
        sifter.judge.repeats.into_iter().for_each(|repeats| history.unmerged.push(repeats.own));
        readers.push(sifter.judge.reader);
    }
    (readers, ledger)
}

fn check_names<R>(
    layout: &Layout<'_>,
    sifters: &[Sifter<'_, R>],
    in_order: &InOrder,
    history: &mut History,
    notes: &mut Notes,
) {
    for (index, named) in layout.plan.names.iter().enumerate() {
        let Some(named) = named else { continue };
        let names = Counted::by(sifters.iter().filter_map(|sifter| sifter.names[index].as_ref()));
        if let Some(noun) = named.plural {
            history.lookalikes.check(noun, &names, notes);
        }
        if index == 0 {
            names.warn_of_placeholders(notes);
        }
        if index == 0 && !layout.spec.keep_totals {
            names.warn_of_subtotals(layout.header.name(named.column), notes);
            in_order.sums.warn_of_last_row(&names, notes);
            let rows = sifters.iter().map(|sifter| sifter.judge.ledger.counted).sum();
            Pivot::warn(sifters.iter().map(|sifter| &sifter.pivot), rows, &names, notes);
        }
    }
}

fn warn_of_nameless<R>(
    layout: &Layout<'_>,
    sifters: &[Sifter<'_, R>],
    ledger: &Ledger,
    notes: &mut Notes,
) {
    let first = sifters.iter().filter_map(|sifter| sifter.judge.first_nameless).min();
    let Some((line, person)) = first.zip(layout.plan.names[0]) else { return };
    notes.warn_of(ledger.left_out(Reason::NoName), Kind::NoAgent, line, || {
        let header = layout.header.name(person.column);
        let worth = ledger.amount(Reason::NoName).filter(|_| layout.plan.amount.is_some());
        let worth = worth.map(|sum| format!("; such rows hold {} in all", grouped(sum)));
        let advice = if layout.fill_down.contains(&person.column) {
            "--fill-down starts at a name and stops at a total, so name the row if it should count"
                .into()
        } else {
            format!("if a name is given once for several rows, add --fill-down {}", shell(header))
        };
        format!(
            "left out a row with nobody under `{header}`{}; {advice}",
            worth.unwrap_or_default()
        )
    });
}
