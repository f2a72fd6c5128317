//! Lines of text among or below the rows, such as `Generated on 1 March`.

use super::fates::{Fate, Fates};
use crate::layout::{Row, Rows};
use crate::notes::Notes;
use crate::text::count;

/// It sees the table in its order.
#[derive(Debug, Default)]
pub(crate) struct Footer {
    /// The last line that was not empty, and the last that was such a text.
    last_line: u64,
    last_text: Option<u64>,
    /// The line of the first such text, and how many there are.
    first_text: Option<u64>,
    texts: u64,
}

impl Footer {
    pub(crate) fn below(header_line: u64) -> Self {
        Self { last_line: header_line, ..Self::default() }
    }

    /// Returns those of a block's rows with one cell of text that are no rows of data. A row that
    /// has lost its other cells stands among its fellows, and reads like none of this.
    pub(crate) fn find(&mut self, rows: Rows<'_>, lone: &[usize], fates: &Fates) -> Vec<usize> {
        let line_above = |row: usize| {
            let above = (0..row).rev().find(|&above| fates.of(above) != Fate::NoRow);
            above.map(|above| rows.row(above).line())
        };
        let mut found = Vec::new();
        for &index in lone {
            let row = rows.row(index);
            let above = line_above(index).unwrap_or(self.last_line);
            if above + 1 < row.line() || self.last_text == Some(above) || is_prose(&row) {
                self.last_text = Some(row.line());
                self.first_text.get_or_insert(row.line());
                self.texts += 1;
                found.push(index);
            }
        }
        self.last_line = line_above(rows.block.len()).unwrap_or(self.last_line);
        found
    }

    pub(crate) fn tell(&self, notes: &mut Notes) {
        if let Some(line) = self.first_text {
            notes.decide(format!(
                "left out {} of text, from line {line}",
                count(self.texts, "line")
            ));
        }
    }
}

fn is_prose(row: &Row<'_>) -> bool {
    let text = row.cells.filled().next().map(|(_, cell)| cell.text()).unwrap_or_default();
    let words = text.split_whitespace().count();
    text.contains([':', '©']) || words > 4 || words > 2 && text.contains(char::is_numeric)
}
