//! Rows and columns for people, drawn in a terminal or a page.

use maud::{Markup, html};

use crate::text::printable;

/// Stands for a figure that does not exist.
pub const NONE: &str = "–";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Debug)]
pub struct Grid {
    pub columns: Vec<(&'static str, Align)>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    #[must_use]
    pub fn without_empty_columns(mut self) -> Self {
        for index in (0..self.columns.len()).rev() {
            if !self.rows.is_empty() && self.rows.iter().all(|row| row[index].is_empty()) {
                self.columns.remove(index);
                self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        self
    }

    pub(super) fn text(&self) -> String {
        use comfy_table::{CellAlignment, LineStyle, Table, TableStyle};

        let mut table = Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
        table.set_header(self.columns.iter().map(|(title, _)| title));
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
        for (index, (column, (_, align))) in table.column_iter_mut().zip(&self.columns).enumerate()
        {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            if *align == Align::Right {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }
}

impl maud::Render for Grid {
    fn render(&self) -> Markup {
        html! {
            .scroll tabindex="0" { table {
                thead { tr { @for (title, align) in &self.columns {
                    th.number[*align == Align::Right] scope="col" { (title) }
                } } }
                tbody { @for row in &self.rows { tr {
                    @for (cell, (_, align)) in row.iter().zip(&self.columns) {
                        td.number[*align == Align::Right] { (cell) }
                    }
                } } }
            } }
        }
    }
}
