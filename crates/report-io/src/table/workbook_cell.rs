//! A workbook's typed values as the text that the cell grammars read.

use calamine::DataRef;
use jiff::SignedDuration;
use jiff::civil::date;
use record_parse::cell::Decimal;
use record_parse::delimited::trim;

use super::row::{Cell, CellKind};

pub(super) fn to_cell(value: DataRef<'_>, is_formula: bool, from_1904: bool) -> Cell<'static> {
    let (text, kind) = match value {
        DataRef::Empty if is_formula => ("a formula with no saved result".into(), CellKind::Broken),
        DataRef::Empty => (String::new(), CellKind::Text),
        DataRef::Error(error) => (error.to_string(), CellKind::Broken),
        DataRef::String(text) | DataRef::DurationIso(text) => (trim(&text).into(), CellKind::Text),
        DataRef::SharedString(text) => (trim(text).into(), CellKind::Text),
        DataRef::Bool(truth) => (if truth { "TRUE" } else { "FALSE" }.into(), CellKind::Text),
        DataRef::Int(value) => (value.to_string(), CellKind::Number),
        DataRef::Float(value) => (number(value), CellKind::Number),
        DataRef::DateTimeIso(text) => (text.trim_end_matches("T00:00:00").into(), CellKind::Clock),
        DataRef::DateTime(at) => match clock(at.as_f64(), at.is_duration(), from_1904) {
            Some(text) => (text, CellKind::Clock),
            None => (number(at.as_f64()), CellKind::Number),
        },
    };
    Cell { text: text.into(), kind }
}

/// The number at Excel's 15 digits, so that 0.1 + 0.2 is 0.3.
fn number(value: f64) -> String {
    let text = format!("{value:.14e}").parse().unwrap_or(value).to_string();
    let most = usize::from(Decimal::MAX_SCALE);
    match text.split_once('.') {
        Some((_, decimals)) if decimals.len() > most => {
            format!("{value:.most$}").trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => text,
    }
}

/// Days, as a time, a date, or both, rounded to the second.
fn clock(days: f64, is_duration: bool, from_1904: bool) -> Option<String> {
    let seconds = (days >= 0.0).then(|| (days * 86_400.0).round() as i64)?;
    if is_duration || days < 1.0 {
        return Some(format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
    let epoch = if from_1904 { date(1904, 1, 1) } else { date(1899, 12, 30) };
    let at = epoch.at(0, 0, 0, 0).checked_add(SignedDuration::from_secs(seconds)).ok()?;
    Some(if seconds % 86_400 == 0 {
        at.date().to_string()
    } else {
        format!("{} {}", at.date(), at.time())
    })
}
