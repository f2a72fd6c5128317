//! What the tables of one run have in common.

use serde_json::json;

use super::header::{Header, SEARCHED, key};
use super::history::{History, Purpose, Read};
use super::read::{Body, Table};
use super::roles::Role;
use super::workbook::Sheet;
use crate::format::Settings;
use crate::input::Content;
use crate::text::quote;
use crate::{Notes, Options, Problem, Usage};

pub(crate) struct Tables<'a> {
    options: &'a Options,
    roles: &'static [Role],
    history: History,
}

impl<'a> Tables<'a> {
    pub(crate) fn new(options: &'a Options, roles: &'static [Role]) -> Result<Self, Usage> {
        let names: Vec<_> = roles.iter().map(|role| role.name).collect();
        let table = &options.table;
        if let Some(choice) = table.columns.iter().find(|choice| !names.contains(&&*choice.role)) {
            let (role, names) = (quote(&choice.role), names.join(", "));
            return Err(Usage(format!(
                "--column has no role {role}; write ROLE=HEADER with one of {names}"
            )));
        }
        if table.from.zip(table.to).is_some_and(|(from, to)| from > to) {
            return Err(Usage("--from is later than --to; swap them".into()));
        }
        Ok(Self { options, roles, history: History::default() })
    }

    /// The keys of the headers that the tool or the options know.
    fn known(&self) -> Vec<String> {
        let table = &self.options.table;
        let named = table.columns.iter().map(|choice| &choice.header);
        let named = named.chain(table.conditions.iter().map(|condition| &condition.header));
        let named = named.map(|header| key(header)).filter(|key| !key.is_empty());
        self.roles.iter().flat_map(|role| role.keys()).chain(named).collect()
    }

    /// The row of a text that is most like a header. A workbook's is found when it is opened.
    pub(crate) fn text_header(&self, content: &Content) -> Option<Header> {
        match content {
            Content::Text { prefix, .. } => Header::of_text(prefix, &self.known()),
            Content::Workbook(_) => None,
        }
    }

    pub(crate) fn open(
        &mut self,
        content: Content,
        text_header: Option<Header>,
        name: &str,
        purpose: Purpose,
    ) -> Result<Table<'_>, Problem> {
        self.history.opened += 1;
        let (header, body) = match content {
            Content::Text { stream, .. } => (text_header, Body::Text(stream)),
            Content::Workbook(stream) => {
                let wanted =
                    self.options.table.sheet.as_deref().filter(|_| purpose == Purpose::Main);
                self.history.workbooks += usize::from(wanted.is_some());
                let mut sheet = Sheet::open(stream, wanted)?;
                let mut rows = Vec::new();
                for row in sheet.rows()?.take(SEARCHED) {
                    let (line, cells) = row?;
                    let mut names = Vec::new();
                    for (position, cell) in cells {
                        names.resize(names.len().max(position + 1), String::new());
                        names[position] = cell.text.into_owned();
                    }
                    rows.push((line, names));
                }
                (Header::of_rows(&rows, &self.known()), Body::Sheet(Box::new(sheet)))
            }
        };
        let Some(header) = header else {
            let help =
                "a table needs a row of headers, separated by commas, semicolons, tabs or pipes";
            return Err(Problem::new(format!("has no header in its first {SEARCHED} rows"))
                .help(body.other_sheets().unwrap_or(help.into())));
        };
        Table::new(name, header, body, purpose, self.options, &mut self.history)
    }

    /// Reports options that had no effect, or left nothing.
    pub(crate) fn finish(&self, notes: &mut Notes) -> Result<(), Problem> {
        let (table, history) = (&self.options.table, &self.history);
        if let (0, 0, Some(option)) = (history.opened, notes.errors.count, table.layout_name()) {
            return Err(Problem::not_a_table(option));
        }
        if table.sheet.is_some() && history.workbooks == 0 {
            notes.warn("unused-option", None, || {
                "--sheet has no effect: no input is a workbook".into()
            });
        }
        for (name, _) in table.missing.iter().filter_map(|text| text.split_once('=')) {
            if history.read.iter().all(|read| read.header.positions(name.trim()).is_empty()) {
                notes.warn("unused-option", None, || {
                    format!("--missing names {}, which is not a header", quote(name))
                });
            }
        }
        if history.offered > 0 && history.chosen == 0 && table.filter_name().is_some() {
            let filters = self.filters().join(", ");
            notes.warn("no-rows", None, || {
                format!("no row is left after {filters}; check the values")
            });
        }
        Ok(())
    }

    fn filters(&self) -> Vec<String> {
        let table = &self.options.table;
        (table.conditions.iter().map(|condition| format!("--where {condition}")))
            .chain(table.from.map(|date| format!("--from {date}")))
            .chain(table.to.map(|date| format!("--to {date}")))
            .collect()
    }

    /// Which column took which role, a line for each file.
    pub(crate) fn roles_taken(&self) -> Vec<String> {
        let line = |Read { file, roles, .. }: &Read| {
            let roles: Vec<_> =
                roles.iter().map(|(role, header)| format!("{role} = {header}")).collect();
            format!("{file}: {}", roles.join(", "))
        };
        self.history.read.iter().map(line).collect()
    }

    pub(crate) fn describe(&self, settings: &mut Settings) {
        let table = &self.options.table;
        settings.text("sheet", table.sheet.as_ref());
        let columns = self.history.read.iter().flat_map(|Read { file, roles, .. }| {
            roles
                .iter()
                .map(move |(role, header)| json!({"file": file, "role": role, "header": header}))
        });
        let text = Some(self.roles_taken().join("; ")).filter(|text| !text.is_empty());
        settings.add("columns", columns.collect::<Vec<_>>(), text);
        settings.list("filters", self.filters());
        settings.text("date_format", table.date_format.as_ref());
        settings.list("missing", &table.missing);
    }
}
