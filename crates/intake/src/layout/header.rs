//! A table's header, and finding columns by it.

use crate::problem::Problem;
use crate::source::{Cell, Dialect};
use crate::text::{fold, is_control, quote};

/// The position of a column, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub usize);

/// The row that names the columns.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// 0 if the table has none.
    pub line: u64,
    pub names: Vec<String>,
    /// Whether the names are those of the file's format, in which rows have any number of cells.
    pub is_fixed: bool,
    /// `None` in a workbook.
    pub dialect: Option<Dialect>,
    /// How many of its cells the tool or the options know.
    pub known: usize,
    /// No cell of it starts as a number, date or time does.
    pub wordy: bool,
    /// The most cells that a row may have. Some exports end each row with a delimiter.
    pub(crate) width: usize,
    /// What `--missing` takes for an empty cell.
    pub(crate) placeholders: Vec<Placeholder>,
}

#[derive(Clone, Debug)]
pub(crate) struct Placeholder {
    /// `None` for every column.
    column: Option<Column>,
    text: String,
}

/// A header as it is compared: case, spaces, hyphens and underscores make no difference.
pub(crate) fn key(header: &str) -> String {
    fold(header).replace(|c: char| c.is_whitespace() || matches!(c, '_' | '-'), "")
}

/// Whether a text starts as a number, date or time does.
pub(crate) fn is_numeric(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '$')
}

impl Header {
    /// A header on the first line.
    pub fn of_names(names: &[&str]) -> Self {
        let names: Vec<_> = names.iter().map(|&name| name.to_owned()).collect();
        Self { line: 1, width: names.len(), names, wordy: true, ..Self::default() }
    }

    pub fn name(&self, column: Column) -> &str {
        &self.names[column.0]
    }

    /// A header as an option names it, on one line and with nothing that cannot be typed.
    pub fn typed(&self, column: Column) -> String {
        self.name(column).replace(['\r', '\n', '\t'], " ").replace(is_control, "")
    }

    /// Whether an option can name this column and no other.
    pub fn can_name(&self, column: Column) -> bool {
        !self.name(column).is_empty() && self.positions(&self.typed(column)) == [column]
    }

    /// The columns called `name`: those spelt exactly so, or else loosely.
    pub fn positions(&self, name: &str) -> Vec<Column> {
        let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<_> {
            (0..self.names.len()).filter(|&at| matches(&self.names[at])).map(Column).collect()
        };
        let exact = matching(&|header| header == name);
        let loosely = |header: &str| key(header).replace(is_control, "");
        let wanted = loosely(name);
        if exact.is_empty() { matching(&|header| loosely(header) == wanted) } else { exact }
    }

    /// The one column that an option names.
    pub fn position(&self, name: &str, option: &str) -> Result<Column, Problem> {
        let (fault, help) = match self.positions(name)[..] {
            [only] => return Ok(only),
            [] => ("is not a header", "use one of these headers, in quotes if it has spaces"),
            _ => ("heads several columns", "rename all but one of them"),
        };
        Err(self.problem(format!("{option} names {}, which {fault}", quote(name))).help(help))
    }

    /// A problem with the header, which lists it.
    pub fn problem(&self, message: String) -> Problem {
        let names = self.names.iter().filter(|name| !name.is_empty());
        let mut names: Vec<_> = names.take(61).map(|name| quote(name)).collect();
        names.iter_mut().skip(60).for_each(|last| *last = "…".into());
        let headers = if self.line == 0 && !self.is_fixed {
            format!("the columns are called 1 to {}", self.names.len())
        } else if self.is_data() {
            "the table seems to have no header: add --header none to call its columns by number, \
             as in --column ROLE=2"
                .to_owned()
        } else {
            format!("the headers are {}", names.join(", "))
        };
        Problem::new(format!("{message}; {headers}")).on_line(self.line.max(1))
    }

    /// Whether it is more likely the first row of a table that has no header.
    pub fn is_data(&self) -> bool {
        let is_year = |name: &str| name.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
        let is_value = |name: &String| {
            is_numeric(name) && !is_year(name) && name.matches(char::is_alphabetic).count() <= 3
        };
        self.line > 0 && self.known == 0 && self.names.iter().any(is_value)
    }

    /// The number of columns up to the last that has a name.
    pub(crate) fn named(&self) -> usize {
        self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
    }

    pub(crate) fn set_placeholders(&mut self, missing: &[String]) {
        let placeholder = |text: &String| {
            let own = text
                .split_once('=')
                .and_then(|(name, text)| Some((Some(*self.positions(name.trim()).first()?), text)));
            let (column, text) = own.unwrap_or((None, text));
            Placeholder { column, text: text.trim().to_owned() }
        };
        self.placeholders = missing.iter().map(placeholder).collect();
    }

    /// The texts that stand for an empty cell in a column.
    pub(crate) fn placeholders(&self, column: Column) -> impl Iterator<Item = &str> {
        let applies = move |it: &&Placeholder| it.column.is_none_or(|only| only == column);
        self.placeholders.iter().filter(applies).map(|it| it.text.as_str())
    }

    pub(crate) fn is_placeholder(&self, column: Column, cell: Cell<&str>) -> bool {
        self.placeholders(column).any(|text| cell.says(text))
    }
}
