//! A row as a tool sees it: the cells that it asked for, and errors that point at them.

use std::borrow::Cow;

use record_parse::cell::{Moment, parse_moment};
use record_parse::delimited::Rows;
use record_parse::{ErrorKind, Time};

use super::header::Header;
use crate::text::{quote, same};
use crate::{Notes, Problem};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// A column that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    /// Among the cells kept of each row.
    pub(super) slot: usize,
    /// Among all the columns of the table.
    pub(super) position: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub kind: CellKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum CellKind {
    #[default]
    Text,
    /// A placeholder named by `--missing`.
    Missing,
    /// A workbook's number, written with a point.
    Number,
    /// A workbook's date or time, written as ISO.
    Clock,
    /// A workbook's error value, or a formula that was never calculated.
    Broken,
}

impl Cell<'_> {
    /// Whether this is the value that an option names.
    pub(super) fn says(&self, value: &str) -> bool {
        // A workbook may show `9:00:00` or a date alone, where the cell holds more.
        let shown = || [self.text.strip_prefix('0'), self.text.split([' ', 'T']).next()];
        same(&self.text, value) || self.kind == CellKind::Clock && shown().contains(&Some(value))
    }

    #[inline]
    pub(super) fn is_broken(&self) -> bool {
        const ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];
        match self.kind {
            CellKind::Text => self.text.starts_with('#') && ERRORS.contains(&&*self.text),
            kind => kind == CellKind::Broken,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// As an editor or Excel numbers it.
    pub line: u64,
    pub(super) source: &'a str,
    pub(super) cells: &'a [Cell<'a>],
    pub(super) header: &'a Header,
}

impl<'a> Row<'a> {
    #[inline]
    pub(super) fn cell(&self, column: Column) -> &'a Cell<'a> {
        &self.cells[column.slot]
    }

    /// The text of a cell, or `None` if it is empty or there is no such column.
    #[inline]
    pub fn text(&self, column: impl Into<Option<Column>>) -> Option<&'a str> {
        let cell = self.cell(column.into()?);
        (!cell.text.is_empty() && cell.kind != CellKind::Missing).then_some(&cell.text)
    }

    /// Whether a workbook stores the cell as a number, so that its point is a decimal point.
    #[inline]
    pub fn is_number(&self, column: Column) -> bool {
        self.cell(column).kind == CellKind::Number
    }

    /// The cell as a grammar reads it, or `None` if it is empty or there is no such column.
    #[inline]
    pub fn parse<T>(
        &self,
        column: impl Into<Option<Column>>,
        parse: impl FnOnce(&'a str) -> Result<T, record_parse::Error>,
        expected: record_parse::Expected,
    ) -> Result<Option<T>, Problem> {
        let column = column.into();
        let (Some(column), Some(text)) = (column, self.text(column)) else { return Ok(None) };
        parse(text).map(Some).map_err(|_| {
            self.problem(
                column,
                format!("{}, found {}", ErrorKind::Expected(expected), quote(text)),
            )
            .help(
                "correct the cell, name a placeholder with --missing, or leave rows out with \
                 --where or --skip-invalid",
            )
        })
    }

    pub fn moment(
        &self,
        column: Option<Column>,
        notes: &mut Notes,
    ) -> Result<Option<Moment<'a>>, Problem> {
        let is_clock = column.is_some_and(|column| self.cell(column).kind == CellKind::Clock);
        // A workbook cannot tell midnight from a date with no time.
        if let Some(date) = self.text(column).filter(|text| is_clock && !text.contains(':')) {
            notes.warn("no-time", self.line, || {
                format!("{} has no time of day, and is taken as midnight", quote(date))
            });
            return Ok(Some(Moment { date: Some(date), time: Time::MIDNIGHT }));
        }
        self.parse(column, parse_moment, record_parse::Expected::Time)
    }

    /// The date in a cell, as written, without any time after it.
    pub fn date(&self, column: Option<Column>) -> Option<&'a str> {
        let text = self.text(column)?;
        if text.contains(':') {
            parse_moment(text).map_or(Some(text), |at| at.date)
        } else {
            Some(text)
        }
    }

    pub fn header(&self, column: Column) -> &'a str {
        &self.header.names[column.position]
    }

    /// A problem that points at a cell and names its header.
    #[cold]
    pub fn problem(&self, column: Column, message: impl AsRef<str>) -> Problem {
        let header = quote(self.header(column));
        let problem = Problem::new(format!("under {header}: {}", message.as_ref()));
        self.point_at(column.position, &self.cell(column).text, problem)
    }

    pub(super) fn point_at(&self, position: usize, text: &str, problem: Problem) -> Problem {
        let Some(delimiter) = self.header.delimiter else {
            let mut problem = problem.at(self.line, text, 0..text.len());
            problem.0.column = Some(position + 1);
            return problem;
        };
        let mut fields = Vec::new();
        Rows::numbered_from(self.line, self.source, delimiter).read(&mut fields);
        let raw =
            fields.get(position).map_or(&self.source[self.source.len()..], |field| field.raw());
        let start = raw.as_ptr().addr() - self.source.as_ptr().addr();
        // A row with a line break in a cell has several lines, and an editor shows the cell's own.
        let (before, after) = self.source.split_at(start);
        let breaks = before.replace("\r\n", "\n").matches(LINE_ENDS).count() as u64;
        let from = before.rfind(LINE_ENDS).map_or(0, |end| end + 1);
        let text = &self.source[from..start + after.find(LINE_ENDS).unwrap_or(after.len())];
        problem.at(self.line + breaks, text, start - from..text.len().min(start - from + raw.len()))
    }
}
