//! A table of a report: named columns of typed values, from which every format is rendered.
//!
//! ```
//! use report_io::sheet::{Sheet, Value};
//!
//! let tellers = [("Ann", 12, Some(0.75)), ("Bo", 0, None)];
//! let mut sheet = Sheet::of("Tellers", tellers);
//! sheet.column("teller", "Teller", |row| Value::text(row.0)).name();
//! sheet.column("served", "Served", |row| Value::Count(row.1)).deciding();
//! sheet.column("service_level", "In target", |row| row.2.map(Value::Share)).usefulness(8);
//! assert!(!sheet.finish().is_empty());
//! ```

mod chart;
pub(crate) mod money;
mod value;

use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

pub use chart::Drawn;
pub(crate) use chart::SheetChart;
pub use value::{NONE, Value, duration};

use intake::text::printable;

/// The usefulness of a column that has not been ranked.
pub(crate) const USUAL: u8 = 5;

/// Values are worked out when a format asks, so a sheet costs little memory however long it is.
pub struct Sheet<'a> {
    pub(crate) title: String,
    pub(crate) note: Option<String>,
    pub(crate) rows: usize,
    /// Whether the last row is the sum of the others, which a chart leaves out.
    pub(crate) ends_in_sum: bool,
    pub(crate) charts: Vec<SheetChart>,
    columns: Vec<SheetColumn<'a>>,
}

/// A sheet whose columns are being declared. `T` is what one row is made from.
pub struct SheetBuilder<'a, T> {
    items: Rc<[T]>,
    sheet: Sheet<'a>,
}

pub struct SheetColumn<'a> {
    /// The header in CSV, unless the column is only for people.
    key: Option<String>,
    /// The header for people, unless the column is only for CSV.
    heading: Option<String>,
    purpose: Purpose,
    usefulness: u8,
    value: Box<dyn Fn(usize) -> Value + 'a>,
    shade: Option<Box<dyn Fn(usize) -> Shade + 'a>>,
}

/// How a page colours a cell of a heat map.
#[derive(Clone, Copy, Debug)]
pub struct Shade {
    /// From 0 to 1.
    pub strength: f64,
    pub is_framed: bool,
}

/// What a column is to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Name,
    Deciding,
    Detail,
}

/// A column as people see it.
pub(crate) struct Shown<'s> {
    pub heading: &'s str,
    pub purpose: Purpose,
    pub usefulness: u8,
    /// Figures are aligned to the right.
    pub is_figure: bool,
    /// The width of the widest value, in characters.
    pub width: usize,
    pub value: &'s dyn Fn(usize) -> Value,
    pub shade: Option<&'s dyn Fn(usize) -> Shade>,
}

impl<'a> Sheet<'a> {
    /// Starts a sheet with a row for each item.
    pub fn of<T>(
        title: impl Into<String>,
        items: impl IntoIterator<Item = T>,
    ) -> SheetBuilder<'a, T> {
        let items: Rc<[T]> = items.into_iter().collect();
        let sheet = Sheet {
            title: title.into(),
            note: None,
            rows: items.len(),
            ends_in_sum: false,
            charts: Vec::new(),
            columns: Vec::new(),
        };
        SheetBuilder { items, sheet }
    }

    /// Has a workbook draw the columns under these headings in one chart.
    pub fn with_chart(mut self, title: impl Into<String>, series: &[(&str, Drawn)]) -> Self {
        let series = series.iter().map(|&(heading, drawn)| (heading.to_owned(), drawn)).collect();
        self.charts.push(SheetChart { title: title.into(), series });
        self
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    pub(crate) fn csv_header(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|column| column.key.as_deref())
    }

    pub(crate) fn csv_row(&self, row: usize) -> impl Iterator<Item = Value> {
        let columns = self.columns.iter().filter(|column| column.key.is_some());
        columns.map(move |column| (column.value)(row))
    }

    /// The columns for people, less those that say nothing.
    pub(crate) fn shown(&self) -> Vec<Shown<'_>> {
        self.columns.iter().filter_map(|column| column.shown(self.rows)).collect()
    }
}

