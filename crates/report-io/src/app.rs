//! The life of a tool, from its arguments to its exit status.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::format::{Context, Format, Report};
use crate::input::Typing;
use crate::messages::{self, Level};
use crate::table::Role;
use crate::{Options, Output, Problem, Run, Usage};

/// A tool is its parsed arguments.
pub trait Tool: clap::Parser {
    type Report: Report;

    /// The roles that a table's columns can have.
    const ROLES: &'static [Role];
    const TYPING: Typing;

    fn options(&self) -> &Options;

    /// A file that the tool reads besides its inputs.
    fn other_input(&self) -> Option<&Path> {
        None
    }

    /// The format when none is asked for: `table` once an option has no plain form.
    fn default_format(&self) -> Format {
        Format::Plain
    }

    /// Reads the inputs and ranks them.
    fn report(&self, run: &mut Run<'_>, output: &Output) -> Result<Self::Report>;
}

pub fn main<T: Tool>() -> ExitCode {
    run::<T>().unwrap_or_else(|error| {
        match error.downcast_ref::<Problem>() {
            Some(problem) => messages::show(Level::Error, problem),
            None => messages::say(Level::Error, &format_args!("{error:#}")),
        }
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn run<T: Tool>() -> Result<ExitCode> {
    let (tool, routine) = crate::settings_file::parse::<T>()?;
    let (options, typing) = (tool.options(), T::TYPING);
    let mut inputs = options.inputs();
    inputs.extend(tool.other_input().map(Path::to_owned));
    if inputs.iter().filter(|path| crate::input::is_stdin(path)).count() > 1 {
        return Err(Usage("standard input can be read only once".into()).into());
    }
    inputs.extend(routine.file().map(Path::to_owned));
    let output = Output::new(&options.output, tool.default_format(), &inputs)?;
    routine.check(&inputs, &output)?;
    if let Some(document) = self_description::<T>(options)? {
        output.write_bytes(&document)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut run = Run::new(options, T::ROLES, &typing)?;
    let report = tool.report(&mut run, &output)?;
    if options.check {
        run.tables.roles_taken().iter().for_each(|line| messages::say(Level::Note, line));
        messages::list(&run.notes);
        let failed = run.notes.errors.count > 0 || options.strict && !run.notes.warnings.is_empty();
        if !failed {
            routine.save(&[])?;
        }
        return Ok(ExitCode::from(u8::from(failed)));
    }

    let warnings = run.notes.summary();
    let level = if options.strict { Level::Error } else { Level::Warning };
    warnings.iter().for_each(|warning| messages::say(level, warning));
    if options.strict && !warnings.is_empty() {
        messages::say(Level::Note, &"--strict makes a warning an error");
        return Ok(ExitCode::FAILURE);
    }

    run.settings.places(options.top, options.ties);
    let context = Context {
        settings: &run.settings,
        warnings,
        skipped: run.notes.errors.count,
        rows: serde_json::Value::Null,
        rows_sentence: None,
        period: None,
        filters: Vec::new(),
    };
    output.write(&report, &context)?;
    routine.save(&[])?;
    Ok(ExitCode::SUCCESS)
}

/// The completion script or manual page, if one was asked for.
fn self_description<T: Tool>(options: &Options) -> Result<Option<Vec<u8>>> {
    // `generate` panics on a write error, which a buffer cannot have.
    let mut document = Vec::new();
    if let Some(shell) = options.completions {
        let name = T::command().get_name().to_owned();
        clap_complete::generate(shell, &mut T::command(), name, &mut document);
    } else if options.man {
        // The NAME section takes one line, and the examples and roles are aligned by hand.
        let about = T::command().get_about().map(ToString::to_string).unwrap_or_default();
        let summary = about.lines().next().unwrap_or_default().to_owned();
        clap_mangen::Man::new(T::command().about(summary).long_about(about))
            .render(&mut document)?;
        let unfilled =
            |page: String, section: &&str| page.replace(section, &format!("{section}.nf\n"));
        let page = String::from_utf8(document)?;
        document = [".SH DESCRIPTION\n", ".SH EXTRA\n"].iter().fold(page, unfilled).into();
    }
    Ok((!document.is_empty()).then_some(document))
}
