//! Which forms of the report are wanted, and where each goes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};

use crate::Usage;
use crate::destination::Destination;
use crate::format::{Context, Document, Format, Report};

#[derive(Args, Debug)]
pub struct OutputArgs {
    /// The form of the report [default: by the extension of --output, else plain]
    #[arg(short, long, help_heading = "Report")]
    format: Option<Format>,

    /// Write the report to this file, once it is complete; may be repeated
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Report")]
    output: Vec<PathBuf>,

    /// The heading of the report
    #[arg(long, value_name = "TEXT", hide_short_help = true, help_heading = "Report")]
    title: Option<String>,
}

/// The output options, checked before anything is read.
pub struct Output {
    targets: Vec<Target>,
    title: Option<String>,
}

struct Target {
    format: Format,
    destination: Destination,
}

impl Output {
    /// `default` is the format when neither `--format` nor a file's name gives one.
    pub(crate) fn new(
        args: &OutputArgs,
        default: Format,
        inputs: &[PathBuf],
    ) -> Result<Self, Usage> {
        let stdout = [PathBuf::from("-")];
        let paths = if args.output.is_empty() { &stdout[..] } else { &args.output };
        let mut targets = Vec::new();
        for path in paths {
            let format = match args.format {
                Some(format) if paths.len() == 1 => format,
                given => promised_format(path).or(given).unwrap_or(default),
            };
            targets.push(Target { format, destination: Destination::new(Some(path), inputs)? });
        }
        Ok(Self { targets, title: args.title.clone() })
    }

    pub fn wants(&self, format: Format) -> bool {
        self.targets.iter().any(|target| target.format == format)
    }

    /// Whether any form is wanted that shows more than the plain ranking.
    pub fn wants_details(&self) -> bool {
        self.targets.iter().any(|target| target.format != Format::Plain)
    }

    /// Renders every form before writing any, so that one that fails leaves all files alone.
    pub(crate) fn write(&self, report: &impl Report, context: &Context<'_>) -> Result<()> {
        let document = Document { report, context, title: self.title.as_deref() };
        let render = |target: &Target| document.render(target.format, target.destination.screen());
        let rendered = self.targets.iter().map(render).collect::<Result<Vec<_>>>()?;
        self.targets.iter().zip(rendered).try_for_each(|(to, bytes)| to.destination.write(&bytes))
    }

    /// Writes what is no report, such as a completion script.
    pub(crate) fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        self.targets.iter().try_for_each(|target| target.destination.write(bytes))
    }
}

fn promised_format(path: &Path) -> Option<Format> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "html" | "htm" => Some(Format::Html),
        "csv" => Some(Format::Csv),
        "json" => Some(Format::Json),
        _ => None,
    }
}
