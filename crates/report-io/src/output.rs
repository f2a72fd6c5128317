//! Which forms of the report are wanted, and where each goes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::{Args, ValueHint};

use crate::destination::{Destination, Drafts, in_real_folder, is_one_of};
use crate::endings::{format_of, has_reports_ending, no_ending, promises_a_format, unwritten};
use crate::format::{Context, Document, Format, Report, Screen, csv};
use crate::series::{PERIOD, Series};
use crate::sheet::Sheet;
use crate::{file_names, stale};
use intake::Usage;
use intake::text::count;
use intake::time::Period;

#[derive(Args, Debug)]
pub struct OutputArgs {
    /// The form of the report [default: by the extension of --output, else plain]
    #[arg(short, long, help_heading = "Report")]
    format: Option<Format>,

    /// Write the report to this file; may be repeated, and may hold {period}
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Report")]
    output: Vec<PathBuf>,

    /// The heading of the report
    #[arg(long, value_name = "TEXT", hide_short_help = true, help_heading = "Report")]
    title: Option<String>,

    /// Start CSV with a byte-order mark, so that Excel opens it with its accents whole
    #[arg(long, hide_short_help = true, help_heading = "Report")]
    bom: bool,
}

/// The output options, checked before anything is read.
pub struct Output {
    targets: Vec<OutputTarget>,
    series: Vec<Series>,
    title: Option<String>,
    has_bom: bool,
    /// No report may replace one of these.
    inputs: Vec<PathBuf>,
    /// A file that is written with the report, and never replaces another.
    record: Option<(OutputTarget, String)>,
}

#[derive(Clone)]
struct OutputTarget {
    format: Format,
    destination: Destination,
    /// The path as it was given.
    name: PathBuf,
}

impl Output {
    /// `default` is the format when neither `--format` nor a file's name gives one.
    pub(crate) fn new(
        args: &OutputArgs,
        default: Format,
        person_field: Option<&'static str>,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let stdout = [PathBuf::from("-")];
        let names = if args.output.is_empty() { &stdout[..] } else { &args.output };
        let mut output = Self {
            targets: Vec::new(),
            series: Vec::new(),
            title: args.title.clone(),
            has_bom: args.bom,
            inputs: inputs.to_vec(),
            record: None,
        };
        for name in names {
            let format = match (args.format, format_of(name)) {
                (Some(given), _) if names.len() == 1 => given,
                (_, Some(format)) | (Some(format), None) => format,
                (None, None) if promises_a_format(name) => return Err(unwritten(name).into()),
                (None, None) => default,
            };
            match Series::new(name, format, person_field) {
                // With any ending, a name in the data could choose a file that is no report.
                Some(_) if !has_reports_ending(name) => return Err(no_ending(name).into()),
                Some(series) => output.series.push(series),
                None => {
                    let target = OutputTarget::new(format, name.clone());
                    output.admit(&target)?;
                    output.targets.push(target);
                }
            }
        }
        output.targets.iter().try_for_each(OutputTarget::check)?;
        Ok(output)
    }

    fn admit(&self, target: &OutputTarget) -> Result<(), Usage> {
        self.check_is_no_input(target)?;
        if self.writes_to(&target.destination) {
            return Err(given_twice(&target.name));
        }
        if target.format == Format::Xlsx && target.destination.screen() != Screen::None {
            return Err(Usage("a terminal cannot show a workbook; use -o report.xlsx".into()));
        }
        Ok(())
    }

    fn check_is_no_input(&self, target: &OutputTarget) -> Result<(), Usage> {
        if is_one_of(&target.name, &self.inputs) {
            let name = target.name.display();
            return Err(Usage(format!("--output {name} is also an input; choose another name")));
        }
        Ok(())
    }

    pub(crate) fn check_needs_no_period(&self) -> Result<(), Usage> {
        let Some(series) = self.series.iter().find(|series| series.has_period) else {
            return Ok(());
        };
        let name = series.pattern.display();
        Err(Usage(format!("--output {name} needs --period, or both --from and --to")))
    }

    pub(crate) fn writes_to(&self, destination: &Destination) -> bool {
        self.targets.iter().any(|target| target.destination == *destination)
    }

