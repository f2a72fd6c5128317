//! Both tools from the outside, as their users run them.

#![cfg(test)]

mod accounting;
mod agents_reference;
mod bnkq_reference;
mod bridge_reference;
mod expect;
mod fixtures;
mod formats;
mod hostile;
mod imports;
mod manuals;
mod odd_cells;
mod output;
mod pay_reference;
mod payroll;
mod privacy;
mod reading;
mod rota;
mod sales_reference;
mod scratch;
mod settings_file;
mod staffing_reference;
mod statements;
#[cfg(unix)]
mod terminal;
mod threads;
mod traps;
mod visits;
mod visits_reference;
#[cfg(unix)]
mod windows;
mod workbooks;

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use xtask::{Binaries, pipe, root};

static BINARIES: LazyLock<Binaries> = LazyLock::new(|| Binaries::under_test().unwrap());

#[derive(Debug, PartialEq, Eq)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Outcome {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    fn assert_refused(&self, message: &str) {
        assert!(
            self.status == Some(1) && self.stdout.is_empty() && self.stderr.contains(message),
            "{self:?}"
        );
    }
}

/// A command line whose first word is the tool.
fn command(line: &str) -> Command {
    let words = shlex::split(line).unwrap();
    let mut command = BINARIES.command(&words[0]);
    command.args(&words[1..]).current_dir(root());
    command
}

fn run(line: &str, input: impl AsRef<[u8]>) -> Outcome {
    pipe(&mut command(line), input.as_ref()).unwrap().into()
}

fn fixture(name: &str) -> PathBuf {
    root().join("fixtures").join(name)
}

fn pick<'a>(random: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}
