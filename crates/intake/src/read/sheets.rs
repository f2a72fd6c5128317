//! Which sheet of a workbook holds the rows.

use super::run::Intake;
use crate::layout::search::{self, Found};
use crate::layout::{Header, Holds, Role, key};

use crate::problem::Problem;
use crate::question::Question;
use crate::source::{Source, WorkbookFile};
use crate::text::{listed, quote};
use crate::warning;
use crate::words::Heading;

/// How many sheets of a workbook are looked at for its table.
const MOST_SHEETS: usize = 64;

/// A sheet, and its header if it has one.
pub(super) struct Sheet {
    pub source: Source,
    pub found: Option<Found>,
}

/// A sheet that has a header.
struct Headed {
    name: String,
    header: Header,
    /// Whether its headers name a person and a figure.
    is_table: bool,
}

impl Headed {
    /// Whether it has most of the other's headers.
    fn is_like(&self, other: &Self) -> bool {
        let names = self.header.names.iter().filter(|name| !name.is_empty());
        let shared = names.filter(|name| !other.header.positions(name).is_empty());
        2 * shared.count() > other.header.named()
    }
}

impl Intake {
    pub(super) fn sheet(
        &self,
        file: &WorkbookFile,
        name: Option<&str>,
        is_lookup: bool,
    ) -> Result<Sheet, Problem> {
        let mut source = Source::Workbook(file.open(name)?.into());
        let wanted = self.spec.header.filter(|_| !is_lookup);
        let found = search::in_sheet(&mut source, wanted, &self.known, is_lookup)?;
        Ok(Sheet { source, found })
    }

    /// The sheet that holds the rows, where `--sheet` names none. It asks if several do.
    pub(super) fn evident_sheet(&mut self, file: &WorkbookFile) -> Result<Sheet, Problem> {
        let first = self.sheet(file, None, false)?;
        let Source::Workbook(book) = &first.source else { return Ok(first) };
        let header_of = |name: &String| {
            let header = match *name == book.sheet {
                true => first.found.as_ref()?.header.clone(),
                false => self.sheet(file, Some(name), false).ok()?.found?.header,
            };
            Some(Headed { name: name.clone(), is_table: self.is_table(&header), header })
        };
        let headed: Vec<_> = book.sheets.iter().take(MOST_SHEETS).filter_map(header_of).collect();
        match tables_among(&headed)[..] {
            [only] if only.name != book.sheet => {
                self.notes.decide(format!("read the sheet {}", quote(&only.name)));
                self.sheet(file, Some(&only.name), false)
            }
            [] | [_] => Ok(first),
            ref several => Err(which_sheet(several).into()),
        }
    }

    fn is_table(&self, header: &Header) -> bool {
        let has = |role: &Role| {
            let chosen = self.spec.columns.iter().filter(|choice| choice.role == role.name);
            chosen.into_iter().any(|choice| !choice.columns(header).is_empty())
                || header.names.iter().any(|name| Heading::new(name).has(role.words))
        };
        let is_figure = |role: &&Role| matches!(role.holds, Holds::Money | Holds::Times);
        self.roles.first().is_some_and(has) && self.roles.iter().filter(is_figure).any(has)
    }
}

/// The tables and the sheets like them, or with no table, all. A sheet of half the width or
/// less is a cover or a summary.
fn tables_among(sheets: &[Headed]) -> Vec<&Headed> {
    let known: Vec<_> = sheets.iter().filter(|sheet| sheet.is_table).collect();
    // Another month's sheet may have a word of its own for the person or the figure.
    let is_like_one = |sheet: &Headed| known.iter().any(|table| sheet.is_like(table));
    let mut tables: Vec<_> = sheets.iter().filter(|it| it.is_table || is_like_one(it)).collect();
    if tables.is_empty() {
        tables.extend(sheets);
    }
    let widest = tables.iter().map(|sheet| sheet.header.named()).max().unwrap_or(0);
    tables.retain(|sheet| sheet.header.named() * 2 > widest);
    tables
}

fn which_sheet(sheets: &[&Headed]) -> Question {
    let names = listed(sheets.iter().map(|sheet| quote(&sheet.name)), 12);
    let mut question = Question::new(
        warning::OTHER_SHEET,
        format!("the sheets {names} each hold a table; which are to be read?"),
    );
    let option = |sheet: &&Headed| ["--sheet".to_owned(), sheet.name.clone()];
    let keys = |sheet: &Headed| Vec::from_iter(sheet.header.names.iter().map(|name| key(name)));
    let are_alike = |a: &Headed, b: &Headed| {
        keys(a) == keys(b) || a.is_like(b) && b.is_like(a) && a.is_table && b.is_table
    };
    if sheets.windows(2).all(|pair| are_alike(pair[0], pair[1])) {
        question = question.answer("all of them", sheets.iter().flat_map(option));
    }
    for sheet in sheets {
        let headers = sheet.header.names.iter().filter(|name| !name.is_empty()).cloned();
        question = question.answer(listed(headers, 4), option(sheet));
    }
    question
}
