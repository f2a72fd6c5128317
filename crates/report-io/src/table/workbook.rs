//! The rows of an .xlsx sheet.

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use super::row::Cell;
use super::select::{Batch, Selection};
use super::workbook_cell::to_cell;
use super::workbook_zip::{damaged, load};
use crate::input::Stream;
use crate::text::{quote, same};
use crate::{Notes, Problem, Taken, Turn, pipeline};

const COLUMNS: u32 = 16_384;
/// Rows to a batch.
const BATCH: usize = 1024;

/// A row's number, and those of its cells that are not empty, by position.
pub(super) type SparseRow = (u64, Vec<(usize, Cell<'static>)>);

pub(super) struct Sheet {
    workbook: Xlsx<Cursor<Vec<u8>>>,
    name: String,
}

impl Sheet {
    pub(super) fn open(stream: Stream, wanted: Option<&str>) -> Result<Self, Problem> {
        let workbook = Xlsx::new(Cursor::new(load(stream)?)).map_err(damaged)?;
        let mut sheets = workbook.sheets_metadata().to_vec();
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        // The first sheet is the first that Excel shows.
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        let names: Vec<_> = sheets.into_iter().map(|sheet| sheet.name).collect();
        match (
            names.iter().find(|name| wanted.is_none_or(|wanted| same(name.trim(), wanted.trim()))),
            wanted,
        ) {
            (Some(name), _) => Ok(Self { workbook, name: name.clone() }),
            (None, None) => Err(damaged("it has no sheet")),
            (None, Some(wanted)) => {
                Err(Problem::new(format!("has no sheet {}", quote(wanted))).help(choose(&names)))
            }
        }
    }

    /// What to try if this sheet is not the table.
    pub(super) fn alternatives(&self) -> Option<String> {
        Some(self.workbook.sheet_names())
            .filter(|names| names.len() > 1)
            .map(|names| choose(&names))
    }

    pub(super) fn read<S: Send>(
        mut self,
        selection: &Selection<'_>,
        state: &mut S,
        notes: &mut Notes,
        work: impl Fn(&Batch<'_>, Turn<'_, '_, S>) -> Taken + Sync,
    ) -> Result<(), Problem> {
        self.warn_of_merged_cells(selection, notes)?;
        let below_header =
            |row: &Result<SparseRow, _>| !matches!(row, Ok(row) if row.0 <= selection.header.line);
        let mut rows = self.rows()?.filter(below_header);
        let read = |(): &mut ()| {
            let rows: Vec<_> = rows.by_ref().take(BATCH).collect();
            (!rows.is_empty()).then_some(rows)
        };
        // The XML is read serially, and is nearly all of the work.
        pipeline::run(1, read, state, notes, |rows, (), mut turn| {
            let mut batch = Batch::new(selection, false, rows.len());
            for row in &rows {
                match row {
                    Ok((_, cells))
                        if selection.is_empty(cells.iter().map(|(_, cell)| &*cell.text)) => {}
                    Ok((line, cells)) => {
                        let cell_at = |position| {
                            let found = cells.iter().find(|(at, _)| *at == position);
                            found.map(|(_, cell)| cell.clone()).unwrap_or_default()
                        };
                        let whole = cells.iter().map(|(_, cell)| &*cell.text);
                        batch.offer((*line, ""), whole, cell_at, &mut turn.notes);
                    }
                    Err(problem) => turn.fail(problem.clone()),
                }
            }
            work(&batch, turn)
        })
    }

    /// Such a cell looks as if it filled all its rows.
    fn warn_of_merged_cells(
        &mut self,
        selection: &Selection<'_>,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        for range in self.workbook.merge_cells_by_sheet_name(&self.name).map_err(damaged)? {
            let (line, columns) =
                (u64::from(range.start.0) + 1, range.start.1 as usize..=range.end.1 as usize);
            let is_read = selection.positions.iter().any(|position| columns.contains(position));
            if is_read && range.start.0 < range.end.0 && line > selection.header.line {
                notes.warn("merged-cells", line, || {
                    "a cell merged across rows counts in its first row only; unmerge it and fill \
                     down"
                        .into()
                });
            }
        }
        Ok(())
    }

    /// The rows that are not empty. Cells are streamed, since a range would be a dense rectangle.
    pub(super) fn rows(
        &mut self,
    ) -> Result<impl Iterator<Item = Result<SparseRow, Problem>>, Problem> {
        let from_1904 = self.workbook.has_1904_epoch();
        let mut reader = self.workbook.worksheet_cells_reader(&self.name).map_err(damaged)?;
        let mut row: SparseRow = (0, Vec::new());
        let mut ended = false;
        Ok(std::iter::from_fn(move || {
            while !ended {
                let read = reader.next_cell_with_formula_metadata();
                ended = !matches!(read, Ok(Some(_)));
                let read = match read {
                    Ok(Some(read)) if read.pos.1 < COLUMNS => read,
                    Ok(Some(_)) => continue,
                    Ok(None) => break,
                    Err(error) => return Some(Err(damaged(error))),
                };
                let cell = to_cell(read.value, read.formula.is_some(), from_1904);
                if cell.text.is_empty() {
                    continue;
                }
                let (line, cell) = (u64::from(read.pos.0) + 1, (read.pos.1 as usize, cell));
                if row.1.is_empty() || row.0 == line {
                    row.0 = line;
                    row.1.push(cell);
                } else {
                    return Some(Ok(std::mem::replace(&mut row, (line, vec![cell]))));
                }
            }
            (!row.1.is_empty()).then(|| Ok(std::mem::take(&mut row)))
        }))
    }
}

fn choose(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| quote(name)).collect();
    format!("choose with --sheet among {}", names.join(", "))
}
