//! Reading a settings file. Whatever is wrong with it is a usage error at its line.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, Command};
use toml::de::{DeTable, DeValue};

use super::backslashes::{self, has_escapes, locate};
use super::setting::{
    Seen, Setting, conflict, is_path, is_switch, key_of, objection, repeats, role,
};
use intake::Usage;
use intake::layout::Role;
use intake::text::quote;

/// The version of the file's format. Every later release must still read this one.
pub(super) const VERSION: i64 = 1;

/// The table of the values that were met in each column that decides which rows count.
pub(super) const SEEN: &str = "seen";

/// How a saved file starts. The name of its tool follows.
pub(super) const HEADING: &str = "# Options for ";

/// A data file named by mistake is not read whole.
const MOST_BYTES: u64 = 1 << 20;

pub(super) fn read(path: &Path, command: &Command) -> Result<(Vec<Setting>, Seen), Usage> {
    let name = path.display();
    let text = contents(path)
        .map_err(|error| Usage(format!("cannot read the settings in {name}: {error}")))?;
    let line_at = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let at = |offset, message: String| Usage(format!("{name}:{}: {message}", line_at(offset)));
    let table = DeTable::parse(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        if backslashes::are_the_only_fault(&text) {
            let line = text.lines().nth(line_at(offset) - 1).unwrap_or_default();
            return at(offset, backslashes::advice(line));
        }
        at(offset, format!("a settings file is TOML, and this is not: {}", error.message()))
    })?;
    let table = table.get_ref();

    let version = table.get("version");
    let version = version.ok_or_else(|| at(0, format!("add the line `version = {VERSION}`")))?;
    if version.get_ref().as_integer().is_none_or(|number| number.as_str() != VERSION.to_string()) {
        let found = quote(text.get(version.span()).unwrap_or_default());
        let message = format!("unknown version {found}; this release reads version {VERSION}");
        return Err(at(version.span().start, message));
    }

    let folder = path.parent().unwrap_or(Path::new(""));
    let mut settings: Vec<Setting> = Vec::new();
    let mut seen = Seen::new();
    for (key, value) in table.iter().filter(|(key, _)| key.get_ref() != "version") {
        let here = |message| at(key.span().start, message);
        if key.get_ref() == SEEN {
            let wrong = || here(format!("`{SEEN}` takes a list of texts for each header"));
            seen = seen_values(value.get_ref()).ok_or_else(wrong)?;
            continue;
        }
        let option = option_named(key.get_ref(), command).map_err(here)?;
        let Some(setting) = setting(option, value.get_ref(), folder).map_err(here)? else {
            continue;
        };
        if setting.values.iter().any(|path| is_path(option, path) && has_escapes(path)) {
            let written = text.get(value.span()).unwrap_or_default();
            return Err(here(backslashes::advice(&format!("{} = {written}", setting.key))));
        }
        check(&setting, &settings, command).map_err(here)?;
        settings.push(setting);
    }
    Ok((settings, seen))
}

fn seen_values(table: &DeValue<'_>) -> Option<Seen> {
    let texts = |list: &DeValue<'_>| -> Option<Vec<_>> {
        list.as_array()?.iter().map(|text| Some(text.get_ref().as_str()?.to_owned())).collect()
    };
    let columns = table.as_table()?.iter();
    columns
        .map(|(header, list)| Some((header.get_ref().to_string(), texts(list.get_ref())?)))
        .collect()
}

/// The tools share most options, so only a file's first line or a role shows which tool it is for.
pub(super) fn is_for_other_tool(
    path: &Path,
    settings: &[Setting],
    command: &Command,
    roles: &[Role],
) -> bool {
    let text = contents(path).unwrap_or_default();
    let named = text.strip_prefix(HEADING).and_then(|rest| rest.split_once(" --settings"));
    let mut columns = settings
        .iter()
        .filter(|setting| setting.key == "column")
        .flat_map(|setting| &setting.values);
    named.is_some_and(|(tool, _)| tool != command.get_name())
        || columns.any(|column| roles.iter().all(|own| own.name != role(column)))
}

fn contents(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)? as u64 == MOST_BYTES {
        return Err(io::Error::other("it is too large to be a settings file"));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text"))
}

fn option_named<'c>(key: &str, command: &'c Command) -> Result<&'c Arg, String> {
    match command.get_arguments().find(|option| option.get_long() == Some(key)) {
        Some(option) if key_of(option).is_some() => Ok(option),
        Some(_) => Err(format!("`{key}` is for one run; give --{key} on the command line")),
        None => {
            let keys = command.get_arguments().filter_map(key_of);
            let nearest = keys.min_by_key(|known| strsim::damerau_levenshtein(key, known));
            Err(format!("unknown key {}; the nearest is `{}`", quote(key), nearest.unwrap_or("")))
        }
    }
}

/// `false` and an empty list set nothing.
fn setting(option: &Arg, value: &DeValue<'_>, folder: &Path) -> Result<Option<Setting>, String> {
    let key = option.get_long().unwrap_or_default();
    let setting = |values| Setting { key: key.to_owned(), values, option: option.clone() };
    if is_switch(option) {
        let on = value.as_bool().ok_or_else(|| format!("`{key}` takes true or false"))?;
        return Ok(on.then(|| setting(Vec::new())));
    }
    let texts: Option<Vec<_>> = match value.as_array() {
        Some(list) if repeats(option) => list.iter().map(|item| text(item.get_ref())).collect(),
        _ => text(value).map(|text| vec![text]),
    };
    let expected = if repeats(option) { "a list of texts in quotes" } else { "one text or number" };
    let texts = texts.ok_or_else(|| format!("`{key}` takes {expected}"))?;
    let located =
        |text: OsString| if is_path(option, &text) { locate(&text, folder) } else { text };
    Ok((!texts.is_empty()).then(|| setting(texts.into_iter().map(located).collect())))
}

/// The value as it would be typed.
fn text(value: &DeValue<'_>) -> Option<OsString> {
    match value {
        DeValue::String(text) => Some(text.as_ref().into()),
        DeValue::Integer(number) => Some(number.to_string().into()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Datetime(date) => Some(date.to_string().into()),
        DeValue::Boolean(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

fn check(setting: &Setting, earlier: &[Setting], command: &Command) -> Result<(), String> {
    // What the option requires may stand further down, or on the command line.
    let objection = objection(&[setting], command);
    if let Some(error) =
        objection.filter(|error| error.kind() != ErrorKind::MissingRequiredArgument)
    {
        let error = error.to_string();
        let reason = error.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        return Err(reason.replace("\n  ", " "));
    }
    match earlier.iter().find(|other| conflict(other, setting, command)) {
        Some(other) => Err(format!("`{}` cannot be used with `{}`", setting.key, other.key)),
        None => Ok(()),
    }
}
