//! Opening an input, and undoing the ways that it may have been saved.

mod archive;
mod decode;
mod foreign;

mod lookahead;
mod memory;
mod progress;
mod replay;
mod stream;
mod unpack;
mod wildcard;
mod zipped;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

pub use encoding_rs::Encoding;

pub(crate) use archive::{Archive, Part};
pub(crate) use decode::decode;
pub(crate) use memory::{MAX_HELD, load};
pub(crate) use progress::start_clock;
pub(crate) use replay::Replays;
pub(crate) use stream::Stream;
pub(crate) use unpack::{COMPOUND_FILE, without_utf16};
pub use wildcard::{expand, would_match};

use crate::problem::Problem;
use lookahead::Lookahead;
use progress::Progress;
use unpack::{PREFIX, Unpacked, unpack, unpack_part};

pub(crate) enum Opened {
    Text(Text),
    Workbook(Stream),
}

/// Text whose start may be looked at any number of times before it is read once to its end.
pub(crate) struct Text {
    /// Its first lines, whole.
    pub prefix: String,
    stream: Lookahead,
    origin: Origin,
    encoding: Option<&'static Encoding>,
}

/// Where a look can open the text again.
enum Origin {
    File(PathBuf),
    Zip(Part),
    /// A pipe, or a file too short to be worth it.
    Nowhere,
}

/// The name of an input in messages.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// A [`name`] without its folders.
pub fn without_folders(name: &str) -> &str {
    name.rsplit(std::path::is_separator).next().unwrap_or(name)
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `typed` stands for standard input, if that was read from a terminal.
pub(crate) fn open(
    path: &Path,
    typed: Option<&[u8]>,
    encoding: Option<&'static Encoding>,
    replays: &mut Replays,
) -> Result<Opened, Problem> {
    let mut size = None;
    let stream: Stream = if let Some(replay) = replays.replay(path) {
        replay
    } else if !is_stdin(path) {
        let file = open_file(path)?;
        size = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        let file = Progress::new(file, size);
        if size.is_some() && !path.starts_with("/dev") {
            Box::new(file)
        } else {
            replays.record(path, file)
        }
    } else if let Some(typed) = typed {
        Box::new(Cursor::new(typed.to_vec()))
    } else {
        replays.record(path, Progress::new(io::stdin(), None))
    };
    Ok(match unpack(stream, encoding)? {
        Unpacked::Workbook(stream) => Opened::Workbook(stream),
        Unpacked::Text { prefix, stream, part } => {
            // Some systems open `/dev/stdin` and its kin at the offset that reading has reached.
            let is_long =
                size.is_some_and(|size| size > PREFIX as u64) && !path.starts_with("/dev");
            let origin = match part {
                Some(part) => Origin::Zip(part),
                None if is_long => Origin::File(path.to_owned()),
                None => Origin::Nowhere,
            };
            Opened::Text(Text { prefix, stream: Lookahead::new(stream), origin, encoding })
        }
    })
}

fn open_file(path: &Path) -> Result<File, Problem> {
    if path.is_dir() {
        return Err(Problem::new("is a directory").help("name the files in it"));
    }
    File::open(path).map_err(|error| {
        // Of a `*` that matched nothing, Windows would say that its syntax is incorrect.
        let is_unmatched = wildcard::is_pattern(path);
        let cause = if is_unmatched { "no file matches".into() } else { error.to_string() };
        Problem::unreadable(&cause).help("check the name and its permissions")
    })
}

impl Text {
    /// The text from its start. In a pipe, a look ends with an error after 16 MiB.
    pub(crate) fn look(&mut self) -> Box<dyn Read + Send + '_> {
        let again = match &self.origin {
            Origin::File(path) => {
                open_file(path).and_then(|file| unpack(Box::new(file), self.encoding)).ok()
            }
            Origin::Zip(part) => unpack_part(part.clone(), self.encoding).ok(),
            Origin::Nowhere => None,
        };
        match again {
            Some(Unpacked::Text { stream, .. }) => stream,
            _ => Box::new(self.stream.look()),
        }
    }

    /// Asks for the encoding if the first lines are not UTF-8.
    pub(crate) fn check_start(&mut self) -> Result<(), Problem> {
        let mut start = Vec::new();
        if self.prefix.contains(char::REPLACEMENT_CHARACTER) {
            let length = self.prefix.len() as u64;
            _ = self.look().take(length).read_to_end(&mut start);
            start.truncate(start.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1));
        }
        decode(&start, 1).1
    }

    pub(crate) fn into_stream(self) -> Stream {
        self.stream.into_stream()
    }
}
