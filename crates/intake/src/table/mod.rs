//! A table: a tool maps its roles to the columns, then reads the rows by a plan.

mod condition;
mod header;
mod lookup;
mod mapping;
mod plan;
mod read;
mod row;
mod sample;
pub mod search;
mod spec;

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

pub use condition::{Condition, Operator};
pub use header::Header;
pub(crate) use header::{is_numeric, key};
pub(crate) use lookup::Lookup;
pub use mapping::{Clues, DATE, Mapping, Need, Role};
pub(crate) use plan::Layout;
pub use plan::{Named, Plan};
pub use row::{Column, Row};
pub(crate) use search::{Known, known_among, texts};
pub use spec::{Assignment, HeaderRow, TableSpec};

pub use crate::sift::{Entry, Filter, NAMES, Numbers, Outcome, PlainRow, RowReader};

use crate::history::Taken;
use crate::sift::{Shape, Wordy};
use crate::source::Source;
use crate::time::{Calendar, Dates};
use crate::{Intake, Kind, Notes, Problem};
use search::Found;

/// How far `--header` looks for the title of the next table.
const TITLES_SEARCHED: u64 = 100_000;

pub struct Table<'a> {
    pub file: String,
    pub header: Header,
    source: Source,
    shape: Shape,
    /// The lines that its rows may be on.
    lines: Range<u64>,
    spec: Arc<TableSpec>,
    /// Whether it describes those whom the other tables name.
    is_lookup: bool,
    taken: Vec<Taken>,
    intake: &'a mut Intake,
}

impl<'a> Table<'a> {
    pub(crate) fn new(
        file: String,
        source: Source,
        found: Found,
        is_lookup: bool,
        intake: &'a mut Intake,
    ) -> Self {
        let spec = if is_lookup { intake.spec.for_lookup().into() } else { intake.spec.clone() };
        let line = found.header.line;
        if let Some(above) = found.table_above(&intake.known) {
            intake.notes.warn(Kind::OtherTable, above, || {
                format!(
                    "a table starts here, and is not read: the one in use starts at row {line}; \
                     choose with --header {above} or --header {line}"
                )
            });
        }
        let Found { mut header, above } = found;
        header.set_placeholders(&spec.missing);
        let above = above.into_iter().map(|row| row.cells).collect();
        let shape = Shape::new(&header, above, &intake.known);
        let lines = line + 1..u64::MAX;
        let mut table =
            Self { file, header, source, shape, lines, spec, is_lookup, taken: Vec::new(), intake };
        if matches!(table.spec.header, Some(HeaderRow::At(_))) {
            table.lines.end = table.next_table().unwrap_or(u64::MAX);
        }
        table
    }

    /// The line at which another table starts: its header, or the titles between a gap and that.
    fn next_table(&mut self) -> Option<u64> {
        let mut last_line = self.header.line;
        let mut titles = None;
        let mut next = None;
        self.source.look(|cells| {
            match self.shape.classify(cells, &self.header) {
                _ if cells.line <= self.header.line => return true,
                Wordy::Empty => return true,
                Wordy::OtherHeader => next = titles.or(Some(cells.line)),
                _ if cells.filled().count() > 1 => titles = None,
                _ if cells.line > last_line + 1 => titles = titles.or(Some(cells.line)),
                _ => {}
            }
            last_line = cells.line;
            next.is_none() && cells.line < self.header.line + TITLES_SEARCHED
        });
        next
    }

    pub fn spec(&self) -> &TableSpec {
        &self.spec
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.intake.notes
    }

    /// The name of the sheet, in a workbook.
    pub fn sheet(&self) -> Option<&str> {
        if let Source::Workbook(book) = &self.source { Some(&book.sheet) } else { None }
    }

    pub fn clues(&self) -> Clues<'_> {
        let lookup = self.intake.history.lookup.as_ref().map(|lookup| &lookup.header);
        Clues {
            header: &self.header,
            choices: &self.spec.columns,
            lookup,
            is_lookup: self.is_lookup,
        }
    }

    /// Finds the columns of these roles, which from now on count as used.
    pub fn map(&mut self, wanted: &[(Role, Need)]) -> Result<Mapping, Problem> {
        let mapping = self.clues().map(wanted).map_err(|mismatch| {
            let sample = (!mismatch.missing.is_empty()).then(|| self.sample());
            let sheets = self.source.other_sheets().filter(|_| !self.is_lookup);
            mismatch.problem(&self.header, sheets).with_sample(sample)
        })?;
        for &(role, column) in &mapping.0 {
            let is_guess = wanted.contains(&(role, Need::IfClear)) && !self.clues().is_chosen(role);
            self.taken.push(Taken { role: role.name, column, is_guess });
        }
        Ok(mapping)
    }

    /// Counts a column as used, in a role that an option of the tool gives it.
    pub fn take(&mut self, role: &'static str, column: Column) {
        self.taken.push(Taken { role, column, is_guess: false });
    }

    pub fn filter(&self, conditions: &[Condition], option: &str) -> Result<Filter, Problem> {
        Filter::new(conditions, option, &self.header)
    }

    /// The people whom `--where` leaves out by their rows in the table to look up in.
    pub fn excluded(&mut self) -> Result<Option<Arc<HashSet<Box<str>>>>, Problem> {
        let spec = self.spec.clone();
        let theirs: Vec<_> = spec.conditions.iter().filter(|it| self.is_for_lookup(it)).collect();
        let calendar = self.calendar();
        let history = &mut self.intake.history;
        let lookup = history.lookup.as_mut().filter(|_| !theirs.is_empty());
        lookup.map(|lookup| lookup.excluded(&theirs, calendar, &mut history.slips)).transpose()
    }

    /// Whether `--where` names one of its columns.
    pub fn is_filtered_on(&self) -> bool {
        self.intake.spec.conditions.iter().any(|condition| condition.under(&self.header).is_some())
    }

    fn is_for_lookup(&self, condition: &Condition) -> bool {
        let lookup = self.intake.history.lookup.as_ref();
        condition.under(&self.header).is_none()
            && lookup.is_some_and(|lookup| condition.under(&lookup.header).is_some())
    }

    pub(crate) fn calendar(&self) -> Calendar {
        self.intake.calendar.clone()
    }

    /// Whether the first rows have a date in any of these columns, readable or not.
    pub fn has_dates(&mut self, columns: impl Iterator<Item = Column> + Clone) -> bool {
        let mut dates = Dates::new(self.calendar());
        let mut has_dates = false;
        let mut rows = 0..1000;
        self.look(|row| {
            has_dates =
                columns.clone().any(|it| dates.day(row, it, &mut Notes::default()).is_some());
            !has_dates && rows.next().is_some()
        });
        has_dates
    }

    /// Shows `each` the rows below the header that are not empty, until it returns `false`. In a
    /// pipe, a look goes no further than 16 MiB.
    pub fn look(&mut self, mut each: impl FnMut(&Row<'_>) -> bool) {
        self.source.look(|cells| match cells.line {
            line if line >= self.lines.end => false,
            line if line < self.lines.start || cells.filled().next().is_none() => true,
            _ => each(&Row { cells, header: &self.header }),
        });
    }
}
