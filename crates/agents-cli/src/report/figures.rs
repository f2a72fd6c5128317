//! An agent's figures and margins, as people read them.

use intake::text::{count, grouped, has_nonzero_digit};
use record_parse::cell::Decimal;
use report_io::sheet::Value;

use super::contents::Report;
use crate::rank::{Next, Place};
use crate::rules::{Contender, Rule};
use crate::sold::{Ratio, Sold};

impl Report<'_> {
    /// An amount in the unit of the totals.
    pub(super) fn money(&self, units: i128) -> Value {
        self.amount(self.sales.tally.amount(units))
    }

    pub(super) fn amount(&self, amount: Decimal) -> Value {
        Value::money(amount, self.currency.as_deref())
    }

    /// An amount as it was read, with decimals if the totals beside it have them.
    pub(super) fn amount_like_totals(&self, amount: Decimal) -> Value {
        self.amount(self.like_totals(amount))
    }

    pub(super) fn like_totals(&self, amount: Decimal) -> Decimal {
        amount.padded(self.sales.tally.scale)
    }

    pub(super) fn average(&self, who: &Contender<'_>) -> Option<Decimal> {
        who.sold.rounded_average(self.sales.tally.scale)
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

    /// A rule's figure with its unit, for a sentence: `12 sales`, `74.2% won (23 of 31)`.
    pub(super) fn figure_in_words(&self, rule: Rule, who: &Contender<'_>) -> String {
        let figure = self.figure(rule, who);
        let sides = self.sides(rule, who).unwrap_or_default();
        match (rule, figure) {
            (Rule::Sales, _) => count(who.sold.sales, "sale"),
            (Rule::Total, total) => format!("{total} in total"),
            (Rule::Average, Value::None) => "no average".into(),
            (Rule::Average, average) => format!("{average} on average"),
            (Rule::Attainment, Value::None) => "no quota".into(),
            (Rule::Attainment, share) => format!("{share} of quota ({sides})"),
            (Rule::WinRate, Value::None) => "no deals".into(),
            (Rule::WinRate, share) => format!("{share} won ({sides})"),
        }
    }

    /// What a percentage is made of: `23 of 31`.
    pub(super) fn sides(&self, rule: Rule, who: &Contender<'_>) -> Option<String> {
        let sold = who.sold;
        match rule {
            Rule::Attainment => {
                Some(format!("{} of {}", self.money(sold.total), self.money(who.quota?)))
            }
            Rule::WinRate => Some(won_of_all(sold)),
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
                let is_visible = has_nonzero_digit(&gap.to_string());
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
}

pub(super) fn won_of_all(sold: Sold) -> String {
    format!("{} of {}", grouped(sold.sales), grouped(sold.sales + sold.lost))
}

pub(super) fn change_in_total(before: Sold, now: Sold) -> Value {
    Value::change(before.total as f64, now.total as f64)
}

/// An agent's figure as a float, to draw a bar or pick a finding. Floats never rank.
pub(super) fn size(rule: Rule, who: &Contender<'_>) -> f64 {
    let ratio = |ratio: Option<Ratio>| ratio.map_or(0.0, Ratio::as_f64);
    match rule {
        Rule::Sales => who.sold.sales as f64,
        Rule::Total => who.sold.total as f64,
        Rule::Average => ratio(who.sold.average()),
        Rule::Attainment => ratio(who.attainment()),
        Rule::WinRate => ratio(who.sold.win_rate()),
    }
}

/// The length of a bar, where `longest` fills it. Nothing below zero is drawn.
pub(super) fn bar_length(size: f64, longest: f64) -> f64 {
    if longest > 0.0 { size.max(0.0) / longest } else { 0.0 }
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
}
