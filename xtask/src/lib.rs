//! Building and running the real binaries, for the tasks and the end-to-end tests.

pub mod branch;
mod spelling;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

pub const TOOLS: [&str; 2] = ["bnkq", "agents"];

/// The root of the workspace.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// The page for users of Windows, which the zip holds and whose commands are tested.
pub fn windows_guide() -> Result<String> {
    Ok(std::fs::read_to_string(root().join("crates/report-io/docs/windows.md"))?)
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Runs a command that shows its own output, and fails if it does.
pub fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

/// The built tools.
pub struct Binaries {
    directory: PathBuf,
    /// Whether they are programs for Windows, whatever this system is.
    pub for_windows: bool,
}

impl Binaries {
    /// Those that tests run: the Windows programs in the folder that `WINDOWS_PROGRAMS` names, or
    /// else a fresh build.
    pub fn under_test() -> Result<Self> {
        match std::env::var_os("WINDOWS_PROGRAMS") {
            Some(folder) => Ok(Self { directory: std::path::absolute(folder)?, for_windows: true }),
            None => Self::beside_tests(),
        }
    }

    /// Builds both tools with the features that `cargo test --workspace` gives the dependencies, so
    /// that these are built once. Cargo takes those only if a test or an example is asked for.
    pub fn beside_tests() -> Result<Self> {
        Self::built(cargo().args([
            "build",
            "--profile=test",
            "--workspace",
            "--examples",
            "--bin=bnkq",
            "--bin=agents",
        ]))
    }

    /// Builds both tools in a Cargo profile.
    pub fn build(profile: &str) -> Result<Self> {
        Self::built_by(cargo().args(["build", "--profile", profile]))
    }

    /// Builds both tools with this `cargo build`.
    pub fn built_by(build: &mut Command) -> Result<Self> {
        Self::built(build.args(TOOLS.map(|tool| format!("--package={tool}-cli"))))
    }

    fn built(build: &mut Command) -> Result<Self> {
        let built = build
            .args(["--quiet", "--message-format=json-render-diagnostics"])
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(built.status.success(), "the tools do not build");
        // Cargo knows where they are, whatever the target directory is.
        serde_json::Deserializer::from_slice(&built.stdout)
            .into_iter::<serde_json::Value>()
            .find_map(|message| {
                let message =
                    message.ok().filter(|message| message["target"]["name"] == TOOLS[0])?;
                let program = PathBuf::from(message["executable"].as_str()?);
                let for_windows = program.extension().is_some_and(|it| it == "exe");
                Some(Self { directory: program.parent()?.into(), for_windows })
            })
            .context("Cargo named no executable")
    }

    pub fn path(&self, tool: &str) -> PathBuf {
        self.directory.join(tool).with_extension(if self.for_windows { "exe" } else { "" })
    }

    /// A directory for a task's files, beside the profiles.
    pub fn workspace(&self, task: &str) -> Result<PathBuf> {
        let directory = self.directory.with_file_name(task);
        std::fs::create_dir_all(&directory)?;
        Ok(directory)
    }

    pub fn command(&self, tool: &str) -> Command {
        let mut command = Command::new(self.path(tool));
        if self.for_windows && !cfg!(windows) {
            command = Command::new("wine");
            command.arg(self.path(tool));
        }
        // What is printed must not depend on the machine, whose zone a question offers.
        command.env_remove("CLICOLOR_FORCE").env_remove("COLUMNS").env("TZ", "UTC");
        command
    }

    /// Whether these programs printed what a fixture or a manual shows, which is Linux's spelling.
    pub fn printed(&self, shown: &[u8], actual: &[u8]) -> bool {
        shown == actual || self.for_windows && spelling::differs_only_by_system(shown, actual)
    }
}

/// Runs a command with `input` piped to it.
pub fn pipe(command: &mut Command, input: &[u8]) -> Result<Output> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().context("no pipe")?;
    std::thread::scope(|scope| {
        // A tool that has seen an error stops reading, which is no fault.
        scope.spawn(move || stdin.write_all(input).ok());
        Ok(child.wait_with_output()?)
    })
}
