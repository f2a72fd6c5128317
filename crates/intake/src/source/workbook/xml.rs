//! Reading a workbook's XML, in bounded memory and whatever the prefixes of its names.

use std::borrow::Cow;
use std::io::{BufReader, Read, Take};
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use record_parse::MAX_LINE;

use super::problems::damaged;
use crate::open::{Part, Stream, without_utf16};
use crate::problem::Problem;

/// XML that streams, or that is in memory.
pub(super) trait Events {
    fn next(&mut self) -> Result<Event<'_>, Problem>;
}

impl Events for Reader<&[u8]> {
    #[inline]
    fn next(&mut self) -> Result<Event<'_>, Problem> {
        self.read_event().map_err(damaged)
    }
}

/// A reader of XML that may start and end in the middle of a document.
pub(super) fn fragment(xml: &str) -> Reader<&[u8]> {
    lenient(Reader::from_str(xml))
}

fn lenient<R>(mut reader: Reader<R>) -> Reader<R> {
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    reader
}

/// XML that streams.
pub(super) struct XmlDocument {
    reader: Reader<Take<BufReader<Stream>>>,
    buffer: Vec<u8>,
}

impl XmlDocument {
    pub(super) fn new(stream: Stream) -> Self {
        let reader = Reader::from_reader(BufReader::new(stream).take(0));
        Self { reader: lenient(reader), buffer: Vec::new() }
    }

    pub(super) fn of(part: &Part) -> Result<Self, Problem> {
        Ok(Self::new(without_utf16(part.open()?).map_err(damaged)?))
    }

    /// Shows `visit` every opening tag.
    pub(super) fn tags(
        mut self,
        mut visit: impl FnMut(&BytesStart<'_>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        loop {
            match self.next()? {
                Event::Start(tag) | Event::Empty(tag) => visit(&tag)?,
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// What has not been read.
    pub(super) fn into_rest(self) -> Stream {
        Box::new(self.reader.into_inner().into_inner())
    }
}

impl Events for XmlDocument {
    fn next(&mut self) -> Result<Event<'_>, Problem> {
        self.buffer.clear();
        // An event is held whole.
        self.reader.get_mut().set_limit(MAX_LINE as u64 + 1);
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(long_cell());
        }
        event.map_err(damaged)
    }
}

#[cold]
pub(super) fn long_cell() -> Problem {
    Problem::new("has a cell longer than 1 MiB").help("shorten it, or get a new copy").fatal()
}

/// A name without its prefix.
#[inline]
pub(super) fn local(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

#[inline]
pub(super) fn name<'a>(tag: &'a BytesStart<'_>) -> &'a str {
    local(tag.name().0)
}

/// The value of the attribute whose name, without its prefix, is `wanted`.
pub(super) fn attribute<'a>(
    tag: &'a BytesStart<'_>,
    wanted: &str,
) -> Result<Option<Cow<'a, str>>, Problem> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        if local(attribute.key.0) == wanted && !attribute.key.0.starts_with("xmlns") {
            return attribute.normalized_value(XmlVersion::Implicit1_0).map(Some).map_err(damaged);
        }
    }
    Ok(None)
}

pub(super) fn number<T: FromStr>(tag: &BytesStart<'_>, name: &str) -> Result<Option<T>, Problem> {
    let parse = |text: Cow<'_, str>| {
        text.trim().parse().map_err(|_| damaged(format!("`{name}` is `{text}`, not a number")))
    };
    attribute(tag, name)?.map(parse).transpose()
}

pub(super) fn is_set(tag: &BytesStart<'_>, name: &str) -> Result<bool, Problem> {
    Ok(matches!(attribute(tag, name)?.as_deref(), Some("1" | "true")))
}
