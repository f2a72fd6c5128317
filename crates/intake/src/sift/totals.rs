//! Telling a row of totals from a row of data, by its label or by its value.

use foldhash::HashMap;
use record_parse::cell::Decimal;

use super::labels::{self, Label};
use super::names::Counted;
use crate::table::{Column, Row};
use crate::text::{grouped, quote};
use crate::{Cell, GrandTotal, Kind, Notes, Sum};

/// The rows of data so far: in one block, or in all the blocks that have had their turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Running {
    sum: Sum,
    rows: u64,
    last_line: u64,
    last_value: Option<Decimal>,
}

impl Running {
    #[inline(always)]
    pub(super) fn add(&mut self, line: u64, value: Decimal) {
        self.sum.add(value);
        self.rows += 1;
        self.last_line = line;
        self.last_value = Some(value);
    }

    /// Adds several rows by their sum, given the line and value of the last.
    pub(super) fn add_all(&mut self, rows: u64, sum: Decimal, last_line: u64, last: Decimal) {
        self.sum.add(sum);
        *self = Self { rows: self.rows + rows, last_line, last_value: Some(last), ..*self };
    }
}

/// What the totals of a table are checked against. It sees the table in its order.
#[derive(Debug, Default)]
pub(super) struct Sums {
    above: Running,
    /// The sum above each total row, where the next subtotal may start, and its number of rows.
    starts: HashMap<(i128, u8), u64>,
    grand: Option<(u64, Sum)>,
    /// The last total row that did not say what it is the total of.
    bare: Option<Bare>,
    last_total_line: Option<u64>,
}

#[derive(Debug)]
struct Bare {
    line: u64,
    value: Decimal,
    is_only: bool,
    rows_above: u64,
}

impl Sums {
    /// Takes over the rows of the block whose turn it is.
    pub(super) fn catch_up(&mut self, block: &mut Running) -> &mut Self {
        let mut block = std::mem::take(block);
        if block.rows > 0 {
            block.sum.merge(self.above.sum);
            block.rows += self.above.rows;
            self.above = block;
        }
        self
    }

    /// How many rows above add up to `value`, from the top or from an earlier total.
    pub(super) fn rows_adding_up_to(&self, value: Decimal) -> u64 {
        let start = self.above.sum.less(value).and_then(|rest| match rest.units {
            0 => Some(0),
            units => self.starts.get(&(units, rest.scale)).copied(),
        });
        start.map_or(0, |start| self.above.rows - start)
    }

    pub(super) fn has_total_just_above(&self, line: u64) -> bool {
        self.last_total_line.is_some_and(|total| total + 1 == line)
    }

    pub(super) fn note_total(&mut self, line: u64, label: Label, value: Option<Decimal>) {
        self.last_total_line = Some(line);
        if let Some(sum) = self.above.sum.less(Decimal { units: 0, scale: 0 }) {
            self.starts.entry((sum.units, sum.scale)).or_insert(self.above.rows);
        }
        match (label, value) {
            (Label::Grand, Some(value)) => {
                self.grand.get_or_insert((line, Sum::default())).1.add(value)
            }
            (Label::Bare, Some(value)) => {
                let is_only = self.bare.is_none();
                self.bare = Some(Bare { line, value, is_only, rows_above: self.above.rows });
            }
            _ => {}
        }
    }

    /// The table's own grand total, if it has one. Warns if the rows do not add up to it.
    pub(super) fn grand_total(&self, file: &str, notes: &mut Notes) -> Option<GrandTotal> {
        let found = self.above.sum.value()?;
        let total = |line, stated| GrandTotal { file: file.to_owned(), line, stated, found };
        let total = match (&self.grand, &self.bare) {
            (Some((line, stated)), _) => total(*line, stated.value()?),
            (None, Some(bare)) => {
                let is_at_an_end = bare.rows_above == 0 || bare.rows_above == self.above.rows;
                let total = total(bare.line, bare.value);
                (total.agrees() || bare.is_only && is_at_an_end).then_some(total)?
            }
            (None, None) => return None,
        };
        // An export adds before it rounds, so each row may be off by half of its last digit.
        let gap = Sum::from(total.stated).less(found)?;
        let last_digit = 10_f64.powi(-i32::from(found.scale.min(total.stated.scale)));
        let gap = gap.units.unsigned_abs() as f64 * 10_f64.powi(-i32::from(gap.scale));
        if gap > last_digit * (self.above.rows + 1) as f64 / 2.0 {
            notes.warn(Kind::TotalDiffers, total.line, || {
                let mut double = Sum::from(total.stated);
                double.add(total.stated);
                let advice = if double.less(found).is_some_and(|rest| rest.units == 0) {
                    "that is double, so subtotals seem to be counted: export the rows ungrouped"
                } else {
                    "check that the export is complete"
                };
                format!(
                    "the table's own total is {}, but all its rows add up to {}; {advice}",
                    grouped(total.stated),
                    grouped(found)
                )
            });
        }
        Some(total)
    }

    /// A last row with a name of its own and the sum of all the others is seldom a sale.
    pub(super) fn warn_of_last_row(&self, people: &Counted<'_>, notes: &mut Notes) {
        let Running { mut sum, rows, last_line, last_value } = self.above;
        let Some((value, name)) = last_value.zip(people.first_on(last_line)) else { return };
        sum.add(Decimal { units: -value.units, ..value });
        if rows > 2 && value.units != 0 && sum.less(value).is_some_and(|rest| rest.units == 0) {
            notes.warn(Kind::PossibleTotal, last_line, || {
                format!(
                    "the last row, {}, equals the sum of all the others, and is counted; if it is \
                     a total, leave it out with --where",
                    quote(name)
                )
            });
        }
    }
}

/// The first cell that `recognize` takes for a label.
pub(super) fn find_label(
    row: &Row<'_>,
    recognize: fn(&str) -> Option<Label>,
) -> Option<(Label, Column)> {
    row.cells.filled().find_map(|(position, cell)| match cell {
        Cell::Text(text) => Some((recognize(text)?, Column(position))),
        _ => None,
    })
}

/// The label of a row that names nobody.
pub(super) fn nameless_label(text: &str) -> Option<Label> {
    labels::within(text).or(labels::group_name(text).map(|_| Label::Part))
}
