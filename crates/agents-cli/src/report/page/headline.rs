//! The figures at the top of a page.

use foldhash::HashSet;
use intake::text::{count, grouped};
use maud::Markup;
use report_io::format::html::{Card, Verdict, cards};
use report_io::sheet::Value;

use crate::report::contents::Report;
use crate::report::figures::won_of_all;
use crate::report::words::ordinal;
use crate::rules::{Contender, Rule};
use crate::sale::Period;
use crate::sold::{Ratio, Sold};

impl Report<'_> {
    pub(in crate::report) fn headline(&self) -> Markup {
        let figures = self.figure_cards(self.sold, self.sold_before);
        cards(self.pay_cards().chain(figures).chain(self.quota_card()))
    }

    fn pay_cards(&self) -> impl Iterator<Item = Card> {
        let due = self.all_due().filter(|_| self.has_earlier_pay());
        let amounts = [("Due", due), ("Pay", self.all_pay())].into_iter();
        amounts.filter_map(|(title, amount)| Some(Card::new(title, self.amount(amount?))))
    }

    /// The headline figures of a report about one agent.
    pub(in crate::report) fn own_headline(&self) -> Markup {
        let places: Vec<_> = self.own_places().collect();
        let figures = match places[..] {
            [] => Vec::new(),
            [(group, place)] => {
                let mut rank = ordinal(place.rank);
                if !self.is_statement {
                    rank += &format!(" of {}", grouped(group.field));
                }
                let rank =
                    (self.has_winner(group) && place.is_ranked()).then_some(Value::Text(rank));
                let rank = Card::new("Place", rank).detail(self.group_title(group));
                let before = place.previous.map(|previous| previous.item.sold);
                let quota = Card::new("Attainment", self.figure(Rule::Attainment, &place.who))
                    .detail(self.sides(Rule::Attainment, &place.who).unwrap_or_default());
                let figures = self.figure_cards(place.who.sold, before);
                [rank].into_iter().chain(figures).chain([quota]).collect()
            }
            _ => {
                let sold = Sold::of_all(places.iter().map(|(_, place)| place.who.sold));
                sold.map(|sold| self.figure_cards(sold, None)).unwrap_or_default()
            }
        };
        cards(self.pay_cards().chain(figures))
    }

    fn figure_cards(&self, sold: Sold, before: Option<Sold>) -> Vec<Card> {
        let all = Contender { id: "", sold, quota: None };
        let card = |title: &str, rule: Rule, measure: fn(Sold) -> Option<f64>| {
            let card = Card::new(title, self.figure(rule, &all));
            let Some((was, now)) = before.and_then(measure).zip(measure(sold)) else { return card };
            let change = match rule {
                Rule::WinRate => Value::Points(now - was),
                _ => Value::change(was, now),
            };
            match self.days_before.filter(|_| change != Value::None) {
                Some(days) => {
                    card.change(format!("{change} on {days}"), Verdict::of_gain(now - was))
                }
                None => card,
            }
        };
        let mut cards = vec![
            card("Total", Rule::Total, |sold| Some(sold.total as f64)),
            card("Sales", Rule::Sales, |sold| Some(sold.sales as f64)),
        ];
        // The pay takes its place in the row.
        if self.payroll.is_none() {
            cards.push(card("Average sale", Rule::Average, |sold| {
                sold.average().map(Ratio::as_f64)
            }));
        }
        if !self.settings.won.is_empty() {
            let rate = card("Win rate", Rule::WinRate, |sold| sold.win_rate().map(Ratio::as_f64));
            cards.push(rate.detail(format!("{} deals", won_of_all(sold))));
        }
        cards
    }

    /// The attainment of all who have a quota, unless one of them holds it in two groups.
    fn quota_card(&self) -> Option<Card> {
        let everyone = self.sales.has_quotas.then(|| self.sales.tally.contenders(Period::Whole))?;
        let holders: Vec<_> = everyone.iter().flatten().filter(|who| who.quota > Some(0)).collect();
        let names: HashSet<_> = holders.iter().map(|who| who.id).collect();
        let is_one_period = self.groups.iter().all(|group| group.period == Period::Whole);
        if names.len() < holders.len() || !is_one_period {
            return None;
        }
        let quota = holders.iter().try_fold(0_i128, |sum, who| sum.checked_add(who.quota?));
        let all =
            Contender { id: "", sold: Sold::of_all(holders.iter().map(|who| who.sold))?, quota };
        let met = holders.iter().filter(|who| Some(who.sold.total) >= who.quota).count();
        let quotas = count(holders.len() as u64, "quota");
        let sides = self.sides(Rule::Attainment, &all)?;
        let card = Card::new("Attainment", self.figure(Rule::Attainment, &all));
        Some(
            card.change(format!("{} of {quotas} met", grouped(met)), Verdict::Neutral)
                .detail(sides),
        )
    }
}
