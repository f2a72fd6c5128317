//! One thread's watch over the columns that no role reads: their values, and the ids beside names.

use super::columns::Columns;
use crate::column::{Combinations, Dictionary, Name, Names, narrow};
use crate::layout::{Column, Rows};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::question::Question;
use crate::reading::{BareRows, Pairing, Probe, Value, WatchList};
use crate::select::{Failures, Fate, Fates};
use crate::source::Bounds;
use crate::text::has_nonzero_digit;
use crate::time::Period;
use crate::warning;

pub(super) struct Watch<'a> {
    pub censuses: Vec<Census>,
    probes: Vec<Probing<'a>>,
    pub pairings: Option<Pairings>,
    bare_rows: Option<(&'a BareRows, Bounds)>,
    told_by: Option<Column>,
    period: Period,
}

impl<'a> Watch<'a> {
    pub(super) fn new(list: &'a WatchList, period: Period) -> Self {
        let census =
            |&column| Census { names: Names::new(column), values: Vec::new(), rows: Vec::new() };
        let probing =
            |probe| Probing { probe, bounds: Bounds::default(), matters: Dictionary::default() };
        let pairings = |column| Pairings {
            ids: Names::new(column),
            known: Combinations::default(),
            all: Vec::new(),
        };
        Self {
            censuses: list.counted.iter().map(census).collect(),
            probes: list.probes.iter().map(probing).collect(),
            pairings: list.person_ids.map(pairings),
            bare_rows: list.bare_rows.as_ref().map(|bare| (bare, Bounds::default())),
            told_by: list.told_by,
            period,
        }
    }

    /// Takes a block whose rows have their last fates.
    pub(super) fn add(&mut self, columns: &Columns<'_>, fates: &Fates, notes: &mut Notes) {
        self.censuses
            .iter_mut()
            .for_each(|census| census.add(columns, fates, self.period, self.told_by));
        self.bare_rows
            .take_if(|(bare, bounds)| asks_of_bare_row(bare, bounds, columns.rows, fates, notes));
        self.probes.retain_mut(|probing| !probing.finds(columns, fates, notes));
        if let Some(pairings) = &mut self.pairings {
            pairings.add(columns, fates.kept());
        }
    }
}

/// The values of one column, in the rows that nothing else leaves out.
pub(super) struct Census {
    names: Names,
    /// By the number of a name. Its line is 0 until a row has it.
    values: Vec<Value>,
    /// Only room to work in.
    rows: Vec<u32>,
}

impl Census {
    fn add(
        &mut self,
        columns: &Columns<'_>,
        fates: &Fates,
        period: Period,
        told_by: Option<Column>,
    ) {
        let column = self.names.column;
        let own =
            columns.filter.failures_on(|other| other == column).first().min(Failures::NUMBERS);
        let days = period.is_set().then(|| period.days());
        let is_in_period = |row| days.as_ref().is_none_or(|days| columns.is_within(days, row));
        // Both sides are worked out, since a branch on a row's fate would be a guess.
        let is_wanted = |row: usize| {
            let (fate, failures) = (fates.of(row), columns.failures[row]);
            let is_left_out_here = (fate == Fate::LeftOut(Reason::Filter))
                & (failures.first() >= own)
                & !failures.has(Failures::OF_PERSON)
                & !columns.is_total(row)
                & is_in_period(row);
            fate.is_kept() | is_left_out_here
        };
        fates.data().clone_into(&mut self.rows);
        narrow(&mut self.rows, is_wanted);
        self.names.read(columns.rows, &self.rows);
        self.values.resize(self.names.texts().len(), Value::default());

        for row in self.rows.iter().map(|&row| row as usize) {
            let value = &mut self.values[self.names.values[row].0 as usize];
            if value.line == 0 {
                value.line = columns.rows.row(row).line();
                value.is_ruled_out = columns.failures[row].has(columns.filter.given_on(column));
            }
            value.rows += u64::from(fates.of(row) != Fate::Previous);
            value.has_negative |= is_negative(columns, row);
            if let Some(telling) = told_by.filter(|_| !value.seems_good) {
                let text = columns.rows.row(row).text(telling);
                value.seems_good = text.is_some_and(|text| has_nonzero_digit(&text));
            }
        }
    }

