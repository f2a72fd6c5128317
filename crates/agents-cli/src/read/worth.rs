//! What a row of a table says that it is worth: its value, times any quantity.

use intake::layout::{Column, Mapping, Rows};
use intake::text::quote;
use intake::{Columns, Notes, NumberColumn, Problem};
use record_parse::cell::Decimal;

use crate::roles::{ORDER_VALUE, QUANTITY, VALUE};
use crate::warnings;

/// The columns of one block that say so.
pub(super) struct Worth<'a> {
    rows: Rows<'a>,
    has_values: bool,
    value: (Column, NumberColumn<'a>),
    quantity: Option<(Column, NumberColumn<'a>)>,
}

impl<'a> Worth<'a> {
    pub(super) fn new(columns: &Columns<'a>, roles: &Mapping) -> Self {
        let numbers = |role| Some((roles.get(role)?, columns.numbers(role)));
        let value = numbers(VALUE).or(numbers(ORDER_VALUE));
        Self {
            rows: columns.rows,
            has_values: value.is_some(),
            value: value.unwrap_or((Column(0), columns.numbers(VALUE))),
            quantity: numbers(QUANTITY),
        }
    }

    pub(super) fn has_values(&self) -> bool {
        self.has_values
    }

    /// The value times any quantity, or `None` if there is no value.
    #[inline(always)]
    pub(super) fn of(&self, row: usize) -> Result<Option<Decimal>, Problem> {
        match (self.value.1.value(row), &self.quantity) {
            (Some(value), Some((column, quantities))) => {
                let quantity = quantities.get(row)?;
                let quantity =
                    quantity.ok_or_else(|| self.rows.row(row).empty(*column, "quantity"))?;
                // Some exports mark a return in both columns.
                let units = if value.units < 0 { quantity.units.abs() } else { quantity.units };
                product(value, Decimal { units, ..quantity })
                    .map(Some)
                    .ok_or_else(|| self.product_too_long(row, *column, quantity))
            }
            (value, _) => Ok(value),
        }
    }

    /// What a row that was sold is worth. It must have a value.
    #[inline(always)]
    pub(super) fn of_sale(&self, row: usize) -> Result<Decimal, Problem> {
        self.of(row)?.ok_or_else(|| self.rows.row(row).empty(self.value.0, "value"))
    }

    #[cold]
    pub(super) fn too_long(&self, row: usize) -> Problem {
        (self.rows.row(row).problem(self.value.0, "what this row is worth has too many digits"))
            .help("round the values, discounts and shares to fewer decimals")
    }

    #[cold]
    fn product_too_long(&self, row: usize, column: Column, quantity: Decimal) -> Problem {
        let message =
            format!("{} times the value has too many digits", quote(&quantity.to_string()));
        (self.rows.row(row).problem(column, message))
            .help("round the values and quantities to fewer decimals")
    }

    #[cold]
    pub(super) fn warn_not_positive(&self, row: usize, notes: &mut Notes) {
        let row = self.rows.row(row);
        notes.warn(warnings::NOT_POSITIVE, row.line(), || {
            format!(
                "the value {} counts as a sale; if it is none, leave it out with --where",
                row.quote(self.value.0)
            )
        });
    }
}

/// `None` if it has more digits or decimals than a cell may have.
#[inline]
fn product(a: Decimal, b: Decimal) -> Option<Decimal> {
    let small = || i64::try_from(a.units).ok()?.checked_mul(b.units.try_into().ok()?);
    let large =
        || a.units.checked_mul(b.units).filter(|units| units.unsigned_abs() < 10_u128.pow(30));
    let (units, scale) = (small().map(i128::from).or_else(large)?, a.scale + b.scale);
    (scale <= Decimal::MAX_SCALE).then_some(Decimal { units, scale })
}
