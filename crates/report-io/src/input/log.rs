//! Handing a log to a tool, a block of lines at a time.

use record_parse::delimited::Delimiter;
use record_parse::{Block, ErrorKind, Lines};

use super::{Stream, blocks, decode, warn_of_encoding};
use crate::{Notes, Problem, Taken, Turn, pipeline};

/// An input in one of the two line formats.
pub struct Log {
    pub(crate) stream: Stream,
    pub(crate) separator: Option<Delimiter>,
    pub(crate) threads: usize,
    pub(crate) block_size: usize,
}

/// A part of a log.
pub struct Chunk<'a> {
    pub text: &'a str,
    first_line: u64,
    /// The chunk stands for one line that was too long. The error is already noted.
    pub refused: bool,
}

impl Chunk<'_> {
    pub fn lines(&self) -> Lines<'_> {
        Lines::numbered_from(self.first_line, self.text)
    }
}

impl Log {
    /// How many threads may come to read it.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Calls `work` on each chunk, from several threads if the log is long.
    pub fn read<S: Send>(
        self,
        state: &mut S,
        notes: &mut Notes,
        work: impl Fn(Chunk<'_>, Turn<'_, '_, S>) -> Taken + Sync,
    ) -> Result<(), Problem> {
        let mut blocks = blocks(self.stream, self.block_size);
        let read =
            |block: &mut Block| blocks.read(block).map(|more| more.then_some(())).transpose();
        pipeline::run(self.threads, read, state, notes, |read, block, mut turn| {
            let refused = read.is_err();
            match read {
                Ok(()) => {}
                Err(error) if matches!(error.kind(), ErrorKind::LineTooLong) => {
                    turn.notes.error(error)
                }
                Err(error) => turn.fail(error.into()),
            }
            let mut text = decode(block.bytes(), |index| {
                warn_of_encoding(block.first_line() + index, &mut turn.notes)
            });
            if let Some(separator) = self.separator {
                text = separator_to_blanks(&text, separator).into();
            }
            work(Chunk { text: &text, first_line: block.first_line(), refused }, turn)
        })
    }
}

/// The text of a log that a spreadsheet saved. Every character keeps its column.
pub fn separator_to_blanks(text: &str, separator: Delimiter) -> String {
    text.replace([separator.into(), '"'], " ")
}
