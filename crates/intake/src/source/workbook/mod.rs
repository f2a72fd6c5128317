//! The rows of one sheet of a workbook.

mod container;

use std::io::Cursor;
use std::ops::RangeInclusive;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use jiff::SignedDuration;
use jiff::civil::date;

use super::{Batch, Cell};
use crate::Problem;
use crate::open::Stream;
use crate::text::{quote, same};
use container::{damaged, load};

pub(crate) struct Workbook {
    /// The name of the sheet that is read.
    pub sheet: String,
    sheets: Vec<String>,
    rows: Batch,
    merged: Vec<Merged>,
}

/// A cell that spans several rows.
pub(crate) struct Merged {
    pub line: u64,
    pub positions: RangeInclusive<usize>,
}

/// Some whole rows of a sheet, which any thread can turn into cells.
#[derive(Default)]
pub(crate) struct Piece(Batch);

/// One pass over a sheet.
pub(crate) struct Pieces<'a>(Option<&'a Batch>);

impl Pieces<'_> {
    /// Fills `piece` with the next rows, or returns `false` at the end.
    pub(crate) fn read(&mut self, piece: &mut Piece) -> Result<bool, Problem> {
        Ok(self.0.take().map(|rows| piece.0.clone_from(rows)).is_some())
    }
}

impl Workbook {
    /// Opens the sheet called `wanted`, or else the first that Excel shows.
    pub(crate) fn open(stream: Stream, wanted: Option<&str>) -> Result<Self, Problem> {
        let mut book = Xlsx::new(Cursor::new(load(stream)?)).map_err(damaged)?;
        let mut sheets = book.sheets_metadata().to_vec();
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        let sheets: Vec<_> = sheets.into_iter().map(|sheet| sheet.name).collect();
        let is_wanted = |name: &&String| wanted.is_none_or(|it| same(name.trim(), it.trim()));
        let sheet = match (sheets.iter().find(is_wanted), wanted) {
            (Some(name), _) => name.clone(),
            (None, None) => return Err(damaged("it has no sheet")),
            (None, Some(wanted)) => {
                let message = format!("has no sheet {}", quote(wanted));
                return Err(Problem::new(message).help(choose(&sheets)));
            }
        };
        let merged = (book.merge_cells_by_sheet_name(&sheet).map_err(damaged)?.iter())
            .filter(|range| range.start.0 < range.end.0)
            .map(|range| Merged {
                line: u64::from(range.start.0) + 1,
                positions: range.start.1 as usize..=range.end.1 as usize,
            })
            .collect();

        let from_1904 = book.has_1904_epoch();
        let mut reader = book.worksheet_cells_reader(&sheet).map_err(damaged)?;
        let mut rows = Batch::default();
        let mut last_row = None;
        while let Some(read) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            if last_row.replace(read.pos.0) != Some(read.pos.0) {
                rows.start_row(u64::from(read.pos.0) + 1);
            }
            let error;
            let cell = match &read.value {
                DataRef::Empty if read.formula.is_some() => {
                    Cell::Broken("a formula with no saved result")
                }
                DataRef::Error(value) => {
                    error = value.to_string();
                    Cell::Broken(&*error)
                }
                value => cell(value, from_1904),
            };
            rows.push(read.pos.1 as usize, cell);
        }
        Ok(Self { sheet, sheets, rows, merged })
    }

    /// What to try if this sheet is not the table.
    pub(crate) fn alternatives(&self) -> Option<String> {
        (self.sheets.len() > 1).then(|| choose(&self.sheets))
    }

    /// Starts a pass over the sheet. There may be several, and most stop early.
    pub(crate) fn pieces(&self) -> Result<Pieces<'_>, Problem> {
        Ok(Pieces(Some(&self.rows)))
    }

    /// Adds the rows of a piece to `batch`. After an error, it holds the rows before it.
    pub(crate) fn parse(&self, piece: &Piece, batch: &mut Batch) -> Result<(), Problem> {
        batch.clone_from(&piece.0);
        Ok(())
    }

    /// The cells that span several rows. It is asked for after a pass has reached the end.
    pub(crate) fn merged(&self) -> impl Iterator<Item = Merged> {
        self.merged.iter().map(|cell| Merged { line: cell.line, positions: cell.positions.clone() })
    }
}

fn cell<'a>(value: &'a DataRef<'a>, from_1904: bool) -> Cell<&'a str> {
    let number = |value| Cell::Number { value, currency: None };
    match value {
        DataRef::String(text) | DataRef::DurationIso(text) | DataRef::DateTimeIso(text) => {
            Cell::of_text(text)
        }
        DataRef::SharedString(text) => Cell::of_text(text),
        DataRef::Bool(truth) => Cell::Text(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::Int(value) => number(*value as f64),
        DataRef::Float(value) => number(*value),
        DataRef::DateTime(at) => {
            clock(at.as_f64(), at.is_duration(), from_1904).unwrap_or(number(at.as_f64()))
        }
        DataRef::Empty | DataRef::Error(_) => Cell::Empty,
    }
}

/// Days, as a time or a date, rounded to the second.
fn clock<T>(days: f64, is_duration: bool, from_1904: bool) -> Option<Cell<T>> {
    let seconds = (days >= 0.0).then(|| (days * 86_400.0).round() as i64)?;
    if is_duration || days < 1.0 {
        return seconds.try_into().ok().map(Cell::Clock);
    }
    let epoch = if from_1904 { date(1904, 1, 1) } else { date(1899, 12, 30) };
    epoch.at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds)).ok().map(Cell::Date)
}

fn choose(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| quote(name)).collect();
    format!("choose with --sheet among {}", names.join(", "))
}
