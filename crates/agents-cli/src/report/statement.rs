//! One agent's statement: their place, pay and deals, and nobody else's.

use maud::Markup;
use report_io::format;
use report_io::sheet::Sheet;
use serde::{Serialize, Serializer};

use super::contents::Report;

/// A report about one agent, whose groups hold no other place.
pub(super) struct Statement<'a>(pub Report<'a>);

impl format::Report for Statement<'_> {
    fn title(&self) -> String {
        format!("Statement for {}", self.0.label(self.0.agent.unwrap_or_default()))
    }

    fn plain(&self) -> Vec<String> {
        [vec![self.title()], self.0.plain()].concat()
    }

    fn sheets(&self) -> Vec<Sheet<'_>> {
        let (counted, others) = self.0.listed.iter().partition::<Vec<_>, _>(|row| row.counts());
        let sheets = [
            self.0.working_sheet(),
            (self.0.groups.len() > 1).then(|| self.0.ranking_sheet("Places")),
            Some(self.0.rows_sheet("Deals that count", counted)),
            Some(self.0.rows_sheet("Deals that do not count", others)).filter(|it| !it.is_empty()),
        ];
        sheets.into_iter().flatten().collect()
    }

    fn csv(&self) -> Sheet<'_> {
        self.0.explained_csv(Some(self.title()))
    }

    fn page(&self) -> Markup {
        self.0.statement_page(&self.sheets())
    }

    fn findings(&self) -> Vec<String> {
        self.0.findings()
    }

    fn css(&self) -> &'static str {
        self.0.css()
    }
}

impl Serialize for Statement<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.statement_json().serialize(serializer)
    }
}
