//! Opening an input, as a log or as a table.

use std::path::Path;

use super::log::Log;
use super::run::{Form, Intake};
use super::sheets::Sheet;
use super::table::Table;
use crate::layout::Header;
use crate::layout::search::{self, Found, SEARCHED};
use crate::open::{self, Opened};
use crate::problem::Problem;
use crate::source::{Dialect, Source, WorkbookFile};

/// Tells a log from a table, given the start of a text and the row most like a header.
pub type Detect = fn(&str, Option<&Header>) -> Result<Form, Problem>;

/// An opened input.
#[expect(clippy::large_enum_variant, reason = "one is made for each file")]
pub enum Input<'a> {
    Log(Log<'a>),
    Table(Table<'a>),
}

/// What a table is opened for.
#[derive(Clone, Copy)]
enum Use<'a> {
    Rows { sheet: Option<&'a str> },
    Lookup { sheet: Option<&'a str> },
}

impl Intake {
    /// Opens one of the inputs. What comes of reading it goes to [`Self::close`].
    pub fn open(&mut self, path: &Path, detect: Detect) -> Result<Input<'_>, Problem> {
        self.history.opened += 1;
        let content = self.begin(path)?;
        let own = self.sheets.iter().position(|(own, _)| own == path);
        let sheet = own.and_then(|index| self.sheets.remove(index).1);
        if let Some(sheet) = sheet.as_ref().filter(|_| self.spec.sheets.len() > 1) {
            self.current = format!("{} ({sheet})", self.current);
            self.notes.begin(Some(&self.current));
        }
        let rows = Use::Rows { sheet: sheet.as_deref() };
        let mut text = match content {
            Opened::Text(text) => text,
            Opened::Workbook(_) if self.reading.forced == Some(Form::Log) => {
                return Err(
                    Problem::new("is a workbook, not a log").help("leave out --input-format")
                );
            }
            workbook => return self.table(workbook, None, rows).map(Input::Table),
        };
        let spec = &self.spec;
        if text.prefix.is_empty() && spec.choosing_option().or(spec.layout_option()).is_some() {
            return Err(Problem::new("is empty").help("export the table again"));
        }
        let found = search::in_input(&mut text, !spec.no_quotes, spec.header, &self.known);
        let detected = || detect(&text.prefix, found.as_ref().map(|found| &found.header));
        let form = match self.reading.forced.or(spec.header.map(|_| Form::Table)) {
            None => detected()?,
            Some(Form::Table) => Form::Table,
            Some(log) => detected().ok().filter(|&form| form != Form::Table).unwrap_or(log),
        };
        let separator = match (form, spec.choosing_option()) {
            (Form::Table, _) => {
                return self.table(Opened::Text(text), found, rows).map(Input::Table);
            }
            (Form::Fixed(delimiter, names), _) => {
                let dialect = Some(Dialect { delimiter, quotes: false });
                let header = Header { line: 0, dialect, is_fixed: true, ..Header::of_names(names) };
                let found = Found { header, above: Vec::new() };
                return self.table(Opened::Text(text), Some(found), rows).map(Input::Table);
            }
            (_, Some(option)) => return Err(Problem::not_a_table(option)),
            (Form::SeparatedLog(separator), None) => Some(separator),
            (Form::Log, None) => None,
        };
        if !self.has_several_tables() {
            self.will_not_read_again();
        }
        Ok(Input::Log(Log { stream: text.into_stream(), separator, intake: self }))
    }

    /// Opens a table to look things up in. It has its own `sheet`, and filters do not apply to it.
    pub fn open_lookup(&mut self, path: &Path, sheet: Option<&str>) -> Result<Table<'_>, Problem> {
        let content = self.begin(path)?;
        let found = match &content {
            Opened::Text(text) => search::in_text(&text.prefix, &self.known),
            Opened::Workbook(_) => None,
        };
        self.table(content, found, Use::Lookup { sheet })
    }

    fn begin(&mut self, path: &Path) -> Result<Opened, Problem> {
        self.current = open::name(path);
        self.history.files.push(self.current.clone());
        self.notes.begin(Some(&self.current));
        open::open(path, self.reading.typed.as_deref(), self.spec.encoding, &mut self.replays)
    }

    /// `found` is the header of a text. A workbook's is searched for here.
    fn table(
        &mut self,
        content: Opened,
        found: Option<Found>,
        purpose: Use<'_>,
    ) -> Result<Table<'_>, Problem> {
        let (is_lookup, sheet) = match purpose {
            Use::Rows { sheet } => (false, sheet),
            Use::Lookup { sheet } => (true, sheet),
        };
        self.history.opened_tables += 1;
        let wanted = self.spec.header.filter(|_| !is_lookup);
        let no_header = |sheets: Option<String>| {
            let help =
                "a table needs a row of headers, separated by commas, semicolons, tabs or pipes";
            let message = match wanted {
                Some(row) => format!("has no table where --header {row} says"),
                None => format!("has no header in its first {SEARCHED} rows"),
            };
            Problem::new(message).help(sheets.unwrap_or(help.into()))
        };
        let (source, found) = match content {
            Opened::Text(mut text) => {
                // Roles must not be asked for under headers that we cannot read.
                text.check_start()?;
                let dialect = found.as_ref().and_then(|found| found.header.dialect);
                let (dialect, found) = dialect.zip(found).ok_or_else(|| no_header(None))?;
                (Source::Text(text, dialect), found)
            }
            Opened::Workbook(stream) => {
                self.history.opened_workbooks += usize::from(!is_lookup);
                let file = WorkbookFile::load(stream)?;
                let Sheet { source, found } = match (sheet, is_lookup) {
                    (None, false) => self.evident_sheet(&file)?,
                    _ => self.sheet(&file, sheet, is_lookup)?,
                };
                let found = found.ok_or_else(|| no_header(source.other_sheets()))?;
                (source, found)
            }
        };
        Ok(Table::new(self.current.clone(), source, found, is_lookup, self))
    }
}
