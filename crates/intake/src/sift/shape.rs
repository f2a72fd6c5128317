//! Whether a row is data at all, and whether its cells are under the right headers.

use record_parse::cell::parse_amount;

use crate::source::Dialect;
use crate::table::{Column, Header, Known, Layout, Row, is_numeric, key, known_among, texts};
use crate::text::{count, quote};
use crate::{Cell, Cells, Kind, Notes, Problem};

/// What a row with no number in it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wordy {
    Empty,
    /// The header again, or a title that stood above it.
    SameHeader,
    OtherHeader,
    Data,
}

#[derive(Debug, Default)]
pub(crate) struct Shape {
    /// The keys of the header, and of those that the tool and the options know.
    known: Known,
    keys: Vec<String>,
    titles: Vec<Vec<String>>,
    /// A row with only this in it is as good as empty.
    pub marker: Option<&'static str>,
}

impl Shape {
    pub(crate) fn new(header: &Header, above: Vec<Vec<String>>, known: &Known) -> Self {
        if header.line == 0 {
            return Self::default();
        }
        let keys = keys(&header.names);
        let known = known.iter().chain(&keys).filter(|key| !key.is_empty()).cloned().collect();
        let is_title = |cells: &Vec<String>| cells.iter().filter(|it| !it.is_empty()).count() == 1;
        let titles = above.into_iter().filter(is_title).map(|cells| self::keys(&cells)).collect();
        Self { known, keys, titles, marker: None }
    }

    #[inline(never)]
    pub(crate) fn classify(&self, cells: &Cells<'_>, header: &Header) -> Wordy {
        let is_marker = |cell: Cell<&str>| self.marker.is_some_and(|marker| cell.says(marker));
        if cells.filled().all(|(_, cell)| is_marker(cell)) {
            return Wordy::Empty;
        }
        let is_value = |cell: Cell<&str>| match cell {
            Cell::Text(text) => {
                text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
            }
            _ => true,
        };
        if header.wordy && cells.filled().any(|(_, cell)| is_value(cell)) {
            return Wordy::Data;
        }
        let texts = texts(cells);
        let own = keys(&texts);
        if own == self.keys || self.titles.contains(&own) {
            Wordy::SameHeader
        } else if !texts.iter().any(|it| is_figure(it)) && known_among(&texts, &self.known) > 1 {
            Wordy::OtherHeader
        } else {
            Wordy::Data
        }
    }
}

/// Money need not start with a digit: `-5`, `€5`, `CHF 5`.
fn is_figure(text: &str) -> bool {
    is_numeric(text) || parse_amount(text).is_ok()
}

fn keys(cells: &[String]) -> Vec<String> {
    let named = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    cells[..named].iter().map(|cell| key(cell)).collect()
}

#[cold]
pub(super) fn other_header(row: &Row<'_>) -> Problem {
    let (first, second) = (row.header.line, row.line());
    let problem = Problem::new(format!("another table starts here, below the one at row {first}"))
        .help(format!("choose one with --header {first} or --header {second}, or save them apart"));
    row.point_at(Column(0), problem).fatal()
}

/// Checks a row of text that is unusual, or whose number of cells is not the header's. After a
/// stray delimiter, cells are under the wrong headers.
#[inline(never)]
pub(super) fn check_cells(
    row: &Row<'_>,
    layout: &Layout<'_>,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let Some(dialect) = row.header.dialect else { return Ok(()) };
    let beyond = (row.header.names.len()..row.cells.width())
        .map(|at| (at, row.cells.get(at)))
        .find(|(_, cell)| !cell.is_empty());
    if let Some((position, cell)) = beyond {
        let problem = Problem::new(format!("{} is beyond the last header", quote(&cell.text())))
            .help("put quotes around any cell that holds the separator, or add the missing header");
        return Err(row.point_at(Column(position), problem));
    }
    if !row.cells.is_usual() {
        check_quotes(row, dialect, notes);
    }
    if layout.usual_width().contains(&row.cells.width()) {
        return Ok(());
    }
    notes.warn(Kind::UnevenRow, row.line(), || {
        let (cells, named) = (count(row.cells.width() as u64, "cell"), row.header.named());
        format!("the row has {cells} and the header {named}; check that none is lost or misplaced")
    });
    Ok(())
}

/// Warns if a row of several lines reads as whole rows once its quotes are taken for text.
fn check_quotes(row: &Row<'_>, dialect: Dialect, notes: &mut Notes) {
    let Some(written) = row.cells.written().filter(|it| it.text.contains(['\r', '\n'])) else {
        return;
    };
    let lines = written.text.split(['\r', '\n']).filter(|line| !line.is_empty());
    let numbers = |line: &str| -> Vec<_> {
        line.split(char::from(dialect.delimiter)).map(|cell| is_figure(cell.trim())).collect()
    };
    let rows: Vec<_> = lines.map(numbers).collect();
    let [first, .., last] = &rows[..] else { return };
    let shares_a_number = first.iter().zip(last).any(|(&above, &below)| above && below);
    if rows.iter().all(|cells| cells.len() >= row.header.named()) && shares_a_number {
        notes.warn(Kind::RowsInQuotes, row.line(), || {
            format!(
                "a quoted cell holds what looks like {}, uncounted; if quotes are plain text in \
                 this file, add --no-quotes",
                count(rows.len() as u64 - 1, "more row")
            )
        });
    }
}
