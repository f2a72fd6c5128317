//! One run of a tool: what it reads with, and the writing of its report.

use std::process::ExitCode;

use anyhow::Result;
use intake::{Intake, Warning};

use crate::format::{Context, Report, SettingsList, Sources};
use crate::made_from;
use crate::messages::{self, Level};
use crate::options::Options;
use crate::output::Output;
use crate::settings_file::Routine;

pub struct Session<'a> {
    pub intake: &'a mut Intake,
    /// The tool's own settings, which follow the shared ones in the report.
    pub listed: SettingsList,
    pub output: &'a mut Output,
    pub(crate) options: &'a Options,
    pub(crate) routine: &'a Routine,
}

/// Ends a run that writes no report, since questions are open or `--inspect` shows the reading.
#[derive(Debug)]
pub(crate) struct Unanswered;

impl std::fmt::Display for Unanswered {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("questions are open")
    }
}

impl std::error::Error for Unanswered {}

impl Session<'_> {
    /// Whether more is wanted than the plain ranking. `--check` and `--inspect` look at everything.
    pub fn wants_details(&self) -> bool {
        self.output.wants_details() || self.options.check || self.options.inspect
    }

    /// Gives the warnings and writes the report, or under `--check` lists what was found.
    pub fn write(mut self, report: &impl Report) -> Result<ExitCode> {
        if self.options.inspect || !self.intake.open_questions().is_empty() {
            if self.options.check {
                self.list();
            }
            return Err(Unanswered.into());
        }
        if !self.intake.notes.decisions().is_empty() {
            messages::say(Level::Note, &self.intake.notes.decisions().join("; "));
        }
        let is_allowed = |warning: &Warning| self.options.allow.contains(&warning.kind);
        let (allowed, warnings): (Vec<_>, Vec<_>) =
            self.intake.notes.summary().into_iter().partition(is_allowed);
        let succeeded = if self.options.check {
            self.list()
        } else {
            self.warn(&warnings) && self.report(report, warnings, &allowed).map(|()| true)?
        };
        if !succeeded {
            return Ok(ExitCode::FAILURE);
        }
        self.routine.save(self.intake)?;
        Ok(ExitCode::SUCCESS)
    }

    /// Returns whether the check is passed.
    fn list(&mut self) -> bool {
        let Self { intake, options, .. } = self;
        intake.notes.warnings.retain(|kind, _| !options.allow.contains(kind));
        made_from::roles(intake).iter().for_each(|line| messages::say(Level::Note, line));
        messages::list(&intake.notes, &intake.rows);

        intake.notes.errors.count == 0 && (!options.strict || intake.notes.warnings.is_empty())
    }

    /// Returns whether the run may go on.
    fn warn(&self, warnings: &[Warning]) -> bool {
        let level = if self.options.strict { Level::Error } else { Level::Warning };
        warnings.iter().for_each(|warning| messages::say(level, warning));
        if !self.options.strict || warnings.is_empty() {
            return true;
        }
        let allow: String =
            warnings.iter().map(|warning| format!(" --allow {}", warning.kind.name())).collect();
        messages::say(
            Level::Note,
            &format!("--strict makes a warning an error, unless you add{allow}"),
        );
        false
    }

    fn report(
        &mut self,
        report: &impl Report,
        warnings: Vec<Warning>,
        allowed: &[Warning],
    ) -> Result<()> {
        let Self { intake, options, .. } = self;
        let mut settings = made_from::reading(intake);
        settings.append(&mut self.listed);
        made_from::add_choices(options, allowed, &mut settings);
        let context = Context {
            settings,
            allowed: allowed.to_vec(),
            warnings,
            sources: &Sources::of(intake),
            skipped: intake.notes.errors.count,
            rows: &intake.rows,
            period: intake.spec.period.words(intake.history.coverage.span()),
            filters: intake.spec.conditions.iter().map(ToString::to_string).collect(),
            is_personal: false,
        };
        let written = self.output.write(report, &context, intake.spec.period)?;
        // Nothing on the command line says where the report went.
        for files in written.iter().filter(|_| self.routine.has_saved_output()) {
            messages::say(Level::Note, &format!("wrote {files}"));
        }
        Ok(())
    }
}
