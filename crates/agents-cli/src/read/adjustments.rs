//! From what a row says to what its sale is worth: less its discount and refund, times its share.

use intake::layout::{Column, Mapping, Role, Row, SameId};
use intake::{Columns, Notes, NumberColumn, Problem, Table};
use record_parse::cell::Decimal;

use super::orders::Verdict;
use super::per_cents::BareNumber;
use super::worth::Worth;
use crate::bridge::{Adjusted, Adjustment};
use crate::roles::{DISCOUNT, ORDER_REFUND, ORDER_VALUE, REFUND, SHARE};
use crate::settings::Settings;
use crate::{warnings, written};

const HUNDRED: Decimal = Decimal { units: 100, scale: 0 };

/// The columns of a table that adjust its values.
#[derive(Clone, Copy)]
pub(super) struct Adjustments {
    has_totals: bool,
    refund: Role,
    discount: Option<(Column, BareNumber)>,
    share: Option<(Column, BareNumber)>,
    /// Whether any row may change, and not only refunds and the later lines of an order.
    has_roles: bool,
}

impl Adjustments {
    /// `None` if each row is worth what it says.
    pub(super) fn of(
        table: &mut Table<'_>,
        roles: &Mapping,
        settings: &Settings,
        has_refunds: bool,
    ) -> Option<Self> {
        let has_totals = roles.get(ORDER_VALUE).is_some();
        let has_roles =
            [DISCOUNT, REFUND, ORDER_REFUND, SHARE].iter().any(|&role| roles.get(role).is_some())
                || table.spec().same_id == Some(SameId::Split);
        let mut read = |role: Role| {
            roles.get(role).map(|column| (column, BareNumber::of(role, column, table, settings)))
        };
        (has_roles || has_totals || has_refunds).then(|| Self {
            has_totals,
            refund: if roles.get(ORDER_REFUND).is_some() { ORDER_REFUND } else { REFUND },
            discount: read(DISCOUNT),
            share: read(SHARE),
            has_roles,
        })
    }
}

/// Adjusts the rows of one block.
pub(super) struct Adjuster<'a> {
    adjustments: Adjustments,
    columns: Columns<'a>,
    discounts: NumberColumn<'a>,
    refunds: NumberColumn<'a>,
    shares: NumberColumn<'a>,
}

impl<'a> Adjuster<'a> {
    pub(super) fn new(adjustments: Adjustments, columns: Columns<'a>) -> Self {
        let roles = [DISCOUNT, adjustments.refund, SHARE];
        let [discounts, refunds, shares] = roles.map(|role| columns.numbers(role));
        Self { adjustments, columns, discounts, refunds, shares }
    }

    /// Whether the values are the totals of orders.
    pub(super) fn has_totals(&self) -> bool {
        self.adjustments.has_totals
    }

    #[inline]
    pub(super) fn refund(&self, index: usize) -> Result<Decimal, Problem> {
        Ok(self.refunds.get(index)?.map_or(Decimal::ZERO, Decimal::abs))
    }

    /// In per cent.
    #[inline]
    pub(super) fn share(&self, index: usize) -> Result<Option<Decimal>, Problem> {
        let Some(column) = self.adjustments.share else { return Ok(None) };
        per_cent(column, &self.shares, index, &self.columns.rows.row(index))
    }

    /// Whether a row may be worth something else than it says.
    #[inline]
    pub(super) fn changes(&self, index: usize, verdict: Verdict) -> bool {
        self.adjustments.has_roles || verdict.has_total_elsewhere || self.columns.is_refund(index)
    }

