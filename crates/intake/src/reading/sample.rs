//! The first rows of a table, and what each column holds in them.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::content::Content;
use super::values::{Value, Values};
use crate::layout::{Column, Header, Role};
use crate::select::labels::is_total_label;
use crate::source::{Batch, Block, Cell, Cells};
use crate::time::date_part;
use crate::words::{Heading, NO, YES, is_placeholder};

const MOST_ROWS: usize = 1000;
const MOST_CELLS: usize = 200_000;
/// How many different values of a column are kept, and get to show what it holds.
const MOST_VALUES: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub columns: Vec<Profile>,
    pub rows: usize,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub column: Column,
    /// The header, as an option names it.
    pub name: String,
    pub heading: Heading,
    pub content: Content,
    /// The first different values.
    pub values: Values,
    /// How many rows have a value that is no placeholder, and how many different ones they have.
    pub filled: usize,
    pub distinct: usize,
}

impl Sample {
    pub(crate) fn new(file: &str, header: &Header, roles: &[Role], rows: Batch) -> Self {
        let block = Block::of(rows);
        let profile = |column| Profile::new(column, file, header, roles, &block);
        let columns = (0..header.names.len()).map(Column).map(profile).collect();
        Self { columns, rows: block.len() }
    }

    /// Adds a row to those for a sample if it is data. Returns whether there is room for more.
    pub(crate) fn collect(rows: &mut Batch, cells: Cells<'_>, header: &Header) -> bool {
        if is_data(cells, header) {
            rows.push_row(cells);
        }
        rows.len() < MOST_ROWS.min(MOST_CELLS / header.names.len().max(1))
    }

    pub fn of(&self, column: Column) -> &Profile {
        &self.columns[column.0]
    }
}

/// Whether a row is plainly none of these: empty, a total, a line of text, or the header again.
pub(crate) fn is_data(cells: Cells<'_>, header: &Header) -> bool {
    let mut filled = cells.filled();
    let Some((position, first)) = filled.next() else { return false };
    let is_total = matches!(first, Cell::Text(text) if is_total_label(text));
    let is_text = position == 0 && filled.next().is_none();
    let is_header = || header.names.iter().enumerate().all(|(at, name)| cells.get(at).says(name));
    !is_text && !is_total && !is_header()
}

impl Profile {
    fn new(column: Column, file: &str, header: &Header, roles: &[Role], block: &Block) -> Self {
        // Each text, with its first line and its number of rows.
        let mut texts = IndexMap::<Cow<'_, str>, (u64, u64), RandomState>::default();
        for cells in block.rows() {
            let cell = cells.get(column.0);
            let text = if header.is_placeholder(column, cell) { "".into() } else { cell.text() };
            texts.entry(text).or_insert((cells.line(), 0)).1 += 1;
        }
        let mut values = Values::default();
        for (text, &(line, rows)) in texts.iter().take(MOST_VALUES) {
            values.add(Value {
                text: text.to_string(),
                rows,
                file: file.into(),
                line,
                ..Value::default()
            });
        }
        texts.retain(|text, _| !text.is_empty() && !is_placeholder(text));

        // A few words among numbers or times do not make them text.
        let first = texts.keys().take(MOST_VALUES).map(|text| &**text);
        let (figures, words): (Vec<_>, Vec<_>) =
            first.partition(|text| text.contains(|c: char| c.is_ascii_digit()));
        let heading = Heading::new(header.name(column));
        let is_text = words.len() > figures.len().min(3);
        Self {
            column,
            name: header.typed(column),
            content: if is_text { Content::Text } else { Content::of(&figures, &heading, roles) },
            heading,
            values,
            filled: texts.values().map(|&(_, rows)| rows as usize).sum(),
            distinct: texts.len(),
        }
    }

    /// Its first values, without placeholders.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.values.filled().map(|value| &*value.text).filter(|text| !is_placeholder(text))
    }

    /// Whether it has at most so many values, and they recur as far as so few rows can show.
    pub fn has_few_values(&self, most: usize) -> bool {
        self.distinct <= most && (self.filled < 10 || self.distinct * 4 <= self.filled * 3)
    }

    /// Whether it holds only yes and no, or 1 and 0.
    pub fn is_flag(&self) -> bool {
        let is_answer = |value: Heading| value.is_exactly(YES) || value.is_exactly(NO);
        self.distinct > 0 && self.texts().map(Heading::new).all(is_answer)
    }

    pub fn has_dates(&self) -> bool {
        self.content == Content::Date
            || self.content == Content::Time && self.texts().any(|text| date_part(text).is_some())
    }
}
