//! The texts that a workbook stores once, and that cells refer to by number.

use quick_xml::events::Event;

use super::text::read_runs;
use crate::open::Part;
use crate::problem::Problem;
use crate::source::workbook::xml::{Events, XmlDocument, name};

#[derive(Default)]
pub(super) struct Strings {
    all: String,
    /// Where each ends in `all`. A part is at most 1 GiB.
    ends: Vec<u32>,
    /// The length of the longest.
    pub longest: usize,
}

impl Strings {
    pub(super) fn read(part: &Part) -> Result<Self, Problem> {
        let mut document = XmlDocument::of(part)?;
        let mut strings = Self::default();
        loop {
            match document.next()? {
                Event::Start(tag) if name(&tag) == "si" => {
                    strings.push(&read_runs(&mut document, "si")?)
                }
                Event::Empty(tag) if name(&tag) == "si" => strings.push(""),
                Event::Eof => return Ok(strings),
                _ => {}
            }
        }
    }

    fn push(&mut self, text: &str) {
        self.all.push_str(text);
        self.ends.push(self.all.len() as u32);
        self.longest = self.longest.max(text.len());
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.all.get(start as usize..end as usize)
    }
}
