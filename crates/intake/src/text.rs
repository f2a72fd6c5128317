//! Showing and comparing text that came from the input.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfkc_quick};

/// Whether `c` could move the cursor, break the line, or reorder the text around it.
pub fn is_control(c: char) -> bool {
    let is_direction_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    c.is_control()
        || is_direction_mark
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with control characters spelled out, as `\n` or `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spell =
        |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect::<String>().into()
}

pub fn clip(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// The text as a message cites it. It has no backtick within, so that a page can withhold it.
pub fn quote(text: &str) -> String {
    format!("`{}`", clip(text, 60).replace('`', "'"))
}

/// `1 sale`, `2 sales`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let start = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > start + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// Whether two texts differ at most in letter case.
pub fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !(a.is_ascii() && b.is_ascii()) && fold(a) == fold(b)
}

/// The text in lower case, with each letter written in one way.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else if is_nfkc_quick(text.chars()) == IsNormalized::Yes {
        text.chars().flat_map(char::to_lowercase).collect()
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    }
}

/// What is left of a name or value once its case, width, spacing and final full stop are gone. A
/// code with digits keeps its case, as Salesforce's ids need.
pub fn outline(text: &str) -> String {
    let is_code =
        text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_whitespace);
    let text = match is_code {
        true if text.is_ascii() => text.to_owned(),
        true => text.nfkc().collect(),
        false => fold(text),
    };
    let is_unseen = |c: char| is_control(c) || matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}');
    let mut outline = String::with_capacity(text.len());
    let stopless = Some(text.trim_end_matches('.')).filter(|rest| !rest.is_empty());
    for word in stopless.unwrap_or(&text).split_whitespace() {
        // `1 23` is not `12 3`.
        if outline.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            outline.push(' ');
        }
        outline.extend(word.chars().filter(|&c| !is_unseen(c)));
    }
    outline
}

/// Whether a number, time or length is written as something else than zero.
pub fn has_nonzero_digit(text: &str) -> bool {
    text.contains(|c| matches!(c, '1'..='9'))
}

/// Whether a reader would take two texts for one.
pub fn look_alike(a: &str, b: &str) -> bool {
    same(a, b) || outline(a) == outline(b)
}

/// The text with each accent joined to its letter, so that both ways of typing it are one.
pub(crate) fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    // Nothing below U+0300, whose first byte is 0xCC, joins or changes.
    let is_latin = text.is_ascii() || text.bytes().all(|byte| byte < 0xcc);
    if is_latin || is_nfc(&text) { text } else { text.nfc().collect::<String>().into() }
}

/// The candidate that `wanted` is most likely a typo for, if any is close.
pub fn nearest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = fold(&outline(wanted));
    let typos = (wanted.chars().count() + 2) / 5;
    (candidates.into_iter())
        .map(|candidate| (strsim::osa_distance(&wanted, &fold(&outline(candidate))), candidate))
        .filter(|&(distance, _)| distance <= typos)
        .min()
        .map(|(_, candidate)| candidate)
}

/// `a`, `a and b`, `a, b and c`, with any past the first `most` counted.
pub fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(format!("{} more", grouped(more)));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// An argument as it is typed: for a POSIX shell, or on Windows for cmd.exe and PowerShell alike.
pub fn shell(argument: &str) -> String {
    if !cfg!(windows) {
        return for_posix(argument);
    }
    for_windows(argument).unwrap_or_else(|| {
        format!("`{argument}` (which cannot be pasted; answer on a terminal, with --save-settings)")
    })
}

fn is_bare(argument: &str, safe_marks: &str) -> bool {
    !argument.is_empty() && argument.chars().all(|c| c.is_alphanumeric() || safe_marks.contains(c))
}

fn for_posix(argument: &str) -> String {
    if is_bare(argument, "-_=./:%+,@") {
        return argument.to_owned();
    }
    let escape = |c: char| match c {
        '\'' => r"'\''".to_owned(),
        // A message would spell these out, and the argument would no longer be the same.
        '\n' => r"'$'\n''".to_owned(),
        c if is_control(c) => {
            let bytes: String = c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect();
            format!("'\"$(printf '{bytes}')\"'")
        }
        c => c.to_string(),
    };
    format!("'{}'", argument.chars().map(escape).collect::<String>())
}

/// cmd.exe and PowerShell 5.1 share double quotes, but no way to escape anything within them.
fn for_windows(argument: &str) -> Option<String> {
    // cmd.exe fills in `%CD%`. One letter, as in `%Y%m%d`, is no variable that Windows sets.
    let is_variable = |name: &str| name.chars().take_while(char::is_ascii_alphabetic).count() > 1;
    let before_last_sign = argument.rsplit_once('%').unwrap_or_default().0;
    if before_last_sign.split('%').skip(1).any(is_variable) {
        return None;
    }
    if is_bare(argument, r"-_=./:%+\") {
        return Some(argument.to_owned());
    }
    // PowerShell drops `""`, takes curly quotes for straight ones, and fills in `$x` but not `($)`.
    let quoted = format!("\"{argument}\"");
    let is_changed = argument.is_empty()
        || argument.contains(|c| matches!(c, '"' | '“'..='„' | '`') || is_control(c))
        || quoted.split('$').skip(1).any(|rest| !rest.starts_with([' ', ')', ']', '"']));
    // A closing backslash would escape the quote.
    (!is_changed && !argument.ends_with('\\')).then_some(quoted)
}

#[test]
fn arguments_are_quoted_for_each_system() {
    for (argument, posix, windows) in [
        ("agent=Verkäufer", "agent=Verkäufer", Some("agent=Verkäufer")),
        ("%Y%m%d", "%Y%m%d", Some("%Y%m%d")),
        ("a,b", "a,b", Some(r#""a,b""#)),
        ("R&D>1 ($)", "'R&D>1 ($)'", Some(r#""R&D>1 ($)""#)),
        ("value=US$", "'value=US$'", Some(r#""value=US$""#)),
        ("d'or l’an", r"'d'\''or l’an'", Some(r#""d'or l’an""#)),
        ("Stage!=$x", "'Stage!=$x'", None),
        ("US$$", "'US$$'", None),
        ("%CD%", "%CD%", None),
        ("5\" disk", "'5\" disk'", None),
        ("„so“", "'„so“'", None),
        ("a`b", "'a`b'", None),
        (r"a b\", r"'a b\'", None),
        ("a\nb", r"'a'$'\n''b'", None),
        ("", "''", None),
    ] {
        assert_eq!(for_posix(argument), posix);
        assert_eq!(for_windows(argument).as_deref(), windows);
    }
}
