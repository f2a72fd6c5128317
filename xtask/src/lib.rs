//! Building and running the real binaries, for the tasks and the end-to-end tests.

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

/// The directory of the built tools.
pub struct Binaries(PathBuf);

impl Binaries {
    /// Builds both tools in a Cargo profile.
    pub fn build(profile: &str) -> Result<Self> {
        let built = cargo()
            .args([
                "build",
                "--quiet",
                "--message-format=json-render-diagnostics",
                "--profile",
                profile,
            ])
            .args(TOOLS.map(|tool| format!("--package={tool}-cli")))
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(built.status.success(), "the tools do not build");
        // Cargo knows where they are, whatever the target directory is.
        serde_json::Deserializer::from_slice(&built.stdout)
            .into_iter::<serde_json::Value>()
            .find_map(|message| {
                Some(Self(Path::new(message.ok()?["executable"].as_str()?).parent()?.into()))
            })
            .context("Cargo named no executable")
    }

    pub fn path(&self, tool: &str) -> PathBuf {
        self.0.join(tool).with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// A directory for a task's files, beside the profiles.
    pub fn workspace(&self, task: &str) -> Result<PathBuf> {
        let directory = self.0.with_file_name(task);
        std::fs::create_dir_all(&directory)?;
        Ok(directory)
    }

    pub fn command(&self, tool: &str) -> Command {
        let mut command = Command::new(self.path(tool));
        command.env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
        command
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
