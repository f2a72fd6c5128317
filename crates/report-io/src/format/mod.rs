//! The forms of a report.

pub(crate) mod csv;
mod document;
pub mod html;
pub(crate) mod json;
mod mailed;
mod report;
mod screen;
mod section;
mod settings;
mod table;
mod xlsx;

use anyhow::Result;
use intake::text::printable;

pub(crate) use document::{Context, Document};
pub(crate) use mailed::Sources;
pub use report::Report;
pub(crate) use screen::Screen;
pub use section::{Medium, Sections};
pub use settings::SettingsList;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Plain,
    Table,
    Csv,
    Json,
    Html,
    Xlsx,
}

impl<R: Report> Document<'_, R> {
    pub(crate) fn render(&self, format: Format, screen: Screen) -> Result<Vec<u8>> {
        Ok(match format {
            Format::Plain => self.plain().into(),
            Format::Table => table::render(self, screen).into(),
            Format::Csv => csv::render(&self.report.csv(), screen, self.has_bom).into(),
            Format::Json => json::render(self.report, self.context)?.into(),
            Format::Html => html::render(self).into(),
            Format::Xlsx => xlsx::render(self)?,
        })
    }

    fn plain(&self) -> String {
        self.report.plain().iter().map(|line| printable(line) + "\n").collect()
    }
}
