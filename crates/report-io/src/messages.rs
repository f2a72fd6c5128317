//! Writing to standard error.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use intake::text::{count, printable};
use intake::{LISTED, Ledger, Notes, Problem};

/// Characters shown before, within and after the marked spot of a long line.
const CONTEXT: usize = 60;

#[derive(Clone, Copy)]
pub(crate) enum Level {
    Error,
    Warning,
    Note,
    Question,
}

impl Level {
    fn label(self) -> (&'static str, Style) {
        let (label, colour) = match self {
            Self::Error => ("error", AnsiColor::Red),
            Self::Warning => ("warning", AnsiColor::Yellow),
            Self::Note => ("note", AnsiColor::Cyan),
            Self::Question => ("question", AnsiColor::Magenta),
        };
        (label, colour.on_default().bold())
    }
}

pub(crate) fn say(level: Level, message: &dyn Display) {
    let (label, style) = level.label();
    emit(&format!("{style}{label}:{style:#} {}\n", printable(&message.to_string())));
}

pub(crate) fn show(level: Level, problem: &Problem) {
    say(level, problem);
    if let (Some(line), Some((text, span))) = (problem.line, &problem.excerpt) {
        emit(&excerpt(line, text, span, level.label().1));
    }
    if let Some(help) = &problem.help {
        emit(&format!("  help: {}\n", printable(help)));
    }
}

/// What `--check` prints. Errors have first claim on the places in the list.
pub(crate) fn list(notes: &Notes, rows: &Ledger) {
    let mut warnings: Vec<_> = (notes.warnings.iter())
        .flat_map(|(kind, noted)| noted.kept.iter().map(move |(at, problem)| (at, *kind, problem)))
        .collect();
    warnings.sort_by_key(|(at, kind, _)| (**at, *kind));
    warnings.truncate(LISTED - notes.errors.kept.len());

    let errors = notes.errors.kept.iter().map(|(at, problem)| (at, Level::Error, problem));
    let mut listed: Vec<_> = errors
        .chain(warnings.iter().map(|&(at, _, problem)| (at, Level::Warning, problem)))
        .collect();
    listed.sort_by_key(|(at, ..)| **at);
    listed.iter().for_each(|(_, level, problem)| show(*level, problem));
    let mut shown = listed.len();
    for unlisted in notes.summary() {
        if unlisted.kind != intake::warning::SKIPPED
            && warnings.iter().all(|(_, kind, _)| *kind != unlisted.kind)
        {
            say(Level::Warning, &unlisted);
            shown += 1;
        }
    }

    say(Level::Note, rows);
    let errors = notes.errors.count;
    let warnings = notes.warnings.values().map(|noted| noted.count).sum();
    let mut total = format!("found {} and {}", count(errors, "error"), count(warnings, "warning"));
    if errors + warnings > shown as u64 {
        total += &format!(", of which {shown} {} listed", if shown == 1 { "is" } else { "are" });
    }
    if warnings > 0 {
        let kinds: Vec<_> = notes.warnings.keys().map(|kind| kind.name()).collect();
        total += &format!("; kinds of warning: {}", kinds.join(", "));
    }
    say(Level::Note, &total);
}

fn excerpt(line: u64, text: &str, span: &Range<usize>, style: Style) -> String {
    let part = |range| text.get(range).unwrap_or_default();
    let (before, spot, after) =
        (part(0..span.start), part(span.clone()), part(span.end..text.len()));
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((start, _)) => format!("…{}", &before[start..]),
        None => before.to_owned(),
    };
    let [before, spot, after] = [before, clip(spot), clip(after)]
        .map(|part| printable(&part.replace('\t', " ")).into_owned());
    let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.width()));
    let marks = "^".repeat(spot.width().max(1));
    format!("  {line} | {before}{spot}{after}\n  {margin} | {indent}{style}{marks}{style:#}\n")
}

fn clip(text: &str) -> String {
    intake::text::clip(text, CONTEXT).into_owned()
}

pub(crate) fn emit(text: &str) {
    // With standard error gone there is nobody to tell, and the exit status still speaks.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
