//! Handing a log to a tool, a block of lines at a time.

use record_parse::delimited::Delimiter;
use record_parse::{Blocks, ErrorKind, Lines};

use super::run::Intake;
use crate::fold::{Halt, Turn, Worker, fold};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::open::{Stream, decode};
use crate::problem::Problem;
use crate::source::ReadLines;

/// An input in one of the two line formats.
pub struct Log<'a> {
    pub(crate) stream: Stream,
    pub(crate) separator: Option<Delimiter>,
    pub(crate) intake: &'a mut Intake,
}

/// A part of a log.
pub struct Chunk<'a> {
    pub text: &'a str,
    first_line: u64,
    /// The chunk stands for one line that was too long. The error is already noted.
    pub refused: bool,
}

impl<'a> Chunk<'a> {
    pub fn lines(&self) -> Lines<'a> {
        Lines::numbered_from(self.first_line, self.text)
    }
}

/// What one thread does with its chunks of a log.
pub trait LogReader: Send {
    /// What must see the log in its order.
    type Shared: Send;

    fn read(
        &mut self,
        chunk: Chunk<'_>,
        turn: &mut Turn<'_, '_, Self::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt>;
}

impl<'a> Log<'a> {
    /// How many threads may come to read it.
    pub fn threads(&self) -> usize {
        self.intake.threads()
    }

    /// Empty notes about this log.
    pub fn blank_notes(&self) -> Notes {
        self.intake.notes.blank()
    }

    /// Reads the log with a reader for each thread, numbered from 0, and returns the readers.
    /// Each error is accounted for as an invalid record; the caller accounts for the others.
    pub fn read<R: LogReader>(
        self,
        new_reader: impl Fn(usize) -> R + Sync,
        shared: &mut R::Shared,
    ) -> Result<(Vec<R>, &'a mut Intake), Problem> {
        let Self { stream, separator, intake } = self;
        let mut blocks = Blocks::new(stream, intake.reading.block_size);
        let read = |block: &mut ReadLines| block.fill(&mut blocks);
        let new_worker = |thread| Decoder { reader: new_reader(thread), separator };
        let errors = intake.notes.errors.count;
        let workers = fold(intake.reading.threads, read, new_worker, shared, &mut intake.notes)?;
        intake.rows.add_left_out(intake.notes.errors.count - errors, Reason::Invalid);
        Ok((workers.into_iter().map(|worker| worker.reader).collect(), intake))
    }
}

struct Decoder<R> {
    reader: R,
    separator: Option<Delimiter>,
}

impl<R: LogReader> Worker<ReadLines> for Decoder<R> {
    type Shared = R::Shared;

    fn work(
        &mut self,
        ReadLines { block, error }: &mut ReadLines,
        turn: &mut Turn<'_, '_, R::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let refused = error.is_some();
        match error.take() {
            Some(error) if matches!(error.kind(), ErrorKind::LineTooLong) => notes.error(error),
            Some(error) => return Err(Halt::Failed(error.into())),
            None => {}
        }
        let first_line = block.first_line();
        let (text, decoded) = decode(block.bytes(), first_line);
        let blanked = self.separator.map(|separator| separator_to_blanks(text, separator));
        let text = blanked.as_deref().unwrap_or(text);
        self.reader.read(Chunk { text, first_line, refused }, turn, notes)?;
        Ok(decoded?)
    }
}

/// The text of a log that a spreadsheet saved. Every character keeps its column.
pub fn separator_to_blanks(text: &str, separator: Delimiter) -> String {
    text.replace([separator.into(), '"'], " ")
}
