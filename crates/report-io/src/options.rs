//! The options that both tools have.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};

use crate::table::TableOptions;
use crate::{OutputArgs, SettingsArgs};

#[derive(Args, Debug)]
pub struct Options {
    /// Logs, CSV files or .xlsx workbooks; none or `-` is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) files: Vec<PathBuf>,

    /// How many places to show
    #[arg(short = 'n', long, value_name = "N|all", value_parser = places, required = false, help_heading = "Report")]
    pub top: usize,

    /// Also show everyone level with the last place
    #[arg(long, help_heading = "Report")]
    pub ties: bool,

    #[command(flatten)]
    pub(crate) output: OutputArgs,

    #[command(flatten)]
    pub settings: SettingsArgs,

    /// Leave bad lines out, and say how many and where
    #[arg(long, help_heading = "Bad input")]
    pub(crate) skip_invalid: bool,

    /// Treat a warning as an error
    #[arg(long, help_heading = "Bad input")]
    pub(crate) strict: bool,

    /// List every error and warning instead of a report
    #[arg(long, conflicts_with = "output", help_heading = "Bad input")]
    pub check: bool,

    #[command(flatten)]
    pub table: TableOptions,

    /// What the input is [default: known by its content]
    #[arg(long, value_name = "KIND", help_heading = "Tables")]
    pub(crate) input_format: Option<InputFormat>,

    /// Threads to read a large input with [default: one per core, up to 16]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Print a completion script
    #[arg(long, value_name = "SHELL")]
    pub(crate) completions: Option<clap_complete::Shell>,

    /// Print the manual page, for packaging
    #[arg(long, hide = true)]
    pub(crate) man: bool,

    /// Bytes per block, for tests that put a boundary everywhere
    #[arg(long, hide = true, default_value = "131072")]
    pub(crate) block_size: NonZeroUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum InputFormat {
    Log,
    Table,
}

impl Options {
    pub(crate) fn threads(&self) -> usize {
        // Reading is serial, so beyond this many, threads would only wait and take memory.
        const MOST: usize = 16;
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST)
    }

    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }
}

fn places(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(places @ 1..) => Ok(places),
        _ if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
        _ => Err("expected a number from 1 up, or `all`"),
    }
}
