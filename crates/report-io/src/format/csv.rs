//! CSV that is safe to open in a spreadsheet.

use super::screen::Screen;
use crate::sheet::Sheet;
use intake::text::printable;

pub(crate) fn render(sheet: &Sheet<'_>, screen: Screen, has_bom: bool) -> String {
    let mut csv = String::from(if has_bom && screen == Screen::None { "\u{feff}" } else { "" });
    csv += &line(sheet.csv_header().map(String::from), screen);
    for row in 0..sheet.rows {
        csv += &line(sheet.csv_row(row).map(|value| value.csv()), screen);
    }
    csv
}

fn line(cells: impl Iterator<Item = String>, screen: Screen) -> String {
    let cells = cells.map(defuse).map(|cell| match screen {
        Screen::None => cell,
        Screen::Terminal { .. } => printable(&cell).into_owned(),
    });
    cells.map(quote).collect::<Vec<_>>().join(",") + "\n"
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

/// Spreadsheets may also split at a semicolon or a tab, where a formula could then start. The
/// `csv` crate cannot be told to quote for those.
fn quote(cell: String) -> String {
    if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}
