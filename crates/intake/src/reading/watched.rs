//! The columns that are watched in every row, though no role reads them.

use super::sorting::Sorting;
use super::values::{Value, Values};
use super::vocabulary::Verdict;
use crate::layout::{Column, Operator};
use crate::notes::Notes;
use crate::question::Question;
use crate::source::Cell;
use crate::text::{count, look_alike, quote};
use crate::warning;

/// The most values of one column that settings remember. More are names, and new ones are no news.
pub(crate) const MOST_REMEMBERED: usize = 30;

/// What to watch in one table.
#[derive(Default)]
pub(crate) struct WatchList {
    /// The columns whose values are counted.
    pub counted: Vec<Column>,
    /// The column that tells which rows are good, if one does.
    pub told_by: Option<Column>,
    pub probes: Vec<Probe>,
    pub bare_rows: Option<BareRows>,
    /// The column of the people's ids, if their names are in use.
    pub person_ids: Option<Column>,
}

/// How to know a row that has none of the details that the others have, as a person's sum has not.
#[derive(Clone, Debug)]
pub(crate) struct BareRows {
    /// The detail that the most rows have.
    pub detail: Column,
    /// The columns of names and money, the person's first.
    pub essentials: Vec<Column>,
    /// The people who have one of the first rows alone, and so nothing to sum.
    pub loners: Vec<String>,
}

/// A question to ask at the first counted row whose cell makes it matter.
#[derive(Clone, Debug)]
pub struct Probe {
    pub column: Column,
    pub matters: fn(Cell<&str>) -> bool,
    pub question: Question,
    /// Whether it passes over the rows with a negative amount.
    pub spares_negatives: bool,
    /// Whether the first answer ends with the cell that was found, as `Notes!=` would.
    pub cites_cell: bool,
}

impl Probe {
    pub fn new(column: Column, matters: fn(Cell<&str>) -> bool, question: Question) -> Self {
        Self { column, matters, question, spares_negatives: false, cites_cell: false }
    }
}

/// Whether a count says that its row stands for more or fewer than one.
pub fn is_several(cell: Cell<&str>) -> bool {
    !cell.is_empty() && !cell.says("1")
}

/// An `=` or `!=` that the user has put on a column.
#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    pub option: &'static str,
    pub operator: Operator,
    pub value: String,
}

/// A column whose values are counted, in all the files that have its header.
#[derive(Clone, Debug, Default)]
pub(crate) struct WatchedColumn {
    pub name: String,
    pub values: Values,
    pub sortings: Vec<Sorting>,
    pub choosers: Vec<Chooser>,
    /// Whether saved settings are to know its values.
    pub is_remembered: bool,
}

impl WatchedColumn {
    /// Asks about each value that the saved answers were not given for.
    pub(crate) fn ask_of_new_values(&self, seen: &[String], notes: &mut Notes) {
        let named = self.choosers.iter().map(|chooser| &chooser.value);
        let known: Vec<_> = seen.iter().chain(named).collect();
        let wanted = self.choosers.iter().find(|chooser| chooser.operator == Operator::Is);
        let is_evident = |value: &Value| {
            self.sortings.iter().any(|sorting| match sorting.verdict(&value.text) {
                Verdict::Bad if wanted.is_some() => true,
                verdict => sorting.finds_bad && verdict.is_known(),
            })
        };
        let is_new = |value: &&Value| {
            !known.iter().any(|text| look_alike(text, &value.text)) && !is_evident(value)
        };
        let option = wanted.or(self.choosers.first()).map_or("--where", |chooser| chooser.option);
        for value in self.values.filled().filter(is_new).take(MOST_REMEMBERED) {
            let (name, text) = (&self.name, &value.text);
            let question = Question::new(
                warning::NEW_VALUE,
                format!(
                    "{} under {} is new since the settings were saved, in {}; does it meet {option}?",
                    quote(text),
                    quote(name),
                    count(value.rows, "row")
                ),
            );
            let question = match wanted {
                Some(_) => question.answer("yes", [option.to_owned(), format!("{name}={text}")]),
                None => question.or_allow("yes"),
            };
            let question = question.answer("no", [option.to_owned(), format!("{name}!={text}")]);
            value.ask(&format!("{name}={text}"), question, notes);
        }
    }
}
