//! The different values of a column, each with its number of rows.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::notes::Notes;
use crate::question::Question;
use crate::text::{clip, grouped, listed, outline};

/// Spellings of one value are one, under the first of them.
#[derive(Clone, Debug, Default)]
pub struct Values(IndexMap<String, Value, RandomState>);

#[derive(Clone, Debug, Default)]
pub struct Value {
    /// Empty for an empty cell.
    pub text: String,
    pub rows: u64,
    /// Whether one of its rows has a negative amount.
    pub has_negative: bool,
    /// Whether one of its rows has a cell in the column that tells which rows are good.
    pub seems_good: bool,
    /// Whether a `--where` on its own column leaves it out.
    pub is_ruled_out: bool,
    /// Where it first stands.
    pub file: String,
    pub line: u64,
}

impl Value {
    /// Asks a question at the value's first row, once for each `subject`.
    pub fn ask(&self, subject: &str, question: Question, notes: &mut Notes) {
        notes.ask_about(subject, self.line, Question { file: Some(self.file.clone()), ..question });
    }
}

impl Values {
    /// Takes values in the order of the input.
    pub(crate) fn add(&mut self, more: Value) {
        let first = || Value { rows: 0, ..more.clone() };
        let value = self.0.entry(outline(&more.text)).or_insert_with(first);
        value.rows += more.rows;
        value.has_negative |= more.has_negative;
        value.seems_good |= more.seems_good;
    }

    /// In the order of their first rows.
    pub fn iter(&self) -> impl Iterator<Item = &Value> + Clone {
        self.0.values()
    }

    /// Those that no `--where` leaves out.
    pub fn in_play(&self) -> impl Iterator<Item = &Value> + Clone {
        self.iter().filter(|value| !value.is_ruled_out)
    }

    /// Without the empty cell.
    pub fn filled(&self) -> impl Iterator<Item = &Value> + Clone {
        self.iter().filter(|value| !value.text.is_empty())
    }
}

/// Those of one file, in any order.
impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let (mut values, mut all) = (Vec::from_iter(values), Self::default());
        values.sort_by_key(|value| value.line);
        values.into_iter().for_each(|value| all.add(value));
        all
    }
}

/// `Lost (186) and Negotiation (18)`
pub fn named<'a>(values: impl IntoIterator<Item = &'a Value>) -> String {
    let one = |value: &Value| match &*value.text {
        "" => format!("an empty cell ({})", grouped(value.rows)),
        text => format!("{} ({})", clip(text, 40), grouped(value.rows)),
    };
    listed(values.into_iter().map(one), 8)
}
