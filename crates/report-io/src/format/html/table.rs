//! A sheet as a page's table.

use maud::{Markup, Render, html};
use unicode_width::UnicodeWidthStr;

use super::pieces::bar;
use crate::sheet::{Purpose, Shade, Sheet, Shown, USUAL, Value, drop_to_fit};

/// Text of more characters than this is wrapped.
const LONG: usize = 24;
/// More characters than this do not fit across a page in type that can be read.
const WIDEST: usize = 155;
/// In print, a table of up to this many rows is kept on one sheet of paper.
const SHORT: usize = 25;

/// A sheet under its title, or nothing if it has no rows.
pub fn titled_table(sheet: &Sheet<'_>) -> Markup {
    html! { @if !sheet.is_empty() {
        section.whole[sheet.rows <= SHORT].totals[sheet.ends_in_sum] { h2 { (sheet.title) } (sheet) }
    } }
}

/// The table and its note, without the title.
impl Render for Sheet<'_> {
    fn render(&self) -> Markup {
        let mut columns = self.shown();
        let are_all_useful =
            |columns: &[Shown<'_>]| columns.iter().all(|column| column.usefulness >= USUAL);
        drop_to_fit(&mut columns, |columns| {
            characters(columns) <= WIDEST || are_all_useful(columns)
        });
        let name = columns.iter().rposition(|column| column.purpose == Purpose::Name);
        let classes: Vec<_> =
            (0..columns.len()).map(|at| classes(&columns[at], Some(at) == name)).collect();
        let is_heat_map = columns.iter().any(|column| column.shade.is_some());
        html! {
            .scroll tabindex="0" { table.sheet.heat[is_heat_map] style=(widths(&columns, name)) {
                thead { tr { @for (column, class) in columns.iter().zip(&classes) {
                    th class=[class] scope="col" { (column.heading) }
                } } }
                tbody { @for row in 0..self.rows { tr {
                    @for (column, class) in columns.iter().zip(&classes) {
                        @if let Some(shade) = column.shade { (shaded((column.value)(row), shade(row))) }
                        @else { td class=[class] { @match (column.value)(row) {
                            Value::Bar(share) => (bar(share, false, "")),
                            Value::Spans(spans) => .spans { @for [start, end] in spans {
                                i style=(format!("left:{:.1}%;right:{:.1}%", start * 100.0, (1.0 - end) * 100.0)) {}
                            } },
                            value => (value),
                        } } }
                    }
                } } }
            } }
            @if let Some(note) = &self.note { p.note { (note) } }
        }
    }
}

fn shaded(value: Value, Shade { strength, is_framed }: Shade) -> Markup {
    html! { td.framed[is_framed] style=(format!("--share:{strength:.2}")) {
        @if !value.is_empty() { (value) }
    } }
}

/// The width of a column whose heading is wrapped at its spaces.
fn natural_width(column: &Shown<'_>) -> usize {
    column.heading.split(' ').map(|word| word.width()).fold(column.width, usize::max)
}

/// The widths in characters by which the styles fit the table to paper and to a phone.
fn widths(columns: &[Shown<'_>], name: Option<usize>) -> String {
    let all = characters(columns);
    let name = name.map_or(0, |at| least_width(&columns[at]));
    let deciding = columns.iter().find(|column| column.purpose == Purpose::Deciding);
    format!("--characters:{all};--name:{name};--deciding:{}", deciding.map_or(0, least_width))
}

fn characters(columns: &[Shown<'_>]) -> usize {
    columns.iter().map(|column| least_width(column) + 2).sum()
}

fn least_width(column: &Shown<'_>) -> usize {
    natural_width(column).min(LONG)
}

fn classes(column: &Shown<'_>, is_row_name: bool) -> Option<String> {
    let classes = [
        column.is_figure.then_some("number"),
        is_row_name.then_some("row-name"),
        (column.purpose == Purpose::Deciding).then_some("deciding"),
        (natural_width(column) > LONG).then_some("long"),
    ];
    let classes: Vec<_> = classes.into_iter().flatten().collect();
    (!classes.is_empty()).then(|| classes.join(" "))
}
