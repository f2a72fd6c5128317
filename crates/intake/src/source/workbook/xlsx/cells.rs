//! The cells in a fragment of a sheet's XML, as they are saved.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Fragment;
use super::text::{read_content, read_runs, unescape};
use crate::Problem;
use crate::source::workbook::xml::{fragment, local, name, number};
use crate::source::workbook::{COLUMNS, damaged};

/// How a cell's value is to be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A number, though some programs put text there.
    Unstated,
    Number,
    /// The index of a shared text.
    Shared,
    Text,
    Truth,
    Iso,
    Error,
}

impl Kind {
    fn named(name: &str) -> Result<Self, Problem> {
        Ok(match name {
            "s" => Self::Shared,
            "n" => Self::Number,
            "str" | "inlineStr" | "is" => Self::Text,
            "b" => Self::Truth,
            "d" => Self::Iso,
            "e" => Self::Error,
            _ => return Err(damaged(format!("a cell is of the unknown type `{name}`"))),
        })
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Unstated | Self::Number)
    }
}

pub(super) struct Saved<'a> {
    pub position: usize,
    pub kind: Kind,
    pub style: usize,
    pub is_formula: bool,
    line: u64,
    value: Option<Cow<'a, str>>,
}

impl Saved<'_> {
    /// The value, if one was saved. Only text can be empty.
    #[inline]
    pub(super) fn result(&self) -> Option<&str> {
        let value = self.value.as_deref()?.trim_ascii();
        (!value.is_empty() || self.kind == Kind::Text).then_some(value)
    }
}

pub(super) struct Cells<'a> {
    xml: Reader<&'a [u8]>,
    /// The line of the row being read, and the position of a cell that does not state its own.
    line: u64,
    position: usize,
    /// A cell that was read, and found to start another row.
    ahead: Option<Saved<'a>>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(source: &'a Fragment) -> Result<Self, Problem> {
        let xml = simdutf8::basic::from_utf8(&source.xml).map_err(damaged)?;
        Ok(Self { xml: fragment(xml), line: source.line_before, position: 0, ahead: None })
    }

    /// Fills `row` with the next row that has cells, in their order, and returns its line.
    pub(super) fn next_row(&mut self, row: &mut Vec<Saved<'a>>) -> Result<Option<u64>, Problem> {
        row.clear();
        row.extend(self.ahead.take());
        loop {
            let cell = match self.xml.read_event().map_err(damaged)? {
                Event::Start(tag) if name(&tag) == "c" => self.cell(&tag)?,
                Event::Empty(tag) if name(&tag) == "c" => self.empty_cell(&tag)?,
                Event::Start(tag) | Event::Empty(tag) if name(&tag) == "row" => {
                    self.line = line_of(&tag, self.line)?;
                    self.position = 0;
                    continue;
                }
                Event::End(_) if row.is_empty() => continue,
                Event::End(tag) if local(tag.name().0) == "row" => break,
                Event::Eof => break,
                _ => continue,
            };
            if cell.position >= COLUMNS || cell.value.is_none() && !cell.is_formula {
                continue;
            }
            if row.first().is_some_and(|first| first.line != cell.line) {
                self.ahead = Some(cell);
                break;
            }
            row.push(cell);
        }
        if !row.is_sorted_by(|left, right| left.position < right.position) {
            row.sort_by_key(|cell| cell.position);
            row.dedup_by_key(|cell| cell.position);
        }
        Ok(row.first().map(|first| first.line))
    }

    /// A cell as its opening tag describes it.
    #[inline]
    fn empty_cell(&mut self, tag: &BytesStart<'_>) -> Result<Saved<'a>, Problem> {
        let mut cell = Saved {
            position: self.position,
            kind: Kind::Unstated,
            style: 0,
            is_formula: false,
            line: self.line,
            value: None,
        };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            match attribute.key.0 {
                "r" => {
                    Address { line: cell.line, position: cell.position } =
                        address(&attribute.value)?
                }
                "s" => cell.style = attribute.value.parse().unwrap_or(0),
                "t" => cell.kind = Kind::named(&attribute.value)?,
                _ => {}
            }
        }
        self.position = cell.position + 1;
        Ok(cell)
    }

    #[inline]
    fn cell(&mut self, tag: &BytesStart<'_>) -> Result<Saved<'a>, Problem> {
        let mut cell = self.empty_cell(tag)?;
        let mut inline = None;
        loop {
            match self.xml.read_event().map_err(damaged)? {
                Event::Start(tag) => match name(&tag) {
                    "v" => cell.value = Some(read_content(&mut self.xml)?.into()),
                    "is" => inline = Some(read_runs(&mut self.xml, "is")?),
                    "f" => cell.is_formula = true,
                    "c" | "row" => return Err(damaged("a cell has no end")),
                    _ => {}
                },
                Event::Empty(tag) => match name(&tag) {
                    "v" | "is" => cell.value = Some("".into()),
                    "f" => cell.is_formula = true,
                    _ => {}
                },
                Event::End(tag) if local(tag.name().0) == "c" => break,
                Event::Eof => return Err(damaged("a cell has no end")),
                _ => {}
            }
        }
        if let Some(text) = inline {
            cell.kind = Kind::Text;
            cell.value = Some(text.into());
        } else if cell.kind == Kind::Text {
            cell.value = cell.value.map(|text| unescape(&text).into_owned().into());
        }
        Ok(cell)
    }
}

/// The line of a row that follows the line `before`.
pub(super) fn line_of(row: &BytesStart<'_>, before: u64) -> Result<u64, Problem> {
    Ok(number::<u32>(row, "r")?.map_or(before + 1, u64::from))
}

pub(super) struct Address {
    pub line: u64,
    pub position: usize,
}

/// Reads an address such as `AB12`.
#[inline]
pub(super) fn address(text: &str) -> Result<Address, Problem> {
    let (letters, digits) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    match (letters.len(), digits.parse::<u32>()) {
        (1..=6, Ok(line @ 1..)) => {
            let value = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A') + 1;
            let column = letters.bytes().fold(0, |column, letter| column * 26 + value(letter));
            Ok(Address { line: line.into(), position: column - 1 })
        }
        _ => Err(damaged(format!("`{text}` is no address of a cell"))),
    }
}
