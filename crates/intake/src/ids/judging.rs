//! From the gathered rows to their rulings, and to the questions that they raise.

use std::collections::BTreeMap;

use super::gathered::SameKey;
use super::key::Numbers;
use super::repeats::{self, Comparison};
use super::rule::{Doubt, Group, IdRow, Quantity, Rule, Ruling, sets};
use crate::layout::TableSpec;
use crate::question::Question;
use crate::select::Amendment;
use crate::text::quote;
use crate::time::Day;
use crate::warning::Kind;

/// The rulings on one table's rows, as far as they are not those of a row that stands alone.
pub(super) struct Rulings<Verdict> {
    pub amendments: Vec<Amendment>,
    /// With the lines of their rows.
    pub verdicts: Vec<(u32, Verdict)>,
}

impl<Verdict> Default for Rulings<Verdict> {
    fn default() -> Self {
        Self { amendments: Vec::new(), verdicts: Vec::new() }
    }
}

/// The first question of a kind.
pub(super) struct Asked {
    /// Its table and line.
    place: (u32, u32),
    pub question: Question,
    /// How many ids or rows raise it.
    pub cases: u64,
    /// The quantity of them all, if that keeps it from being asked.
    pub only_quantity: Option<Quantity>,
}

/// One thread's judging.
pub(super) struct Judge<'a, R: Rule> {
    comparison: &'a Comparison<'a, R>,
    spec: &'a TableSpec,
    /// By table.
    pub rulings: Vec<Rulings<R::Verdict>>,
    pub asked: BTreeMap<Kind, Asked>,
    /// How many rows were left out unasked.
    pub repeats: u64,
    /// Room for the rows of one id.
    own: Vec<Ruling<R::Verdict>>,
    originals: Vec<Option<usize>>,
    /// Room for those of them that the tool's rule sees: their positions, rows and rulings.
    positions: Vec<usize>,
    kept_rows: Vec<IdRow<R::Detail>>,
    kept_rulings: Vec<Ruling<R::Verdict>>,
}

impl<'a, R: Rule> Judge<'a, R> {
    pub(super) fn new(comparison: &'a Comparison<'a, R>, spec: &'a TableSpec) -> Self {
        Self {
            comparison,
            spec,
            rulings: comparison.tables.iter().map(|_| Rulings::default()).collect(),
            asked: BTreeMap::new(),
            repeats: 0,
            own: Vec::new(),
            originals: Vec::new(),
            positions: Vec::new(),
            kept_rows: Vec::new(),
            kept_rulings: Vec::new(),
        }
    }

    pub(super) fn judge(&mut self, found: SameKey<'_, R::Detail>) {
        let Comparison { tables, usage, .. } = *self.comparison;
        let rows = found.rows;
        let key = &tables[rows[0].table as usize].key;
        if rows.len() == 1 && found.undone.is_empty() && !key.judges_lone_rows {
            return;
        }
        let mut rulings = std::mem::take(&mut self.own);
        rulings.clear();
        rulings.extend(rows.iter().map(Ruling::alone));
        self.originals.clear();
        self.originals.resize(rows.len(), None);
        let (same_id, has_lines) = (self.spec.same_id, usage.has_lines);
        let mut group = Group { rows, rulings: &mut rulings, same_id, has_lines, doubt: None };

        let repeats = self.comparison.find_equal_rows(found, &mut group, &mut self.originals);
        self.repeats += if self.matters(&rows[0]) { repeats } else { 0 };
        self.take_doubt(found, &mut group);
        if found.id().is_some() {
            sets(
                rows.len(),
                |row| usage.scope(&rows[row], key),
                |scope| {
                    if key.numbers(Numbers::Rows) {
                        let originals = &self.originals;
                        let is_equal = |first, row| {
                            found.cells(first) == found.cells(row) || originals[row].is_some()
                        };
                        self.comparison.find_reused_id(scope, &mut group, is_equal);
                    } else if key.rows_add_up {
                        self.comparison.find_changed_order(scope, &mut group, &self.originals);
                    }
                    if let Some(undone) = self.comparison.find_undone(found, scope, &mut group) {
                        let header = tables[undone.table as usize].id_header();
                        let question = |id: &str, there: &str| repeats::undone(&header, id, there);
                        self.ask(found, [undone, &rows[scope[0]]], None, question);
                    }
                    self.apply_rule(scope, &mut group);
                    self.take_doubt(found, &mut group);
                },
            );
        }

        for (row, ruling) in rows.iter().zip(&rulings) {
            let Rulings { amendments, verdicts } = &mut self.rulings[row.table as usize];
            if ruling.is_repeat || ruling.day != row.day {
                let Ruling { day, is_repeat, .. } = *ruling;
                amendments.push(Amendment { line: row.line, day, is_repeat });
            }
            if ruling.verdict != R::Verdict::default() {
                verdicts.push((row.line, ruling.verdict));
            }
        }
        self.own = rulings;
    }

