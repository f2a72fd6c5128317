//! Noticing a pivot table, whose groups stand in the column of names, each above its members.

use record_parse::cell::Decimal;

use super::counted_names::CountedNames;
use crate::column::Amount;
use crate::layout::Rows;
use crate::notes::Notes;
use crate::sum::Sum;
use crate::text::quote;

/// The most rows of a table that is examined.
const MOST: usize = 1000;

/// The first rows that one thread counted.
#[derive(Default)]
pub(crate) struct Pivot(Vec<PivotRow>);

#[derive(Clone, Copy)]
struct PivotRow {
    line: u64,
    amount: Decimal,
}

impl Pivot {
    pub(crate) fn add(&mut self, rows: Rows<'_>, counted: &[u32], amounts: &[Amount]) {
        let own = counted.iter().map(|&row| row as usize).filter_map(|row| {
            Some(PivotRow { amount: amounts[row].value()?, line: rows.row(row).line() })
        });
        self.0.extend(own.take(MOST - self.0.len()));
    }

    /// `rows` is how many were counted.
    pub(crate) fn ask<'a>(
        threads: impl Iterator<Item = &'a Self>,
        rows: u64,
        people: &CountedNames<'_>,
        notes: &mut Notes,
    ) {
        let mut lines: Vec<_> = threads.flat_map(|it| &it.0).copied().collect();
        lines.sort_unstable_by_key(|row| row.line);
        let is_whole = lines.len() as u64 == rows && lines.len() <= MOST;
        if is_whole
            && people.len() == lines.len()
            && let Some(heads) = group_heads(&lines)
        {
            let groups: Vec<_> = heads.iter().filter_map(|&line| people.first_on(line)).collect();
            let text = format!(
                "{} equals the sum of the rows below it, as in a pivot table; is it a group?",
                quote(groups.first().unwrap_or(&""))
            );
            notes.ask(heads.first().copied(), people.question(text, &groups));
        }
    }
}

/// The lines of the groups, if the rows fall wholly into several, each headed by its sum.
fn group_heads(lines: &[PivotRow]) -> Option<Vec<u64>> {
    let mut heads = Vec::new();
    let mut rest = lines.iter();
    while let Some(head) = rest.next() {
        let mut sum = Sum::default();
        let completes = |member: &PivotRow| {
            sum.add(member.amount);
            sum.value().is_some_and(|sum| sum.cmp_value(&head.amount).is_eq())
        };
        if !rest.any(completes) {
            return None;
        }
        heads.push(head.line);
    }
    // Equal pairs add up by chance, and so does a league table such as 2, 1, 1, 1, 1.
    let is_league = lines.is_sorted_by(|a, b| a.amount.cmp_value(&b.amount).is_ge());
    (heads.len() > 1 && lines.len() > 2 * heads.len() && !is_league).then_some(heads)
}
