//! A page or a workbook is passed on, so it must not show a customer or the sender's folders.

use std::collections::HashSet;

use intake::Intake;
use intake::open::without_folders;
use intake::text::quote;
use serde::Serialize;
use serde_json::Value;

/// What a run knows of its inputs.
pub(crate) struct Sources {
    /// The input paths that have folders. The longest is first, since one may end in another.
    paths: Vec<String>,
    /// The tables' headers, quoted as messages cite them.
    headers: HashSet<String>,
}

impl Sources {
    pub(crate) fn of(intake: &Intake) -> Self {
        let mut paths = intake.history.files.clone();
        paths.retain(|path| without_folders(path) != path);
        paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
        let names = intake.history.tables.iter().flat_map(|table| &table.header.names);
        Self { paths, headers: names.map(|name| quote(name)).collect() }
    }

    /// The text, with each input under its file's name alone.
    pub(super) fn without_folders(&self, text: &str) -> String {
        self.paths
            .iter()
            .fold(text.to_owned(), |text, path| text.replace(path, without_folders(path)))
    }

    /// A warning may cite any cell. Only a header, or a name that the report has anyway, is known
    /// to be no customer's, so all else that it cites is withheld.
    pub(super) fn without_cells(&self, warning: &str, shown: &HashSet<String>) -> String {
        let parts = warning.split('`').zip([false, true].into_iter().cycle());
        let public = parts.map(|(part, is_cited)| match format!("`{part}`") {
            _ if !is_cited => self.without_folders(part),
            cited if self.headers.contains(&cited) || shown.contains(&cited) => cited,
            _ => "[withheld]".to_owned(),
        });
        public.collect()
    }
}

/// Every text in a report, as a message would cite it.
pub(super) fn texts_in(report: &impl Serialize) -> HashSet<String> {
    let (mut texts, mut rest) = (HashSet::new(), Vec::from_iter(serde_json::to_value(report)));
    while let Some(value) = rest.pop() {
        match value {
            Value::String(text) => _ = texts.insert(quote(&text)),
            Value::Array(items) => rest.extend(items),
            Value::Object(fields) => rest.extend(fields.into_values()),
            _ => {}
        }
    }
    texts
}
