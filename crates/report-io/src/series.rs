//! An `-o` name with fields in it, which stands for a file for each period or person.

use std::path::{Path, PathBuf};

use anyhow::Result;
use intake::time::Period;

use crate::file_names;
use crate::format::{Context, Document, Format, Report, Screen};

pub(crate) const PERIOD: &str = "{period}";

pub(crate) struct Series {
    pub format: Format,
    /// The name as it was given.
    pub pattern: PathBuf,
    pub has_period: bool,
    /// The tool's field for a person, if the name has it.
    pub person: Option<&'static str>,
}

/// Takes each file's name and content, so that only one is in memory at a time.
pub(crate) type Writer<'a> = &'a mut dyn FnMut(PathBuf, Vec<u8>) -> Result<()>;

impl Series {
    /// `None` if the name has no field.
    pub(crate) fn new(name: &Path, format: Format, person: Option<&'static str>) -> Option<Self> {
        let has = |field: &&str| name.to_string_lossy().contains(field);
        let (has_period, person) = (has(&PERIOD), person.filter(has));
        (has_period || person.is_some()).then(|| Self {
            format,
            pattern: name.into(),
            has_period,
            person,
        })
    }

    /// Returns the names of the periods that it has rendered.
    pub(crate) fn render(
        &self,
        whole: &Document<'_, impl Report>,
        days: Period,
        write: Writer<'_>,
    ) -> Result<Vec<String>> {
        let Some(parts) = self.has_period.then(|| whole.report.periods()).flatten() else {
            let label = days.span().map(|span| days.calendar.label(span)).unwrap_or_default();
            self.render_period(whole, &label, write)?;
            return Ok(vec![label]);
        };
        for (label, span, report) in &parts {
            let days = Period { from: Some(span.from), to: Some(span.to), ..days };
            let context = &Context { period: days.words(None), ..whole.context.clone() };
            self.render_period(&Document { report, context, ..*whole }, label, write)?;
        }
        Ok(parts.into_iter().map(|(label, ..)| label).collect())
    }

    fn render_period(
        &self,
        document: &Document<'_, impl Report>,
        period: &str,
        write: Writer<'_>,
    ) -> Result<()> {
        let Some(field) = self.person else {
            let name = file_names::filled(&self.pattern, &[(PERIOD, period)]);
            return write(name, document.render(self.format, Screen::None)?);
        };
        let names = file_names::distinct(document.report.people());
        for (person, report) in &document.report.statements() {
            let context = &document.context.for_one_person(person);
            let title = document.title.map(|title| format!("{title}: {person}"));
            let own = Document { report, context, title: title.as_deref(), ..*document };
            let fields = [(PERIOD, period), (field, names.get(person).map_or("_", String::as_str))];
            write(
                file_names::filled(&self.pattern, &fields),
                own.render(self.format, Screen::None)?,
            )?;
        }
        Ok(())
    }

    /// What matches anyone's statement for a period, if these files are statements.
    pub(crate) fn wildcard(&self, period: &str) -> Option<String> {
        let name = file_names::filled(&self.pattern, &[(PERIOD, period)]);
        Some(glob::Pattern::escape(&name.to_string_lossy()).replace(self.person?, "?*"))
    }
}
