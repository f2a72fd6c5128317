//! Aligned text that fits a terminal.

use std::collections::HashSet;
use std::iter::repeat_n;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::document::Document;
use super::report::Report;
use super::screen::Screen;
use super::section::{Medium, Undrawn};
use crate::sheet::{Sheet, Shown, drop_to_fit};
use intake::text::printable;

/// The width of a table in a pipe or a file.
const PIPE_WIDTH: usize = 100;
const GAP: &str = "  ";

pub(super) fn render(document: &Document<'_, impl Report>, screen: Screen) -> String {
    let mut text = TerminalText::new(screen);
    let scope = document.scope();
    if document.title.is_some() || scope.is_some() || document.context.is_personal {
        text.heading(&document.heading());
        scope.iter().for_each(|scope| text.sentence(scope, "", ""));
    }
    let Undrawn { findings, tables, mut notes, .. } =
        document.report.sections(Medium::Terminal).by_kind();
    text.list("Findings", &findings);
    for table in tables.iter().filter(|table| !table.is_empty()) {
        text.sheet(table);
    }
    notes.retain(|note| !text.defines_unseen_column(note));
    text.list("Notes", &notes);
    text.list("Warnings", &document.warnings());
    let made_from = document.made_from().into_iter();
    let made_from: Vec<_> = made_from.map(|(label, text)| format!("{label}: {text}")).collect();
    text.list("Made from", &made_from);
    text.written
}

#[derive(Default)]
struct TerminalText {
    written: String,
    width: usize,
    heading_style: Style,
    /// The headings of the columns that had room in a table, and of those that had none.
    shown: HashSet<String>,
    dropped: HashSet<String>,
}

impl TerminalText {
    fn new(screen: Screen) -> Self {
        let mut text = Self { width: PIPE_WIDTH, ..Self::default() };
        if let Screen::Terminal { colour, width } = screen {
            text.width = width.unwrap_or(PIPE_WIDTH);
            if colour {
                text.heading_style = anstyle::AnsiColor::Cyan.on_default().bold();
            }
        }
        text
    }

    fn defines_unseen_column(&self, note: &str) -> bool {
        let heading = note.split_once(": ").map_or("", |(heading, _)| heading);
        !heading.is_empty() && self.dropped.contains(heading) && !self.shown.contains(heading)
    }

    fn line(&mut self, line: &str) {
        self.written += line.trim_end_matches(' ');
        self.written.push('\n');
    }

    fn heading(&mut self, heading: &str) {
        if !self.written.is_empty() {
            self.line("");
        }
        let style = self.heading_style;
        self.line(&format!("{style}{}{style:#}", printable(heading)));
    }

    /// Breaks lines at spaces only, so that a path or an option can still be copied.
    fn sentence(&mut self, sentence: &str, first_indent: &str, later_indent: &str) {
        let mut line = first_indent.to_owned();
        for word in printable(sentence).split(' ') {
            if line.width() + word.width() > self.width && !line.trim().is_empty() {
                self.line(&line);
                line = later_indent.to_owned();
            }
            line += word;
            line.push(' ');
        }
        self.line(&line);
    }

    fn list(&mut self, heading: &str, sentences: &[String]) {
        if !sentences.is_empty() {
            self.heading(heading);
            sentences.iter().for_each(|sentence| self.sentence(sentence, "  ", "    "));
        }
    }

    fn sheet(&mut self, sheet: &Sheet<'_>) {
        let mut columns = sheet.shown();
        let dropped = drop_to_fit(&mut columns, |columns| total_width(columns) <= self.width);
        self.dropped.extend(dropped.into_iter().map(String::from));
        self.shown.extend(columns.iter().map(|column| column.heading.to_owned()));

        self.heading(&sheet.title);
        self.row(&columns, |column| column.heading.to_owned());
        self.line(&"─".repeat(total_width(&columns).min(self.width)));
        for row in 0..sheet.rows {
            self.row(&columns, |column| (column.value)(row).to_string());
        }
        sheet.note.iter().for_each(|note| self.sentence(note, "", ""));
    }

    fn row(&mut self, columns: &[Shown<'_>], cell: impl Fn(&Shown<'_>) -> String) {
        let mut line = String::new();
        for column in columns {
            let cell = cell(column);
            let cell = printable(&cell);
            let padding = repeat_n(' ', width_of(column).saturating_sub(cell.width()));
            if column.is_figure {
                line.extend(padding.chain(cell.chars()));
            } else {
                line.extend(cell.chars().chain(padding));
            }
            line += GAP;
        }
        self.line(&line);
    }
}

/// One very long name must not pad every other row, so a column is no wider than a pipe.
fn width_of(column: &Shown<'_>) -> usize {
    column.width.max(printable(column.heading).width()).min(PIPE_WIDTH)
}

fn total_width(columns: &[Shown<'_>]) -> usize {
    let cells: usize = columns.iter().map(width_of).sum();
    cells + GAP.len() * columns.len().saturating_sub(1)
}
