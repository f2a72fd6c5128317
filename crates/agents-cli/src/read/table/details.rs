//! What only some options need of a row, beyond adding it up.

use intake::table::Entry;
use intake::text::quote;
use intake::{Kind, Notes, Reason};

use super::Reader;
use crate::explain::Explained;
use crate::read::columns::AGENT_NAME;
use crate::read::{warn_repeated_sale, written};

/// A sale as it is known in another file. The id is not enough, since each branch or month may
/// number its own.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::read) struct SaleId {
    pub(super) id: Box<str>,
    pub(super) agent: Box<str>,
}

impl Reader<'_> {
    /// What only `--check`, `--explain`, quantities and a report's heading need of a counted row.
    pub(super) fn note_details(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) {
        let day = entry.day(self.columns.shown_date, &mut Notes::default());
        day.and_then(|day| day.date()).into_iter().for_each(|date| self.dates.add(date));
        if self.args.options.check && self.columns.order.is_none() {
            self.note_id(entry, notes);
        }
        self.warn_of_double_negative(entry, notes);
        // The rows of the period before come to `leave_out` as well.
        if self.args.explain.is_some() && !entry.is_previous {
            self.explain(entry, None);
        }
    }

    fn note_id(&mut self, entry: &Entry<'_>, notes: &mut Notes) {
        let Some(id) = entry.row.text(self.columns.sale) else { return };
        let agent = entry.name(AGENT_NAME).unwrap_or_default();
        let sale = SaleId { id: (*id).into(), agent: agent.into() };
        let is_in_earlier = self.earlier_ids.contains(&sale);
        if self.sale_ids.insert(sale.id, sale.agent).is_some() {
            warn_repeated_sale(&id, entry.row.line(), notes);
        } else if is_in_earlier {
            notes.warn(Kind::RepeatedSale, entry.row.line(), || {
                let (agent, id) = (quote(agent), quote(&id));
                format!("{agent} has the sale id {id} in an earlier file too; both are counted")
            });
        }
    }

    /// Some exports mark a return in both columns.
    fn warn_of_double_negative(&self, entry: &Entry<'_>, notes: &mut Notes) {
        let Some(quantity) = self.columns.quantity else { return };
        let row = entry.row;
        let is_sale = entry.succeeded != Some(false) && entry.amount.is_some_and(|it| it.units > 0);
        if is_sale && !written::is_positive(row.cell(quantity)) {
            notes.warn(Kind::DoubleNegative, row.line(), || {
                let (value, quantity) = (row.quote(self.columns.value), row.quote(quantity));
                format!(
                    "the value {value} times the quantity {quantity} is above zero, and counts as \
                     a sale; if it is a refund, make one of them positive"
                )
            });
        }
    }

    pub(super) fn explain(&mut self, entry: &mut Entry<'_>, left_out: Option<Reason>) {
        if self.args.rank.is_none() && entry.name(AGENT_NAME) != self.args.explain.as_deref() {
            return;
        }
        let unheard = &mut Notes::default();
        let shift = self.derived_shift(entry, unheard).ok().flatten();
        let day = entry.day(self.columns.date, unheard);
        let (ranked, group) = self.place(entry, shift);
        if ranked == self.args.explain.as_deref() {
            self.explained.push(Explained {
                file: self.file.to_owned(),
                line: entry.row.line(),
                date: day.map(|day| entry.calendar().text(day)),
                id: entry.row.text(self.columns.order.or(self.columns.sale)).map(String::from),
                group,
                value: entry.amount,
                is_lost: left_out.is_none() && entry.succeeded == Some(false),
                left_out,
            });
        }
    }
}
