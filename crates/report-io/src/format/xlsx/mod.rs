//! A workbook: a worksheet for each table, one of charts, and one that says what they were made from.

mod cell;
mod charts;

use std::collections::HashMap;

use anyhow::{Result, ensure};
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet,
};
use unicode_width::UnicodeWidthStr;

use self::cell::{XlsxCell, cell_text};
use self::charts::Written;
use super::document::Document;
use super::report::Report;
use super::section::{Medium, Undrawn};
use crate::sheet::{Purpose, Sheet, Shown};
use intake::text::grouped;

/// How many rows a worksheet holds under its header.
const MOST_ROWS: usize = 1_048_575;
const WIDEST_COLUMN: usize = 60;
const CHARTS: &str = "Charts";
const ABOUT: &str = "About";

pub(super) fn render(document: &Document<'_, impl Report>) -> Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    // The time of writing would make the bytes differ on each run.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));

    let contents = document.report.sections(Medium::Spreadsheet).by_kind();
    // Excel keeps the name `History` for itself.
    let mut names = vec![CHARTS.to_lowercase(), ABOUT.to_lowercase(), "history".to_owned()];
    let mut charts = Vec::new();
    for sheet in contents.tables.iter().chain(&contents.chart_tables) {
        let name = free_name(&sheet.title, &mut names);
        let columns = write_table(workbook.add_worksheet().set_name(&name)?, sheet)?;
        let rows = sheet.rows.saturating_sub(sheet.ends_in_sum.into());
        let written = Written { worksheet: &name, columns: &columns, rows };
        charts.extend(sheet.charts.iter().filter_map(|chart| written.chart(chart)));
    }
    if !charts.is_empty() {
        charts::place(workbook.add_worksheet().set_name(CHARTS)?, &charts)?;
    }
    write_about(workbook.add_worksheet().set_name(ABOUT)?, document, contents)?;
    Ok(workbook.save_to_buffer()?)
}

/// Returns the columns that it wrote.
fn write_table<'s>(worksheet: &mut Worksheet, sheet: &'s Sheet<'_>) -> Result<Vec<Shown<'s>>> {
    ensure!(
        sheet.rows <= MOST_ROWS,
        "{} has {} rows, and a worksheet holds {}; ask for fewer with --top, or write CSV",
        sheet.title,
        grouped(sheet.rows),
        grouped(MOST_ROWS),
    );
    let mut columns = sheet.shown();
    columns.retain(|column| !(0..sheet.rows).any(|row| (column.value)(row).is_drawing()));
    for (at, column) in columns.iter().enumerate() {
        write_column(worksheet, at.try_into()?, column, sheet.rows)?;
    }
    if let Some(last) = columns.len().checked_sub(1) {
        worksheet.autofilter(0, 0, sheet.rows.try_into()?, last.try_into()?)?;
    }
    let names = columns.iter().rposition(|column| column.purpose == Purpose::Name);
    worksheet.set_freeze_panes(1, names.map_or(0, |last| last + 1).try_into()?)?;
    worksheet.set_repeat_rows(0, 0)?.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(columns)
}

fn write_column(worksheet: &mut Worksheet, at: u16, column: &Shown<'_>, rows: usize) -> Result<()> {
    let aligned = if column.is_figure {
        Format::new().set_align(FormatAlign::Right)
    } else {
        Format::new().set_align(FormatAlign::Left).set_indent(1)
    };
    let header = aligned.clone().set_bold().set_background_color(0xE8_EDF3);
    let mut header = header.set_border_bottom(FormatBorder::Thin);
    if column.is_figure {
        // The filter's button would cover the end of the heading.
        header = header.set_indent(2);
    }
    worksheet.write_string_with_format(0, at, cell_text(column.heading), &header)?;

    let mut formats = HashMap::new();
    let mut format = |code: String| -> Format {
        let new = |code: &String| aligned.clone().set_num_format(code);
        formats.entry(code).or_insert_with_key(new).clone()
    };
    let mut width = column.heading.width().max(column.width);
    for row in 0..rows {
        let below_header = u32::try_from(row + 1)?;
        match XlsxCell::of((column.value)(row)) {
            XlsxCell::Empty => {}
            XlsxCell::Text(text) => {
                width = width.max(text.width());
                worksheet.write_string_with_format(below_header, at, text, &format("@".into()))?;
            }
            XlsxCell::Number { number, format: code } => {
                worksheet.write_number_with_format(below_header, at, number, &format(code))?;
            }
        }
    }
    worksheet.set_column_width(at, (width + 5).min(WIDEST_COLUMN) as f64)?;
    Ok(())
}

fn write_about(
    worksheet: &mut Worksheet,
    document: &Document<'_, impl Report>,
    Undrawn { findings, tables, chart_tables, notes }: Undrawn<'_>,
) -> Result<()> {
    let mut lines = Vec::new();
    let mut add = |label: &str, texts: Vec<String>| {
        lines.extend(texts.into_iter().map(|text| (label.to_owned(), text)));
    };
    add("title", vec![document.heading()]);
    add("covers", document.scope().into_iter().collect());
    add("finding", findings);
    let (warnings, made_from) = document.for_mail();
    add("warning", warnings);
    add("note", tables.into_iter().chain(chart_tables).filter_map(|sheet| sheet.note).collect());
    add("note", notes);
    lines.extend(made_from);

    let label_format = Format::new().set_bold().set_align(FormatAlign::Top);
    let text_format = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    for (row, (label, text)) in (0..).zip(lines) {
        worksheet.write_string_with_format(row, 0, label, &label_format)?;
        worksheet.write_string_with_format(row, 1, cell_text(&text), &text_format)?;
    }
    worksheet.set_column_width(0, 18)?.set_column_width(1, 100)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

/// A name that Excel allows and that no other worksheet has. A title may hold a user's word.
fn free_name(title: &str, taken: &mut Vec<String>) -> String {
    // Excel allows 31 characters, and a number may have to follow.
    const LONGEST: usize = 27;
    let is_forbidden = |c: char| c.is_control() || r"*?:[]\/".contains(c) || c >= '\u{fffe}';
    let allowed: String = title.replace(is_forbidden, " ").chars().take(LONGEST).collect();
    let stem = match allowed.trim_matches([' ', '\'']) {
        "" => "Table",
        stem => stem,
    };
    let mut name = stem.to_owned();
    let mut number = 1;
    while taken.contains(&name.to_lowercase()) {
        number += 1;
        name = format!("{stem} {number}");
    }
    taken.push(name.to_lowercase());
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_of_its_own() {
        let mut taken = vec!["about".to_owned()];
        let long = "Agents by country of the customer's head office";
        let names =
            ["ABOUT", "'Q1/Q2'", "[]", long, long].map(|title| free_name(title, &mut taken));
        let cut = "Agents by country of the cu";
        assert_eq!(names, ["ABOUT 2", "Q1 Q2", "Table", cut, &format!("{cut} 2")]);
    }

    #[test]
    fn more_rows_than_a_worksheet_holds_is_an_error() {
        let table = |rows| Sheet::of("Tellers", vec![(); rows]).finish();
        assert!(write_table(&mut Worksheet::new(), &table(1_048_575)).is_ok());
        let error = write_table(&mut Worksheet::new(), &table(1_048_576)).map(drop).unwrap_err();
        assert!(error.to_string().starts_with("Tellers has 1,048,576 rows"), "{error}");
    }
}