impl<'a, T: 'a> SheetBuilder<'a, T> {
    /// Adds a column under `key` in CSV and under `heading` for people.
    pub fn column<V: Into<Value>>(
        &mut self,
        key: &str,
        heading: &str,
        value: impl Fn(&T) -> V + 'a,
    ) -> &mut SheetColumn<'a> {
        let items = Rc::clone(&self.items);
        let index = self.sheet.columns.len();
        self.sheet.columns.push(SheetColumn {
            key: Some(key.to_owned()),
            heading: Some(heading.to_owned()),
            purpose: Purpose::Detail,
            usefulness: USUAL,
            value: Box::new(move |row| value(&items[row]).into()),
            shade: None,
        });
        &mut self.sheet.columns[index]
    }

    /// Adds a column that only CSV has.
    pub fn for_csv<V: Into<Value>>(&mut self, key: &str, value: impl Fn(&T) -> V + 'a) {
        self.column(key, "", value).heading = None;
    }

    /// Adds a column that CSV lacks.
    pub fn for_people<V: Into<Value>>(
        &mut self,
        heading: &str,
        value: impl Fn(&T) -> V + 'a,
    ) -> &mut SheetColumn<'a> {
        let column = self.column("", heading, value);
        column.key = None;
        column
    }

    /// Adds a column for people that says whom or what a row is about. See [`SheetColumn::name`].
    pub fn names<V: Into<Value>>(&mut self, heading: &str, value: impl Fn(&T) -> V + 'a) {
        self.for_people(heading, value).name();
    }

    /// Adds a column of a heat map.
    pub fn shaded(&mut self, heading: &str, cell: impl Fn(&T) -> (Value, Shade) + Clone + 'a) {
        let (items, value) = (Rc::clone(&self.items), cell.clone());
        let column = self.for_people(heading, move |item| value(item).0);
        column.shade = Some(Box::new(move |row| cell(&items[row]).1));
    }

    /// Sets a sentence that people see under the table.
    pub fn note(&mut self, note: impl Into<String>) {
        self.sheet.note = Some(note.into());
    }

    /// Marks the last row as the sum of the others.
    pub fn ends_in_sum(&mut self) {
        self.sheet.ends_in_sum = true;
    }

    pub fn finish(self) -> Sheet<'a> {
        self.sheet
    }
}

impl SheetColumn<'_> {
    /// Marks a column that says whom or what a row is about. It is never dropped, and the last
    /// such column stays in view on a narrow screen.
    pub fn name(&mut self) {
        self.purpose = Purpose::Name;
    }

    /// Marks the figure that matters most. It is never dropped, and stays in view.
    pub fn deciding(&mut self) {
        self.purpose = Purpose::Deciding;
    }

    /// Ranks a column from 1 to 9, where 5 is usual. The lowest is dropped first from a table
    /// that is too wide; among equals, the rightmost.
    pub fn usefulness(&mut self, usefulness: u8) {
        self.usefulness = usefulness;
    }

    fn shown(&self, rows: usize) -> Option<Shown<'_>> {
        let heading = self.heading.as_deref()?;
        let values = || (0..rows).map(&self.value).filter(|value| !value.is_empty());
        let says_something = match self.purpose {
            Purpose::Detail if self.shade.is_none() => values().any(|value| !value.is_zero()),
            _ => values().next().is_some(),
        };
        (says_something || rows == 0).then(|| Shown {
            heading,
            purpose: self.purpose,
            usefulness: self.usefulness,
            is_figure: values().any(|value| value.is_figure()),
            width: values().map(|value| printable(&value.to_string()).width()).max().unwrap_or(0),
            value: &self.value,
            shade: self.shade.as_deref(),
        })
    }
}

/// Drops the least useful columns until the rest fit, and returns their headings.
pub(crate) fn drop_to_fit<'s>(
    columns: &mut Vec<Shown<'s>>,
    fit: impl Fn(&[Shown<'s>]) -> bool,
) -> Vec<&'s str> {
    let mut dropped = Vec::new();
    while !fit(columns) {
        let details = (0..columns.len()).filter(|&at| columns[at].purpose == Purpose::Detail);
        let Some(least) = details.rev().min_by_key(|&at| columns[at].usefulness) else {
            break;
        };
        dropped.push(columns.remove(least).heading);
    }
    dropped
}
