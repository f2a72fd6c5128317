//! Taking off gzip and UTF-16, and telling a workbook from text. All are known by their first bytes.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::Stream;
use super::decode::{Utf16, decode};
use crate::Problem;

/// How much of an input decides what it is.
pub(super) const PREFIX: usize = 64 * 1024;

pub(super) enum Unpacked {
    Text { prefix: String, stream: Stream },
    Workbook(Stream),
}

pub(super) fn unpack(mut stream: Stream) -> Result<Unpacked, Problem> {
    let mut start = peek(&mut stream)?;
    if start.starts_with(b"\x1f\x8b") {
        stream = Box::new(Gzip(MultiGzDecoder::new(stream)));
        start = peek(&mut stream)?;
    }
    if start.starts_with(b"PK\x03\x04") {
        return Ok(Unpacked::Workbook(stream));
    }
    if start.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Problem::new("is an old .xls workbook, or one with a password")
            .help("open it in Excel and save it as .xlsx with no password, or as CSV"));
    }
    if start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") {
        stream = Box::new(Utf16::new(stream));
        start = peek(&mut stream)?;
    }
    let is_binary = |byte: &&u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    if start.iter().take(4096).filter(is_binary).count() > 2 + start.len().min(4096) / 25 {
        return Err(Problem::new("is binary data, not text").help(
            "give a log, a CSV file or an .xlsx workbook; text may be gzipped, and UTF-16 needs \
             its byte-order mark",
        ));
    }
    if start.len() == PREFIX
        && let Some(end) = start.iter().rposition(|byte| b"\r\n".contains(byte))
    {
        start.truncate(end + 1);
    }
    Ok(Unpacked::Text { prefix: decode(&start, |_| {}).into_owned(), stream })
}

/// The first bytes of `stream`, which will yield them again.
fn peek(stream: &mut Stream) -> Result<Vec<u8>, Problem> {
    let mut start = Vec::with_capacity(PREFIX);
    let read = stream.take(PREFIX as u64).read_to_end(&mut start);
    read.map_err(|error| Problem::unreadable(&error))?;
    let rest = std::mem::replace(stream, Box::new(io::empty()));
    *stream = Box::new(Cursor::new(start.clone()).chain(rest));
    Ok(start)
}

/// Says in plain words what flate2's errors mean.
struct Gzip(MultiGzDecoder<Stream>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        self.0.read(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                io::Error::new(InvalidData, "the gzip data is cut short or corrupt; get a new copy")
            }
            _ => error,
        })
    }
}
