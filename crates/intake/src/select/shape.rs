//! The first pass: which rows are data, and whether their cells are under the right headers.

use std::ops::{Range, RangeInclusive};

use super::fates::{Fate, Fates};
use super::footer::Footer;
use super::labels::is_total_label;
use crate::fold::Halt;
use crate::layout::{Column, Header, Row, RowKind, Rows, Shape, is_figure};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::question::Question;
use crate::source::{Block, Bounds, Cell, Dialect};
use crate::text::{count, quote};
use crate::warning;

/// Where a table's rows are, and how wide.
pub(crate) struct Extent {
    pub shape: Shape,
    /// The lines that they may be on.
    pub lines: Range<u64>,
    /// The numbers of cells that a row of text may have without a warning.
    pub widths: RangeInclusive<usize>,
    /// Whether another header ends the table, and is no error.
    pub ends_at_header: bool,
    /// Whether a row with one cell heads those below it, as under `--fill-down`.
    pub has_group_rows: bool,
}

impl Extent {
    fn is_lone(&self, block: &Block, row: usize) -> bool {
        let mut filled = block.row(row).filled();
        let is_text = matches!(filled.next(), Some((0, Cell::Text(text))) if !is_total_label(text));
        is_text && filled.next().is_none() && !self.has_group_rows
    }
}

pub(crate) struct ShapeCheck<'a> {
    extent: &'a Extent,
    header: &'a Header,
    bounds: Bounds,
    /// The position that last showed a row to be data, and most likely does again.
    telling: Option<usize>,
    /// The rows of the last block that have one cell of text, and may be no data.
    lone: Vec<usize>,
}

impl<'a> ShapeCheck<'a> {
    pub(crate) fn new(extent: &'a Extent, header: &'a Header) -> Self {
        Self { extent, header, bounds: Bounds::default(), telling: None, lone: Vec::new() }
    }

    /// Starts the block's fates. If the table ends in the block, it cuts the block off there, and
    /// returns why.
    pub(crate) fn run(
        &mut self,
        block: &mut Block,
        fates: &mut Fates,
        notes: &mut Notes,
    ) -> Option<Halt> {
        let (header, lines) = (self.header, &self.extent.lines);
        let (first, end) = (block.first_row_from(lines.start), block.first_row_from(lines.end));
        let mut halt = (end < block.len()).then_some(Halt::Done);
        block.truncate(end);

        let mut not_data: Vec<_> = (0..first.min(end)).map(|row| (row, Fate::NoRow)).collect();
        self.lone.clear();
        for row in self.rows_without_number(block, first) {
            match self.extent.shape.classify(block.row(row), header) {
                RowKind::Data => {
                    self.lone.extend(Some(row).filter(|_| self.extent.is_lone(block, row)))
                }
                RowKind::Empty => not_data.push((row, Fate::NoRow)),
                RowKind::SameHeader => not_data.push((row, Fate::LeftOut(Reason::Header))),
                RowKind::OtherHeader => {
                    let problem = other_header(&Rows { block, header }.row(row));
                    halt =
                        Some(if self.extent.ends_at_header { Halt::Done } else { problem.into() });
                    block.truncate(row);
                    break;
                }
            }
        }
        if let Some(dialect) = header.dialect.filter(|_| !header.is_fixed) {
            let sorted = not_data.len();
            let irregular = self.irregular_rows(block);
            // `12 records` starts with a number, as a row of data does.
            let is_count = |&&row: &&usize| {
                row >= first
                    && block.row(row).width() == 1
                    && block.row(row).get(0).text().contains(' ')
            };
            self.lone.extend(
                irregular.iter().filter(is_count).filter(|&&row| self.extent.is_lone(block, row)),
            );
            self.lone.retain(|row| not_data.binary_search_by_key(row, |&(row, _)| row).is_err());
            self.lone.sort_unstable();
            self.lone.dedup();
            for row in irregular {
                if not_data[..sorted].binary_search_by_key(&row, |&(row, _)| row).is_err()
                    && self.lone.binary_search(&row).is_err()
                    && let Err(problem) =
                        self.validate(&Rows { block, header }.row(row), dialect, notes)
                {
                    notes.error(problem);
                    not_data.push((row, Fate::LeftOut(Reason::Invalid)));
                }
            }
        }
        fates.start(block.len(), &not_data);
        halt
    }

    /// Leaves out the block's lines of text, which are known by the rows above them.
    pub(crate) fn leave_out_footer(
        &self,
        rows: Rows<'_>,
        footer: &mut Footer,
        fates: &mut Fates,
        notes: &mut Notes,
    ) {
        fates.strike(&footer.find(rows, &self.lone, fates), Reason::Header);
        if self.header.dialect.is_some() && !self.header.is_fixed {
            let kept = self.lone.iter().filter(|&&row| fates.of(row).is_kept());
            kept.for_each(|&row| self.warn_if_uneven(&rows.row(row), notes));
        }
    }

