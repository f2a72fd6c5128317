//! Finding an earlier run's statement that this run would leave beside its own.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use intake::text::listed;

/// Fails if a statement matches the wildcard, and is none of the files that are `written`.
pub(crate) fn check(wildcard: &str, written: &[PathBuf]) -> Result<()> {
    let written: HashSet<_> = written.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let stale: Vec<_> = (glob::glob(wildcard)?.flatten())
        .filter(|path| {
            path.is_file() && path.canonicalize().is_ok_and(|real| !written.contains(&real))
        })
        .filter(|path| is_statement(path).unwrap_or(false))
        .map(|path| path.display().to_string())
        .collect();
    if !stale.is_empty() {
        bail!(
            "an earlier run left a statement that this one would not replace: {}; remove it, so \
             that it is not handed out, or choose another folder",
            listed(stale, 20)
        );
    }
    Ok(())
}

/// In every format, a statement says whom it is for. Other files may share its folder.
fn is_statement(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx")) {
        zip::ZipArchive::new(file)?.by_name("xl/sharedStrings.xml")?.read_to_end(&mut bytes)?;
    } else {
        file.read_to_end(&mut bytes)?;
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(["Statement for ", "statement for", "\"statement_for\""]
        .iter()
        .any(|mark| text.contains(mark)))
}
