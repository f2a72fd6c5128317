//! `cargo xtask dist`

mod contents;
mod cross;

use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::io::Write;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use xtask::Binaries;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use contents::Entry;

#[derive(clap::Args)]
pub struct Args {
    /// The system to build for, such as x86_64-pc-windows-gnu [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    // The shipped programs may not run here, so these print the completions and manual pages.
    let local = Binaries::beside_tests()?;
    let (shipped, system) = match &args.target {
        Some(target) => (cross::build(target, &local.workspace("toolchains")?)?, target.clone()),
        None => (Binaries::build("dist")?, format!("{ARCH}-{OS}")),
    };
    let name = format!("bnkq-agents-{}-{system}", env!("CARGO_PKG_VERSION"));
    let ending = if shipped.for_windows { "zip" } else { "tar.gz" };
    let path = local.workspace("dist")?.join(format!("{name}.{ending}"));
    if shipped.for_windows {
        write_zip(&contents::windows(&shipped, &local)?, File::create(&path)?)?;
    } else {
        write_tar(&contents::unix(&shipped, &local)?, &name, File::create(&path)?)?;
    }
    println!("{}", path.display());
    Ok(())
}

/// With no folder at the top, since Windows makes one when it extracts a zip.
fn write_zip(entries: &[Entry], file: File) -> Result<()> {
    let mut archive = ZipWriter::new(file);
    for entry in entries {
        archive.start_file(&entry.path, SimpleFileOptions::default())?;
        archive.write_all(&entry.bytes)?;
    }
    archive.finish()?;
    Ok(())
}

fn write_tar(entries: &[Entry], folder: &str, file: File) -> Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::best()));
    for Entry { path, bytes } in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(if path.starts_with("bin/") { 0o755 } else { 0o644 });
        header.set_mtime(UNIX_EPOCH.elapsed()?.as_secs());
        archive.append_data(&mut header, format!("{folder}/{path}"), &bytes[..])?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}
