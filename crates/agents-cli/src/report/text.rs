//! The standings as people read them.

use report_io::format::Align::{Left, Right};
use report_io::format::{Grid, NONE};
use report_io::text::{count, grouped};

use super::{Next, Place, Report, Standings};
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

    pub(super) fn grid(&self) -> Grid {
        let row = |(group, place): (&Standings, &Place)| {
            let [sales, total, average] =
                [Rule::Sales, Rule::Total, Rule::Average].map(|rule| self.figure(rule, place.sold));
            let next = place.next.as_ref();
            vec![
                group.region.clone().unwrap_or_default(),
                group.shift.clone().unwrap_or_default(),
                place.rank.to_string(),
                place.agent.clone(),
                sales,
                total,
                average,
                next.map_or(NONE.into(), |next| next.agent.clone()),
                next.map_or(NONE.into(), |next| self.margin(place.sold, next)),
                place.cautions().collect::<Vec<_>>().join(", "),
            ]
        };
        let columns = vec![
            ("Region", Left),
            ("Shift", Left),
            ("#", Right),
            ("Agent", Left),
            ("Sales", Right),
            ("Total", Right),
            ("Average", Right),
            ("Ahead of", Left),
            ("By", Left),
            ("Note", Left),
        ];
        Grid { columns, rows: self.places().map(row).collect() }.without_empty_columns()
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
