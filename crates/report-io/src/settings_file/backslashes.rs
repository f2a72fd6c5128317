//! Windows' paths in a settings file, where a backslash in double quotes starts an escape.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use toml::de::DeTable;

/// A saved path as seen from the current folder. On any system, a backslash ends a folder's name,
/// unless a file has that very name.
pub(super) fn locate(path: &OsStr, folder: &Path) -> OsString {
    let literal = folder.join(path);
    if cfg!(windows) || literal.exists() {
        return literal.into();
    }
    folder.join(path.to_string_lossy().replace('\\', "/")).into()
}

/// `"data\teams.csv"` is valid TOML, but holds a tab.
pub(super) fn has_escapes(path: &OsStr) -> bool {
    path.to_string_lossy().contains(char::is_control) && !Path::new(path).exists()
}

/// Whether backslashes are all that keeps a text from being TOML.
pub(super) fn are_the_only_fault(text: &str) -> bool {
    DeTable::parse(&doubled(text)).is_ok()
}

pub(super) fn advice(written: &str) -> String {
    let mended = doubled(&written.lines().map(str::trim).collect::<String>());
    format!("in double quotes, a backslash must be written twice: {mended}")
}

fn doubled(text: &str) -> String {
    text.replace('\\', r"\\")
}
