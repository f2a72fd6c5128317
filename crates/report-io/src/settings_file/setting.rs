//! One option with its values, and which options a settings file can hold.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};

/// Options that do something once, in place of the report.
pub(super) const ACTIONS: [&str; 7] =
    ["check", "inspect", "explain", "completions", "man", "help", "version"];

/// By header, the values that saved answers were given for.
pub(super) type Seen = Vec<(String, Vec<String>)>;

#[derive(Clone, Debug)]
pub(super) struct Setting {
    /// The long option, without its dashes.
    pub key: String,
    /// None for a switch. Paths start from the current folder.
    pub values: Vec<OsString>,
    pub option: Arg,
}

impl Setting {
    /// The options that were typed, in the order of `--help`.
    pub(super) fn all_in(matches: &ArgMatches, command: &Command) -> Vec<Self> {
        let typed = |option: &Arg| {
            let id = option.get_id().as_str();
            if matches.value_source(id)? != ValueSource::CommandLine {
                return None;
            }
            let values = matches.get_raw(id)?.filter(|_| !is_switch(option));
            Some(Self {
                key: option.get_long()?.to_owned(),
                values: values.map(OsString::from).collect(),
                option: option.clone(),
            })
        };
        command.get_arguments().filter_map(typed).collect()
    }

    pub(super) fn arguments(&self) -> Vec<OsString> {
        if self.values.is_empty() {
            return vec![format!("--{}", self.key).into()];
        }
        // Joined by `=`, a value that starts with a dash is still a value.
        let argument = |value| {
            let mut argument = OsString::from(format!("--{}=", self.key));
            argument.push(value);
            argument
        };
        self.values.iter().map(argument).collect()
    }
}

/// The option's key in a settings file, if it can be saved.
pub(super) fn key_of(option: &Arg) -> Option<&str> {
    let key = option.get_long()?;
    let is_for_one_run = ACTIONS.contains(&key) || matches!(key, "settings" | "save-settings");
    (!is_for_one_run && !option.is_hide_set()).then_some(key)
}

pub(super) fn is_switch(option: &Arg) -> bool {
    !option.get_action().takes_values()
}

pub(super) fn repeats(option: &Arg) -> bool {
    matches!(option.get_action(), ArgAction::Append)
}

/// Whether the value is a path. `-` is a standard stream.
pub(super) fn is_path(option: &Arg, value: &OsStr) -> bool {
    option.get_value_hint() == ValueHint::FilePath && value != "-"
}

/// What clap has against these settings as a command line.
pub(super) fn objection(settings: &[&Setting], command: &Command) -> Option<clap::Error> {
    let arguments = settings.iter().flat_map(|setting| setting.arguments());
    command.clone().no_binary_name(true).try_get_matches_from(arguments).err()
}

pub(super) fn conflict(a: &Setting, b: &Setting, command: &Command) -> bool {
    objection(&[a, b], command)
        .is_some_and(|error| error.kind() == clap::error::ErrorKind::ArgumentConflict)
}

/// The role of `ROLE=HEADER`.
pub(super) fn role(assignment: &OsStr) -> String {
    assignment.to_string_lossy().split('=').next().unwrap_or_default().trim().to_lowercase()
}
