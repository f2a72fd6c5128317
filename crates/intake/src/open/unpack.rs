//! Taking off gzip, zip and an encoding, and telling a workbook from text, all by their first bytes.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16LE};
use flate2::read::MultiGzDecoder;
use record_parse::MAX_LINE;

use super::archive::Part;
use super::decode::Decoded;
use super::foreign::{refuse_binary, refuse_text};

use super::stream::Stream;
use super::zipped::{Zipped, unzip};
use crate::problem::Problem;

/// How much of an input decides what it is, unless that is less than so many lines.
pub(super) const PREFIX: usize = 64 * 1024;
const LINES: usize = 50;
/// How an .xls starts, and any workbook with a password but an .ods.
pub(crate) const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b";

pub(super) enum Unpacked {
    /// `part` is the text's place in a zip, if it came in one.
    Text {
        prefix: String,
        stream: Stream,
        part: Option<Part>,
    },
    Workbook(Stream),
}

pub(super) fn unpack(
    stream: Stream,
    encoding: Option<&'static Encoding>,
) -> Result<Unpacked, Problem> {
    let input = Peeked::new(stream)?.without_gzip()?;
    if !input.start.starts_with(ZIP) {
        return input.identify(None, encoding);
    }
    match unzip(&input.start, input.stream)? {
        Zipped::Workbook(stream) => Ok(Unpacked::Workbook(stream)),
        Zipped::Table(part) => unpack_part(part, encoding),
    }
}

pub(super) fn unpack_part(
    part: Part,
    encoding: Option<&'static Encoding>,
) -> Result<Unpacked, Problem> {
    Peeked::new(part.open()?)?.without_gzip()?.identify(Some(part), encoding)
}

/// A part of a workbook, in UTF-8.
pub(crate) fn without_utf16(stream: Stream) -> io::Result<Stream> {
    let Peeked { start, stream } = Peeked::first(2, stream)?;
    Ok(if is_utf16(&start) { Box::new(Decoded::new(stream, UTF_16LE)) } else { stream })
}

fn is_utf16(start: &[u8]) -> bool {
    start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff")
}

/// Its errors say what to do, which the decoder's do not.
struct Gzip(MultiGzDecoder<Stream>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let advice = "the gzip data is cut short or corrupt; get a new copy";
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(io::ErrorKind::InvalidData, advice),
        })
    }
}

/// A stream, and a copy of the bytes that it will yield first.
struct Peeked {
    start: Vec<u8>,
    stream: Stream,
}

impl Peeked {
    fn new(stream: Stream) -> Result<Self, Problem> {
        Self::first(PREFIX, stream).map_err(|error| Problem::unreadable(&error))
    }

    fn first(length: usize, mut stream: Stream) -> io::Result<Self> {
        let mut start = Vec::with_capacity(length);
        stream.by_ref().take(length as u64).read_to_end(&mut start)?;
        Ok(Self { stream: Box::new(Cursor::new(start.clone()).chain(stream)), start })
    }

    fn without_gzip(self) -> Result<Self, Problem> {
        if self.start.starts_with(GZIP) {
            Self::new(Box::new(Gzip(MultiGzDecoder::new(self.stream))))
        } else {
            Ok(self)
        }
    }

    fn identify(
        mut self,
        part: Option<Part>,
        encoding: Option<&'static Encoding>,
    ) -> Result<Unpacked, Problem> {
        if self.start.starts_with(ZIP) || self.start.starts_with(COMPOUND_FILE) {
            return Ok(Unpacked::Workbook(self.stream));
        }
        if let Some(encoding) = encoding.or(is_utf16(&self.start).then_some(UTF_16LE)) {
            self = Self::new(Box::new(Decoded::new(self.stream, encoding)))?;
        }
        refuse_binary(&self.start)?;
        // The header of a wide table may start or end further down.
        let mut length = PREFIX;
        while self.start.len() == length
            && length < 4 * MAX_LINE
            && memchr::memchr2_iter(b'\r', b'\n', &self.start).nth(2 * LINES).is_none()
        {
            length *= 2;
            self = Self::first(length, self.stream).map_err(|error| Problem::unreadable(&error))?;
        }
        let Self { mut start, stream } = self;
        let is_whole = start.len() < length;
        if !is_whole && let Some(end) = start.iter().rposition(|byte| b"\r\n".contains(byte)) {
            start.truncate(end + 1);
        }
        // Only the real reading can tell whether a line that is not UTF-8 is among those to read.
        let prefix = String::from_utf8_lossy(&start).into_owned();
        refuse_text(&prefix, is_whole)?;
        Ok(Unpacked::Text { prefix, stream, part })
    }
}
