//! Settings as the text of a file.

use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use clap::Command;
use toml::{Table, Value};

use super::read::{HEADING, SEEN, VERSION};
use super::setting::{Seen, Setting, is_path, is_switch, repeats};
use crate::destination::in_real_folder;
use intake::Usage;

/// The contents of a settings file that will be at `path`.
pub(super) fn toml(
    settings: &[Setting],
    seen: &Seen,
    path: &Path,
    command: &Command,
) -> Result<String, Usage> {
    let path = in_real_folder(path);
    let folder = path.parent().unwrap_or(&path);
    let mut table = Table::new();
    table.insert("version".into(), VERSION.into());
    for setting in settings {
        let not_text = || Usage(format!("--{} cannot be saved, as it is not UTF-8", setting.key));
        table.insert(setting.key.clone(), value(setting, folder).ok_or_else(not_text)?);
    }
    if !seen.is_empty() {
        let columns = seen.iter().map(|(header, texts)| (header.clone(), texts.clone().into()));
        table.insert(SEEN.into(), Value::Table(columns.collect()));
    }
    Ok(format!("{HEADING}{} --settings\n{table}", command.get_name()))
}

fn value(setting: &Setting, folder: &Path) -> Option<Value> {
    if is_switch(&setting.option) {
        return Some(true.into());
    }
    let text = |value: &OsStr| {
        if is_path(&setting.option, value) {
            Some(seen_from(folder, Path::new(value)).to_str()?.replace(MAIN_SEPARATOR, "/"))
        } else {
            value.to_str().map(String::from)
        }
    };
    let texts = setting.values.iter().map(|value| text(value)).collect::<Option<Vec<_>>>()?;
    if repeats(&setting.option) {
        return Some(texts.into());
    }
    let text = texts.join(",");
    // `007` must come back as it was typed.
    Some(match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => number.into(),
        _ => text.into(),
    })
}

/// A path relative to `folder`, so that the two can move together. An absolute path that lies
/// outside the folder stays absolute.
fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let real = in_real_folder(path);
    if path.is_absolute() && !real.starts_with(folder) {
        return path.to_owned();
    }
    match pathdiff::diff_paths(&real, folder) {
        Some(relative) if relative.is_relative() => relative,
        // It is on another of Windows' drives, where `real` has a prefix that nobody types.
        _ => std::path::absolute(path).unwrap_or(real),
    }
}
