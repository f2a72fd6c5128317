//! The rows of delimited text, a block at a time.

use record_parse::delimited::{Delimiter, Field, Rows};
use record_parse::{Block, ErrorKind};

use super::header::Header;
use super::row::{Cell, CellKind, Row};
use super::select::{Batch, Selection};
use crate::input::{Stream, blocks, decode, warn_of_encoding};
use crate::text::{count, quote};
use crate::{Notes, Options, Problem, Taken, Turn, pipeline};

const QUOTE_HELP: &str = "close the quote, and double any quote inside a quoted cell";

pub(super) fn read<S: Send>(
    stream: Stream,
    selection: &Selection<'_>,
    options: &Options,
    state: &mut S,
    notes: &mut Notes,
    work: impl Fn(&Batch<'_>, Turn<'_, '_, S>) -> Taken + Sync,
) -> Result<(), Problem> {
    let delimiter = selection.header.delimiter.unwrap_or(Delimiter::Comma);
    let mut blocks = blocks(stream, options.block_size.get()).of_rows(delimiter);
    let read = |block: &mut Block| blocks.read(block).map(|more| more.then_some(())).transpose();
    pipeline::run(options.threads(), read, state, notes, |read, block, mut turn| {
        let mut recoded = Vec::new();
        let text = decode(block.bytes(), |index| recoded.push(block.first_line() + index));
        let mut batch = Batch::new(selection, text.is_ascii(), text.len() / 24);
        let rows = Rows::numbered_from(block.first_line(), &text, delimiter);
        let filled = fill(&mut batch, rows, selection, &mut turn.notes);
        // How much of the file follows a stray quote in this block is an accident of its size.
        let last = filled.as_ref().err().and_then(|problem| problem.0.line).unwrap_or(u64::MAX);
        recoded
            .into_iter()
            .filter(|&line| line <= last)
            .for_each(|line| warn_of_encoding(line, &mut turn.notes));
        if let Err(problem) = read.map_err(unreadable).and(filled) {
            turn.fail(problem);
        }
        work(&batch, turn)
    })
}

/// Offers the rows below the header to `batch`.
fn fill<'a>(
    batch: &mut Batch<'a>,
    mut rows: Rows<'a>,
    selection: &Selection<'_>,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let header = &selection.header;
    let named = header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let usual = named - usize::from(selection.optional_last)..=header.width;
    let mut fields = Vec::new();
    while let Some(row) = rows.read(&mut fields) {
        let row = row.map_err(|error| Problem::from(error).help(QUOTE_HELP))?;
        if row.line <= header.line || selection.is_empty(fields.iter().map(Field::raw)) {
            continue;
        }
        // The cells after a stray delimiter are under the wrong headers, so no filter can be trusted.
        if let Some(problem) = overflow(row, &fields, header) {
            notes.error(problem);
            continue;
        }
        let cell_at = |at: usize| Cell {
            text: fields.get(at).map(Field::text).unwrap_or_default(),
            kind: CellKind::Text,
        };
        batch.offer((row.line, row.text), fields.iter().map(Field::raw), cell_at, notes);
        if !usual.contains(&fields.len()) {
            notes.warn("uneven-row", row.line, || {
                let cells = count(fields.len() as u64, "cell");
                format!(
                    "the row has {cells} and the header {named}; check that none is lost or \
                     misplaced"
                )
            });
        }
    }
    Ok(())
}

#[inline]
fn overflow(
    row: record_parse::delimited::Row<'_>,
    fields: &[Field<'_>],
    header: &Header,
) -> Option<Problem> {
    let at = (header.names.len()..fields.len()).find(|&at| !fields[at].raw().is_empty())?;
    let problem = Problem::new(format!("{} is beyond the last header", quote(fields[at].raw())))
        .help("put quotes around any cell that holds the separator, or add the missing header");
    Some(Row { line: row.line, source: row.text, cells: &[], header }.point_at(at, "", problem))
}

/// No row can be found after one that has no end.
fn unreadable(error: record_parse::Error) -> Problem {
    match error.kind() {
        ErrorKind::LineTooLong => {
            Problem::new("the row is longer than 1 MiB, or a quote in it is never closed")
                .at(error.line(), "", 0..0)
                .help(QUOTE_HELP)
        }
        _ => error.into(),
    }
}
