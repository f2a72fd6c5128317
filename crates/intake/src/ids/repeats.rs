//! Rows that are there twice, and ids that are used twice.
//!
//! | The rows | Unasked | The answers |
//! |---|---|---|
//! | are equal, have an id, and are in two files | the first counts | |
//! | are equal, have a date but no id, and are in two files | a question | `--drop-repeats` |
//! | are those of a file that is a copy of another | a question | `--drop-repeats` |
//! | are equal, have an id, and are in one file | a question, unless they may be an order's lines | `--drop-repeats` |
//! | differ, and have an id that numbers rows | a question | `--same-id` |
//! | are an order's, which two files give differently | a question | `--same-id` |
//! | count in one file, and are all lost or cancelled in another | a question | `--same-id` |

use super::gathered::SameKey;
use super::key::{Key, Numbers};
use super::restarts::Usage;
use super::rule::{Group, IdRow, Rule, sets};
use super::tables::IndexedTable;
use crate::layout::SameId;
use crate::question::Question;
use crate::text::quote;
use crate::warning;

/// What is fixed while the gathered rows are compared.
pub(super) struct Comparison<'a, R: Rule> {
    pub tables: &'a [IndexedTable<R>],
    pub usage: Usage,
    pub drops_repeats: bool,
}

impl<R: Rule> Comparison<'_, R> {
    /// Finds the rows that equal an earlier one in every cell. Returns how many it left out unasked.
    /// `originals` gets, for each row, the row of an earlier table that it repeats.
    pub(super) fn find_equal_rows(
        &self,
        found: SameKey<'_, R::Detail>,
        group: &mut Group<'_, R>,
        originals: &mut [Option<usize>],
    ) -> u64 {
        let rows = found.rows;
        let table = |row: usize| &self.tables[rows[row].table as usize];
        if !table(0).key.rows_add_up && rows.iter().all(|row| row.table == rows[0].table) {
            return 0;
        }
        let mut unasked = 0;
        let mut compare = |equal: &[usize]| {
            unasked += self.across_tables(found, equal, group, originals);
            if found.id().is_some() && table(0).key.rows_add_up {
                self.within_tables(equal, group, originals);
            }
        };
        sets(
            rows.len(),
            |row| (rows[row].quantity, rows[row].person),
            |alike| {
                let is_as_first = |&row: &usize| {
                    found.cells(row) == found.cells(alike[0])
                        && table(row).header.names == table(alike[0]).header.names
                };
                if alike.len() == 1 {
                } else if alike[1..].iter().all(is_as_first) {
                    compare(alike);
                } else if alike.iter().all(|&row| rows[row].table == rows[alike[0]].table) {
                    let cells = |at: usize| found.cells(alike[at]);
                    sets(alike.len(), cells, |equal| compare(&picked(alike, equal)));
                } else {
                    let values = alike.iter().map(|&row| table(row).values(found.cells(row)));
                    let values = Vec::from_iter(values);
                    sets(alike.len(), |at| &values[at], |equal| compare(&picked(alike, equal)));
                }
            },
        );
        unasked
    }

    /// A row that one table has twice and an earlier one once is a repeat once.
    fn across_tables(
        &self,
        found: SameKey<'_, R::Detail>,
        equal: &[usize],
        group: &mut Group<'_, R>,
        originals: &mut [Option<usize>],
    ) -> u64 {
        let rows = found.rows;
        let table = |row: usize| &self.tables[rows[row].table as usize];
        let mut unasked = 0;
        let mut earlier: Vec<&[usize]> = Vec::new();
        for own in equal.chunk_by(|&a, &b| rows[a].table == rows[b].table) {
            let is_dated = rows[own[0]].day.is_some();
            // With neither an id nor a date, two equal rows may well be two.
            let may_overlap = |theirs: &&&[usize]| {
                found.id().is_some() || is_dated || table(own[0]).is_copy_of(table(theirs[0]))
            };
            let most = earlier.iter().rev().filter(may_overlap).max_by_key(|theirs| theirs.len());
            let is_sure = found.id().is_some() && (is_dated || !self.usage.restarts_by_table());
            for (&row, &original) in own.iter().zip(most.copied().unwrap_or_default()) {
                originals[row] = Some(original);
                if is_sure || self.drops_repeats {
                    group.rulings[row].is_repeat = true;
                    unasked += u64::from(!self.drops_repeats);
                } else {
                    let copied = (!is_dated && found.id().is_none()).then(|| &table(original).file);
                    let copied = copied.cloned();
                    group.ask(row, original, move |_, other| overlap(copied, other));
                }
            }
            earlier.push(own);
        }
        unasked
    }

    fn within_tables(
        &self,
        equal: &[usize],
        group: &mut Group<'_, R>,
        originals: &[Option<usize>],
    ) {
        let rows = group.rows;
        for own in equal.chunk_by(|&a, &b| rows[a].table == rows[b].table) {
            let table = &self.tables[rows[own[0]].table as usize];
            // Where orders have lines, one item may be on two of them.
            let may_be_lines = table.key.numbers(Numbers::Groups) && self.usage.has_lines;
            let is_in_first_run =
                |row: &&usize| rows[own[0] + 1..=**row].iter().all(|above| above.follows);
            let innocent = match may_be_lines {
                false => 1,
                true if self.usage.has_copied_runs => {
                    1 + own[1..].partition_point(|row| is_in_first_run(&row))
                }
                true => own.len(),
            };
            for &row in &own[innocent..] {
                if self.drops_repeats {
                    group.rulings[row].is_repeat = true;
                } else if originals[row].is_none() || group.rulings[row].is_repeat {
                    let header = table.id_header();
                    group.ask(row, own[0], move |id, other| twice(&header, id, other));
                }
            }
        }
    }

    /// Takes the rows of one id in one scope, for an id that numbers rows. `is_equal` tells the rows
    /// that have been asked about as repeats.
    pub(super) fn find_reused_id(
        &self,
        scope: &[usize],
        group: &mut Group<'_, R>,
        is_equal: impl Fn(usize, usize) -> bool,
    ) {
        let rows = group.rows;
        let table = &self.tables[rows[scope[0]].table as usize];
        let is_sold = |&row: &usize| !rows[row].is_refund && !group.rulings[row].is_repeat;
        let sold = Vec::from_iter(scope.iter().copied().filter(is_sold));
        let sharer = |at: usize| table.key.is_shared.then_some(rows[sold[at]].person);
        sets(sold.len(), sharer, |own| {
            let own = picked(&sold, own);
            let Some(&row) = own[1..].iter().find(|&&row| !is_equal(own[0], row)) else { return };
            let dropped = match group.same_id {
                Some(SameId::First) => &own[1..],
                Some(SameId::Last) => &own[..own.len() - 1],
                Some(SameId::Split) | None => {
                    let (first, again) = (&rows[own[0]], &rows[row]);
                    let difference = match () {
                        () if first.person != again.person => table.key.person,
                        () if first.day != again.day => "date",
                        () if first.quantity != again.quantity => table.key.quantity,
                        () => "cell",
                    };
                    let header = table.key.id.map(|id| table.header.typed(id.column));
                    let (key, header) = (table.key.clone(), header.unwrap_or_default());
                    let question =
                        move |id: &str, other: &str| reused(&key, &header, id, other, difference);
                    return group.ask(row, own[0], question);
                }
            };
            dropped.iter().for_each(|&row| group.rulings[row].is_repeat = true);
        });
    }

    /// Takes the rows of one order in one scope. A later file may add lines to it, but if it also
    /// lacks some, the order has been changed.
    pub(super) fn find_changed_order(
        &self,
        scope: &[usize],
        group: &mut Group<'_, R>,
        originals: &[Option<usize>],
    ) {
        let rows = group.rows;
        if scope.iter().all(|&row| rows[row].table == rows[scope[0]].table) {
            return;
        }
        let table = &self.tables[rows[scope[0]].table as usize];
        let sold = Vec::from_iter(scope.iter().copied().filter(|&row| !rows[row].is_refund));
        let mut tables = sold.chunk_by(|&a, &b| rows[a].table == rows[b].table);
        let amounts = |own: &[usize]| Vec::from_iter(own.iter().map(|&row| rows[row].quantity));
        // The same amounts on another day are more likely a new date than more lines.
        let may_be_moved =
            tables.next().zip(tables.next_back()).is_some_and(|(a, b)| amounts(a) == amounts(b));
        sets(
            sold.len(),
            |at| rows[sold[at]].day.filter(|_| !may_be_moved),
            |own| {
                let own = picked(&sold, own);
                let (first, last) = (rows[own[0]].table, rows[own[own.len() - 1]].table);
                let in_table =
                    |table| own.iter().copied().filter(move |&row| rows[row].table == table);
                let repeated = in_table(last).filter(|&row| originals[row].is_some()).count();
                let added = in_table(last).find(|&row| originals[row].is_none());
                // The user may know that an order's lines are spread over the files.
                let is_spread = repeated == 0 && table.key.id.is_some_and(|id| id.is_chosen);
                let is_changed = first != last && repeated < in_table(first).count() && !is_spread;
                let Some(added) = added.filter(|_| is_changed) else { return };
                let kept = match group.same_id {
                    Some(SameId::First) => first,
                    Some(SameId::Last) => last,
                    Some(SameId::Split) | None => {
                        let header = table.id_header();
                        return group
                            .ask(added, own[0], move |id, other| changed(&header, id, other));
                    }
                };
                own.iter().for_each(|&row| group.rulings[row].is_repeat = rows[row].table != kept);
            },
        );
    }

    /// Takes the rows of one id in one scope. Returns a row to ask about, if another table has only
    /// lost or cancelled ones. One with an earlier date is a try that failed, and undoes nothing.
    pub(super) fn find_undone<'r>(
        &self,
        found: SameKey<'r, R::Detail>,
        scope: &[usize],
        group: &mut Group<'_, R>,
    ) -> Option<&'r IdRow<R::Detail>> {
        let sold = || scope.iter().map(|&row| &found.rows[row]).filter(|row| !row.is_refund);
        let (first, last) = (sold().next()?, sold().next_back()?);
        let key = &self.tables[first.table as usize].key;
        let mut undone = found.undone.iter().filter(|undone| {
            self.usage.scope(undone, key) == self.usage.scope(first, key)
                && sold().all(|row| row.table != undone.table)
                && undone.day.is_none_or(|day| sold().all(|row| row.day <= Some(day)))
        });
        let is_overruled = match group.same_id {
            Some(SameId::First) => undone.any(|undone| undone.table < first.table),
            Some(SameId::Last) => undone.any(|undone| undone.table > last.table),
            Some(SameId::Split) | None => return undone.next(),
        };
        scope.iter().for_each(|&row| group.rulings[row].is_repeat |= is_overruled);
        None
    }
}

