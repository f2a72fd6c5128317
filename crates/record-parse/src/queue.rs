//! A bank's queue log: `TELLER CUSTOMER [TIME]` on each line, up to `ENDOFINPUT`.

use std::fmt;
use std::io::Read;

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::combinator::{peek, value};
use nom::sequence::terminated;

use crate::error::{Error, Expected, Parsed, expect, mismatch};
use crate::lines::{Lines, parse_whole};
use crate::stream::Stream;
use crate::time::{Time, looks_like_time, time};
use crate::token::{at_line_end, blanks, end_of_line, word};

/// A customer joining, being served in, or leaving a teller's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    /// Whose queue it is.
    pub teller: &'a str,
    /// Who is in it.
    pub customer: &'a str,
    /// When; `None` for a customer who left.
    pub time: Option<Time>,
}

/// A line that is not blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// A record.
    Record(Record<'a>),
    /// `ENDOFINPUT`.
    End,
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.teller, self.customer)?;
        self.time.map_or(Ok(()), |time| write!(f, " {time}"))
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Record(record) => record.fmt(f),
            Self::End => f.write_str("ENDOFINPUT"),
        }
    }
}

/// `line = record / end`
#[inline(always)]
pub fn line(input: &str) -> Parsed<'_, Line<'_>> {
    match record(input) {
        Ok((rest, record)) => Ok((rest, Line::Record(record))),
        Err(error) => value(Line::End, end).parse(input).or(Err(error)),
    }
}

/// `record = word blanks customer blanks [time]`
#[inline(always)]
pub fn record(input: &str) -> Parsed<'_, Record<'_>> {
    let (rest, teller) = expect(Expected::Teller, input, word(input))?;
    let (rest, customer) = customer(blanks(rest)?.0)?;
    let (rest, time) = optional_time(blanks(rest)?.0)?;
    Ok((rest, Record { teller, customer, time }))
}

/// `customer = word`, unless it is a time: that would pass for someone who left.
#[inline(always)]
fn customer(input: &str) -> Parsed<'_, &str> {
    if looks_like_time(input) {
        return mismatch(input, Expected::Customer);
    }
    expect(Expected::Customer, input, word(input))
}

/// `[time]`. Only the end of the line means that there is none, so a bad time is an error.
#[inline(always)]
fn optional_time(input: &str) -> Parsed<'_, Option<Time>> {
    if at_line_end(input) {
        Ok((input, None))
    } else {
        time(input).map(|(rest, time)| (rest, Some(time)))
    }
}

/// `end = "ENDOFINPUT"`, in any case, alone on its line.
fn end(input: &str) -> Parsed<'_, &str> {
    terminated(tag_no_case("ENDOFINPUT"), peek(end_of_line)).parse(input)
}

/// Parses one line.
///
/// ```
/// use record_parse::queue::{Line, parse_line};
///
/// assert_eq!(parse_line("T1  C7 2:05 pm")?.to_string(), "T1 C7 02:05:00PM");
/// assert_eq!(parse_line("endofinput")?, Line::End);
/// assert_eq!(parse_line("T1 C7 08:61:00AM").unwrap_err().span(), 6..16);
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse_line(text: &str) -> Result<Line<'_>, Error> {
    parse_whole(text, line)
}

/// Parses a whole log. The records stop at `ENDOFINPUT`, and go on after a bad line.
///
/// ```
/// let mut log = record_parse::queue::parse("T1 C1 08:00:00AM\nT1 C1\nENDOFINPUT\n");
/// let records = log.by_ref().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((records.len(), records[1].time), (2, None));
/// assert!(log.ended());
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse(text: &str) -> Records<'_> {
    Records { lines: Lines::new(text), ended: false }
}

/// The records of a text; see [`parse`].
#[derive(Clone, Debug)]
pub struct Records<'a> {
    lines: Lines<'a>,
    ended: bool,
}

impl Records<'_> {
    /// The number of the line last read.
    pub fn line(&self) -> u64 {
        self.lines.line()
    }

    /// Whether `ENDOFINPUT` was read. A log without it may have been cut short.
    pub fn ended(&self) -> bool {
        self.ended
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended { None } else { next_record(&mut self.lines, &mut self.ended) }
    }
}

fn next_record<'a>(lines: &mut Lines<'a>, ended: &mut bool) -> Option<Result<Record<'a>, Error>> {
    match lines.parse_next(line)? {
        Ok(Line::Record(record)) => Some(Ok(record)),
        Ok(Line::End) => {
            *ended = true;
            None
        }
        Err(error) => Some(Err(error)),
    }
}

/// Reads a log of any length in constant memory. It does its own buffering.
///
/// ```
/// let mut reader = record_parse::queue::Reader::new(&b"T1 C1 8:00\nT1\nT2 C2\n"[..]);
/// let (mut tellers, mut bad_lines) = (Vec::new(), Vec::new());
/// while let Some(record) = reader.next_record() {
///     match record {
///         Ok(record) => tellers.push(record.teller.to_owned()),
///         Err(error) => bad_lines.push(error.line()),
///     }
/// }
/// assert_eq!(tellers, ["T1", "T2"]);
/// assert_eq!(bad_lines, [2]);
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    stream: Stream<R>,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Starts at the first line of `source`.
    pub fn new(source: R) -> Self {
        Self { stream: Stream::new(source), ended: false }
    }

    /// The next record, or `None` at `ENDOFINPUT` or the end. It goes on after a bad line.
    pub fn next_record(&mut self) -> Option<Result<Record<'_>, Error>> {
        if self.ended {
            return None;
        }
        match self.stream.advance() {
            Ok(true) => next_record(&mut self.stream.current(), &mut self.ended),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }

    /// The number of the line last read.
    pub fn line(&self) -> u64 {
        self.stream.line()
    }

    /// Whether `ENDOFINPUT` was read. A log without it may have been cut short.
    pub fn ended(&self) -> bool {
        self.ended
    }
}
