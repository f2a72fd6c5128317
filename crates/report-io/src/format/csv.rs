//! CSV that is safe to open in a spreadsheet.

use anyhow::Result;

use super::{Report, Screen};
use crate::text::printable;

pub(super) fn render(report: &impl Report, screen: Screen) -> Result<String> {
    let (header, rows) = report.csv();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row.into_iter().map(defuse).map(|cell| match screen {
            Screen::None => cell,
            _ => printable(&cell).into_owned(),
        }))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn defuse(cell: String) -> String {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_negative_number =
        cell.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(is_digits));
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_negative_number {
        format!("'{cell}")
    } else {
        cell
    }
}