    /// A row with a number in it is neither empty nor a header.
    fn rows_without_number(&mut self, block: &Block, first: usize) -> Vec<usize> {
        let mut rows: Vec<_> = match self.telling {
            Some(position) => {
                let cells = self.bounds.of(block, position);
                (first..block.len())
                    .filter(|&row| !matches!(cells.get(row).first(), b'0'..=b'9' | b'$'))
                    .collect()
            }
            None => (first..block.len()).collect(),
        };
        rows.retain(|&row| {
            let position = self.extent.shape.first_number(block.row(row), self.header);
            self.telling = position.or(self.telling);
            position.is_none()
        });
        rows
    }

    fn irregular_rows(&mut self, block: &Block) -> Vec<usize> {
        let (least, names) = (*self.extent.widths.start(), self.header.names.len());
        // Some exports end each row with a delimiter, and so with a cell that must be empty.
        let most = (*self.extent.widths.end()).min(names + 1);
        let mut rows: Vec<_> = block.irregular_rows(least as u32..=most as u32).collect();
        if most > names {
            let beyond = self.bounds.of(block, names);
            rows.extend(
                (0..block.len()).filter(|&row| !matches!(beyond.get(row).all(), b"" | b"\r")),
            );
        }
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    /// After a stray delimiter, cells are under the wrong headers.
    fn validate(&self, row: &Row<'_>, dialect: Dialect, notes: &mut Notes) -> Result<(), Problem> {
        let width = row.cells.width();
        let mut beyond = (row.header.names.len()..width).map(|at| (at, row.cells.get(at)));
        if let Some((position, cell)) = beyond.find(|(_, cell)| !cell.is_empty()) {
            let problem = Problem::new(format!(
                "{} is beyond the last header",
                quote(&cell.text())
            ))
            .help("put quotes around any cell that holds the separator, or add the missing header");
            return Err(row.point_at(Column(position), problem));
        }
        ask_of_rows_in_quotes(row, dialect, notes);
        self.warn_if_uneven(row, notes);
        Ok(())
    }

    fn warn_if_uneven(&self, row: &Row<'_>, notes: &mut Notes) {
        let width = row.cells.width();
        if !self.extent.widths.contains(&width) {
            notes.warn(warning::UNEVEN_ROW, row.line(), || {
                let (cells, named) = (count(width as u64, "cell"), row.header.named());
                format!("the row has {cells} and the header {named}; check that none is lost or misplaced")
            });
        }
    }
}

fn other_header(row: &Row<'_>) -> Problem {
    Question { line: Some(row.line()), ..Question::between_tables(row.header.line, row.line()) }
        .into()
}

/// Asks if a row of several lines reads as whole rows once its quotes are taken for text.
fn ask_of_rows_in_quotes(row: &Row<'_>, dialect: Dialect, notes: &mut Notes) {
    let delimiter = char::from(dialect.delimiter);
    let written = row.cells.written().unwrap_or_default();
    let lines = || written.split(['\r', '\n']).filter(|line| !line.is_empty());
    if lines().any(|line| line.split(delimiter).count() < row.header.named()) {
        return;
    }
    let (Some(first), Some(last)) = (lines().next(), lines().skip(1).last()) else { return };
    let is_shared =
        |(above, below): (&str, &str)| is_figure(above.trim()) && is_figure(below.trim());
    if first.split(delimiter).zip(last.split(delimiter)).any(is_shared) {
        let rows = count(lines().count() as u64 - 1, "more row");
        let text =
            format!("a quoted cell holds what looks like {rows}; are quotes plain text here?");
        let question = Question::new(warning::ROWS_IN_QUOTES, text)
            .answer("yes: those are rows", ["--no-quotes"])
            .or_allow("no: it is one cell");
        notes.ask(row.line(), question);
    }
}

#[test]
fn only_rows_of_data_go_on() {
    let mut table = crate::testing::Table::of(
        "agent,value\nAnn,1\n,\nAgent,Value\nBo,none\nCy,1,5\nDi\n\"Ed,2\nFlo\",3\nvalue,agent\nGus,4\n",
    );
    let shape = Shape::new(&table.header, Vec::new(), &Default::default());
    let extent = Extent {
        shape,
        lines: 2..u64::MAX,
        widths: 2..=2,
        ends_at_header: true,
        has_group_rows: true,
    };
    let (mut fates, mut notes) = (Fates::default(), Notes::default());
    let halt =
        ShapeCheck::new(&extent, &table.header).run(&mut table.block, &mut fates, &mut notes);
    assert!(matches!(halt, Some(Halt::Done)));
    assert_eq!((fates.data(), table.block.len()), (&[0, 3, 5, 6][..], 7));
    let others = [Fate::NoRow, Fate::LeftOut(Reason::Header), Fate::LeftOut(Reason::Invalid)];
    assert_eq!([1, 2, 4].map(|row| fates.of(row)), others);
    let warnings = [("skipped", 6), ("uneven-row", 7)];
    assert_eq!(notes.questions()[0].line, Some(8));
    assert_eq!(crate::testing::warnings(&notes), warnings);
}
