//! Finding the header among a table's first rows.

use std::cmp::Reverse;

use record_parse::delimited::{Delimiter, Rows};

use crate::Problem;
use crate::text::{fold, quote};

/// How many rows that are not empty may hold the header.
pub(super) const SEARCHED: usize = 50;

/// The row most like a header.
#[derive(Clone, Debug)]
pub struct Header {
    pub line: u64,
    /// `None` in a workbook.
    pub delimiter: Option<Delimiter>,
    /// How many of its cells the tool or the options know.
    pub known: usize,
    /// No cell of it starts as a number, date or time does.
    pub wordy: bool,
    pub(super) names: Vec<String>,
    /// The most cells that a row may have. Some exports end each row with a delimiter.
    pub(super) width: usize,
}

/// The number of a row, and its cells.
pub(super) type Candidate = (u64, Vec<String>);

/// A header as it is compared: case, spaces and underscores make no difference.
pub(super) fn key(header: &str) -> String {
    fold(header).replace(|c: char| c.is_whitespace() || matches!(c, '_' | '-'), "")
}

impl Header {
    /// The header of a text, if it is a table at all. `known` holds keys.
    pub fn of_text(prefix: &str, known: &[String]) -> Option<Self> {
        let first = record_parse::Lines::new(prefix).next().unwrap_or_default();
        let declared = first.trim_start_matches(['\u{feff}', '"']).strip_prefix("sep=");
        [Delimiter::Comma, Delimiter::Semicolon, Delimiter::Tab, Delimiter::Pipe]
            .into_iter()
            .filter(|&delimiter| prefix.contains(char::from(delimiter)))
            .filter(|&delimiter| declared.is_none_or(|sep| sep.starts_with(char::from(delimiter))))
            .filter_map(|delimiter| {
                let rows = first_rows(prefix, delimiter);
                let header = Self::of_rows(&rows, known)?;
                let split = rows.iter().filter(|(_, cells)| cells.len() > 1).count();
                (header.known > 0 || split * 2 >= rows.len())
                    .then_some(Self { delimiter: Some(delimiter), ..header })
            })
            .min_by_key(|header| Reverse(header.merit()))
    }

    pub(super) fn of_rows(rows: &[Candidate], known: &[String]) -> Option<Self> {
        let candidate = |(index, (line, cells)): (usize, &Candidate)| {
            let numeric =
                |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '$');
            let wordy = !cells.iter().any(numeric);
            let mut keys: Vec<_> = cells.iter().map(|cell| key(cell)).collect();
            keys.retain(|key| known.contains(key));
            keys.sort();
            keys.dedup();
            // One known word among numbers is data, such as the outcome `AGENT`.
            let known = if keys.len() > 1 || wordy { keys.len() } else { 0 };
            let next = rows.get(index + 1).map_or(&[][..], |(_, cells)| cells);
            let padded = next.iter().skip(cells.len()).all(String::is_empty);
            let width = cells.len().max(if padded { next.len() } else { 0 });
            Self { line: *line, delimiter: None, known, wordy, names: cells.clone(), width }
        };
        (rows.iter().enumerate().map(candidate))
            .filter(|header| header.filled() > 1)
            .min_by_key(|header| Reverse(header.merit()))
    }

    fn merit(&self) -> (usize, bool, usize) {
        (self.known, self.wordy, self.filled())
    }

    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    /// The columns called `name`: those spelt exactly so, or else loosely.
    pub(super) fn positions(&self, name: &str) -> Vec<usize> {
        let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<_> {
            (0..self.names.len()).filter(|&at| matches(&self.names[at])).collect()
        };
        let (exact, wanted) = (matching(&|header| header == name), key(name));
        if exact.is_empty() { matching(&|header| key(header) == wanted) } else { exact }
    }

    /// The one column that an option names.
    pub(super) fn position(&self, name: &str, option: &str) -> Result<usize, Problem> {
        match self.positions(name)[..] {
            [only] => Ok(only),
            [] => Err(self
                .problem(format!("{option} names {}, which is not a header", quote(name)))
                .help("use one of these headers, in quotes if it has spaces")),
            _ => Err(self
                .problem(format!("{option} names {}, which heads several columns", quote(name)))
                .help("rename all but one of them")),
        }
    }

    /// A problem with the header, which lists it.
    pub(super) fn problem(&self, message: String) -> Problem {
        let names = self.names.iter().filter(|name| !name.is_empty());
        let mut names: Vec<_> = names.take(61).map(|name| quote(name)).collect();
        names.iter_mut().skip(60).for_each(|last| *last = "…".into());
        Problem::new(format!("{message}; the headers are {}", names.join(", "))).on_line(self.line)
    }
}

fn first_rows(prefix: &str, delimiter: Delimiter) -> Vec<Candidate> {
    let (mut rows, mut fields) = (Rows::numbered_from(1, prefix, delimiter), Vec::new());
    let next = || {
        let line = rows.read(&mut fields)?.ok()?.line;
        Some((line, fields.iter().map(|field| field.text().into_owned()).collect::<Vec<_>>()))
    };
    let filled = |(_, cells): &Candidate| cells.iter().any(|cell| !cell.is_empty());
    std::iter::from_fn(next).filter(filled).take(SEARCHED).collect()
}
