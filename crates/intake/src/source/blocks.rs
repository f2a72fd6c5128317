//! Going through the blocks of a text or a sheet: for a look, or on threads for the real reading.

use super::block::Block;
use super::search::CellSearch;
use super::split::Dialect;
use super::text::ReadLines;
use super::workbook::{Merged, Piece, Workbook};
use crate::fold::{Halt, Turn, Worker, fold};
use crate::notes::Notes;
use crate::open::{Text, decode};
use crate::problem::Problem;

/// Bytes at a time in a look, which usually ends soon.
const LOOK_SIZE: usize = 32 * 1024;

pub(crate) enum Source {
    Text(Text, Dialect),
    Workbook(Box<Workbook>),
}

/// What one thread does with its blocks.
pub(crate) trait BlockWorker: Send {
    type Shared: Send;

    /// What to search a text for while it is split.
    fn search(&self) -> &CellSearch;

    /// If it ends the reading, it cuts the block off where the table ends.
    fn work(
        &mut self,
        block: &mut Block,
        turn: &mut Turn<'_, '_, Self::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt>;
}

impl Source {
    /// What to try if this sheet is not the table.
    pub(crate) fn other_sheets(&self) -> Option<String> {
        if let Self::Workbook(book) = self { book.alternatives() } else { None }
    }

    /// The cells of a sheet that span several rows. A sheet lists them at its end.
    pub(crate) fn merged(&self) -> Result<Vec<Merged>, Problem> {
        let Self::Workbook(book) = self else { return Ok(Vec::new()) };
        let (mut pieces, mut piece) = (book.pieces()?, Piece::default());
        while pieces.read(&mut piece)? {}
        Ok(book.merged().collect())
    }

    /// Shows `each` the blocks from the first, until it returns `false`.
    pub(crate) fn look(&mut self, mut each: impl FnMut(&Block) -> bool) -> Result<(), Problem> {
        let mut block = Block::default();
        match self {
            Self::Text(text, dialect) => {
                let mut blocks = dialect.blocks(text.look(), LOOK_SIZE);
                let mut lines = ReadLines::default();
                while lines.fill(&mut blocks) {
                    lines.check()?;
                    let first_line = lines.block.first_line();
                    let (text, decoded) = decode(lines.block.bytes(), first_line);
                    let split = block.split(text, first_line, *dialect, &CellSearch::default());
                    if !each(&block) {
                        break;
                    }
                    decoded?;
                    split?;
                }
            }
            Self::Workbook(book) => {
                let mut pieces = book.pieces()?;
                let mut piece = Piece::default();
                while pieces.read(&mut piece)? {
                    let parsed = block.store(|batch| book.parse(&piece, batch));
                    if !each(&block) {
                        break;
                    }
                    parsed?;
                }
            }
        }
        Ok(())
    }

    /// Reads every block, with a worker for each thread. Returns the workers, and the cells of a
    /// sheet that span several rows.
    pub(crate) fn fold<W: BlockWorker>(
        self,
        threads: usize,
        block_size: usize,
        new_worker: impl Fn() -> W + Sync,
        shared: &mut W::Shared,
        notes: &mut Notes,
    ) -> Result<(Vec<W>, Vec<Merged>), Problem> {
        match self {
            Self::Text(text, dialect) => {
                let mut blocks = dialect.blocks(text.into_stream(), block_size);
                let read = |lines: &mut ReadLines| lines.fill(&mut blocks);
                let new =
                    |_| Parser { how: dialect, block: Block::default(), worker: new_worker() };
                let parsers = fold(threads, read, new, shared, notes)?;
                Ok((parsers.into_iter().map(|it| it.worker).collect(), Vec::new()))
            }
            Self::Workbook(book) => {
                let mut pieces = book.pieces()?;
                let mut has_failed = false;
                let read = |read: &mut ReadPiece| {
                    !has_failed
                        && pieces.read(&mut read.piece).unwrap_or_else(|problem| {
                            (has_failed, read.error) = (true, Some(problem));
                            true
                        })
                };
                let new = |_| Parser { how: &*book, block: Block::default(), worker: new_worker() };
                let parsers = fold(threads, read, new, shared, notes)?;
                // A table may end before its sheet, whose merged cells and checksum come last.
                let mut rest = Piece::default();
                while pieces.read(&mut rest)? {}
                Ok((parsers.into_iter().map(|it| it.worker).collect(), book.merged().collect()))
            }
        }
    }
}

/// A piece of a sheet, or what kept it from being read.
#[derive(Default)]
struct ReadPiece {
    piece: Piece,
    error: Option<Problem>,
}

/// Turns what a thread has read into blocks for its worker.
struct Parser<How, W> {
    how: How,
    block: Block,
    worker: W,
}

impl<W: BlockWorker> Worker<ReadLines> for Parser<Dialect, W> {
    type Shared = W::Shared;

    fn work(
        &mut self,
        lines: &mut ReadLines,
        turn: &mut Turn<'_, '_, W::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        lines.check()?;
        let first_line = lines.block.first_line();
        let (text, decoded) = decode(lines.block.bytes(), first_line);
        let split = self.block.split(text, first_line, self.how, self.worker.search());
        self.worker.work(&mut self.block, turn, notes)?;
        Ok(decoded.and(split)?)
    }
}

impl<W: BlockWorker> Worker<ReadPiece> for Parser<&Workbook, W> {
    type Shared = W::Shared;

    fn work(
        &mut self,
        read: &mut ReadPiece,
        turn: &mut Turn<'_, '_, W::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        read.error.take().map_or(Ok(()), Err)?;
        let parsed = self.block.store(|batch| self.how.parse(&read.piece, batch));
        self.worker.work(&mut self.block, turn, notes).and_then(|()| Ok(parsed?))
    }
}
