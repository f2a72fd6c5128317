//! Telling the sections apart, in a line, a text or a stream.

use std::io::Read;

use nom::Parser;

use super::{Counts, OwnedRecord, Record, Section, agent, counts, region, sale};
use crate::error::{Error, ErrorKind, Parsed};
use crate::lines::{Lines, parse_whole};
use crate::stream::Stream;

/// Parses one line of the given section.
///
/// ```
/// use record_parse::sales::{Record, Region, Section, parse_line};
///
/// let region = Region { id: 10, name: "New South Wales" };
/// assert_eq!(parse_line(Section::Regions, "010  New South Wales ")?, Record::Region(region));
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse_line(section: Section, text: &str) -> Result<Record<'_>, Error> {
    parse_whole(text, |input| record(section, input))
}

fn record(section: Section, input: &str) -> Parsed<'_, Record<'_>> {
    match section {
        Section::Counts => counts.map(Record::Counts).parse(input),
        Section::Regions => region.map(Record::Region).parse(input),
        Section::Agents => agent.map(Record::Agent).parse(input),
        Section::Sales => sale.map(Record::Sale).parse(input),
    }
}

/// Parses a whole file. It goes on after a bad line, which takes its place among the counts.
/// Nothing follows a bad first line, since the rest cannot be placed without it.
///
/// ```
/// use record_parse::sales::{Record, parse};
///
/// let mut total = 0;
/// for record in parse("1 1 2\n1 North\n7 1 night\n1 7 50\n2 7 -8\n") {
///     if let Record::Sale(sale) = record? {
///         total += sale.value;
///     }
/// }
/// assert_eq!(total, 42);
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse(text: &str) -> Records<'_> {
    Records { lines: Lines::new(text), outline: Outline::default() }
}

/// How far a file has come through the lines that it declares.
///
/// [`parse`] and [`Reader`] keep one. Use it yourself to read a file in [`Blocks`](crate::Blocks).
#[derive(Clone, Debug, Default)]
pub struct Outline {
    counts: Option<Counts>,
    /// Lines after the first that are not blank, good or bad.
    seen: u64,
    stopped: bool,
}

impl Outline {
    /// The section of the next line, or `None` if no more are declared.
    pub fn section(&self) -> Option<Section> {
        self.position().map(|(section, ..)| section)
    }

    /// The section of the next line, with its declared and seen lines.
    fn position(&self) -> Option<(Section, u64, u64)> {
        let Some(Counts { regions, agents, sales }) = self.counts else {
            return Some((Section::Counts, 1, 0));
        };
        let mut seen = self.seen;
        for (section, declared) in
            [(Section::Regions, regions), (Section::Agents, agents), (Section::Sales, sales)]
        {
            if seen < declared {
                return Some((section, declared, seen));
            }
            seen -= declared;
        }
        None
    }

    /// Reads the next of `lines` as what is due.
    pub fn parse_next<'a>(&mut self, lines: &mut Lines<'a>) -> Option<Result<Record<'a>, Error>> {
        if self.stopped {
            return None;
        }
        let Some(section) = self.section() else {
            let text = lines.next()?;
            return Some(Err(Error::new(ErrorKind::ExtraLine, lines.line(), text)));
        };
        let result = lines.parse_next(|input| record(section, input))?;
        match result {
            Ok(Record::Counts(counts)) => self.counts = Some(counts),
            _ => self.pass_line(),
        }
        Some(result)
    }

    /// Lets a line that could not be read at all take its place among the counts.
    pub fn pass_line(&mut self) {
        self.stopped |= self.counts.is_none();
        self.seen += 1;
    }

    /// Accounts for sales that were parsed elsewhere. If that many are not due next, it changes
    /// nothing and returns `false`.
    pub fn pass_sales(&mut self, count: u64) -> bool {
        let due =
            matches!(self.position(), Some((Section::Sales, all, seen)) if count <= all - seen);
        self.seen += if due { count } else { 0 };
        due
    }

    /// Checks, once, that no declared line is missing from a file that ends at `last_line`.
    pub fn finish(&mut self, last_line: u64) -> Result<(), Error> {
        match self.position() {
            Some((section, declared, found)) if !std::mem::replace(&mut self.stopped, true) => {
                let kind = ErrorKind::MissingLines { section, declared, found };
                Err(Error::new(kind, last_line.max(1), ""))
            }
            _ => Ok(()),
        }
    }
}

/// The records of a text; see [`parse`].
#[derive(Clone, Debug)]
pub struct Records<'a> {
    lines: Lines<'a>,
    outline: Outline,
}

impl Records<'_> {
    /// The number of the line last read.
    pub fn line(&self) -> u64 {
        self.lines.line()
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.outline.parse_next(&mut self.lines))
            .or_else(|| self.outline.finish(self.lines.line()).err().map(Err))
    }
}

/// Reads a file of any length in constant memory. It does its own buffering.
///
/// ```
/// let mut reader = record_parse::sales::Reader::new(&b"1 0 0\n1 North\n"[..]);
/// let mut lines = Vec::new();
/// while let Some(record) = reader.next_record() {
///     lines.push(record?.to_string());
/// }
/// assert_eq!(lines, ["1 0 0", "1 North"]);
/// # Ok::<(), record_parse::Error>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    stream: Stream<R>,
    outline: Outline,
}

impl<R: Read> Reader<R> {
    /// Starts at the first line of `source`.
    pub fn new(source: R) -> Self {
        Self { stream: Stream::new(source), outline: Outline::default() }
    }

    /// The next record, or `None` at the end. Bad lines are treated as in [`parse`].
    pub fn next_record(&mut self) -> Option<Result<Record<'_>, Error>> {
        if self.outline.stopped {
            return None;
        }
        match self.stream.advance() {
            Ok(true) => self.outline.parse_next(&mut self.stream.current()),
            Ok(false) => self.outline.finish(self.stream.line()).err().map(Err),
            Err(error) => {
                self.outline.pass_line();
                self.outline.stopped |= matches!(error.kind(), ErrorKind::Io(_));
                Some(Err(error))
            }
        }
    }

    /// The number of the line last read.
    pub fn line(&self) -> u64 {
        self.stream.line()
    }
}

/// Yields what [`next_record`](Reader::next_record) does, as owned records.
impl<R: Read> Iterator for Reader<R> {
    type Item = Result<OwnedRecord, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_record()?.map(Record::into_owned))
    }
}
