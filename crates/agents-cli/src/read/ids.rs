//! What the index of ids is told of a table of sales, and of each row.

use intake::ids::{Facts, IdColumn, Key, NameHashes, Numbers, Quantity};
use intake::layout::{Mapping, Role};
use intake::words::{Heading, NAMES};
use intake::{Fates, NameColumn, Table};

use super::counter::SaleColumns;
use super::grouper::{Grouper, Seller};
use super::orders::{Line, Orders, Standing, WHOLE, refund_hash};
use crate::roles::{
    AGENT, MEMBER, ORDER, ORDER_REFUND, ORDER_VALUE, REFUND, REGION, SALE, SHARE, VALUE,
};
use crate::words;

pub(super) fn key(table: &Table<'_>, roles: &Mapping, id: Option<IdColumn>) -> (Key, Orders) {
    let is_total = roles.get(ORDER_VALUE).is_some();
    let mut key = Key::new(table, roles, id);
    key.regions.extend(roles.get(REGION));
    key.group_role = Some(ORDER);
    (key.noun, key.person, key.quantity) = ("sale", "agent", "value");
    key.outcomes = Some(&words::OUTCOMES);
    // A deal's name may be used again on another day, or by another agent.
    key.is_daily = id.is_some_and(|id| {
        !id.is_chosen
            && id.numbers == Numbers::Rows
            && table.sample.of(id.column).heading.has(NAMES)
    });
    key.places.extend(roles.get(AGENT).filter(|_| key.is_daily));
    key.is_shared = roles.get(SHARE).is_some();
    (key.rows_add_up, key.judges_lone_rows) = (!is_total, is_total);

    let header = |role: Role| roles.get(role).map(|column| table.header.typed(column));
    let value = header(VALUE).or(header(ORDER_VALUE)).unwrap_or_default();
    let id_header = header(ORDER).or(header(SALE)).unwrap_or_default();
    // A report of deals with their products has each deal's amount on all its lines.
    let seems_total =
        Heading::new(&value).has(ORDER_VALUE.words) || Heading::new(&id_header).has(words::DEALS);
    let orders = Orders {
        id: id_header,
        has_orders: roles.get(ORDER).is_some(),
        is_chosen: id.is_some_and(|id| id.is_chosen),
        seems_total,
        value,
        is_total,
        share: header(SHARE),
        refund: header(REFUND).or(header(ORDER_REFUND)).unwrap_or_default(),
        is_refund_total: roles.get(ORDER_REFUND).is_some(),
    };
    (key, orders)
}

/// One thread's hashes of names.
#[derive(Default)]
pub(super) struct People {
    agents: NameHashes,
    members: NameHashes,
    teams: NameHashes,
}

impl People {
    /// `None` if the row has an error.
    #[inline]
    pub(super) fn facts(
        &mut self,
        grouper: Grouper<'_>,
        columns: &SaleColumns<'_>,
        fates: &Fates,
        row: usize,
    ) -> Option<Facts<Line>> {
        let SaleColumns { all, who, worth, adjuster, .. } = columns;
        let hash = |hashes: &mut NameHashes, names: &NameColumn<'_>| {
            hashes.get(names.get(row), || names.text(row))
        };
        let mut person = hash(&mut self.agents, &who.agent);
        let mut line = Line { ranked: person, share: WHOLE, ..Line::default() };
        if grouper.settings.rank.is_some() {
            let team = || grouper.place(Seller { who, index: row, shift: None }).0;
            match grouper.roster {
                None if grouper.layout.has_members => {
                    person = hash(&mut self.members, &all.names(MEMBER))
                }
                None => {}
                Some(_) if who.team.text(row).is_some() => {
                    line.ranked = hash(&mut self.teams, &who.team)
                }
                Some(_) => line.ranked = self.members.get(who.agent.get(row), team),
            }
        }

        let is_lost = fates.has_failed(row);
        let value = if is_lost { worth.of(row).ok().flatten() } else { worth.of(row).ok()? };
        let quantity = value.map(Quantity::of).unwrap_or_default();
        let units = value.map_or(0, |value| value.units);
        line.is_exact =
            value.is_some_and(|value| value.scale <= 6 && units.abs() < 10_i128.pow(12));
        let mut is_refund = !is_lost && (units < 0 || all.is_refund(row));
        if let Some(adjuster) = adjuster.as_ref().filter(|_| !is_lost) {
            let refund = Quantity::of(adjuster.refund(row).ok()?);
            is_refund |= refund.0 != 0 && units == 0 && (value.is_some() || !adjuster.has_totals());
            // A refund that is just the value of its line is that line's own.
            if refund != quantity || adjuster.has_totals() {
                line.refund = refund_hash(refund);
            }
            if let Some(share) = adjuster.share(row).ok()? {
                line.share = (Quantity::of(share).0 / 10_000).try_into().unwrap_or(WHOLE);
            }
        }
        let is_negative_sale =
            units < 0 && !all.is_refund(row) && grouper.settings.refunds_in(true).is_sale(true);
        line.standing = match value {
            _ if is_lost => Standing::Lost,
            None if adjuster.as_ref().is_some_and(|it| it.has_totals()) => Standing::Empty,
            None if is_refund => Standing::Refund,
            None => return None,
            Some(_) if is_refund && !is_negative_sale => Standing::Refund,
            Some(_) if units <= 0 => Standing::Free,
            Some(_) => Standing::Sold,
        };
        Some(Facts { person, quantity, is_refund, detail: line })
    }
}