    /// Shows the tool's rule those rows of a scope that are no repeats.
    fn apply_rule(&mut self, scope: &[usize], all: &mut Group<'_, R>) {
        self.positions.clear();
        self.positions.extend(scope.iter().filter(|&&row| !all.rulings[row].is_repeat));
        let Some(&first) = self.positions.first() else { return };
        let table = &self.comparison.tables[all.rows[first].table as usize];
        if self.positions.len() == 1 && !table.key.judges_lone_rows {
            return;
        }
        self.kept_rows.clear();
        self.kept_rows.extend(self.positions.iter().map(|&row| all.rows[row]));
        self.kept_rulings.clear();
        self.kept_rulings.extend(self.kept_rows.iter().map(Ruling::alone));
        let (rows, rulings) = (&self.kept_rows[..], &mut self.kept_rulings[..]);
        let mut group = Group { rows, rulings, doubt: None, ..*all };
        table.rule.judge(&mut group);
        if let Some(doubt) = group.doubt {
            let (row, other) = (self.positions[doubt.row], self.positions[doubt.other]);
            all.doubt.get_or_insert(Doubt { row, other, ..doubt });
        }
        for (&row, &ruling) in self.positions.iter().zip(&self.kept_rulings) {
            all.rulings[row] = ruling;
        }
    }

    fn take_doubt(&mut self, found: SameKey<'_, R::Detail>, group: &mut Group<'_, R>) {
        let Some(Doubt { row, other, needs_variety, question }) = group.doubt.take() else {
            return;
        };
        let (row, other) = (&found.rows[row], &found.rows[other]);
        self.ask(found, [row, other], needs_variety.then_some(row.quantity), question);
    }

    fn ask(
        &mut self,
        found: SameKey<'_, R::Detail>,
        [row, other]: [&IdRow<R::Detail>; 2],
        only_quantity: Option<Quantity>,
        question: impl FnOnce(&str, &str) -> Question,
    ) {
        if !self.matters(row) && !self.matters(other) {
            return;
        }
        let file = |row: &IdRow<_>| &self.comparison.tables[row.table as usize].file;
        let id = quote(&String::from_utf8_lossy(found.id().unwrap_or_default()));
        let there = match other.table == row.table {
            true => format!("on line {}", other.line),
            false => format!("at {}:{}", file(other), other.line),
        };
        let (file, line) = (Some(file(row).clone()), Some(row.line.into()));
        let question = Question { file, line, ..question(&id, &there) };
        let place = (row.table, row.line);
        keep_first(&mut self.asked, Asked { place, question, cases: 1, only_quantity });
    }

    /// Whether a row may be in the report.
    fn matters(&self, row: &IdRow<R::Detail>) -> bool {
        let period = self.spec.period;
        let date = row.day.filter(|_| period.is_set()).and_then(Day::date);
        date.is_none_or(|date| {
            period.contains(date) || period.previous.is_some_and(|span| span.contains(date))
        })
    }
}

pub(super) fn keep_first(all: &mut BTreeMap<Kind, Asked>, mut new: Asked) {
    if let Some(known) = all.remove(&new.question.kind) {
        let cases = known.cases + new.cases;
        let only_quantity = known.only_quantity.filter(|&only| new.only_quantity == Some(only));
        new = Asked { cases, only_quantity, ..if known.place < new.place { known } else { new } };
    }
    all.insert(new.question.kind, new);
}
