//! An agent's figures and margins, as people read them.

use intake::Reason;
use intake::text::{count, grouped, listed};
use record_parse::cell::Decimal;
use report_io::sheet::Value;

use super::Report;
use crate::money::Ratio;
use crate::rank::{Next, Place};
use crate::rules::{Contender, Rule};

impl Report<'_> {
    /// An amount in the unit of the totals.
    pub(super) fn money(&self, units: i128) -> Value {
        self.amount(Decimal { units, scale: self.sales.tally.scale })
    }

    pub(super) fn amount(&self, amount: Decimal) -> Value {
        Value::money(amount.units, amount.scale, self.currency.as_deref())
    }

    pub(super) fn average(&self, who: &Contender<'_>) -> Option<Decimal> {
        Some(Decimal { units: who.sold.average_cents(self.sales.tally.scale)?, scale: 2 })
    }

    /// An agent's figure under one rule.
    pub(super) fn figure(&self, rule: Rule, who: &Contender<'_>) -> Value {
        let share = |ratio: Option<Ratio>| ratio.map(|ratio| Value::Share(ratio.as_f64())).into();
        match rule {
            Rule::Sales => Value::Count(who.sold.sales),
            Rule::Total => self.money(who.sold.total),
            Rule::Average => self.average(who).map(|average| self.amount(average)).into(),
            Rule::Attainment => share(who.attainment()),
            Rule::WinRate => share(who.sold.win_rate()),
        }
    }

    /// What a percentage is made of: `23 of 31`.
    pub(super) fn sides(&self, rule: Rule, who: &Contender<'_>) -> Option<String> {
        let sold = who.sold;
        match rule {
            Rule::Attainment => {
                Some(format!("{} of {}", self.money(sold.total), self.money(who.quota?)))
            }
            Rule::WinRate => {
                Some(format!("{} of {}", grouped(sold.sales), grouped(sold.sales + sold.lost)))
            }
            _ => None,
        }
    }

    /// How far `ahead` is ahead of the next agent, on the rule that decided.
    pub(super) fn margin(&self, ahead: &Contender<'_>, next: &Next<'_>) -> String {
        let behind = &next.who;
        let points = |ahead: Option<Ratio>, behind: Option<Ratio>, of: &str| {
            Some(match 100.0 * (ahead?.as_f64() - behind?.as_f64()) {
                ..0.05 => format!("under 0.1 points of {of}"),
                points => format!("{} points of {of}", Value::number(points, 1)),
            })
        };
        match next.behind_on {
            None => format!("{} alone", self.last_rule()),
            Some(Rule::Sales) => count(ahead.sold.sales - behind.sold.sales, "sale"),
            Some(Rule::Total) => {
                let gap = self.money(ahead.sold.total.saturating_sub(behind.sold.total));
                let is_visible = gap.to_string().contains(|c| matches!(c, '1'..='9'));
                if is_visible { format!("{gap} in total") } else { "under 0.01 in total".into() }
            }
            Some(Rule::Average) => match (self.average(ahead), self.average(behind)) {
                (Some(ahead), Some(behind)) if ahead == behind => "under 0.01 on average".into(),
                (Some(ahead), Some(behind)) => {
                    let gap = Decimal { units: ahead.units.saturating_sub(behind.units), ..ahead };
                    format!("{} on average", self.amount(gap))
                }
                _ => "having a sale".into(),
            },
            Some(Rule::Attainment) => points(ahead.attainment(), behind.attainment(), "attainment")
                .unwrap_or("having a quota".into()),
            Some(Rule::WinRate) => {
                points(ahead.sold.win_rate(), behind.sold.win_rate(), "win rate")
                    .unwrap_or("having a deal".into())
            }
        }
    }

    /// The amounts that were left out, and whether the export's own total is accounted for.
    pub(super) fn audit(&self) -> Vec<String> {
        let amounts = Reason::ALL.into_iter().filter_map(|reason| {
            let amount = self.rows.amount(reason).filter(|amount| amount.units != 0)?;
            Some(format!("{} {}", self.amount(amount), reason.words()))
        });
        let amounts = Some(listed(amounts, usize::MAX)).filter(|text| !text.is_empty());
        let left_out = amounts.map(|amounts| format!("Left out of the totals: {amounts}."));
        let grand_totals = self.grand_totals.iter().map(|total| {
            let verdict = match total.agrees() {
                true => {
                    "agrees with ours once all that is left out or lost is added back".to_owned()
                }
                false => format!(
                    "does not agree with the sum of all its rows, {}",
                    self.amount(total.found)
                ),
            };
            format!("The total in {}, {}, {verdict}.", total.file, self.amount(total.stated))
        });
        left_out.into_iter().chain(grand_totals).collect()
    }
}

impl Place<'_> {
    /// What anyone paying a bonus on this place should know.
    pub(super) fn cautions(&self) -> impl Iterator<Item = &'static str> {
        let is_tied = self.next.is_some_and(|next| next.behind_on.is_none());
        [(self.who.sold.sales == 0, "no sales"), (is_tied, "full tie")]
            .into_iter()
            .filter_map(|(is, text)| is.then_some(text))
    }

    /// The rule that puts them ahead of the next agent, as CSV and JSON name it.
    pub(super) fn ahead_on(&self) -> Option<&'static str> {
        self.next.map(|next| next.behind_on.map_or("id", Rule::name))
    }

    /// The places gained since the period before.
    pub(super) fn rise(&self) -> Option<i64> {
        Some(self.previous?.rank as i64 - self.rank as i64)
    }
}
