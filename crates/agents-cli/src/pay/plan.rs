//! The rules of `--pay`, and what each of them earns.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use intake::layout::Condition;
use intake::text::{printable, shell};
use intake::{Problem, Usage};
use record_parse::cell::Decimal;
use record_parse::pay::{Rule, Threshold, parse_conditional_rule};

use crate::sale::Group;

/// A rule, with its text.
#[derive(Clone, Debug)]
pub struct PayRule {
    text: String,
    rule: Rule,
    /// Limits the rule to the deals that match. Only a plain rate can have a condition.
    pub condition: Option<Condition>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan(pub Vec<PayRule>);

/// By the position of a rule with a condition, the total of the rows that it applies to.
pub type Matched = BTreeMap<usize, Decimal>;

/// What one person did in one period.
#[derive(Clone, Debug)]
pub struct Figures {
    pub sales: u64,
    pub total: Decimal,
    pub quota: Option<Decimal>,
    pub matched: Matched,
}

/// What one rule earns one person.
#[derive(Clone, Debug)]
pub struct Earning {
    pub rule: PayRule,
    pub basis: Basis,
    /// Exact. For a prize it is the whole, of which they may get only a share.
    pub amount: Decimal,
}

#[derive(Clone, Debug)]
pub enum Basis {
    /// A rate on the rows that meet its condition.
    Matching {
        per_cent: Decimal,
        part: Decimal,
    },
    /// A rate on the part of the other rows' total from its threshold to the next. The lowest rate
    /// has no `from`, and also takes a total below zero.
    Band {
        per_cent: Decimal,
        part: Decimal,
        from: Option<Decimal>,
        to: Option<Decimal>,
    },
    Sales {
        each: Decimal,
    },
    Reached {
        threshold: Decimal,
    },
    Prize {
        group: Group,
        sharers: u64,
    },
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn uses_quotas(&self) -> bool {
        self.0.iter().any(|rule| {
            matches!(rule.threshold(), Some(Threshold::Quota | Threshold::ShareOfQuota(_)))
        })
    }

    pub fn has_prizes(&self) -> bool {
        self.0.iter().any(|rule| matches!(rule.rule, Rule::Prize { .. }))
    }

    /// The rules' conditions, each with the position of its rule.
    pub fn conditions(&self) -> impl Iterator<Item = (usize, &Condition)> {
        self.0.iter().enumerate().filter_map(|(at, rule)| Some((at, rule.condition.as_ref()?)))
    }

    /// Refuses two rules for the same thing, since neither adding nor choosing is sure to be meant.
    pub fn check(&self) -> Result<(), Usage> {
        for (at, later) in self.0.iter().enumerate() {
            if let Some(earlier) = self.0[..at].iter().find(|earlier| earlier.rivals(later)) {
                let (earlier, later) = (shell(&earlier.text), shell(&later.text));
                return Err(Usage(format!(
                    "--pay {earlier} and --pay {later} are for the same thing; keep one"
                )));
            }
        }
        Ok(())
    }

    /// What every rule but the prizes earns. `None` if an amount overflows.
    pub fn earnings(&self, figures: &Figures) -> Option<Vec<Earning>> {
        let rest =
            figures.total.checked_sub(Decimal::checked_sum(figures.matched.values().copied())?)?;
        let has_rest = figures.matched.is_empty() || rest.units != 0;
        let mut earnings = if has_rest { self.bands(rest, figures.quota)? } else { Vec::new() };
        for (at, rule) in self.0.iter().enumerate() {
            match rule.rule {
                Rule::Rate { per_cent, .. } => {
                    if let Some(&part) = figures.matched.get(&at) {
                        let amount = per_cent.per_cent_of(part)?;
                        earnings.push(rule.earns(amount, Basis::Matching { per_cent, part }));
                    }
                }
                Rule::PerSale { amount: each } => {
                    let amount = each.checked_mul(Decimal::whole(figures.sales.into()))?;
                    earnings.push(rule.earns(amount, Basis::Sales { each }));
                }
                Rule::Bonus { amount, at } => {
                    let is_reached =
                        |threshold: &Decimal| figures.total.cmp_value(threshold).is_ge();
                    let reached = amount_of(at, figures.quota).filter(is_reached);
                    earnings.extend(
                        reached.map(|threshold| rule.earns(amount, Basis::Reached { threshold })),
                    );
                }
                Rule::Prize { .. } => {}
            }
        }
        Some(earnings)
    }

    /// The rates with no condition that a total reaches, from the lowest.
    fn bands(&self, total: Decimal, quota: Option<Decimal>) -> Option<Vec<Earning>> {
        let rates = self.0.iter().filter(|rule| rule.condition.is_none()).filter_map(|rule| {
            let Rule::Rate { per_cent, over } = rule.rule else { return None };
            let from = match over {
                Some(threshold) => Some(amount_of(threshold, quota)?),
                None => None,
            };
            from.is_none_or(|from| total.cmp_value(&from).is_gt()).then_some((from, per_cent, rule))
        });
        // Of two rates that start at one amount, the higher comes last, and so has all that is above.
        let mut rates: Vec<_> = rates.collect();
        rates.sort_by(|(from, rate, _), (other_from, other_rate, _)| {
            let by_start = from.zip(*other_from).map(|(own, other)| own.cmp_value(&other));
            by_start
                .unwrap_or(from.is_some().cmp(&other_from.is_some()))
                .then(rate.cmp_value(other_rate))
        });
        let mut bands = Vec::new();
        for (at, &(from, per_cent, rule)) in rates.iter().enumerate() {
            let to = rates.get(at + 1).and_then(|(next, ..)| *next);
            let part = to.unwrap_or(total).checked_sub(from.unwrap_or(Decimal::ZERO))?;
            bands.push(
                rule.earns(per_cent.per_cent_of(part)?, Basis::Band { per_cent, part, from, to }),
            );
        }
        Some(bands)
    }

