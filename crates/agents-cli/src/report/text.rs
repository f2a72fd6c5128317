//! The standings as people read them.

use report_io::sheet::{NONE, Sheet, Value};
use report_io::text::{count, grouped};

use super::{Next, Place, Report};
use crate::money::{Sold, decimal, magnitude};
use crate::rules::Rule;

impl Report {
    /// An agent's figure under one rule.
    pub(super) fn figure(&self, rule: Rule, sold: Sold) -> String {
        match rule {
            Rule::Sales => grouped(sold.sales),
            Rule::Total => grouped(decimal(sold.total, self.scale)),
            Rule::Average => sold
                .average_cents(self.scale)
                .map_or(NONE.into(), |cents| grouped(decimal(cents, 2))),
        }
    }

    /// How far `ahead` is ahead of the next agent, on the rule that decided.
    pub(super) fn margin(&self, ahead: Sold, next: &Next) -> String {
        match next.behind_on {
            None => "id alone".into(),
            Some(Rule::Sales) => count(ahead.sales - next.sold.sales, "sale"),
            Some(Rule::Total) => {
                format!(
                    "{} in total",
                    grouped(magnitude(ahead.total.abs_diff(next.sold.total), self.scale))
                )
            }
            Some(Rule::Average) => match [ahead, next.sold]
                .map(|sold| sold.average_cents(self.scale))
            {
                [Some(ahead), Some(behind)] if ahead == behind => "under 0.01 on average".into(),
                [Some(ahead), Some(behind)] => {
                    format!("{} on average", grouped(decimal(ahead - behind, 2)))
                }
                _ => "having a sale".into(),
            },
        }
    }

    pub(super) fn sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::of("Best agents", self.places());
        sheet
            .column("region", "Region", |(group, _)| group.region.as_ref().map(Value::text))
            .name();
        sheet.column("shift", "Shift", |(group, _)| group.shift.as_ref().map(Value::text)).name();
        sheet.column("rank", "#", |(_, place)| Value::Count(place.rank as u64)).usefulness(9);
        sheet.column("agent", "Agent", |(_, place)| Value::text(&place.agent)).name();
        for (rule, heading) in
            [(Rule::Sales, "Sales"), (Rule::Total, "Total"), (Rule::Average, "Average")]
        {
            let column =
                sheet.column(rule.name(), heading, move |(_, place)| self.value(rule, place.sold));
            if self.rules.first() == Some(&rule) {
                column.deciding();
            }
        }
        sheet.for_csv("ahead_on", |(_, place)| place.ahead_on.map(Value::text));
        sheet
            .for_people("Ahead of", |(_, place)| Some(Value::text(&place.next.as_ref()?.agent)))
            .usefulness(3);
        sheet
            .for_people("By", |(_, place)| {
                Some(Value::Text(self.margin(place.sold, place.next.as_ref()?)))
            })
            .usefulness(3);
        sheet
            .for_people("Note", |(_, place)| {
                Value::Text(place.cautions().collect::<Vec<_>>().join(", "))
            })
            .usefulness(8);
        sheet.finish()
    }

    fn value(&self, rule: Rule, sold: Sold) -> Option<Value> {
        Some(match rule {
            Rule::Sales => Value::Count(sold.sales),
            Rule::Total => Value::money(sold.total, self.scale, None),
            Rule::Average => Value::money(sold.average_cents(self.scale)?, 2, None),
        })
    }
}

impl Place {
    /// What anyone paying a bonus on this place should know.
    pub(super) fn cautions(&self) -> impl Iterator<Item = &'static str> {
        let tied = self.next.as_ref().is_some_and(|next| next.behind_on.is_none());
        [(self.sales == 0, "no sales"), (tied, "full tie")]
            .into_iter()
            .filter_map(|(is, text)| is.then_some(text))
    }
}
