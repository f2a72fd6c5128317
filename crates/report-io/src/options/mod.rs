//! The options that both tools have.

mod allow;
mod period;
mod table;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use intake::{Form, Kind, OnError, Reading};

use crate::output::OutputArgs;
use crate::settings_file::SettingsArgs;
pub use allow::allowing;
use period::PeriodOptions;
use table::TableOptions;

#[derive(Args, Debug)]
pub struct Options {
    /// Logs, CSV files or workbooks; none or `-` is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) files: Vec<PathBuf>,

    /// How many places to show
    #[arg(short = 'n', long, value_name = "N|all", value_parser = places, required = false, help_heading = "Report")]
    pub top: usize,

    /// Also show everyone level with the last place
    #[arg(long, hide_short_help = true, help_heading = "Report")]
    pub ties: bool,

    #[command(flatten)]
    pub(crate) output: OutputArgs,

    #[command(flatten)]
    pub table: TableOptions,

    #[command(flatten)]
    pub days: PeriodOptions,

    #[command(flatten)]
    pub settings: SettingsArgs,

    /// Show what a table holds and how it is read, in place of a report
    #[arg(long, conflicts_with = "check", help_heading = "Tables")]
    pub(crate) inspect: bool,

    /// List every error and warning instead of a report
    #[arg(long, conflicts_with = "output", help_heading = "Bad input")]
    pub check: bool,

    /// Leave bad lines out, and say how many and where
    #[arg(long, hide_short_help = true, help_heading = "Bad input")]
    skip_invalid: bool,

    /// Treat a warning as an error, and list questions without asking them
    #[arg(long, hide_short_help = true, help_heading = "Bad input")]
    pub(crate) strict: bool,

    /// Take the input as written, for one kind of question or warning
    #[arg(long, value_name = "KIND", value_parser = allow::kind(&[]), hide_possible_values = true, hide_short_help = true, help_heading = "Bad input")]
    pub(crate) allow: Vec<Kind>,

    /// What the input is [default: known by its content]
    #[arg(long, value_name = "KIND", hide_short_help = true, help_heading = "Awkward files")]
    input_format: Option<InputFormat>,

    /// Threads to read a large input with [default: one per core, up to 16]
    #[arg(long, value_name = "N", hide_short_help = true, help_heading = None)]
    threads: Option<NonZeroUsize>,

    /// Print a completion script
    #[arg(long, value_name = "SHELL", hide_short_help = true, help_heading = None)]
    pub(crate) completions: Option<clap_complete::Shell>,

    /// Print the manual page, for packaging
    #[arg(long, hide = true)]
    pub(crate) man: bool,

    /// Bytes per block, for tests that put a boundary everywhere
    #[arg(long, hide = true, default_value = "131072")]
    block_size: NonZeroUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum InputFormat {
    Log,
    Table,
}

impl Options {
    /// The first input, as it was named.
    pub fn first_file(&self) -> Option<&Path> {
        self.files.first().map(PathBuf::as_path)
    }

    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { intake::open::expand(&self.files) }
    }

    /// `typed` is standard input, if that was read from a terminal.
    pub(crate) fn reading(&self, typed: Option<Vec<u8>>) -> Reading {
        Reading {
            threads: self.threads(),
            block_size: self.block_size.get(),
            on_error: match (self.check, self.skip_invalid) {
                (true, _) => OnError::List,
                (_, true) => OnError::Skip,
                _ => OnError::Stop,
            },
            forced: self.input_format.map(|format| match format {
                InputFormat::Log => Form::Log,
                InputFormat::Table => Form::Table,
            }),
            typed,
        }
    }

    fn threads(&self) -> usize {
        // Reading is serial, so beyond this many, threads would only wait and take memory.
        const MOST: usize = 16;
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        wanted.map_or(1, NonZeroUsize::get).min(room_for_threads().clamp(1, MOST))
    }
}

/// glibc reserves up to 128 MiB of address space for each thread, and the data needs some too.
#[cfg(target_os = "linux")]
fn room_for_threads() -> usize {
    use nix::sys::resource::{Resource, getrlimit};
    let limit = getrlimit(Resource::RLIMIT_AS).ok();
    limit.and_then(|(bytes, _)| (bytes >> 29).try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(target_os = "linux"))]
fn room_for_threads() -> usize {
    usize::MAX
}

fn places(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(places @ 1..) => Ok(places),
        _ if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
        _ => Err("expected a number from 1 up, or `all`"),
    }
}
