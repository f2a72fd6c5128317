//! What an archive holds.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use xtask::{Binaries, TOOLS, root, windows_guide};

pub struct Entry {
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Entry {
    fn copied(path: String, from: &Path) -> Result<Self> {
        Ok(Self { path, bytes: fs::read(from)? })
    }

    fn printed(path: String, local: &Binaries, tool: &str, args: &[&str]) -> Result<Self> {
        let output = local.command(tool).args(args).output()?;
        ensure!(output.status.success(), "{tool} {args:?} failed");
        Ok(Self { path, bytes: output.stdout })
    }

    fn completions(file: &str, local: &Binaries, tool: &str, shell: &str) -> Result<Self> {
        Self::printed(format!("completions/{file}"), local, tool, &["--completions", shell])
    }
}

pub fn unix(shipped: &Binaries, local: &Binaries) -> Result<Vec<Entry>> {
    let mut entries = on_every_system(local)?;
    for tool in TOOLS {
        entries.extend([
            Entry::copied(format!("bin/{tool}"), &shipped.path(tool))?,
            Entry::printed(format!("man/man1/{tool}.1"), local, tool, &["--man"])?,
            Entry::completions(&format!("{tool}.bash"), local, tool, "bash")?,
            Entry::completions(&format!("_{tool}"), local, tool, "zsh")?,
            Entry::completions(&format!("{tool}.fish"), local, tool, "fish")?,
        ]);
    }
    Ok(entries)
}

pub fn windows(shipped: &Binaries, local: &Binaries) -> Result<Vec<Entry>> {
    let mut entries = on_every_system(local)?;
    for tool in TOOLS {
        entries.push(Entry::copied(format!("{tool}.exe"), &shipped.path(tool))?);
    }
    let guide = windows_guide()?.replace("](../../", "](doc/").replace('\n', "\r\n");
    entries.push(Entry { path: "README.txt".into(), bytes: guide.into() });
    Ok(entries)
}

fn on_every_system(local: &Binaries) -> Result<Vec<Entry>> {
    let mut entries = manuals()?;
    for tool in TOOLS {
        entries.push(Entry::completions(&format!("{tool}.ps1"), local, tool, "powershell")?);
        let samples = root().join("fixtures").join(tool).join("data");
        for name in files_in(&samples)? {
            entries.push(Entry::copied(format!("samples/{tool}/{name}"), &samples.join(&name))?);
        }
    }
    Ok(entries)
}

/// The pages and pictures that users of the tools need.
fn manuals() -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for name in ["bnkq-cli", "agents-cli", "intake", "report-io"] {
        for folder in [name.to_owned(), format!("{name}/docs")] {
            let source = root().join("crates").join(&folder);
            for file in files_in(&source)? {
                let (path, from) = (format!("doc/{folder}/{file}"), source.join(&file));
                if file.ends_with(".md") {
                    let bytes = with_shipped_samples(fs::read_to_string(from)?).into();
                    entries.push(Entry { path, bytes });
                } else if file.ends_with(".png") {
                    entries.push(Entry::copied(path, &from)?);
                }
            }
        }
    }
    Ok(entries)
}

fn with_shipped_samples(page: String) -> String {
    TOOLS.iter().fold(page, |page, tool| {
        page.replace(&format!("fixtures/{tool}/data"), &format!("samples/{tool}"))
    })
}

fn files_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_file() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}