    pub(super) fn values(&self, file: &str) -> impl Iterator<Item = Value> {
        let met = self.values.iter().zip(self.names.texts()).filter(|(value, _)| value.line > 0);
        met.map(|(value, text)| Value {
            text: text.to_string(),
            file: file.into(),
            ..value.clone()
        })
    }
}

#[inline]
fn is_negative(columns: &Columns<'_>, row: usize) -> bool {
    let amount = columns.readers.money().get(row).and_then(|amount| amount.value());
    amount.is_some_and(|amount| amount.units < 0)
}

/// Returns whether the block has such a row.
fn asks_of_bare_row(
    bare: &BareRows,
    bounds: &mut Bounds,
    rows: Rows<'_>,
    fates: &Fates,
    notes: &mut Notes,
) -> bool {
    let details = bounds.of(rows.block, bare.detail.0);
    let is_bare = |&row: &usize| {
        matches!(details.get(row).all(), b"" | b"\r" | b"\"\"")
            && rows.block.row(row).filled().all(|(at, _)| bare.essentials.contains(&Column(at)))
            && !bare.loners.iter().any(|name| rows.row(row).cell(bare.essentials[0]).says(name))
    };
    let Some(row) = fates.kept().iter().map(|&row| row as usize).find(is_bare) else {
        return false;
    };
    let detail = rows.header.typed(bare.detail);
    let text = "unlike the others, the row has only a name and an amount; is it a sum of them?";
    let question = Question::new(warning::POSSIBLE_TOTAL, text)
        .answer("yes: leave such rows out", ["--where".to_owned(), format!("{detail}!=")])
        .or_allow("no: count it");
    notes.ask_about("bare", rows.row(row).line(), question);
    true
}

struct Probing<'a> {
    probe: &'a Probe,
    bounds: Bounds,
    matters: Dictionary<bool>,
}

impl Probing<'_> {
    /// Asks the probe's question if a row of the block makes it matter, and returns whether one does.
    fn finds(&mut self, columns: &Columns<'_>, fates: &Fates, notes: &mut Notes) -> bool {
        let Probe { column, matters, question, spares_negatives, cites_cell } = self.probe;
        let rows = columns.rows;
        let mut found = vec![false; rows.block.len()];
        let cells = self.bounds.of(rows.block, column.0);
        let rule = &mut |row| matters(rows.row(row).cell(*column));
        self.matters.read(cells, fates.kept(), false, &mut found, rule);
        let is_spared =
            |row| fates.has_failed(row) || *spares_negatives && is_negative(columns, row);
        let Some(row) = (0..found.len()).find(|&row| found[row] && !is_spared(row)) else {
            return false;
        };
        let mut question = question.clone();
        let last_word = question.answers.first_mut().and_then(|answer| answer.options.last_mut());
        if let Some(word) = last_word.filter(|_| *cites_cell) {
            *word += &rows.row(row).cell(*column).text();
        }
        notes.ask_about(rows.header.name(*column), rows.row(row).line(), question);
        true
    }
}

/// Which ids each name has.
pub(super) struct Pairings {
    ids: Names,
    known: Combinations<()>,
    pub all: Vec<Pairing>,
}

impl Pairings {
    fn add(&mut self, columns: &Columns<'_>, kept: &[u32]) {
        let Some((_, people)) = columns.readers.names.first() else { return };
        let groups = columns.readers.names.get(1).map(|(_, groups)| groups);
        self.ids.read(columns.rows, kept);
        let names = |row: usize| {
            let group = groups.map_or(Name::NOBODY, |groups| groups.values[row]);
            [people.values[row], group, self.ids.values[row], Name::NOBODY]
        };
        self.known.prepare(kept, names);
        for row in kept.iter().map(|&row| row as usize) {
            if self.known.ready(row).or_else(|| self.known.get(names(row))).is_some() {
                continue;
            }
            self.known.keep(names(row), ());
            let text = |names: &Names| names.texts()[names.values[row].0 as usize].to_string();
            let (name, id, group) =
                (text(people), text(&self.ids), groups.map(text).unwrap_or_default());
            if !name.is_empty() && !id.is_empty() {
                self.all.push(Pairing { line: columns.rows.row(row).line(), group, name, id });
            }
        }
    }
}
