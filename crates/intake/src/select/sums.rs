//! The sum of a table's rows, which its totals are known by and checked against.

use foldhash::HashMap;
use record_parse::cell::Decimal;

use super::labels::Label;
use crate::layout::Row;
use crate::notes::Notes;
use crate::question::Question;
use crate::sum::Sum;
use crate::text::grouped;
use crate::warning;

/// A table's own grand total, beside the sum of all its rows.
#[derive(Clone, Debug)]
pub struct GrandTotal {
    pub file: String,
    pub line: u64,
    pub stated: Decimal,
    pub found: Decimal,
}

impl GrandTotal {
    pub fn agrees(&self) -> bool {
        self.stated.cmp_value(&self.found).is_eq()
    }
}

/// It sees the table in its order.
#[derive(Debug, Default)]
pub(crate) struct Sums {
    /// Of the rows of data so far that have a value.
    sum: Sum,
    rows: u64,
    /// The line and value of the last of them.
    pub(super) last: Option<(u64, Decimal)>,
    /// How many cells the last row of data filled, under `--fill-down`.
    pub(super) last_details: usize,
    /// By the sum above each total row, where the next subtotal may start: its number of rows.
    starts: HashMap<i128, u64>,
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

/// A key that equal values share, whatever their decimals. Others do only beyond 32 digits.
fn key(value: Decimal) -> i128 {
    const POWERS: [i128; Decimal::MAX_SCALE as usize + 1] = {
        let mut powers = [0; _];
        let mut scale = 0;
        while scale <= Decimal::MAX_SCALE {
            powers[scale as usize] = 10_i128.pow((Decimal::MAX_SCALE - scale) as u32);
            scale += 1;
        }
        powers
    };
    value.units.wrapping_mul(POWERS.get(usize::from(value.scale)).copied().unwrap_or(1))
}

impl Sums {
    /// Adds the values of some rows of data.
    #[inline]
    pub(super) fn add(&mut self, values: impl Iterator<Item = Decimal>) {
        let (mut sum, mut rows) = (self.sum, self.rows);
        for value in values {
            sum.add(value);
            rows += 1;
        }
        (self.sum, self.rows) = (sum, rows);
    }

    /// How many rows above add up to `value`, from the top or from an earlier total.
    pub(super) fn rows_adding_up_to(&self, value: Decimal) -> u64 {
        let start = self.sum.value().and_then(|sum| match key(sum).wrapping_sub(key(value)) {
            0 => Some(0),
            rest => self.starts.get(&rest).copied(),
        });
        start.map_or(0, |start| self.rows - start)
    }

    pub(super) fn is_just_below_total(&self, row: &Row<'_>) -> bool {
        self.last_total_line.is_some_and(|line| line + 1 == row.line())
    }

    pub(super) fn note_total(&mut self, line: u64, label: Label, value: Option<Decimal>) {
        self.last_total_line = Some(line);
        if let Some(sum) = self.sum.value() {
            self.starts.entry(key(sum)).or_insert(self.rows);
        }
        match (label, value) {
            (Label::Grand, Some(value)) => {
                self.grand.get_or_insert((line, Sum::default())).1.add(value)
            }
            (Label::Bare, Some(value)) => {
                let is_only = self.bare.is_none();
                self.bare = Some(Bare { line, value, is_only, rows_above: self.rows });
            }
            _ => {}
        }
    }

    /// The table's own grand total, if it has one. Asks if the rows do not add up to it.
    pub(crate) fn grand_total(&self, file: &str, notes: &mut Notes) -> Option<GrandTotal> {
        let found = self.sum.value()?;
        let total = |line, stated| GrandTotal { file: file.to_owned(), line, stated, found };
        let total = match (&self.grand, &self.bare) {
            (Some((line, stated)), _) => total(*line, stated.value()?),
            (None, Some(bare)) => {
                let is_at_an_end = bare.rows_above == 0 || bare.rows_above == self.rows;
                let total = total(bare.line, bare.value);
                (total.agrees() || bare.is_only && is_at_an_end).then_some(total)?
            }
            (None, None) => return None,
        };
        // An export adds before it rounds, so each row may be off by half of its last digit.
        let gap = total.stated.checked_sub(found)?;
        let last_digit = 10_f64.powi(-i32::from(found.scale.min(total.stated.scale)));
        let gap = gap.units.unsigned_abs() as f64 * 10_f64.powi(-i32::from(gap.scale));
        if gap > last_digit * (self.rows + 1) as f64 / 2.0 {
            let double = total.stated.checked_add(total.stated);
            let advice = if double.is_some_and(|double| double.cmp_value(&found).is_eq()) {
                "that is double, so subtotals seem to be counted: export the rows ungrouped"
            } else {
                "check that the export is complete, and that no filter hid rows from its total"
            };
            let text = format!(
                "the table's own total is {}, but all its rows add up to {}; {advice}",
                grouped(total.stated),
                grouped(found)
            );
            let question =
                Question::new(warning::TOTAL_DIFFERS, text).or_allow("the rows are right");
            notes.ask(total.line, question);
        }
        Some(total)
    }

    /// The line of the last row, if its value is the sum of several others, and of all.
    pub(crate) fn last_line_if_sum(&self) -> Option<u64> {
        let (line, value) = self.last?;
        let is_sum = key(self.sum.value()?) == key(value).wrapping_mul(2);
        (self.rows > 2 && value.units != 0 && is_sum).then_some(line)
    }
}