    /// The prizes for the places that some agents fill, who are level and share them.
    pub fn prizes(&self, group: &Group, places: Range<usize>) -> impl Iterator<Item = Earning> {
        self.0.iter().filter_map(move |rule| match rule.rule {
            Rule::Prize { amount, place } if places.contains(&(place as usize)) => {
                let sharers = places.len() as u64;
                Some(rule.earns(amount, Basis::Prize { group: group.clone(), sharers }))
            }
            _ => None,
        })
    }
}

/// `None` if it goes by a quota, and there is none above zero.
fn amount_of(threshold: Threshold, quota: Option<Decimal>) -> Option<Decimal> {
    let quota = quota.filter(|quota| quota.units > 0);
    match threshold {
        Threshold::Amount(amount) => Some(amount),
        Threshold::Quota => quota,
        Threshold::ShareOfQuota(per_cent) => per_cent.per_cent_of(quota?),
    }
}

impl Earning {
    pub fn is_prize(&self) -> bool {
        matches!(self.basis, Basis::Prize { .. })
    }

    /// How many share it.
    pub fn sharers(&self) -> u64 {
        if let Basis::Prize { sharers, .. } = self.basis { sharers } else { 1 }
    }

    /// The sum of the earnings, rounded once. `None` if it overflows.
    pub fn sum<'e>(all: impl Iterator<Item = &'e Self> + Clone, decimals: u8) -> Option<Decimal> {
        // A third of a prize has no exact decimals, so all is counted in parts until it is rounded.
        let parts =
            all.clone().try_fold(1_u64, |parts, earning| match parts % earning.sharers() {
                0 => Some(parts),
                _ => parts.checked_mul(earning.sharers()),
            })?;
        let mut sum = Decimal::ZERO;
        for earning in all {
            let own_parts = Decimal::whole((parts / earning.sharers()).into());
            sum = sum.checked_add(earning.amount.checked_mul(own_parts)?)?;
        }
        sum.divided(parts, decimals)
    }
}

impl PayRule {
    fn earns(&self, amount: Decimal, basis: Basis) -> Earning {
        Earning { rule: self.clone(), basis, amount }
    }

    /// The rule's threshold in one form, however it was written.
    fn threshold(&self) -> Option<Threshold> {
        let (Rule::Rate { over: Some(threshold), .. } | Rule::Bonus { at: threshold, .. }) =
            self.rule
        else {
            return None;
        };
        Some(match threshold {
            Threshold::Amount(amount) => Threshold::Amount(amount.trimmed()),
            Threshold::ShareOfQuota(per_cent) => Threshold::ShareOfQuota(per_cent.trimmed()),
            Threshold::Quota => Threshold::ShareOfQuota(Decimal::whole(100)),
        })
    }

    fn rivals(&self, other: &Self) -> bool {
        let condition = |rule: &Self| rule.condition.as_ref().map(Condition::to_string);
        match (self.rule, other.rule) {
            (Rule::Prize { place, .. }, Rule::Prize { place: other, .. }) => place == other,
            (Rule::Rate { .. }, Rule::Rate { .. })
            | (Rule::Bonus { .. }, Rule::Bonus { .. })
            | (Rule::PerSale { .. }, Rule::PerSale { .. }) => {
                self.threshold() == other.threshold() && condition(self) == condition(other)
            }
            _ => false,
        }
    }

    /// As a statement has it. What follows a `!=` is not the person's own, and may be a colleague.
    pub fn for_one_person(&self) -> String {
        match self.text.split_once("!=") {
            Some((rate, _)) => rate.replacen(" if ", " by ", 1).trim_end().to_owned(),
            None => self.text.clone(),
        }
    }
}

impl FromStr for PayRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rule, condition) = parse_conditional_rule(text).map_err(|error| {
            let (column, line) = (error.column(), printable(error.text()).into_owned());
            let marks = "^".repeat(error.text()[error.span()].chars().count().max(1));
            let message = printable(&Problem::from(error).message).into_owned();
            format!(
                "at column {column}: {message}\n\n  {line}\n  {}{marks}",
                " ".repeat(column - 1)
            )
        })?;
        // Taken as one value, such a text would match no row and pay nothing.
        let joins_two = |condition: &str| {
            let condition = condition.to_lowercase();
            let mut halves =
                [" and ", " or "].into_iter().filter_map(|word| condition.split_once(word));
            halves.any(|(left, right)| {
                [left, right].iter().all(|half| half.contains(['=', '<', '>']))
            })
        };
        if condition.is_some_and(joins_two) {
            return Err("a rule has one condition; the first rule that a row meets applies".into());
        }
        let condition = condition.map(Condition::from_str).transpose()?;
        Ok(Self { text: text.trim().to_owned(), rule, condition })
    }
}

impl fmt::Display for PayRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
