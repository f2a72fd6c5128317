//! Finding the header among a table's first rows.

use std::cmp::Reverse;

use foldhash::HashSet;
use record_parse::delimited::Delimiter;
use record_parse::{Blocks, Lines};

use super::header::{Header, is_numeric, key};
use super::role::{Role, Unasked};
use super::spec::HeaderRow;
use crate::open::Text;
use crate::problem::Problem;
use crate::source::{Block, CellSearch, Dialect, Source};
use crate::time::{BusinessCalendar, NoPeriod};
use crate::words::Heading;

/// How many rows that are not empty may hold the header.
pub(crate) const SEARCHED: usize = 50;

/// The headers that the tool or the options know.
#[derive(Debug, Default)]
pub struct Known {
    /// The keys of the roles' own names, and of the headers that options name.
    pub(super) names: HashSet<String>,
    /// The roles' other words, which a cell of data may hold too.
    words: HashSet<&'static str>,
}

impl Known {
    pub fn new<'a>(roles: &[Role], named: impl Iterator<Item = &'a str>) -> Self {
        let unasked = || roles.iter().filter(|role| role.unasked != Unasked::Never);
        let own =
            unasked().flat_map(|role| ["", "id", "name"].map(|end| role.name.to_owned() + end));
        let words = unasked().flat_map(|role| role.words.any.split_ascii_whitespace());
        Self {
            names: own.chain(named.map(key)).filter(|key| !key.is_empty()).collect(),
            words: words.map(|word| word.trim_matches('*')).collect(),
        }
    }

    /// How many different known headers a row has.
    fn among(&self, cells: &[String], is_wordy: bool) -> usize {
        let is_word = |cell: &str| self.words.contains(&*Heading::new(cell).stem());
        let is_known =
            |cell: &&String| self.names.contains(&key(cell)) || is_wordy && is_word(cell);
        cells.iter().filter(is_known).map(|cell| key(cell)).collect::<HashSet<_>>().len()
    }
}

/// A header, and the rows above it.
#[derive(Debug)]
pub struct Found {
    pub header: Header,
    pub(crate) above: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub line: u64,
    pub cells: Vec<String>,
}

/// Collects the first rows that are not empty, from the one that `--header` names.
#[derive(Clone)]
struct Search<'a> {
    known: &'a Known,
    wanted: Option<HeaderRow>,
    /// Whether a column may be headed by a period, such as `2024-Q1`.
    has_periods: bool,
    rows: Vec<Candidate>,
}

/// The header of a text to look things up in, if it is a table at all.
pub fn in_text(prefix: &str, known: &Known) -> Option<Found> {
    in_lines(prefix, 1, true, Search { known, wanted: None, has_periods: true, rows: Vec::new() })
}

pub(crate) fn in_input(
    text: &mut Text,
    quotes: bool,
    wanted: Option<HeaderRow>,
    known: &Known,
) -> Option<Found> {
    let search = Search { known, wanted, has_periods: false, rows: Vec::new() };
    let Some(HeaderRow::At(line)) = wanted else {
        return in_lines(&text.prefix, 1, quotes, search);
    };
    // The row may be anywhere, and the delimiter of the rows above it another.
    let mut blocks = Blocks::new(text.look(), 64 * 1024);
    let mut block = record_parse::Block::default();
    let mut lines = String::new();
    while lines.len() < 64 * 1024 && blocks.read(&mut block).unwrap_or(false) {
        let text = String::from_utf8_lossy(block.bytes()).replace("\r\n", "\n");
        let above = line.saturating_sub(block.first_line()) as usize;
        lines.extend(text.split_inclusive(['\r', '\n']).skip(above));
    }
    in_lines(&lines, line, quotes, search)
}

