//! What a tool gives the formats to show.

use intake::time::Span;
use serde::Serialize;

use super::section::{Medium, Sections};
use crate::sheet::Sheet;

/// What a tool found. Serializing it gives the fields of the JSON form.
pub trait Report: Serialize + Sized {
    /// The heading, unless `--title` gives one.
    fn title(&self) -> String;
    /// The lines of the plain form.
    fn plain(&self) -> Vec<String>;
    /// The one table of the CSV form.
    fn csv(&self) -> Sheet<'_>;
    /// What people read. Drawings are built with the pieces in [`html`](super::html).
    fn sections(&self, medium: Medium) -> Sections<'_>;
    /// Styles for the tool's own drawings.
    fn css(&self) -> &'static str;

    /// If it is cut into periods, the label, the days and the report of each.
    fn periods(&self) -> Option<Vec<(String, Span, Self)>> {
        None
    }

    /// Everyone who has a statement in any period, so that each keeps one name for their files.
    fn people(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether everyone gets a statement, so that any other statement in their folder is out of date.
    fn is_about_everyone(&self) -> bool {
        true
    }

    /// For each person, a report that says nothing of the others.
    fn statements(&self) -> Vec<(&str, Self)> {
        Vec::new()
    }
}
