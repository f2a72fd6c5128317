//! One pass over a sheet's XML, cut between rows. It is the serial part, so it looks at little.

use std::io::{Cursor, Read};
use std::sync::OnceLock;

use memchr::memmem;
use quick_xml::Error;
use quick_xml::events::Event;

use super::cells::line_of;
use super::fragment::{Fragment, MAX_ROW, long_row};
use super::saved::address;
use crate::open::{Part, Stream};
use crate::problem::Problem;
use crate::source::workbook::grid::Merged;
use crate::source::workbook::problems::damaged;
use crate::source::workbook::xml::{Events, XmlDocument, attribute, fragment, local, name};

/// The length of a pass's first fragment, and of those that they grow to.
const FIRST: usize = 16 << 10;
const USUAL: usize = 256 << 10;
/// The least XML that can refer to a shared text.
const REFERENCE: usize = r#"<c t="s"><v>0</v></c>"#.len();

pub(crate) struct Cutter<'a> {
    /// Set once the pass has read what follows the rows.
    merged: &'a OnceLock<Vec<Merged>>,
    /// `None` after the last row.
    source: Option<Stream>,
    /// What was read past the last cut.
    rest: Vec<u8>,
    line: u64,
    /// `<row r="`, with this sheet's prefix.
    numbered_row: String,
    /// How much to read for the next fragment, and for any.
    step: usize,
    most: usize,
}

/// The last place between rows.
struct Cut {
    at: usize,
    line: u64,
    is_last: bool,
}

impl<'a> Cutter<'a> {
    /// `longest_text` is the length of the workbook's longest shared text.
    pub(super) fn new(
        sheet: &Part,
        longest_text: usize,
        merged: &'a OnceLock<Vec<Merged>>,
    ) -> Result<Self, Problem> {
        let mut head = XmlDocument::of(sheet)?;
        let (prefix, source) = loop {
            match head.next()? {
                Event::Start(tag) if name(&tag) == "sheetData" => {
                    break (tag.name().0.replace("sheetData", ""), Some(head.into_rest()));
                }
                Event::Empty(tag) if name(&tag) == "sheetData" => break (String::new(), None),
                Event::Eof => return Err(damaged("the sheet has no cells")),
                _ => {}
            }
        };
        // A little XML may stand for much text.
        let most = (MAX_ROW / longest_text.max(1)).saturating_mul(REFERENCE).min(USUAL);
        let numbered_row = format!("<{prefix}row r=\"");
        Ok(Self {
            merged,
            source,
            rest: Vec::new(),
            line: 0,
            numbered_row,
            step: FIRST.min(most),
            most,
        })
    }

    /// Fills `fragment` with the next rows, or returns `false` at the end.
    pub(crate) fn read(&mut self, fragment: &mut Fragment) -> Result<bool, Problem> {
        let Some(mut source) = self.source.take() else { return Ok(false) };
        let xml = &mut fragment.xml;
        xml.clear();
        xml.append(&mut self.rest);
        let cut = loop {
            let wanted = self.step.max(xml.len() / 2);
            xml.reserve(wanted);
            let count = source.by_ref().take(wanted as u64).read_to_end(xml).map_err(damaged)?;
            match self.cut(xml)? {
                cut if cut.at > 0 || cut.is_last => break cut,
                _ if count == 0 => return Err(damaged("the sheet has no end")),
                _ if xml.len() > MAX_ROW => return Err(long_row().on_line(self.line + 1)),
                _ => {}
            }
        };
        self.rest.extend(xml.drain(cut.at..));
        fragment.line_before = std::mem::replace(&mut self.line, cut.line);
        self.step = self.most.min(2 * self.step);
        if cut.is_last {
            let tail = Cursor::new(std::mem::take(&mut self.rest)).chain(source);
            let merged = merged_cells(XmlDocument::new(Box::new(tail)))?;
            self.merged.get_or_init(|| merged);
        } else {
            self.source = Some(source);
        }
        Ok(true)
    }

    fn cut(&self, xml: &[u8]) -> Result<Cut, Problem> {
        // Reading can start at a late row that states its line, unless a comment, CDATA or an
        // instruction could make text look like one.
        let is_plain =
            ["<!", "<?"].iter().all(|start| memmem::find(xml, start.as_bytes()).is_none());
        let late_row = memmem::rfind_iter(xml, &self.numbered_row).nth(1).filter(|_| is_plain);
        let start = late_row.unwrap_or(0);
        let text = xml[start..].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        // Only the last character may be cut in two.
        if xml.len() - start - text.len() > 3 {
            return Err(damaged("the sheet is not UTF-8"));
        }
        let mut reader = fragment(text);
        let mut cut = Cut { at: 0, line: self.line, is_last: false };
        let mut line = self.line;
        loop {
            let before = start + reader.buffer_position() as usize;
            match reader.read_event() {
                Ok(Event::Start(tag)) if name(&tag) == "row" => {
                    line = line_of(&tag, line)?;
                    continue;
                }
                Ok(Event::Empty(tag)) if name(&tag) == "row" => line = line_of(&tag, line)?,
                Ok(Event::End(tag)) if local(tag.name().0) == "row" => {}
                Ok(Event::End(tag)) if local(tag.name().0) == "sheetData" => {
                    return Ok(Cut { at: before, line, is_last: true });
                }
                Err(error @ Error::IllFormed(_))
                    if cut.at == 0 && is_complete(text, before - start) =>
                {
                    return Err(damaged(error).on_line(line));
                }
                // The XML stops in the middle of something. If that is damage, no cut will pass it.
                Ok(Event::Eof) | Err(_) => return Ok(cut),
                Ok(_) => continue,
            }
            cut = Cut { at: start + reader.buffer_position() as usize, line, is_last: false };
        }
    }
}

/// Whether what starts at `at` is followed by a tag, and so was not cut in two by the reading.
fn is_complete(text: &str, at: usize) -> bool {
    text.get(at + 1..).is_some_and(|rest| rest.contains('<'))
}

/// Reads what follows the rows, to the end of the part and so to its checksum.
fn merged_cells(tail: XmlDocument) -> Result<Vec<Merged>, Problem> {
    let mut merged = Vec::new();
    tail.tags(|tag| {
        if name(tag) == "mergeCell"
            && let Some(range) = attribute(tag, "ref")?
            && let Some((first, last)) = range.replace('$', "").split_once(':')
        {
            let first = address(first)?;
            let last = address(last)?;
            if first.line < last.line {
                merged.push(Merged {
                    lines: first.line..=last.line,
                    positions: first.position..=last.position,
                });
            }
        }
        Ok(())
    })?;
    Ok(merged)
}
