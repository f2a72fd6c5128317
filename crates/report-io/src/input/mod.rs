//! Opening an input, and undoing the ways that it may have been saved.

mod decode;
mod log;
mod progress;

use std::fs::File;
use std::io::{self, BufRead, Cursor, IsTerminal, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use record_parse::Blocks;
use record_parse::delimited::Delimiter;

pub(crate) use decode::{decode, warn_of_encoding};
pub use log::{Chunk, Log, separator_to_blanks};

use crate::Problem;
use crate::messages::{Level, say};
use decode::Utf16;
use progress::Progress;

/// How much of an input decides what it is.
const PREFIX: usize = 64 * 1024;

pub(crate) type Stream = Box<dyn Read + Send>;

/// What a text input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Log,
    /// A log with this between its fields, as a spreadsheet saves it.
    SeparatedLog(Delimiter),
    Table,
}

pub(crate) enum Content {
    Text { prefix: String, stream: Stream },
    Workbook(Stream),
}

/// The name of an input in messages.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How a tool takes input that is typed.
pub struct Typing {
    /// What it is waiting for.
    pub prompt: &'static str,
    /// Whether a line is the last.
    pub is_last: fn(&str) -> bool,
}

pub(crate) fn open(path: &Path, typing: &Typing) -> Result<Content, Problem> {
    let unreadable = |error: io::Error| Problem::unreadable(&error);
    if !is_stdin(path) {
        if path.is_dir() {
            return Err(Problem::new("is a directory").help("name the files in it"));
        }
        let file = File::open(path)
            .map_err(|error| unreadable(error).help("check the name and its permissions"))?;
        let size = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        unwrap(Box::new(Progress::new(file, size)))
    } else if io::stdin().is_terminal() {
        unwrap(Box::new(Cursor::new(read_typed(typing).map_err(unreadable)?)))
    } else {
        unwrap(Box::new(Progress::new(io::stdin(), None)))
    }
}

fn read_typed(typing: &Typing) -> io::Result<Vec<u8>> {
    let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    say(Level::Note, &format!("waiting for {}; {key} ends it; see --help", typing.prompt));
    let mut typed = Vec::new();
    loop {
        let start = typed.len();
        let count = io::stdin().lock().read_until(b'\n', &mut typed)?;
        if count == 0 || (typing.is_last)(&String::from_utf8_lossy(&typed[start..])) {
            return Ok(typed);
        }
    }
}

/// Takes off gzip and UTF-16, which are known by their first bytes.
fn unwrap(mut stream: Stream) -> Result<Content, Problem> {
    let mut start = peek(&mut stream)?;
    if start.starts_with(b"\x1f\x8b") {
        stream = Box::new(Gzip(MultiGzDecoder::new(stream)));
        start = peek(&mut stream)?;
    }
    if start.starts_with(b"PK\x03\x04") {
        return Ok(Content::Workbook(stream));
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
    Ok(Content::Text { prefix: decode(&start, |_| {}).into_owned(), stream })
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

pub(crate) fn blocks(stream: Stream, size: usize) -> Blocks<impl Read + Send> {
    Blocks::new(FullReads { stream, error: None }, size)
}

/// Joins the short reads of pipes and decoders, so that blocks are worth a thread's turn.
struct FullReads {
    stream: Stream,
    /// Held back until the bytes before it are delivered.
    error: Option<io::Error>,
}

impl Read for FullReads {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() && self.error.is_none() {
            match self.stream.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) => self.error = Some(error),
            }
        }
        self.error.take_if(|_| filled == 0).map_or(Ok(filled), Err)
    }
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
