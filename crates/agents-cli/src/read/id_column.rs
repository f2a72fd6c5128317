//! Which column of a table of sales holds its ids.

use intake::Table;
use intake::ids::{IdColumn, Numbers};
use intake::layout::Mapping;
use intake::words::terms;

use crate::roles::{ORDER, ORDER_REFUND, ORDER_VALUE, SALE};
use crate::words::DEALS;

/// The column of ids. It gets its role, if it has none yet.
pub(super) fn find(table: &Table<'_>, roles: &mut Mapping) -> Option<IdColumn> {
    let may_be = |table: &Table<'_>, role| !table.clues().is_off(role);
    let mut id = IdColumn::chosen(table, ORDER, Numbers::Groups);
    let sale = IdColumn::chosen(table, SALE, Numbers::Rows);
    roles.0.extend(sale.map(|sale| (SALE, sale.column)));
    if id.is_none() && may_be(table, ORDER) {
        id = IdColumn::evident(table, roles, ORDER.words, Numbers::Groups);
    }
    id = id.or(sale);
    if id.is_none() && may_be(table, SALE) {
        id = IdColumn::evident(table, roles, DEALS, Numbers::Rows)
            .or_else(|| IdColumn::bare(table, roles))
            .or_else(|| IdColumn::of_names(table, roles, terms("deal opportunity")));
    }
    // A total that stands on several rows makes them an order, whatever their ids are called.
    let has_totals = [ORDER_VALUE, ORDER_REFUND].iter().any(|&role| roles.get(role).is_some());
    let id =
        id.map(|id| if has_totals { IdColumn { numbers: Numbers::Groups, ..id } } else { id })?;
    roles.set(if id.numbers == Numbers::Groups { ORDER } else { SALE }, id.column);
    Some(id)
}
