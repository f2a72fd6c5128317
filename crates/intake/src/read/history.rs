//! What the tables of a run have shown so far.

use indexmap::IndexMap;

use record_parse::cell::DateOrder;

use super::lookup::Lookup;
use crate::column::Spellings;
use crate::layout::{Column, DATE, Header, key};
use crate::notes::Notes;
use crate::question::Question;
use crate::reading::{Namesakes, Sample, Values, WatchedColumn};
use crate::select::{Coverage, Denomination, ExportDays, GrandTotal, Typos};
use crate::warning;

#[derive(Default)]
pub struct History {
    pub tables: Vec<TableRead>,
    pub denomination: Denomination,
    /// The name of each file that was opened.
    pub files: Vec<String>,
    pub grand_totals: Vec<GrandTotal>,
    /// The dates of the rows that passed the filters, as far as they were read.
    pub coverage: Coverage,
    pub first: Option<FirstTable>,
    pub export_days: ExportDays,
    /// Those of the rows that pass the filters, in any period, if a plan has them noted.
    pub filtered_days: ExportDays,
    /// By the key of a header.
    pub(crate) watched: IndexMap<String, WatchedColumn>,
    pub(crate) namesakes: Namesakes,
    /// How many inputs have been opened, and how many of them as tables and as workbooks.
    pub(crate) opened: usize,
    pub(crate) opened_tables: usize,
    pub(crate) opened_workbooks: usize,
    pub(crate) lookup: Option<Lookup>,
    pub(crate) spellings: Spellings,
    pub(crate) typos: Typos,
}

/// The first table among the inputs, as `--inspect` shows it.
pub struct FirstTable {
    pub file: String,
    pub sheet: Option<String>,
    pub header: Header,
    pub sample: Sample,
    pub roles: Vec<(&'static str, Column)>,
}

/// A column in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken {
    pub role: &'static str,
    pub column: Column,
    /// The role was only guessed, and nothing may fail for it.
    pub is_guess: bool,
}

pub struct TableRead {
    pub file: String,
    /// The order of its dates, if they had to show it.
    pub date_order: Option<DateOrder>,
    /// Whether no two of its counted rows name one person, as in a report that gives a name once.
    pub has_each_name_once: bool,
    pub header: Header,
    taken: Vec<Taken>,
    is_lookup: bool,
}

impl TableRead {
    /// Each role in use, and its header.
    pub fn roles(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.taken.iter().map(|taken| (taken.role, self.header.name(taken.column)))
    }
}

impl History {
    /// Whether an input was a table, apart from one to look things up in.
    pub fn has_rows_table(&self) -> bool {
        self.tables.iter().any(|table| !table.is_lookup)
    }

    /// The header and the values of each column that was counted, in all the files that have it.
    pub fn values(&self) -> impl Iterator<Item = (&str, &Values)> {
        self.watched.values().map(|column| (&*column.name, &column.values))
    }

    /// What settings are to remember, given what they did before.
    pub fn seen(&self, before: &[(String, Vec<String>)]) -> Vec<(String, Vec<String>)> {
        let seen = |column: &WatchedColumn| {
            let earlier = before.iter().filter(|(name, _)| key(name) == key(&column.name));
            let earlier = earlier.flat_map(|(_, texts)| texts.iter().cloned());
            let texts = earlier.chain(column.values.filled().map(|value| value.text.clone()));
            (column.name.clone(), Vec::from_iter(indexmap::IndexSet::<_>::from_iter(texts)))
        };
        let is_few = |column: &&WatchedColumn| {
            column.values.filled().count() <= crate::reading::MOST_REMEMBERED
        };
        self.watched
            .values()
            .filter(|column| column.is_remembered)
            .filter(is_few)
            .map(seen)
            .collect()
    }

    /// Asks if the table has other roles than the first: its rows would mean something else.
    pub(crate) fn meet(
        &mut self,
        file: &str,
        header: &Header,
        taken: &[Taken],
        date_order: Option<DateOrder>,
        is_lookup: bool,
        notes: &mut Notes,
    ) {
        let this = TableRead {
            file: file.to_owned(),
            date_order,
            has_each_name_once: false,
            header: header.clone(),
            taken: taken.to_vec(),
            is_lookup,
        };
        if let Some(first) = self.tables.iter().find(|table| table.is_lookup == is_lookup) {
            for (has, lacks) in [(first, &this), (&this, first)] {
                let is_lacking = |it: &&Taken| {
                    !it.is_guess
                        && it.role != DATE.name
                        && lacks.roles().all(|(role, _)| role != it.role)
                };
                if let Some(Taken { role, .. }) = has.taken.iter().find(is_lacking) {
                    let (has, lacks) = (&has.file, &lacks.file);
                    let text = format!(
                        "{has} has a column for `{role}` and {lacks} has none; name it with \
                         --column {role}=HEADER, or is that so?"
                    );
                    let question = Question::new(warning::DIFFERENT_ROLES, text)
                        .or_allow("it is so: read each file as it is");
                    notes.ask(header.line, question);
                }
            }
        }
        self.tables.push(this);
    }
}
