//! The rows of one sheet of a workbook. An .xlsx sheet streams, and other kinds are held whole.

mod format;
mod grid;
mod held;
mod links;
mod problems;
mod sheets;
#[cfg(test)]
mod tests;
mod time;
mod xlsx;
mod xml;

use super::batch::Batch;
use crate::open::{Archive, COMPOUND_FILE, MAX_HELD, Stream, load};
use crate::problem::Problem;
pub(crate) use grid::Merged;
use held::Held;
use problems::{damaged, too_large};
use sheets::Choice;

pub(crate) struct Workbook {
    /// The name of the sheet that is read.
    pub sheet: String,
    pub sheets: Vec<String>,
    rows: SheetRows,
}

enum SheetRows {
    Streamed(Box<xlsx::XlsxSheet>),
    Held(Held),
}

/// Some whole rows of a sheet, which any thread can turn into cells.
#[derive(Default)]
pub(crate) struct Piece {
    /// The rows of a sheet that streams.
    xml: xlsx::Fragment,
    /// Which batch of a sheet that is held.
    index: usize,
}

/// One pass over a sheet.
pub(crate) enum Pieces<'a> {
    Streamed(xlsx::Cutter<'a>),
    Held(std::ops::Range<usize>),
}

impl Pieces<'_> {
    /// Fills `piece` with the next rows, or returns `false` at the end.
    pub(crate) fn read(&mut self, piece: &mut Piece) -> Result<bool, Problem> {
        match self {
            Self::Streamed(cutter) => cutter.read(&mut piece.xml),
            Self::Held(indexes) => Ok(indexes.next().map(|index| piece.index = index).is_some()),
        }
    }
}

/// A workbook in memory, of which any sheet can be opened.
pub(crate) enum WorkbookFile {
    Xls(Vec<u8>),
    Zip(Archive),
}

impl WorkbookFile {
    pub(crate) fn load(stream: Stream) -> Result<Self, Problem> {
        let bytes = load(stream)?;
        if bytes.starts_with(COMPOUND_FILE) {
            return Ok(Self::Xls(bytes));
        }
        let archive = Archive::new(bytes).map_err(damaged)?;
        if archive.parts.iter().map(|part| u128::from(part.size)).sum::<u128>() > MAX_HELD.into() {
            return Err(too_large("is over 1 GiB unpacked"));
        }
        Ok(Self::Zip(archive))
    }

    /// Opens the sheet called `wanted`, or else the first that Excel shows.
    pub(crate) fn open(&self, wanted: Option<&str>) -> Result<Workbook, Problem> {
        match self {
            Self::Xls(bytes) => held::xls(bytes, wanted).map(Workbook::held),
            Self::Zip(archive) if archive.find("xl/workbook.bin").is_some() => {
                held::xlsb(archive, wanted).map(Workbook::held)
            }
            Self::Zip(archive) if archive.find("mimetype").is_some() => {
                held::ods(archive, wanted).map(Workbook::held)
            }
            Self::Zip(archive) => xlsx::open(archive, wanted).map(Workbook::streamed),
        }
    }
}

impl Workbook {
    fn held((choice, held): (Choice, Held)) -> Self {
        Self { sheet: choice.name, sheets: choice.among, rows: SheetRows::Held(held) }
    }

    fn streamed((choice, sheet): (Choice, xlsx::XlsxSheet)) -> Self {
        Self {
            sheet: choice.name,
            sheets: choice.among,
            rows: SheetRows::Streamed(Box::new(sheet)),
        }
    }

    /// What to try if this sheet is not the table.
    pub(crate) fn alternatives(&self) -> Option<String> {
        (self.sheets.len() > 1).then(|| sheets::offer(&self.sheets))
    }

    /// Starts a pass over the sheet. There may be several, and most stop early.
    pub(crate) fn pieces(&self) -> Result<Pieces<'_>, Problem> {
        Ok(match &self.rows {
            SheetRows::Streamed(sheet) => Pieces::Streamed(sheet.cutter()?),
            SheetRows::Held(held) => Pieces::Held(0..held.batches.len()),
        })
    }

    /// Adds the rows of a piece to `batch`. After an error, it holds the rows before it.
    pub(crate) fn parse(&self, piece: &Piece, batch: &mut Batch) -> Result<(), Problem> {
        match &self.rows {
            SheetRows::Streamed(sheet) => sheet.parse(&piece.xml, batch),
            SheetRows::Held(held) => {
                held.copy(piece.index, batch);
                Ok(())
            }
        }
    }

    /// The cells that span several rows. It is asked for after a pass has reached the end.
    pub(crate) fn merged(&self) -> impl Iterator<Item = Merged> {
        let merged = match &self.rows {
            SheetRows::Streamed(sheet) => sheet.merged(),
            SheetRows::Held(held) => &held.merged,
        };
        merged.iter().cloned()
    }
}
