//! The rows of delimited text.

use std::io::Read;
use std::ops::Range;

use record_parse::delimited::{Delimiter, Field, Rows, trim};
use record_parse::{Block, Blocks, ErrorKind};

use super::cells::{Held, Written};
use super::{Batch, Cell, Cells};
use crate::fast::run::Run;
use crate::fast::split::Split;
use crate::{Halt, Problem};

const QUOTE_HELP: &str = "close the quote, and double any quote inside a quoted cell; if quotes \
                          are plain text in this file, add --no-quotes";

/// How a text is cut into cells.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub delimiter: Delimiter,
    /// Whether quotes enclose cells, or are text like any other.
    pub quotes: bool,
}

/// Whole lines, or what kept them from being read.
#[derive(Default)]
pub(crate) struct TextBlock {
    pub block: Block,
    pub error: Option<record_parse::Error>,
}

impl TextBlock {
    /// Returns `false` at the end.
    pub(crate) fn fill(&mut self, blocks: &mut Blocks<impl Read>) -> bool {
        let read = blocks.read(&mut self.block);
        let ended = matches!(read, Ok(false));
        self.error = read.err();
        !ended
    }

    /// No row can be found after one that has no end.
    pub(super) fn check(&mut self) -> Result<(), Problem> {
        match self.error.take() {
            None => Ok(()),
            Some(error) if matches!(error.kind(), ErrorKind::LineTooLong) => {
                Err(Problem::new("the row is longer than 1 MiB, or a quote in it is never closed")
                    .at(error.line(), "", 0..0)
                    .help(QUOTE_HELP))
            }
            Some(error) => Err(error.into()),
        }
    }
}

pub(super) enum Stretch<'a> {
    Usual(Run<'a>),
    Other(&'a Cells<'a>),
}

/// Memory that is used again for each block.
#[derive(Default)]
pub(crate) struct Scratch {
    split: Split,
    pub(super) batch: Batch,
}

impl Dialect {
    pub(super) fn blocks<R: Read>(self, source: R, size: usize) -> Blocks<R> {
        let blocks = Blocks::new(source, size);
        if self.quotes { blocks.of_rows(self.delimiter) } else { blocks }
    }

    /// Calls `each` on the rows of `text`, empty ones included.
    pub(crate) fn rows(
        self,
        text: &str,
        line: u64,
        scratch: &mut Scratch,
        mut each: impl FnMut(&Cells<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.stretches(text, line, scratch, |stretch| match stretch {
            Stretch::Usual(run) => (0..run.len()).try_for_each(|row| each(&run.cells(row))),
            Stretch::Other(cells) => each(cells),
        })
    }

    /// Likewise, with the usual rows that follow each other together.
    pub(super) fn stretches(
        self,
        mut text: &str,
        mut line: u64,
        scratch: &mut Scratch,
        mut each: impl FnMut(Stretch<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut fields = Vec::new();
        while !text.is_empty() {
            if self.quotes {
                let run = scratch.split.scan(text, line, self.delimiter as u8);
                each(Stretch::Usual(run))?;
                line += run.len() as u64;
                text = &text[run.end()..];
            }
            if let Some(written) = self.any_row(text, line, &mut fields, &mut scratch.batch)? {
                let (_, row) = scratch.batch.stored(0);
                let held = Held::Stored { row, written: Some(written) };
                each(Stretch::Other(&Cells { line, held }))?;
                line += 1 + line_ends(written.text);
                text = &text[written.text.len()..];
                text = text.strip_prefix("\r\n").or(text.get(1..)).unwrap_or_default();
            }
        }
        Ok(())
    }

    /// Reads the first row of `text` by the grammar, into `batch`.
    fn any_row<'a>(
        self,
        text: &'a str,
        line: u64,
        fields: &mut Vec<Field<'a>>,
        batch: &mut Batch,
    ) -> Result<Option<Written<'a>>, Problem> {
        batch.clear();
        batch.start_row(line);
        if !self.quotes {
            let text = text.split(['\r', '\n']).next().unwrap_or_default();
            let cells = text.split(char::from(self.delimiter)).enumerate();
            let width = cells.map(|(at, cell)| batch.push(at, Cell::of_text(cell))).count();
            return Ok(Some(Written { text, width }));
        }
        let row = Rows::numbered_from(line, text, self.delimiter).read(fields).transpose();
        let row = row.map_err(|error| Problem::from(error).help(QUOTE_HELP))?;
        for (position, field) in fields.iter().enumerate() {
            batch.push(position, Cell::of_text(&field.text()));
        }
        Ok(row.map(|row| Written { text: row.text, width: fields.len() }))
    }

    /// The bytes of a row's text that hold one cell.
    pub(crate) fn span(self, row: &str, position: usize) -> Range<usize> {
        let cell = if self.quotes {
            let mut fields = Vec::new();
            Rows::numbered_from(1, row, self.delimiter).read(&mut fields);
            fields.get(position).map(Field::raw)
        } else {
            row.split(char::from(self.delimiter)).nth(position).map(trim)
        };
        let cell = cell.unwrap_or(&row[row.len()..]);
        let start = cell.as_ptr().addr() - row.as_ptr().addr();
        start..start + cell.len()
    }
}

pub(crate) fn line_ends(text: &str) -> u64 {
    (text.matches(['\r', '\n']).count() - text.matches("\r\n").count()) as u64
}

/// Each row's line and cells, and the line of an error, by the shortcut and by the grammar alone.
/// The two must be equal; tests and the fuzzer hold them so.
#[doc(hidden)]
pub fn read_both_ways(text: &str) -> [Vec<(u64, Option<Vec<String>>)>; 2] {
    let delimiter = Delimiter::Comma;
    let mut fast = Vec::new();
    let dialect = Dialect { delimiter, quotes: true };
    let outcome = dialect.rows(text, 1, &mut Scratch::default(), |cells| {
        let texts = (0..cells.width()).map(|position| cells.get(position).text().into());
        fast.push((cells.line, Some(texts.collect())));
        Ok(())
    });
    if let Err(Halt::Failed(problem)) = outcome {
        fast.push((problem.line.unwrap_or(0), None));
    }

    let mut plain = Vec::new();
    let mut rows = Rows::numbered_from(1, text, delimiter);
    let mut fields = Vec::new();
    while let Some(row) = rows.read(&mut fields) {
        let texts = fields.iter().map(|field| crate::text::composed(field.text()).into());
        plain.push(match row {
            Ok(row) => (row.line, Some(texts.collect())),
            Err(error) => (error.line(), None),
        });
    }
    [fast, plain]
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn usual_rows_split_as_the_grammar_reads_them(
        text in "((([a é]{0,30}|\"[a, ]{0,30}\"),){0,12}(x|\"y\")?\r?\n|[a\",\r\n \u{feff}]{0,5}){0,8}",
    ) {
        let [fast, plain] = read_both_ways(&text);
        proptest::prop_assert_eq!(fast, plain);
    }
}
