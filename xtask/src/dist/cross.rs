//! A release build for another system.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask::{Binaries, cargo, root, succeed};

/// Building the standard library is unstable, so the Rust that does it is pinned.
const RUST: &str = "1.95";

/// If a toolchain has to be fetched, it is kept in `toolchains`.
pub fn build(target: &str, toolchains: &Path) -> Result<Binaries> {
    let mut cargo = if is_installed(target)? { cargo() } else { cargo_with_sources(toolchains)? };
    Binaries::built_by(cargo.args(["build", "--profile", "dist", "--target", target]))
}

fn is_installed(target: &str) -> Result<bool> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output()?;
    ensure!(asked.status.success(), "rustc knows no target {target}");
    Ok(Path::new(String::from_utf8(asked.stdout)?.trim_end()).is_dir())
}

/// conda-forge's Cargo, set to build the target's standard library from its sources.
fn cargo_with_sources(toolchains: &Path) -> Result<Command> {
    let toolchain = toolchains.join(format!("rust-{RUST}"));
    if !toolchain.is_dir() {
        let mut fetch = Command::new("micromamba");
        fetch.args(["create", "--quiet", "--yes", "-c", "conda-forge", "-p"]).arg(&toolchain);
        succeed(fetch.args([format!("rust={RUST}"), format!("rust-src={RUST}")]))
            .context("add the target with `rustup target add`, or install micromamba")?;
    }
    let mut cargo = Command::new(toolchain.join("bin/cargo"));
    cargo.env("RUSTC", toolchain.join("bin/rustc")).env("RUSTC_BOOTSTRAP", "1");
    // `cargo xtask` has put its own compiler's libraries on this path.
    cargo.env_remove("LD_LIBRARY_PATH").arg("-Zbuild-std").current_dir(root());
    Ok(cargo)
}
