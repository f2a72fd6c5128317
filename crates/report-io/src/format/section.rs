//! The parts of a report. A tool lists them once, and each format renders what it can:
//!
//! | Section | Page | Terminal | Workbook |
//! |---|---|---|---|
//! | findings | in place | first | under `About` |
//! | table | in place | in place | a worksheet |
//! | figures | its drawing | its tables | its tables |
//! | chart | its drawing | nothing | its tables, after all others |
//! | notes | in place | last | under `About` |

use maud::Markup;

use crate::sheet::Sheet;

/// Where a report is read, which decides how much a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Page,
    /// Only here does the reader have a command line, so only here do sentences name options.
    Terminal,
    /// A workbook or CSV.
    Spreadsheet,
}

/// A report's sections, in the order of the page.
#[derive(Default)]
pub struct Sections<'a>(pub(super) Vec<Section<'a>>);

pub(super) enum Section<'a> {
    Findings(Vec<String>),
    Table(Sheet<'a>),
    Figures(Drawing<'a>, Vec<Sheet<'a>>),
    Chart(Drawing<'a>, Vec<Sheet<'a>>),
    Notes(Vec<String>),
}

/// Only a page calls it, so that no other format pays for the markup.
type Drawing<'a> = Box<dyn Fn() -> Markup + 'a>;

impl<'a> Sections<'a> {
    /// Adds what stands out, in sentences.
    pub fn findings(&mut self, sentences: Vec<String>) {
        self.0.push(Section::Findings(sentences));
    }

    /// Adds those of the tables that have rows.
    pub fn tables(&mut self, tables: impl IntoIterator<Item = Sheet<'a>>) {
        self.0.extend(tables.into_iter().filter(|table| !table.is_empty()).map(Section::Table));
    }

    /// Adds figures that a page sets out in its own way, such as on cards or in a grid.
    pub fn figures(
        &mut self,
        draw: impl Fn() -> Markup + 'a,
        tables: impl IntoIterator<Item = Sheet<'a>>,
    ) {
        self.0.push(Section::Figures(Box::new(draw), tables.into_iter().collect()));
    }

    /// Adds a chart, with the tables from which a workbook draws its own.
    pub fn chart(
        &mut self,
        draw: impl Fn() -> Markup + 'a,
        tables: impl IntoIterator<Item = Sheet<'a>>,
    ) {
        self.0.push(Section::Chart(Box::new(draw), tables.into_iter().collect()));
    }

    /// Adds definitions and caveats.
    pub fn notes(&mut self, notes: Vec<String>) {
        self.0.push(Section::Notes(notes));
    }

    /// Sorts the sections by kind, for a format that draws nothing.
    pub(super) fn by_kind(self) -> Undrawn<'a> {
        let mut all = Undrawn::default();
        for section in self.0 {
            match section {
                Section::Findings(sentences) => all.findings.extend(sentences),
                Section::Table(table) => all.tables.push(table),
                Section::Figures(_, tables) => all.tables.extend(tables),
                Section::Chart(_, tables) => all.chart_tables.extend(tables),
                Section::Notes(notes) => all.notes.extend(notes),
            }
        }
        all
    }
}

#[derive(Default)]
pub(super) struct Undrawn<'a> {
    pub findings: Vec<String>,
    pub tables: Vec<Sheet<'a>>,
    pub chart_tables: Vec<Sheet<'a>>,
    pub notes: Vec<String>,
}
