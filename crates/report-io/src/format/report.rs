//! What a tool gives the formats to show.

use intake::time::Span;
use serde::Serialize;

use crate::sheet::Sheet;

/// What a tool found. Serializing it gives the fields of the JSON form.
pub trait Report: Serialize + Sized {
    /// The heading, unless `--title` gives one.
    fn title(&self) -> String;
    /// The lines of the plain form.
    fn plain(&self) -> Vec<String>;
    /// The tables of a terminal and of a workbook.
    fn sheets(&self) -> Vec<Sheet<'_>>;
    /// The one table of the CSV form.
    fn csv(&self) -> Sheet<'_>;
    /// The page between its heading and its notes, built with the pieces in [`html`](super::html).
    fn page(&self) -> maud::Markup;

    /// The tables of a workbook, if they differ from a terminal's.
    fn worksheets(&self) -> Vec<Sheet<'_>> {
        self.sheets()
    }

    /// What stands out, in sentences. The page places them itself, with
    /// [`html::findings`](super::html::findings).
    fn findings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Definitions and caveats, shown once after the tables.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Notes that name options. Only a terminal has them, since a page's reader has no command line.
    fn hints(&self) -> Vec<String> {
        Vec::new()
    }

    /// Styles for the tool's own parts of the page.
    fn css(&self) -> &'static str {
        ""
    }

    /// If it is cut into periods, the label, the days and the report of each.
    fn periods(&self) -> Option<Vec<(String, Span, Self)>> {
        None
    }

    /// Everyone who has a statement in any period, so that each keeps one name for their files.
    fn people(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether its statements are everyone's, so that any other beside them is out of date.
    fn is_about_everyone(&self) -> bool {
        true
    }

    /// For each person, a report that says nothing of the others.
    fn statements(&self) -> Vec<(&str, impl Report)> {
        Vec::<(_, Self)>::new()
    }
}
