//! A report together with what it was made from.

use intake::{Ledger, Warning};

use super::mailed::{self, Sources};
use super::report::Report;
use super::settings::SettingsList;

/// What a report was made from, so that a forwarded one hides nothing.
#[derive(Clone)]
pub(crate) struct Context<'a> {
    pub settings: SettingsList,
    /// The warnings that `--allow` accepts, and the others.
    pub allowed: Vec<Warning>,
    pub warnings: Vec<Warning>,
    pub skipped: u64,
    pub rows: &'a Ledger,
    pub sources: &'a Sources,
    /// The period in words.
    pub period: Option<String>,
    /// Each filter in words.
    pub filters: Vec<String>,
    /// Whether the report is one person's statement.
    pub is_personal: bool,
}

impl Context<'_> {
    /// Without the warnings, files and filters, since any of them may name other people.
    pub(crate) fn for_one_person(&self, person: &str) -> Self {
        let mut settings = SettingsList::default();
        settings.text("statement_for", Some(person));
        settings.append(&mut self.settings.only(&[
            "from",
            "to",
            "compared_with",
            "rank_by",
            "currency",
        ]));
        Self {
            settings,
            allowed: Vec::new(),
            warnings: Vec::new(),
            filters: Vec::new(),
            is_personal: true,
            ..self.clone()
        }
    }
}

/// Everything that a format shows.
pub(crate) struct Document<'a, R> {
    pub report: &'a R,
    pub context: &'a Context<'a>,
    /// The value of `--title`.
    pub title: Option<&'a str>,
    /// Whether CSV starts with a byte-order mark.
    pub has_bom: bool,
}

impl<R: Report> Document<'_, R> {
    pub(super) fn heading(&self) -> String {
        self.title.map_or_else(|| self.report.title(), String::from)
    }

    /// The period and the filters, which stand under the heading.
    pub(super) fn scope(&self) -> Option<String> {
        let parts = self.context.period.iter().chain(&self.context.filters);
        let parts: Vec<_> = parts.map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join(" · "))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.context.warnings.iter().map(ToString::to_string).collect()
    }

    /// The warnings, and what the report was made from, as a page or a workbook has them.
    pub(super) fn for_mail(&self) -> (Vec<String>, Vec<(String, String)>) {
        let Context { sources, allowed, warnings, .. } = self.context;
        let is_clean = warnings.is_empty() && allowed.is_empty();
        let shown = if is_clean { Default::default() } else { mailed::texts_in(self.report) };
        let public = |warning: &Warning| sources.without_cells(&warning.to_string(), &shown);
        let mut made_from = self.made_from();
        for (label, text) in &mut made_from {
            *text = match label.as_str() {
                "allowed" => Vec::from_iter(allowed.iter().map(public)).join("; "),
                _ => sources.without_folders(text),
            };
        }
        (warnings.iter().map(public).collect(), made_from)
    }

    /// The settings and the count of rows, each with its label.
    pub(super) fn made_from(&self) -> Vec<(String, String)> {
        let mut lines = self.context.settings.shown();
        if !self.context.is_personal {
            lines.push(("rows".to_owned(), self.context.rows.to_string()));
        }
        lines
    }
}