    /// The files that the report goes to, as they were named.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        let files = self.targets.iter().filter(|target| target.destination != Destination::Stdout);
        files.map(|target| target.name.as_path())
    }

    fn formats(&self) -> impl Iterator<Item = Format> {
        self.targets
            .iter()
            .map(|target| target.format)
            .chain(self.series.iter().map(|series| series.format))
    }

    pub fn wants(&self, format: Format) -> bool {
        self.formats().any(|own| own == format)
    }

    pub fn wants_only(&self, format: Format) -> bool {
        self.formats().all(|own| own == format)
    }

    /// Whether any form is wanted that shows more than the plain ranking.
    pub fn wants_details(&self) -> bool {
        !self.wants_only(Format::Plain) || self.wants_statements()
    }

    pub fn wants_statements(&self) -> bool {
        self.series.iter().any(|series| series.person.is_some())
    }

    /// Keeps every report off these files, which the tool reads besides its inputs.
    pub fn protect(&mut self, files: &[PathBuf]) -> Result<(), Usage> {
        self.inputs.extend_from_slice(files);
        self.targets.iter().try_for_each(|target| self.check_is_no_input(target))
    }

    /// The name with its `{period}` filled in.
    pub fn name_for(name: &Path, period: &str) -> PathBuf {
        file_names::filled(name, &[(PERIOD, period)])
    }

    /// Has a table written as CSV with the report, to a file that is never replaced.
    pub fn add_record(&mut self, name: &Path, sheet: &Sheet<'_>) -> Result<(), Usage> {
        let target = OutputTarget::new(Format::Csv, name.into());
        self.admit(&target)?;
        let text = csv::render(sheet, target.destination.screen(), self.has_bom);
        self.record = Some((target, text));
        self.protect(&[name.into()])
    }

    /// The record, unless its file holds it already. It fails if that holds anything else.
    fn unwritten_record(&self) -> Result<Option<&(OutputTarget, String)>> {
        let Some(record @ (target, text)) = &self.record else { return Ok(None) };
        if !matches!(&target.destination, Destination::File(path) if path.exists()) {
            return Ok(Some(record));
        }
        let existing = fs::read(&target.name).with_context(|| target.cannot_write())?;
        let without_mark = |text: &str| text.trim_start_matches('\u{feff}').to_owned();
        ensure!(
            without_mark(&String::from_utf8_lossy(&existing)) == without_mark(text),
            "{} differs from what this run would write, and a record is never replaced; if it was \
             acted on, keep it and choose another name, and if not, delete it",
            target.name.display()
        );
        Ok(None)
    }

    /// Replaces all the files or none. Returns them in words.
    pub(crate) fn write(
        &self,
        report: &impl Report,
        context: &Context<'_>,
        days: Period,
    ) -> Result<Vec<String>> {
        let document =
            Document { report, context, title: self.title.as_deref(), has_bom: self.has_bom };
        let record = self.unwritten_record()?;
        let mut batch = Batch::default();
        for target in &self.targets {
            batch.add(
                target.clone(),
                document.render(target.format, target.destination.screen())?,
            )?;
        }
        let mut written: Vec<_> = self.files().map(|name| name.display().to_string()).collect();

        let mut wildcards = Vec::new();
        for series in &self.series {
            let before = batch.names.len();
            let periods = series.render(&document, days, &mut |name, bytes| {
                let target = OutputTarget::new(series.format, name);
                self.admit(&target)?;
                batch.add(target, bytes)
            })?;
            wildcards.extend(periods.iter().filter_map(|period| series.wildcard(period)));
            written.push(match &batch.names[before..] {
                [only] => only.display().to_string(),
                all => {
                    format!("{} as {}", count(all.len() as u64, "file"), series.pattern.display())
                }
            });
        }
        if let Some((target, text)) = record {
            batch.add(target.clone(), text.clone().into())?;
            written.push(target.name.display().to_string());
        }
        if report.is_about_everyone() {
            wildcards.iter().try_for_each(|wildcard| stale::check(wildcard, &batch.names))?;
        }
        batch.finish()?;
        Ok(written)
    }

    /// Writes what is no report, such as a completion script.
    pub(crate) fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        if let Some(series) = self.series.first() {
            let name = series.pattern.display();
            return Err(
                Usage(format!("--output {name} is for reports; choose another name")).into()
            );
        }
        self.targets.iter().try_for_each(|target| target.write(bytes))
    }
}

/// The outputs of one run, of which none is changed until all are rendered.
#[derive(Default)]
struct Batch {
    drafts: Option<Drafts>,
    names: Vec<PathBuf>,
    /// The files, as a system that ignores letter case sees them.
    taken: HashSet<String>,
    streams: Vec<(OutputTarget, Vec<u8>)>,
}

impl Batch {
    fn add(&mut self, target: OutputTarget, bytes: Vec<u8>) -> Result<()> {
        self.names.push(target.name.clone());
        let Destination::File(path) = &target.destination else {
            self.streams.push((target, bytes));
            return Ok(());
        };
        let drafts = self.drafts.get_or_insert_with(Drafts::begin);
        drafts.add(path, &bytes).with_context(|| target.cannot_write())?;
        // The folder is sure to exist only now, so only now can its links be followed.
        if !self.taken.insert(file_names::key(&in_real_folder(path).to_string_lossy())) {
            return Err(given_twice(&target.name).into());
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        self.streams.iter().try_for_each(|(target, bytes)| target.write(bytes))?;
        self.drafts.map_or(Ok(()), Drafts::commit)
    }
}

impl OutputTarget {
    fn new(format: Format, name: PathBuf) -> Self {
        Self { format, destination: Destination::new(&name), name }
    }

    fn check(&self) -> Result<()> {
        self.destination.check().with_context(|| self.cannot_write())
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        self.destination.write(bytes).with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        match self.destination {
            Destination::Stdout => "cannot write the report to standard output".to_owned(),
            _ => format!("cannot write the report to {}", self.name.display()),
        }
    }
}

fn given_twice(name: &Path) -> Usage {
    Usage(format!("--output {} is given twice; choose another name", name.display()))
}
