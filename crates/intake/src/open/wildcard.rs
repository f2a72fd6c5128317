//! Wildcards that the shell left in a path, as the shells of Windows do.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

/// Replaces each path that has wildcards, and names no file, with its matches in order.
///
/// One with no match stays, and is reported as missing when it is opened.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

/// Whether a wildcard would match a file that is not there yet.
pub fn would_match(pattern: &Path, file: &Path) -> bool {
    let [folder, other] = [pattern, file].map(|path| std::path::absolute(path).ok());
    let names = pattern.file_name().and_then(|name| name.to_str()).zip(file.file_name());
    folder.as_deref().map(Path::parent) == other.as_deref().map(Path::parent)
        && names.is_some_and(|(pattern, name)| {
            Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_path(name.as_ref()))
        })
}

/// Whether the path has wildcards, and names no file.
pub(super) fn is_pattern(path: &Path) -> bool {
    path.to_string_lossy().contains(['*', '?', '[']) && path.symlink_metadata().is_err()
}

fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    if !is_pattern(path) {
        return None;
    }
    // The name of a folder that exists is text, whatever brackets it has.
    let folder = path.ancestors().find(|it| it.is_dir()).unwrap_or(Path::new(""));
    let pattern =
        Path::new(&Pattern::escape(folder.to_str()?)).join(path.strip_prefix(folder).ok()?);
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // A folder that cannot be listed stays too, so that its files are not silently left out.
    let mut found: Vec<_> = (glob::glob_with(pattern.to_str()?, options).ok()?)
        .map(|entry| entry.unwrap_or_else(|error| error.path().to_owned()))
        .filter(|path| !is_lock_file(path))
        .collect();
    found.sort();
    (!found.is_empty()).then_some(found)
}

/// Excel keeps a hidden `~$sales.xlsx` beside a workbook that is open.
fn is_lock_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_no_file_has_is_a_pattern() {
        let folder = tempfile::tempdir().unwrap();
        let paths = |names: &[&str]| -> Vec<_> {
            names.iter().map(|name| folder.path().join(name)).collect()
        };
        std::fs::create_dir(folder.path().join("q1 [final]")).unwrap();
        for path in paths(&[
            "q1 [final]/d.csv",
            "b.csv",
            "a.csv",
            "[a].csv",
            ".hidden.csv",
            "~$a.csv",
            "c.log",
        ]) {
            std::fs::write(path, "").unwrap();
        }
        for (given, expanded) in [
            (&["c.log", "*.csv"][..], &["c.log", "[a].csv", "a.csv", "b.csv"][..]),
            (&["q1 [final]/*.csv", "q*/d.csv"], &["q1 [final]/d.csv", "q1 [final]/d.csv"]),
            (&["?.csv"], &["a.csv", "b.csv"]),
            (&["[a].csv", "[b].csv"], &["[a].csv", "b.csv"]),
            (&["*.xlsx", "[", "missing"], &["*.xlsx", "[", "missing"]),
        ] {
            assert_eq!(expand(&paths(given)), paths(expanded));
        }
    }
}
