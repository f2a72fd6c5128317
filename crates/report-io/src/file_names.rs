//! File names made from the data, which are safe on every system.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use intake::text::{fold, is_control};

/// File systems allow 255 bytes, and the rest of the name needs some.
const MOST_BYTES: usize = 120;

/// Windows takes these for devices, whatever ending follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// For each name, the text that stands for it in a file's name. No two are the same to a system that
/// ignores letter case.
pub(crate) fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> HashMap<&'a str, String> {
    let names: BTreeSet<_> = names.into_iter().collect();
    let mut names: Vec<_> = names.into_iter().map(|name| (name, safe(name))).collect();
    // A name that is safe as it stands has first claim on its file.
    names.sort_by_key(|(name, safe)| name != safe);
    let mut taken = HashSet::new();
    let (first, later): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|(_, safe)| taken.insert(key(safe)));
    let numbered = later.into_iter().filter_map(|(name, safe)| {
        let mut candidates = (2_u64..).map(|number| format!("{safe} ({number})"));
        Some((name, candidates.find(|candidate| taken.insert(key(candidate)))?))
    });
    first.into_iter().chain(numbered).collect()
}

/// What two names share if some system takes them for one. Windows goes by capitals.
pub(crate) fn key(name: &str) -> String {
    fold(&name.to_uppercase())
}

/// One part of a path, which is not hidden and names no other folder.
fn safe(name: &str) -> String {
    let is_forbidden = |c: char| is_control(c) || r#"<>:"/\|?*"#.contains(c);
    let fitting = name.char_indices().take_while(|(at, _)| *at < MOST_BYTES);
    let mut safe: String = fitting.map(|(_, c)| if is_forbidden(c) { '_' } else { c }).collect();
    if safe.starts_with(['.', ' ']) {
        safe.replace_range(..1, "_");
    }
    // Windows drops these from the end of a name.
    if safe.is_empty() || safe.ends_with(['.', ' ']) {
        safe.pop();
        safe.push('_');
    }
    if is_device(&safe) { format!("_{safe}") } else { safe }
}

fn is_device(name: &str) -> bool {
    let stem = key(name.split('.').next().unwrap_or_default().trim_end());
    let is_numbered = |device| {
        stem.strip_prefix(device).is_some_and(|rest: &str| matches!(rest.as_bytes(), [b'0'..=b'9']))
    };
    DEVICES.contains(&stem.as_str()) || NUMBERED_DEVICES.into_iter().any(is_numbered)
}

/// The path with each field, such as `{period}`, replaced by its text. A field in such a text stays.
pub(crate) fn filled(pattern: &Path, fields: &[(&str, &str)]) -> PathBuf {
    let fill = |part: Component<'_>| match part.as_os_str().to_str() {
        Some(text) => replaced(text, fields).into(),
        None => part.as_os_str().to_owned(),
    };
    pattern.components().map(fill).collect()
}

fn replaced(text: &str, fields: &[(&str, &str)]) -> String {
    let Some(((field, value), others)) = fields.split_first() else { return text.to_owned() };
    text.split(field).map(|between| replaced(between, others)).collect::<Vec<_>>().join(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_names<const N: usize>(names: [&str; N]) -> [String; N] {
        let distinct = distinct(names);
        names.map(|name| distinct[name].clone())
    }

    #[test]
    fn a_name_stays_in_its_folder_and_is_one_that_windows_allows() {
        for (name, expected) in [
            ("Zoë O'Neil", "Zoë O'Neil"),
            ("..", "__"),
            ("../up", "_._up"),
            (r"C:\x", "C__x"),
            ("a<b>|\"?*\n", "a_b______"),
            ("Bo Jr.", "Bo Jr_"),
            ("Con", "_Con"),
            ("aux .x", "_aux .x"),
            ("LPT¹", "_LPT¹"),
            ("Conrad", "Conrad"),
            ("COM10", "COM10"),
        ] {
            assert_eq!(file_names([name]), [expected]);
        }
        assert_eq!(file_names([&"é".repeat(300)]), ["é".repeat(60)]);
    }

    #[test]
    fn two_names_never_share_a_file() {
        assert_eq!(
            file_names(["ann", "Ann", "ANN (2)", "a/b", "a_b", "Zoë", "ZOE\u{308}"]),
            ["ann (3)", "Ann", "ANN (2)", "a_b (2)", "a_b", "Zoë (2)", "ZOE\u{308}"]
        );
    }

    #[test]
    fn a_field_in_a_name_is_not_filled() {
        let path = filled(Path::new("{a}/{b} {a}.csv"), &[("{a}", "{b}"), ("{b}", "{a}")]);
        assert_eq!(path, Path::new("{b}/{a} {b}.csv"));
    }
}
