//! One run of a tool: its inputs in turn, and what is learnt about them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use record_parse::delimited::Delimiter;

use crate::history::History;
use crate::open::{self, Content};
use crate::sift::Seen;
use crate::source::{Source, Workbook};
use crate::table::search::{self, Found, SEARCHED};
use crate::table::{Header, Known, Role, Table, TableSpec, key};
use crate::text::quote;
use crate::time::Calendar;
use crate::{Kind, Ledger, Log, Notes, OnError, Problem, Reason, Usage};

/// How to go about the reading.
#[derive(Debug)]
pub struct Reading {
    pub threads: usize,
    pub block_size: usize,
    pub on_error: OnError,
    /// What every text input is, whatever it looks like.
    pub forced: Option<Form>,
    /// Stands for standard input, if that was read from a terminal.
    pub typed: Option<Vec<u8>>,
}

/// What a text input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Log,
    /// A log with this between its fields, as a spreadsheet saves it.
    SeparatedLog(Delimiter),
    Table,
}

/// Tells a log from a table, given the start of a text and the row most like a header.
pub type Detect = fn(&str, Option<&Header>) -> Result<Form, Problem>;

/// An opened input.
#[expect(clippy::large_enum_variant, reason = "one is made for each file")]
pub enum Input<'a> {
    Log(Log<'a>),
    Table(Table<'a>),
}

pub struct Intake {
    pub inputs: Vec<PathBuf>,
    pub spec: Arc<TableSpec>,
    pub notes: Notes,
    pub rows: Ledger,
    pub history: History,
    pub(crate) reading: Reading,
    pub(crate) known: Known,
    pub(crate) calendar: Calendar,
    /// The rows of the tables read so far.
    pub(crate) earlier: Seen,
    /// The name of the input being read, and the real paths of those before it.
    current: String,
    paths: HashSet<PathBuf>,
}

impl Intake {
    /// How many threads the run may use.
    pub fn threads(&self) -> usize {
        self.reading.threads
    }

    pub fn new(
        inputs: Vec<PathBuf>,
        spec: TableSpec,
        reading: Reading,
        roles: &[Role],
    ) -> Result<Self, Usage> {
        let names: Vec<_> = roles.iter().map(|role| role.name).collect();
        if let Some(choice) = spec.columns.iter().find(|choice| !names.contains(&&*choice.role)) {
            let (role, names) = (quote(&choice.role), names.join(", "));
            let help = format!("write ROLE=HEADER with one of {names}");
            return Err(Usage(format!("--column has no role {role}; {help}")));
        }
        let conditions = spec.conditions.iter().flat_map(|condition| condition.readings());
        let named = (spec.columns.iter().map(|choice| &*choice.header))
            .chain(conditions.map(|parts| parts.header))
            .map(key)
            .filter(|key| !key.is_empty());
        Ok(Self {
            inputs,
            notes: Notes::new(reading.on_error),
            rows: Ledger::default(),
            history: History::default(),
            known: roles.iter().flat_map(|role| role.keys()).chain(named).collect(),
            calendar: Calendar::new(spec.date_format.clone(), spec.zone.clone()),
            earlier: Seen::new(spec.drop_repeats || reading.on_error == OnError::List),
            current: String::new(),
            paths: HashSet::new(),
            spec: spec.into(),
            reading,
        })
    }

    /// Opens one of the inputs. What comes of reading it goes to [`Self::close`].
    pub fn open(&mut self, path: &Path, detect: Detect) -> Result<Input<'_>, Problem> {
        self.history.opened += 1;
        let content = self.begin(path)?;
        if self.inputs.len() > 1 && path.canonicalize().is_ok_and(|path| !self.paths.insert(path)) {
            let message = || "the file is named twice, and is counted twice".into();
            self.notes.warn(Kind::RepeatedFile, None, message);
        }
        let mut text = match content {
            Content::Text(text) => text,
            Content::Workbook(_) if self.reading.forced == Some(Form::Log) => {
                return Err(
                    Problem::new("is a workbook, not a log").help("leave out --input-format")
                );
            }
            workbook => return self.table(workbook, None, false).map(Input::Table),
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
                return self.table(Content::Text(text), found, false).map(Input::Table);
            }
            (_, Some(option)) => return Err(Problem::not_a_table(option)),
            (Form::SeparatedLog(separator), None) => Some(separator),
            (Form::Log, None) => None,
        };
        Ok(Input::Log(Log { stream: text.into_stream(), separator, intake: self }))
    }

    /// Opens a table to look things up in. Filters and `--sheet` do not apply to it.
    pub fn open_lookup(&mut self, path: &Path) -> Result<Table<'_>, Problem> {
        let content = self.begin(path)?;
        let found = match &content {
            Content::Text(text) => search::in_text(&text.prefix, &self.known),
            Content::Workbook(_) => None,
        };
        self.table(content, found, true)
    }

    fn begin(&mut self, path: &Path) -> Result<Content, Problem> {
        self.current = open::name(path);
        self.notes.begin(Some(&self.current));
        open::open(path, self.reading.typed.as_deref())
    }

    /// `found` is the header of a text. A workbook's is searched for here.
    fn table(
        &mut self,
        content: Content,
        found: Option<Found>,
        is_lookup: bool,
    ) -> Result<Table<'_>, Problem> {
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
            Content::Text(text) => {
                let dialect = found.as_ref().and_then(|found| found.header.dialect);
                let (dialect, found) = dialect.zip(found).ok_or_else(|| no_header(None))?;
                (Source::Text(text, dialect), found)
            }
            Content::Workbook(stream) => {
                let sheet = self.spec.sheet.as_deref().filter(|_| !is_lookup);
                self.history.opened_workbooks += usize::from(!is_lookup);
                let mut source = Source::Workbook(Workbook::open(stream, sheet)?.into());
                let found = search::in_sheet(&mut source, wanted, &self.known)?;
                let found = found.ok_or_else(|| no_header(source.other_sheets()))?;
                (source, found)
            }
        };
        Ok(Table::new(self.current.clone(), source, found, is_lookup, self))
    }

    /// Ends the reading of an input. Under `--check`, a failure is noted and the run goes on.
    pub fn close(&mut self, outcome: Result<(), Problem>) -> Result<(), Problem> {
        match self.notes.may_go_on().and(outcome) {
            Ok(()) => {}
            Err(problem) if self.reading.on_error == OnError::List => self.notes.error(problem),
            Err(problem) => return Err(problem.in_file(&self.current)),
        }
        self.notes.begin(None);
        Ok(())
    }

    /// Reports options that had no effect, or left nothing.
    pub fn finish(&mut self) -> Result<(), Problem> {
        let Self { spec, history, notes, rows, .. } = self;
        if let (0, 0, Some(option)) =
            (history.opened_tables, notes.errors.count, spec.layout_option())
        {
            return Err(Problem::not_a_table(option));
        }
        if spec.sheet.is_some() && history.opened_workbooks == 0 {
            let message = || "--sheet has no effect: no input is a workbook".into();
            notes.warn(Kind::UnusedOption, None, message);
        }
        for (name, _) in spec.missing.iter().filter_map(|text| text.split_once('=')) {
            if history.tables.iter().all(|table| table.header.positions(name.trim()).is_empty()) {
                let message = || format!("--missing names {}, which is not a header", quote(name));
                notes.warn(Kind::UnusedOption, None, message);
            }
        }
        history.slips.warn(notes);
        if rows.counted == 0 && rows.left_out(Reason::Filter) + rows.left_out(Reason::Period) > 0 {
            let filters = spec.filters().join(", ");
            notes.warn(Kind::NoRows, None, || {
                let seen = history.coverage.span.filter(|_| rows.left_out(Reason::Period) > 0);
                match seen.zip(spec.period.words(None)) {
                    Some((seen, period)) => format!(
                        "no row is in the period ({period}); the rows run from {} to {}, so \
                         choose other days or another export",
                        seen.from, seen.to
                    ),
                    None => format!("no row is left after {filters}; check the values"),
                }
            });
        }
        if let Some((previous, period)) = spec.period.previous.zip(spec.period.span()) {
            history.coverage.warn_unless_covering(previous, notes);
            history.coverage.warn_unless_covering(period, notes);
        }
        Ok(())
    }
}
