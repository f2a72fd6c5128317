//! A workbook's own charts, which follow its cells and can be pasted into a slide.

use anyhow::Result;
use rust_xlsxwriter::{
    Chart, ChartFormat, ChartLegendPosition, ChartLine, ChartSolidFill, ChartType, Worksheet,
};

use super::cell::{XlsxCell, cell_text};
use crate::sheet::{Drawn, Purpose, SheetChart, Shown, Value};

/// More lying bars than this leave no room for their names.
const MOST_BARS: usize = 20;
const COLOURS: [u32; 7] = [0x2F6FB3, 0xD9822B, 0x3E9B6B, 0xB8474F, 0x7C62B3, 0x6B7683, 0x2AA7B8];
/// In pixels, as on a wide slide.
const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;

/// A table as it was written to a worksheet.
pub(super) struct Written<'a> {
    pub worksheet: &'a str,
    pub columns: &'a [Shown<'a>],
    pub rows: usize,
}

impl Written<'_> {
    /// `None` if there is nothing to draw.
    pub(super) fn chart(&self, wanted: &SheetChart) -> Option<Chart> {
        let series = wanted.series.iter().filter_map(|(heading, drawn)| {
            Some((self.columns.iter().position(|column| column.heading == heading)?, *drawn))
        });
        let series: Vec<_> = series.collect();
        let &(first_column, first_drawn) = series.first().filter(|_| self.rows > 1)?;
        let is_name = |column: &Shown<'_>| column.purpose == Purpose::Name;
        let first_name = self.columns.iter().position(is_name)?;
        let last_name = self.columns.iter().rposition(is_name)?;
        let rows = if first_drawn == Drawn::Bars { self.rows.min(MOST_BARS) } else { self.rows };

        let mut main = Chart::new(kind(first_drawn));
        let mut lines_above = Chart::new(ChartType::Line);
        for (&(column, drawn), &colour) in series.iter().zip(COLOURS.iter().cycle()) {
            let mut format = ChartFormat::new();
            match drawn {
                Drawn::Line => format.set_line(ChartLine::new().set_color(colour).set_width(2)),
                _ => format.set_solid_fill(ChartSolidFill::new().set_color(colour)),
            };
            let column = column as u16;
            (if drawn == first_drawn { &mut main } else { &mut lines_above })
                .add_series()
                .set_name((self.worksheet, 0, column))
                .set_categories((
                    self.worksheet,
                    1,
                    first_name as u16,
                    rows as u32,
                    last_name as u16,
                ))
                .set_values((self.worksheet, 1, column, rows as u32, column))
                .set_format(&mut format)
                .set_gap(40);
        }
        if series.iter().any(|&(_, drawn)| drawn != first_drawn) {
            main.combine(&lines_above);
        }

        // With `!`, a title could be taken for a reference to a cell.
        let title = cell_text(&wanted.title).replace('!', "");
        main.set_width(WIDTH).set_height(HEIGHT).set_alt_text(&title).title().set_name(&title);
        match series.len() {
            1 => main.legend().set_hidden(),
            _ => main.legend().set_position(ChartLegendPosition::Bottom),
        };
        let is_lying = first_drawn == Drawn::Bars;
        let names = if is_lying { main.y_axis().set_reverse() } else { main.x_axis() };
        names.set_num_format(self.number_format(last_name));
        let figures = if is_lying { main.x_axis() } else { main.y_axis() };
        figures.set_num_format(self.number_format(first_column));
        figures.set_major_gridlines_line(ChartLine::new().set_color(0xDD_E2E8));
        // A spreadsheet would start close figures far above 0, and end shares at 120%.
        let values = || series.iter().flat_map(|&(at, _)| (0..rows).map(self.columns[at].value));
        let is_negative =
            |value| matches!(XlsxCell::of(value), XlsxCell::Number { number, .. } if number < 0.0);
        if !values().any(is_negative) {
            figures.set_min(0);
        }
        if values().all(|value| matches!(value, Value::None | Value::Share(..=1.0))) {
            figures.set_max(1);
        }
        Some(main)
    }

    fn number_format(&self, column: usize) -> String {
        let format = |row| match XlsxCell::of((self.columns[column].value)(row)) {
            XlsxCell::Number { format, .. } => Some(format),
            _ => None,
        };
        (0..self.rows).find_map(format).unwrap_or("General".into())
    }
}

fn kind(drawn: Drawn) -> ChartType {
    match drawn {
        Drawn::Columns => ChartType::Column,
        Drawn::Bars => ChartType::Bar,
        Drawn::Line => ChartType::Line,
    }
}

/// Sets the charts out in pairs, four to a printed sheet.
pub(super) fn place(worksheet: &mut Worksheet, charts: &[Chart]) -> Result<()> {
    // A cell is 64 pixels wide and 20 high, and one stays free between charts.
    let (columns, rows) = (WIDTH / 64 + 1, HEIGHT / 20 + 1);
    for (at, chart) in (0..).zip(charts) {
        worksheet.insert_chart_with_offset(
            at / 2 * rows,
            (at % 2 * columns).try_into()?,
            chart,
            10,
            10,
        )?;
    }
    let breaks: Vec<_> = (1..charts.len().div_ceil(4) as u32).map(|page| page * 2 * rows).collect();
    worksheet.set_page_breaks(&breaks)?;
    worksheet.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}
