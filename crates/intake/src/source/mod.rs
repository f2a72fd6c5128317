//! Delimited text and workbooks, as rows of cells.

mod batch;
mod cell;
mod cells;
mod text;
mod workbook;

pub use batch::Batch;
pub use cell::Cell;
pub use cells::Cells;
pub use text::{Dialect, read_both_ways};
pub(crate) use text::{Scratch, TextBlock, line_ends};
pub(crate) use workbook::Workbook;

use crate::fast::run::Run;
use crate::fold::{Worker, fold};
use crate::open::{Text, decode, warn_of_encoding};
use crate::{Halt, Notes, Problem, Turn};
use text::Stretch;
use workbook::Piece;

/// Bytes at a time in a look, which usually ends soon.
const LOOK_SIZE: usize = 32 * 1024;

pub(crate) enum Source {
    Text(Text, Dialect),
    Workbook(Box<Workbook>),
}

/// What one thread does with its rows.
pub(crate) trait RowWorker: Send {
    type Shared: Send;

    fn row(
        &mut self,
        cells: &Cells<'_>,
        turn: &mut Turn<'_, '_, Self::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt>;

    /// It must have the effect of [`row`](Self::row) on each.
    fn usual_rows(
        &mut self,
        run: Run<'_>,
        turn: &mut Turn<'_, '_, Self::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt>;

    fn end_block(&mut self, turn: &mut Turn<'_, '_, Self::Shared>);
}

impl Source {
    /// What to try if this sheet is not the table.
    pub(crate) fn other_sheets(&self) -> Option<String> {
        if let Self::Workbook(book) = self { book.alternatives() } else { None }
    }

    /// Shows `each` the rows from the first, until it returns `false`. A look also ends, in silence,
    /// where the input cannot be read: the real reading will say so.
    pub(crate) fn look(&mut self, mut each: impl FnMut(&Cells<'_>) -> bool) {
        _ = self.try_look(&mut |cells| if each(cells) { Ok(()) } else { Err(Halt::Done) });
    }

    pub(crate) fn try_look(
        &mut self,
        each: &mut dyn FnMut(&Cells<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut scratch = Scratch::default();
        match self {
            Self::Text(text, dialect) => {
                let mut blocks = dialect.blocks(text.look(), LOOK_SIZE);
                let mut read = TextBlock::default();
                while read.fill(&mut blocks) {
                    read.check()?;
                    let text = decode(read.block.bytes(), |_| {});
                    dialect.rows(&text, read.block.first_line(), &mut scratch, &mut *each)?;
                }
            }
            Self::Workbook(book) => {
                let mut pieces = book.pieces()?;
                let mut piece = Piece::default();
                while pieces.read(&mut piece)? {
                    scratch.batch.clear();
                    let parsed = book.parse(&piece, &mut scratch.batch);
                    scratch.batch.rows().try_for_each(|cells| each(&cells))?;
                    parsed?;
                }
            }
        }
        Ok(())
    }
}

impl Text {
    /// Reads every row, with a worker for each thread.
    pub(crate) fn fold<W: RowWorker>(
        self,
        dialect: Dialect,
        threads: usize,
        block_size: usize,
        new_worker: impl Fn() -> W + Sync,
        shared: &mut W::Shared,
        notes: &mut Notes,
    ) -> Result<Vec<W>, Problem> {
        let mut blocks = dialect.blocks(self.into_stream(), block_size);
        let read = |block: &mut TextBlock| block.fill(&mut blocks);
        let new = |_| Parser { how: dialect, scratch: Scratch::default(), worker: new_worker() };
        Ok(fold(threads, read, new, shared, notes)?.into_iter().map(|it| it.worker).collect())
    }
}

impl Workbook {
    /// Reads every row, with a worker for each thread.
    pub(crate) fn fold<W: RowWorker>(
        &self,
        threads: usize,
        new_worker: impl Fn() -> W + Sync,
        shared: &mut W::Shared,
        notes: &mut Notes,
    ) -> Result<Vec<W>, Problem> {
        let mut pieces = self.pieces()?;
        let mut failed = false;
        let read = |block: &mut SheetBlock| {
            if failed {
                return false;
            }
            pieces.read(&mut block.piece).unwrap_or_else(|problem| {
                failed = true;
                block.error = Some(problem);
                true
            })
        };
        let new = |_| Parser { how: self, scratch: Scratch::default(), worker: new_worker() };
        let parsers = fold(threads, read, new, shared, notes)?;
        // A table may end before its sheet, whose merged cells and checksum come last.
        let mut rest = Piece::default();
        while pieces.read(&mut rest)? {}
        Ok(parsers.into_iter().map(|it| it.worker).collect())
    }
}

#[derive(Default)]
struct SheetBlock {
    piece: Piece,
    error: Option<Problem>,
}

/// Turns a thread's blocks into rows for its worker.
struct Parser<How, W> {
    how: How,
    scratch: Scratch,
    worker: W,
}

impl<W: RowWorker> Worker<TextBlock> for Parser<Dialect, W> {
    type Shared = W::Shared;

    fn work(
        &mut self,
        read: &mut TextBlock,
        turn: &mut Turn<'_, '_, W::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        read.check()?;
        let first_line = read.block.first_line();
        let mut recoded = Vec::new();
        let text = decode(read.block.bytes(), |index| recoded.push(first_line + index));
        if recoded.is_empty() {
            let outcome = self.how.stretches(&text, first_line, &mut self.scratch, |it| match it {
                Stretch::Usual(run) => self.worker.usual_rows(run, turn, notes),
                Stretch::Other(cells) => self.worker.row(cells, turn, notes),
            });
            self.worker.end_block(turn);
            return outcome;
        }
        let mut reached = 0;
        let outcome = self.how.rows(&text, first_line, &mut self.scratch, |cells| {
            reached = cells.line;
            self.worker.row(cells, turn, notes)
        });
        // How much of the file follows a halt in this block is an accident of its size.
        let last = match &outcome {
            Ok(()) => u64::MAX,
            Err(Halt::Done) => reached,
            Err(Halt::Failed(problem)) => problem.line.unwrap_or(reached),
        };
        recoded.retain(|&line| line <= last);
        recoded.into_iter().for_each(|line| warn_of_encoding(line, notes));
        self.worker.end_block(turn);
        outcome
    }
}

impl<W: RowWorker> Worker<SheetBlock> for Parser<&Workbook, W> {
    type Shared = W::Shared;

    fn work(
        &mut self,
        read: &mut SheetBlock,
        turn: &mut Turn<'_, '_, W::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        read.error.take().map_or(Ok(()), Err)?;
        let batch = &mut self.scratch.batch;
        batch.clear();
        let parsed = self.how.parse(&read.piece, batch).map_err(Halt::Failed);
        let outcome = batch.rows().try_for_each(|cells| self.worker.row(&cells, turn, notes));
        self.worker.end_block(turn);
        outcome.and(parsed)
    }
}