fn picked(all: &[usize], positions: &[usize]) -> Vec<usize> {
    positions.iter().map(|&at| all[at]).collect()
}

fn overlap(copied: Option<String>, other: &str) -> Question {
    let text = match copied {
        Some(file) => format!("this file has the same rows as {file}; is it a copy?"),
        None => format!("this row is also {other}; do the exports overlap?"),
    };
    Question::new(warning::REPEATED_ROWS, text)
        .answer("count such rows once", ["--drop-repeats"])
        .or_allow("count them all")
}

fn twice(header: &str, id: &str, other: &str) -> Question {
    let text =
        format!("this row, with {id} under {header}, is also {other}; was it exported twice?");
    Question::new(warning::REPEATED_ROWS, text)
        .answer("count such rows once", ["--drop-repeats"])
        .or_allow("count them all")
}

fn reused(key: &Key, header: &str, id: &str, other: &str, difference: &str) -> Question {
    let (noun, quoted) = (key.noun, quote(header));
    let text =
        format!("{id} under {quoted} is also {other}, with another {difference}; which counts?");
    let question = Question::new(warning::REPEATED_ID, text)
        .answer("the later row", ["--same-id", "last"])
        .answer("the earlier row", ["--same-id", "first"]);
    let question = key.group_role.into_iter().fold(question, |question, role| {
        let option = ["--column".to_owned(), format!("{}={header}", role.name)];
        question.answer(format!("all, as the rows of one {}", role.name), option)
    });
    question.or_allow(format!("each, as a {noun} of its own"))
}

fn changed(header: &str, id: &str, other: &str) -> Question {
    let text =
        format!("{id} under {header} is also {other}, with other lines or dates; which count?");
    Question::new(warning::REPEATED_ID, text)
        .answer("those of the later file", ["--same-id", "last"])
        .answer("those of the earlier file", ["--same-id", "first"])
        .or_allow("those of both")
}

pub(super) fn undone(header: &str, id: &str, other: &str) -> Question {
    let text =
        format!("{id} under {header} is lost or cancelled here, and a sale {other}; which holds?");
    Question::new(warning::REPEATED_ID, text)
        .answer("what the later file says", ["--same-id", "last"])
        .answer("what the earlier file says", ["--same-id", "first"])
        .or_allow("the sale")
}
