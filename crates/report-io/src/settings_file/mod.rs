//! Options saved in a file: `--settings` and `--save-settings`.
//!
//! The keys are the command's long options. Saved values become arguments again, so clap checks
//! them as it does the command line.

mod backslashes;
mod merge;
mod read;
mod setting;
#[cfg(test)]
mod tests;
mod write;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Command, Parser, ValueHint};

use self::setting::{Seen, Setting};
use crate::destination::{Destination, in_real_folder, is_one_of};
use crate::endings::has_reports_ending;
use crate::output::Output;
use intake::layout::Role;
use intake::warning::NEW_VALUE;
use intake::{Intake, Usage};

#[derive(Args, Debug)]
pub struct SettingsArgs {
    /// Take options from this file; the command line wins
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Routine")]
    settings: Option<PathBuf>,

    /// Save this run's options to a file, for --settings
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Routine")]
    save_settings: Option<PathBuf>,
}

/// The options of a run that are worth keeping, and the files that they come from and go to.
pub(crate) struct Routine {
    command: Command,
    settings: Vec<Setting>,
    /// The values that the saved answers were given for, by header.
    pub seen: Seen,
    read_from: Option<PathBuf>,
    save_to: Option<PathBuf>,
    /// Whether the settings file, and not the command line, says where the report goes.
    has_saved_output: bool,
}

/// Parses the command line over the settings file that it names. As with `T::parse`, a wrong
/// command line or `--help` ends the process.
pub(crate) fn parse<T: Parser>(mut arguments: Vec<OsString>) -> Result<(T, Routine), Usage> {
    let mut command = T::command();
    command.build();

    // What an option requires may be in the file, so errors wait for the second parse.
    let typed = command.clone().ignore_errors(true).get_matches_from(&arguments);
    let path = |id| typed.try_get_one::<PathBuf>(id).ok().flatten().cloned();
    let read_from = path("settings");
    let (saved, seen) = match &read_from {
        Some(path) => read::read(path, &command)?,
        None => Default::default(),
    };
    let given = Setting::all_in(&typed, &command);

    let in_force = merge::still_in_force(&saved, &given, &command);
    let after_name = arguments.len().min(1);
    arguments.splice(after_name..after_name, in_force.iter().flat_map(Setting::arguments));
    let tool = T::parse_from(arguments);

    let settings = merge::merged(&saved, &merge::lasting(given), &command);
    let has_saved_output = in_force.iter().any(|setting| setting.key == "output");
    let save_to = path("save_settings");
    Ok((tool, Routine { command, settings, seen, read_from, save_to, has_saved_output }))
}

impl Routine {
    /// The file that `--settings` names, which no report may replace.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.read_from.as_deref()
    }

    pub(crate) fn has_saved_output(&self) -> bool {
        self.has_saved_output
    }

    /// The options as they would be typed for the next run.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let apart = |argument: std::ffi::OsString| {
            let argument = argument.to_string_lossy();
            match argument.split_once('=').filter(|(_, value)| !value.starts_with('-')) {
                Some((option, value)) => vec![option.to_owned(), value.to_owned()],
                None => vec![argument.into_owned()],
            }
        };
        self.settings.iter().flat_map(Setting::arguments).flat_map(apart).collect()
    }

    /// A settings file may come from anyone, so outside its folder it may replace only a report.
    pub(crate) fn check_outputs(&self, output: &Output) -> Result<(), Usage> {
        let Some(settings) = self.file().filter(|_| self.has_saved_output) else { return Ok(()) };
        let mut folder = in_real_folder(settings);
        folder.pop();
        for name in output.files() {
            if let Destination::File(path) = Destination::new(name)
                && path.exists()
                && !path.starts_with(&folder)
                && !has_reports_ending(&path)
            {
                let (settings, name) = (settings.display(), name.display());
                return Err(Usage(format!(
                    "`output` in {settings} would replace {name}, which is outside its folder and \
                     has no report's ending; if that is meant, give it with --output"
                )));
            }
        }
        Ok(())
    }

    /// Fails, before anything is read, if `--save-settings` must not or cannot write its file.
    /// `inputs` may include [`Self::file`], which may be saved over.
    pub(crate) fn check_saving(
        &self,
        inputs: &[PathBuf],
        output: &Output,
        roles: &[Role],
    ) -> Result<()> {
        let Some(path) = &self.save_to else { return Ok(()) };
        let refuse = |reason: &str| {
            let path = path.display();
            Err(Usage(format!("--save-settings {path} {reason}; choose another name")).into())
        };
        let destination = Destination::new(path);
        let data = inputs.iter().filter(|input| Some(input.as_path()) != self.file());
        if is_one_of(path, &data.cloned().collect::<Vec<_>>()) {
            return refuse("is also an input");
        }
        if output.writes_to(&destination) {
            return refuse("is also where the report goes");
        }
        let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let is_ours = || {
            let is_read = is_one_of(path, self.read_from.as_slice());
            read::read(path, &self.command).is_ok_and(|(settings, _)| {
                is_read || !read::is_for_other_tool(path, &settings, &self.command, roles)
            })
        };
        if has_content && !is_ours() {
            let tool = self.command.get_name();
            return refuse(&format!("would replace a file that is not a settings file of {tool}"));
        }
        write::toml(&self.settings, &self.seen, path, &self.command)?;
        destination.check().with_context(|| cannot_save(path))
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.save_to.is_some()
    }

    /// Carries out `--save-settings`, if it was given.
    pub(crate) fn save(&self, intake: &Intake) -> Result<()> {
        let Some(path) = &self.save_to else { return Ok(()) };
        // The values that it accepts are saved instead, so that later ones are still noticed.
        let mut settings = self.settings.clone();
        settings.retain_mut(|setting| {
            let is_allow = setting.key == "allow";
            setting.values.retain(|kind| !is_allow || kind != NEW_VALUE.name());
            !is_allow || !setting.values.is_empty()
        });
        let toml = write::toml(&settings, &intake.history.seen(&self.seen), path, &self.command)?;
        Destination::new(path).write(toml.as_bytes()).with_context(|| cannot_save(path))
    }
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save the settings to {}", path.display())
}
