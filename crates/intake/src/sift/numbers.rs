//! The number in a cell, apart from what the rest of its column says.

use record_parse::cell::{Amount, Decimal, DecimalMark, parse_amount};

use crate::survey::Mark;
use crate::table::{Column, Layout, Row};
use crate::text::quote;
use crate::{Cell, Problem};

/// A cell as far as it can be read without the others.
#[derive(Clone, Copy)]
pub(super) enum Reading<'a> {
    Empty,
    Plain(Decimal),
    /// A workbook's number, and the currency of its format.
    Formatted(Decimal, &'a str),
    Written(Amount<'a>),
    Bad,
}

impl<'a> Reading<'a> {
    pub(super) fn of(cell: Cell<&'a str>) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Text(text) => parse_amount(text).map_or(Self::Bad, Self::Written),
            Cell::Number { value, currency } => match (decimal(value, cell), currency) {
                (Some(value), Some(currency)) => Self::Formatted(value, currency),
                (Some(value), None) => Self::Plain(value),
                (None, _) => Self::Bad,
            },
            _ => Self::Bad,
        }
    }

    /// With no mark, the value if it has only one.
    #[inline(always)]
    pub(super) fn value(&self, mark: Option<DecimalMark>) -> Option<Decimal> {
        match (*self, mark) {
            (Self::Plain(value) | Self::Formatted(value, _), _) => Some(value),
            (Self::Written(amount), Some(mark)) => amount.value(mark),
            (Self::Written(amount), None) => {
                match (amount.value(DecimalMark::Point), amount.value(DecimalMark::Comma)) {
                    (Some(point), Some(comma)) => (point == comma).then_some(point),
                    (point, comma) => point.or(comma),
                }
            }
            (Self::Empty | Self::Bad, _) => None,
        }
    }
}

/// A workbook's number at Excel's 15 digits.
fn decimal(value: f64, cell: Cell<&str>) -> Option<Decimal> {
    let cents = [1.0, 10.0, 100.0].into_iter().zip(0..).find_map(|(power, scale)| {
        let units = (value * power).round();
        (units.abs() < 1e15 && units / power == value)
            .then_some(Decimal { units: units as i128, scale })
    });
    cents.or_else(|| parse_amount(&cell.text()).ok()?.value(DecimalMark::Point))
}

/// A column of numbers that is not the table's money, such as quantities.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub(crate) column: Column,
    pub(crate) mark: Mark,
}

impl Numbers {
    /// `None` if the cell is empty.
    pub fn read(self, row: &Row<'_>) -> Result<Option<Decimal>, Problem> {
        let reading = Reading::of(row.cell(self.column));
        match (reading.value(self.mark.get()), reading) {
            (None, Reading::Empty) => Ok(None),
            (None, _) => Err(row
                .problem(self.column, format!("{} is not plainly a number", row.quote(self.column)))
                .help(
                    "correct it, or set its decimal mark with --decimal point or --decimal comma",
                )),
            (number, _) => Ok(number),
        }
    }
}

/// A value times the quantity in its row.
fn times_quantity(value: Decimal, row: &Row<'_>, quantities: Numbers) -> Result<Decimal, Problem> {
    let column = quantities.column;
    let quantity = quantities.read(row)?.ok_or_else(|| row.empty(column, "quantity"))?;
    let scale = value.scale + quantity.scale;
    let units = value.units.checked_mul(quantity.units).filter(|it| it.abs() < 10_i128.pow(30));
    let product =
        units.filter(|_| scale <= Decimal::MAX_SCALE).map(|units| Decimal { units, scale });
    product.ok_or_else(|| {
        let message =
            format!("{} times the value has too many digits", quote(&quantity.to_string()));
        row.problem(column, message).help("round the values and quantities to fewer decimals")
    })
}

impl Layout<'_> {
    /// A row's value, times its quantity if there is a column for that.
    pub(super) fn amount(
        &self,
        value: Option<Decimal>,
        row: &Row<'_>,
    ) -> Result<Option<Decimal>, Problem> {
        match (self.spelling.quantities, value) {
            (Some(quantities), Some(value)) => times_quantity(value, row, quantities).map(Some),
            _ => Ok(value),
        }
    }
}
