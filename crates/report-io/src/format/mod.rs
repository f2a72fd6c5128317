//! The five forms of a report.

mod csv;
mod grid;
pub mod html;
mod json;
mod settings;
mod table;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

pub use grid::{Align, Grid, NONE};
pub use settings::Settings;
pub use table::bar;

use crate::notes::Warning;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Plain,
    Table,
    Csv,
    Json,
    Html,
}

/// A tool's findings. Serializing it gives the fields of the JSON form.
pub trait Report: Serialize {
    fn title(&self) -> &'static str;
    /// The lines of the plain form.
    fn plain(&self) -> Vec<String>;
    /// The sections of the table form, each under its heading.
    fn table(&self) -> Vec<(&'static str, Grid)>;
    /// The header and rows of the CSV form.
    fn csv(&self) -> (Vec<&'static str>, Vec<Vec<String>>);
    /// The body of the page.
    fn html(&self) -> maud::Markup;
}

/// What a report was made from, so that a forwarded one hides nothing.
#[derive(Serialize)]
pub(crate) struct Context<'a> {
    pub settings: &'a Settings,
    pub warnings: Vec<Warning>,
    pub skipped: u64,
}

/// Whether the report goes to a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Screen {
    None,
    Monochrome,
    Colour,
}

impl Format {
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    pub(crate) fn render(
        self,
        report: &impl Report,
        context: &Context<'_>,
        screen: Screen,
    ) -> Result<String> {
        Ok(match self {
            Self::Plain => report.plain().iter().map(|line| printable(line) + "\n").collect(),
            Self::Table => table::render(report, context, screen),
            Self::Csv => csv::render(report, screen)?,
            Self::Json => json::render(report, context)?,
            Self::Html => html::render(report, context),
        })
    }
}
