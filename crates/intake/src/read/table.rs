//! A table: a tool maps its roles to the columns, then reads the rows by a plan.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use super::history::{FirstTable, Taken};
use super::run::Intake;
use crate::column::Times;
use crate::layout::search::Found;
use crate::layout::{
    Column, Condition, Header, HeaderRow, Mapping, Row, RowKind, Rows, Shape, TableSpec,
};
use crate::limits::SAMPLE_ROWS;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::question::Question;
use crate::reading::WatchList;
use crate::reading::{Sample, Sorting, Vocabulary};

use crate::source::{Batch, Cells, Source};
use crate::time::Calendar;

pub struct Table<'a> {
    pub file: String,
    pub header: Header,
    pub sample: Sample,
    pub(super) source: Source,
    pub(super) shape: Shape,
    /// The lines that its rows may be on.
    pub(super) lines: Range<u64>,
    pub(super) spec: Arc<TableSpec>,
    /// Whether it describes those whom the other tables name.
    pub(super) is_lookup: bool,
    /// Whether it is the one that `--inspect` shows.
    pub(super) is_first: bool,
    pub(super) taken: Vec<Taken>,
    pub(super) evident: Mapping,
    pub(super) sortings: Vec<Sorting>,
    /// The vocabulary in which some column should say which rows count, and none does.
    pub(super) unsaid: Option<&'static Vocabulary>,
    pub(super) watched: WatchList,
    pub(crate) intake: &'a mut Intake,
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
        let is_open = spec.header.is_none()
            && !is_lookup
            && !spec.allowed.contains(&crate::warning::OTHER_TABLE);
        if let Some(above) = found.table_above(&intake.known).filter(|_| is_open) {
            intake.notes.ask(above, Question::between_tables(above, line));
        }
        let Found { mut header, above } = found;
        header.set_placeholders(&spec.missing);
        let above = above.into_iter().map(|row| row.cells).collect();
        let shape = Shape::new(&header, above, &intake.known);
        let lines = line + 1..u64::MAX;
        let mut table = Self {
            is_first: !is_lookup && intake.history.first.is_none(),
            file,
            header,
            sample: Sample::default(),
            source,
            shape,
            lines,
            spec,
            is_lookup,
            taken: Vec::new(),
            evident: Mapping::default(),
            sortings: Vec::new(),
            unsaid: None,
            watched: WatchList::default(),
            intake,
        };
        if matches!(table.spec.header, Some(HeaderRow::At(_))) {
            table.lines.end = table.next_table().unwrap_or(u64::MAX);
        }
        table.sample = table.first_rows();
        if table.is_first {
            table.intake.history.first = Some(FirstTable {
                file: table.file.clone(),
                sheet: table.sheet().map(Into::into),
                header: table.header.clone(),
                sample: table.sample.clone(),
                roles: Vec::new(),
            });
        }
        table
    }

    fn first_rows(&mut self) -> Sample {
        let mut rows = Batch::default();
        look_at_rows(&mut self.source, |cells| match cells.line() {
            line if line < self.lines.start => true,
            line => line < self.lines.end && Sample::collect(&mut rows, cells, &self.header),
        });
        Sample::new(&self.file, &self.header, self.intake.roles, rows)
    }

    /// The line at which another table starts: its header, or the titles between a gap and that.
    fn next_table(&mut self) -> Option<u64> {
        let mut last_line = self.header.line;
        let mut titles = None;
        let mut next = None;
        look_at_rows(&mut self.source, |cells| {
            let line = cells.line();
            let kind = match self.shape.first_number(cells, &self.header) {
                Some(_) => RowKind::Data,
                None => self.shape.classify(cells, &self.header),
            };
            match kind {
                _ if line <= self.header.line => return true,
                RowKind::Empty => return true,
                RowKind::OtherHeader => next = titles.or(Some(line)),
                _ if line > last_line + 1 || titles.is_some() => {
                    titles = titles.or(Some(line)).filter(|_| cells.filled().count() == 1);
                }
                _ => {}
            }
            last_line = line;
            next.is_none() && line < self.header.line + SAMPLE_ROWS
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

    /// The outlines of the people whom `--where` leaves out by their rows in the table to look up in.
    pub fn excluded(&mut self) -> Result<Option<Arc<HashSet<Box<str>>>>, Problem> {
        let spec = self.spec.clone();
        let theirs: Vec<_> = spec.conditions.iter().filter(|it| self.is_for_lookup(it)).collect();
        let calendar = self.calendar();
        let history = &mut self.intake.history;
        let lookup = history.lookup.as_mut().filter(|_| !theirs.is_empty());
        lookup.map(|lookup| lookup.excluded(&theirs, calendar, &mut history.typos)).transpose()
    }

    /// Whether `--where` names one of its columns.
    pub fn is_filtered_on(&self) -> bool {
        self.intake.spec.conditions.iter().any(|condition| condition.under(&self.header).is_some())
    }

    /// Whether a condition is on a column that only the table to look up in has.
    pub fn is_for_lookup(&self, condition: &Condition) -> bool {
        let lookup = self.intake.history.lookup.as_ref();
        condition.under(&self.header).is_none()
            && lookup.is_some_and(|lookup| condition.under(&lookup.header).is_some())
    }

    pub(crate) fn calendar(&self) -> Calendar {
        self.intake.calendar.clone()
    }

    /// Whether the first rows have a date in any of these columns, readable or not.
    pub fn has_dates(&mut self, columns: impl Iterator<Item = Column>) -> bool {
        let mut readers: Vec<_> = columns.map(|it| Times::new(it, self.calendar())).collect();
        let (mut has_dates, mut room) = (false, 1000);
        self.look_at_blocks(|rows, own| {
            let own: Vec<_> = own.into_iter().take(room).map(|row| row as u32).collect();
            room -= own.len();
            for times in &mut readers {
                times.read(rows, &own);
                has_dates |= times.values.iter().any(|when| when.day().is_some());
            }
            !has_dates && room > 0
        });
        has_dates
    }

    /// Shows `each` the rows below the header that are not empty, until it returns `false`. In a
    /// pipe, a look goes no further than 16 MiB.
    pub fn look(&mut self, mut each: impl FnMut(&Row<'_>) -> bool) {
        self.look_at_blocks(|rows, own| own.into_iter().all(|row| each(&rows.row(row))));
    }

    /// Shows `each` the blocks, each with the indexes of the rows that [`look`](Self::look) shows.
    pub(super) fn look_at_blocks(&mut self, mut each: impl FnMut(Rows<'_>, Vec<usize>) -> bool) {
        // What cannot be read is for the real reading to report.
        _ = self.source.look(|block| {
            let (first, end) =
                (block.first_row_from(self.lines.start), block.first_row_from(self.lines.end));
            let own = (first..end).filter(|&row| block.row(row).filled().next().is_some());
            each(Rows { block, header: &self.header }, own.collect()) && end == block.len()
        });
    }
}

/// Shows `each` every row from the first, until it returns `false` or one cannot be read.
fn look_at_rows(source: &mut Source, mut each: impl FnMut(Cells<'_>) -> bool) {
    _ = source.look(|block| block.rows().all(&mut each));
}