fn in_lines(text: &str, first_line: u64, quotes: bool, search: Search<'_>) -> Option<Found> {
    let first = Lines::new(text).next().unwrap_or_default();
    let declared = first.trim_start_matches(['\u{feff}', '"']).strip_prefix("sep=");
    let found = |delimiter| {
        let dialect = Dialect { delimiter, quotes };
        let mut search = search.clone();
        let mut block = Block::default();
        // Rows that cannot be split are for the real reading to report.
        _ = block.split(text, first_line, dialect, &CellSearch::default());
        search.see(&block);
        let split = search.rows.iter().filter(|row| row.cells.len() > 1).count();
        let is_mostly_split = split * 2 >= search.rows.len();
        let mut found = search.best()?;
        found.header.dialect = Some(dialect);
        (found.header.known > 0 || is_mostly_split).then_some(found)
    };
    [Delimiter::Comma, Delimiter::Semicolon, Delimiter::Tab, Delimiter::Pipe]
        .into_iter()
        .filter(|&delimiter| text.contains(char::from(delimiter)))
        .filter(|&delimiter| declared.is_none_or(|sep| sep.starts_with(char::from(delimiter))))
        .filter_map(found)
        .min_by_key(|found| Reverse(merit(&found.header)))
}

pub(crate) fn in_sheet(
    source: &mut Source,
    wanted: Option<HeaderRow>,
    known: &Known,
    has_periods: bool,
) -> Result<Option<Found>, Problem> {
    let mut search = Search { known, wanted, has_periods, rows: Vec::new() };
    source.look(|block| search.see(block))?;
    Ok(search.best())
}

impl Search<'_> {
    /// Returns whether there is room for more.
    fn see(&mut self, block: &Block) -> bool {
        let first_line = if let Some(HeaderRow::At(line)) = self.wanted { line } else { 0 };
        let rows =
            block.rows().filter(|it| it.line() >= first_line && it.filled().next().is_some());
        let rows = rows.map(|cells| Candidate { line: cells.line(), cells: cells.texts() });
        self.rows.extend(rows.take(SEARCHED - self.rows.len()));
        self.rows.len() < SEARCHED
    }

    fn best(mut self) -> Option<Found> {
        let candidates = (0..self.rows.len()).map(|index| self.header_at(index));
        let mut candidates = candidates.filter(|header| filled(&header.names) > 1);
        let header = match self.wanted {
            None => candidates.min_by_key(|header| Reverse(merit(header)))?,
            Some(HeaderRow::At(line)) => candidates.find(|header| header.line == line)?,
            Some(HeaderRow::Absent) => {
                let widths = || self.rows.iter().map(|row| row.cells.len());
                let width = widths().max().filter(|&most| most > 1)?;
                let names = (1..=width).map(|number| number.to_string()).collect();
                // The delimiter that gives the most rows one width is the table's.
                let known = widths().filter(|&own| own == width).count();
                Header { names, width, known, ..Header::default() }
            }
        };
        self.rows.retain(|row| row.line < header.line);
        Some(Found { header, above: self.rows })
    }

    fn header_at(&self, index: usize) -> Header {
        let Candidate { line, cells } = &self.rows[index];
        let is_word = |cell: &String| !is_numeric(cell) || self.has_periods && is_period(cell);
        let wordy = cells.iter().all(is_word);
        // One known word among numbers is data, such as the outcome `AGENT`.
        let known = Some(self.known.among(cells, wordy)).filter(|&known| known > 1 || wordy);
        let next = self.rows.get(index + 1).map_or(&[][..], |next| &next.cells);
        let is_padded = next.iter().skip(cells.len()).all(String::is_empty);
        let width = cells.len().max(if is_padded { next.len() } else { 0 });
        let known = known.unwrap_or(0);
        Header { line: *line, names: cells.clone(), known, wordy, width, ..Header::default() }
    }
}

impl Found {
    /// The line of a header above this one that has rows of its own.
    pub(crate) fn table_above(&self, known: &Known) -> Option<u64> {
        let is_table = |pair: &&[Candidate]| {
            let [names, row] = [&pair[0].cells, &pair[1].cells];
            // `Agent,All` and the like are a report's settings, not a header.
            let enough = if filled(names) > 2 && known.among(names, false) > 0 { 1 } else { 2 };
            is_wordy(names) && known.among(names, true) >= enough && filled(row) > 1
        };
        self.above.windows(2).find(is_table).map(|pair| pair[0].line)
    }
}

fn merit(header: &Header) -> (usize, bool, usize) {
    (header.known, header.wordy, filled(&header.names))
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_wordy(cells: &[String]) -> bool {
    !cells.iter().any(|cell| is_numeric(cell))
}

/// A bare year may as well be an amount.
fn is_period(cell: &str) -> bool {
    cell.parse::<u64>().is_err()
        && BusinessCalendar::default().period(cell) != Err(NoPeriod::Unknown)
}
