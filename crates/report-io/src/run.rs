//! One run of a tool: its inputs in turn, and what is learnt about them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::format::Settings;
use crate::input::{self, Content, Kind, Log, Typing};
use crate::notes::OnError;
use crate::options::InputFormat;
use crate::table::{Header, Purpose, Role, Table, Tables};
use crate::{Notes, Options, Problem, Usage};

/// An opened input.
#[expect(clippy::large_enum_variant, reason = "one is made for each file")]
pub enum Source<'a> {
    Log(Log),
    Table(Table<'a>),
}

/// Tells a log from a table, given the start of a text and the row most like a header.
pub type Detect = fn(&str, Option<&Header>) -> Result<Kind, Problem>;

pub struct Run<'a> {
    pub notes: Notes,
    pub settings: Settings,
    options: &'a Options,
    pub(crate) tables: Tables<'a>,
    typing: &'a Typing,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        options: &'a Options,
        roles: &'static [Role],
        typing: &'a Typing,
    ) -> Result<Self, Usage> {
        let on_error = match (options.check, options.skip_invalid) {
            (true, _) => OnError::List,
            (_, true) => OnError::Skip,
            _ => OnError::Stop,
        };
        let (notes, tables) = (Notes::new(on_error), Tables::new(options, roles)?);
        Ok(Self { notes, settings: Settings::default(), options, tables, typing })
    }

    /// Hands each input to `read`.
    pub fn read_inputs(
        &mut self,
        detect: Detect,
        mut read: impl FnMut(Source<'_>, &mut Notes) -> Result<(), Problem>,
    ) -> Result<()> {
        let paths = self.options.inputs();
        let mut seen = std::collections::HashSet::<PathBuf>::new();
        for path in &paths {
            let repeated =
                paths.len() > 1 && path.canonicalize().is_ok_and(|path| !seen.insert(path));
            self.with_file(path, |run, content| {
                if repeated {
                    let message = || "the file is named twice, and is counted twice".into();
                    run.notes.warn("repeated-file", None, message);
                }
                let name = input::name(path);
                read(source(content, &name, detect, run.options, &mut run.tables)?, &mut run.notes)
            })?;
        }
        self.tables.finish(&mut self.notes)?;
        self.settings.list("files", paths.iter().map(|path| input::name(path)));
        self.tables.describe(&mut self.settings);
        Ok(())
    }

    /// Hands `read` a table to look things up in. Filters and `--sheet` do not apply to it.
    pub fn read_lookup(
        &mut self,
        path: &Path,
        read: impl FnOnce(Table<'_>, &mut Notes) -> Result<(), Problem>,
    ) -> Result<()> {
        self.with_file(path, |run, content| {
            let header = run.tables.text_header(&content);
            read(
                run.tables.open(content, header, &input::name(path), Purpose::Lookup)?,
                &mut run.notes,
            )
        })
    }

    fn with_file(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, Content) -> Result<(), Problem>,
    ) -> Result<()> {
        let name = input::name(path);
        self.notes.begin(Some(&name));
        let outcome = input::open(path, self.typing).and_then(|content| read(self, content));
        match self.notes.may_go_on().and(outcome) {
            Ok(()) => {}
            Err(problem) if self.options.check => self.notes.error(problem),
            Err(problem) => return Err(problem.in_file(&name).into()),
        }
        self.notes.begin(None);
        Ok(())
    }
}

fn source<'a>(
    content: Content,
    name: &str,
    detect: Detect,
    options: &Options,
    tables: &'a mut Tables<'_>,
) -> Result<Source<'a>, Problem> {
    let header = tables.text_header(&content);
    let kind = match (&content, options.input_format) {
        (Content::Text { prefix, .. }, _) if prefix.is_empty() && options.table.is_used() => {
            return Err(Problem::new("is empty").help("export the table again"));
        }
        (Content::Workbook(_), Some(InputFormat::Log)) => {
            return Err(Problem::new("is a workbook, not a log").help("leave out --input-format"));
        }
        (Content::Workbook(_), _) | (_, Some(InputFormat::Table)) => Kind::Table,
        (Content::Text { prefix, .. }, forced) => match (detect(prefix, header.as_ref()), forced) {
            (Ok(Kind::Table) | Err(_), Some(InputFormat::Log)) => Kind::Log,
            (kind, _) => kind?,
        },
    };
    let separator = if let Kind::SeparatedLog(separator) = kind { Some(separator) } else { None };
    match content {
        Content::Text { stream, .. } if kind != Kind::Table => match options.table.filter_name() {
            Some(option) => Err(Problem::not_a_table(option)),
            None => Ok(Source::Log(Log {
                stream,
                separator,
                threads: options.threads(),
                block_size: options.block_size.get(),
            })),
        },
        content => tables.open(content, header, name, Purpose::Main).map(Source::Table),
    }
}
