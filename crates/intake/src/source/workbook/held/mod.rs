//! .xls, .xlsb and .ods, which calamine reads and which are held whole.

mod currencies;
mod ods;
mod rows;
mod size;
mod unwind;
mod xls;
mod xls_records;
mod xlsb;

use std::io::Cursor;

use calamine::{Data, Dimensions, Ods, OdsError, Reader, Xls, XlsError, XlsOptions, Xlsb};

use super::grid::{Coordinates, Merged};
use super::problems::{damaged, verify};
use super::sheets::{self, Choice};
use super::time::Epoch;
use crate::open::Archive;
use crate::problem::Problem;
pub(super) use rows::Held;
use rows::HeldBuilder;
use size::{MAX_CELLS, too_many_cells};
use unwind::without_panic;

pub(super) fn xls(bytes: &[u8], wanted: Option<&str>) -> Result<(Choice, Held), Problem> {
    without_panic(|| {
        let scan = xls::XlsScan::of(bytes)?;
        scan.size.check()?;
        let mut options = XlsOptions::default();
        options.max_cells = 2 * MAX_CELLS;
        let mut book =
            Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
                XlsError::CellLimitExceeded { .. } => too_many_cells(),
                error => damaged(error),
            })?;
        let choice = sheets::choose(book.sheets_metadata(), wanted)?;
        let index = book.sheet_names().iter().position(|name| *name == choice.name);
        let merged = book.merge_cells_by_sheet_name(&choice.name).map_err(damaged)?;
        let uncalculated = scan.uncalculated(index.unwrap_or(0))?;
        let currencies = scan.currencies(index.unwrap_or(0))?;
        let mut rows = HeldBuilder::new(Epoch::new(book.has_1904_epoch()));
        let range = book.worksheet_range(&choice.name).map_err(damaged)?;
        rows.add_range(range, &currencies, &uncalculated)?;
        Ok((choice, rows.finish(across_rows(&merged))))
    })
}

pub(super) fn xlsb(archive: &Archive, wanted: Option<&str>) -> Result<(Choice, Held), Problem> {
    // calamine stops reading a part before its checksum.
    for part in &archive.parts {
        if xlsb::holds_records(part) { xlsb::check_lengths(part)? } else { verify([part])? }
    }
    without_panic(|| {
        let mut book = Xlsb::new(Cursor::new(archive.bytes.as_ref())).map_err(damaged)?;
        let choice = sheets::choose(book.sheets_metadata(), wanted)?;
        let merged = book.merge_cells_by_sheet_name(&choice.name).map_err(damaged)?;
        let mut rows = HeldBuilder::new(Epoch::new(book.has_1904_epoch()));
        let currencies = xlsb::currencies(archive, &choice.name)?;
        let mut cells = book.worksheet_cells_reader(&choice.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            rows.add(
                Coordinates { row, column },
                &Data::from(cell.get_value().clone()),
                &currencies,
            )?;
        }
        Ok((choice, rows.finish(across_rows(&merged))))
    })
}

pub(super) fn ods(archive: &Archive, wanted: Option<&str>) -> Result<(Choice, Held), Problem> {
    ods::refuse_password(archive)?;
    verify(&archive.parts)?;
    let mut scan = ods::OdsScan::of(archive)?;
    without_panic(|| {
        let mut book =
            Ods::new(Cursor::new(archive.bytes.as_ref())).map_err(|error| match error {
                OdsError::CellLimitExceeded { .. } => too_many_cells(),
                error => damaged(error),
            })?;
        let choice = sheets::choose(book.sheets_metadata(), wanted)?;
        let sheet = scan.sheets.remove(&choice.name).unwrap_or_default();
        let mut rows = HeldBuilder::new(Epoch::new(false));
        let range = book.worksheet_range(&choice.name).map_err(damaged)?;
        rows.add_range(range, &sheet.currencies, &sheet.uncalculated)?;
        Ok((choice, rows.finish(sheet.merged)))
    })
}

fn across_rows(ranges: &[Dimensions]) -> Vec<Merged> {
    let merged = |range: &Dimensions| {
        let (first_row, first_column) = range.start;
        let (last_row, last_column) = range.end;
        let positions = first_column as usize..=last_column as usize;
        let lines = u64::from(first_row) + 1..=u64::from(last_row) + 1;
        (first_row < last_row).then_some(Merged { lines, positions })
    };
    ranges.iter().filter_map(merged).collect()
}