    /// Takes a row that is not a lost deal.
    #[inline]
    pub(super) fn adjust(
        &self,
        index: usize,
        worth: &Worth<'_>,
        verdict: Verdict,
        notes: &mut Notes,
    ) -> Result<Adjusted, Problem> {
        let row = self.columns.rows.row(index);
        let refund = if verdict.has_refund_elsewhere { Decimal::ZERO } else { self.refund(index)? };
        let share = self.share(index)?;
        let is_refund = self.columns.is_refund(index);
        let (written, own) = if verdict.has_shared_total {
            (Decimal::ZERO, Some(verdict.shared_total.amount()))
        } else if verdict.has_total_elsewhere {
            (worth.of(index)?.unwrap_or(Decimal::ZERO), None)
        } else if refund.units != 0 && worth.of(index)?.is_none() {
            // A return may have a row of its own, with nothing in the column of sales.
            (Decimal::ZERO, Some(Decimal::ZERO))
        } else {
            worth.of_sale(index).map(|value| (value, Some(value)))?
        };
        if own.is_none() && refund.units == 0 {
            return Ok(Adjusted::later_line(written));
        }
        let full = own.unwrap_or(Decimal::ZERO);
        let discount = self.discount(index, &row, full)?;
        if full.units > 0 && discount.cmp_value(&full).is_gt() {
            notes.warn(warnings::NOT_POSITIVE, row.line(), || {
                format!("the discount of {discount} is more than the price, {full}; if it is a per cent, put `%` in its header")
            });
        }
        let steps = || {
            let discounted = full.checked_sub(discount)?;
            let netted = match is_refund {
                // Such a row may state its amount in either column, or in both.
                true if discounted.units != 0 => -discounted.abs(),
                _ => discounted.checked_sub(refund)?,
            };
            let shared = share.map_or(Some(netted), |share| share.per_cent_of(netted))?;
            let shared = equal_part(shared, verdict)?;
            let mut adjusted = Adjusted::new(written);
            adjusted.step(Adjustment::OrderValue, full)?;
            adjusted.step(Adjustment::Discount, discounted)?;
            adjusted.step(Adjustment::Refund, netted)?;
            adjusted.step(Adjustment::Share, shared)?;
            let is_only_refund = is_refund || full.units == 0 && refund.units != 0;
            adjusted.sold = own.filter(|_| !is_only_refund);
            (shared.scale <= Decimal::MAX_SCALE).then_some(adjusted)
        };
        steps().ok_or_else(|| worth.too_long(index))
    }

    /// What comes off `price`. It has the same sign, since a return gives back what was paid.
    fn discount(&self, index: usize, row: &Row<'_>, price: Decimal) -> Result<Decimal, Problem> {
        let Some((column, bare)) = self.adjustments.discount else { return Ok(Decimal::ZERO) };
        let size =
            if bare == BareNumber::Amount && written::per_cent(row.cell(column)).is_none() {
                self.discounts.get(index)?
            } else {
                let per_cent = per_cent((column, bare), &self.discounts, index, row)?;
                per_cent.unwrap_or(Decimal::ZERO).per_cent_of(price).map(Some).ok_or_else(|| {
                    row.problem(column, "this has too many digits").help("round it")
                })?
            };
        let size = size.map_or(Decimal::ZERO, Decimal::abs);
        Ok(if price.units < 0 { -size } else { size })
    }
}

/// One agent's part, in cents or finer. What is left over goes to those who come first.
#[inline]
fn equal_part(whole: Decimal, Verdict { others, before, .. }: Verdict) -> Option<Decimal> {
    if others == 0 {
        return Some(whole);
    }
    let (scale, parts) = (whole.scale.max(2), i128::from(others) + 1);
    let units = whole.units_at(scale)?;
    let left_over = i128::from(i128::from(before) < (units % parts).abs()) * units.signum();
    Some(Decimal { units: units / parts + left_over, scale })
}

/// `None` if the cell is empty.
fn per_cent(
    (column, bare): (Column, BareNumber),
    numbers: &NumberColumn<'_>,
    index: usize,
    row: &Row<'_>,
) -> Result<Option<Decimal>, Problem> {
    let per_cent = match written::per_cent(row.cell(column)) {
        Some(per_cent) => Some(per_cent),
        None if bare == BareNumber::Fraction => numbers
            .get(index)?
            .map(|fraction| Decimal { units: fraction.units.saturating_mul(100), ..fraction })
            .map(Decimal::trimmed),
        None => numbers.get(index)?,
    };
    if per_cent.is_some_and(|per_cent| per_cent.units < 0 || per_cent.cmp_value(&HUNDRED).is_gt()) {
        let message = format!("{} is not from 0% to 100%", row.quote(column));
        return Err(row
            .problem(column, message)
            .help("correct it, or leave the row out with --where"));
    }
    Ok(per_cent)
}
