//! What stands out, in sentences. One that would rest on a few sales is not said.

use foldhash::HashMap;
use intake::text::listed;
use report_io::sheet::Value;

use super::contents::Report;
use super::figures::{change_in_total, size};
use super::words::heading;
use crate::rank::{Place, Standings};
use crate::rules::{Contender, Rule};
use crate::sale::Period;

/// The sales that a finding needs behind it.
pub(super) const ENOUGH: u64 = 10;
pub(super) const MOST_FINDINGS: usize = 3;
/// A race is close if the runner-up has this share of the winner's figure.
const CLOSE: f64 = 0.9;

impl Report<'_> {
    pub(super) fn what_stands_out(&self) -> Vec<String> {
        let findings: &[fn(&Self) -> Option<String>] = match self.settings.each {
            Some(_) => {
                &[Self::most_wins, Self::best_period, Self::movers_finding, Self::closest_race]
            }
            None => &[
                Self::group_changes,
                Self::movers_finding,
                Self::best_winner,
                Self::closest_race,
                Self::other_winners,
                Self::largest_share,
            ],
        };
        findings.iter().filter_map(|finding| finding(self)).take(MOST_FINDINGS).collect()
    }

    fn winners(&self) -> impl Iterator<Item = (&Standings<'_>, &Place<'_>)> {
        self.groups
            .iter()
            .flat_map(|group| self.winners_of(group).iter().map(move |place| (group, place)))
    }

    /// The groups whose totals did best and worst against the period before.
    fn group_changes(&self) -> Option<String> {
        let changes = self.groups.iter().filter_map(|group| {
            let before = group.sold_before.filter(|before| before.sales >= ENOUGH)?;
            let Value::Change(change) = change_in_total(before, group.sold?) else { return None };
            Some((self.group_title(group), change))
        });
        let mut changes: Vec<_> = changes.collect();
        changes.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let [(best, most), .., (worst, least)] = &changes[..] else { return None };
        let days = self.days_before.filter(|_| most > least)?;
        let (most, least) = (Value::Change(*most), Value::Change(*least));
        Some(format!(
            "Against {days}, the change in total runs from {most} in {best} to {least} in {worst}."
        ))
    }

    fn best_winner(&self) -> Option<String> {
        let rule = self.leading_rule();
        let (group, winner) = clear_first(self.winners(), |(_, place)| size(rule, &place.who))?;
        let (who, figure) = (self.label(winner.who.id), self.figure_in_words(rule, &winner.who));
        let title = self.group_title(group);
        (winner.who.sold.sales >= ENOUGH)
            .then(|| format!("{who} of {title} leads all the winners, with {figure}."))
    }

    fn closest_race(&self) -> Option<String> {
        let rule = self.leading_rule();
        let races = self.winners().filter_map(|(group, winner)| {
            let next = winner.next?;
            let own = Some(size(rule, &winner.who)).filter(|&own| own > 0.0)?;
            let closeness = size(rule, &next.who) / own;
            let is_told =
                closeness >= CLOSE && winner.who.sold.sales + next.who.sold.sales >= ENOUGH;
            is_told.then_some((closeness, group, winner, next))
        });
        let (_, group, winner, next) = races.max_by(|(a, ..), (b, ..)| a.total_cmp(b))?;
        let (first, second) = (self.label(winner.who.id), self.label(next.who.id));
        let race = match next.behind_on {
            Some(decided) if decided == rule => format!("{first} is ahead of {second}"),
            _ => {
                let figure = heading(rule).to_lowercase();
                format!("{first} is level with {second} on {figure}, and ahead")
            }
        };
        let (within, margin) = (self.within(group), self.margin(&winner.who, &next));
        Some(format!("It was close{within}: {race} by {margin}."))
    }

    /// Where the winner did not bring in the most, which is what a reader would assume.
    fn other_winners(&self) -> Option<String> {
        let tally = &self.sales.tally;
        let fields: HashMap<_, _> = tally.groups().zip(tally.contenders(Period::Whole)).collect();
        let others = self.winners().filter_map(|(group, winner)| {
            let other = clear_first(fields.get(group.group)?.iter(), |who| size(Rule::Total, who))?;
            let is_told = other.sold.total > winner.who.sold.total && group.sold?.sales >= ENOUGH;
            let (who, total) = (self.label(other.id), self.money(other.sold.total));
            is_told.then(|| format!("{who}{} ({total})", self.within(group)))
        });
        let others: Vec<_> = others.collect();
        let others = Some(listed(others, 3)).filter(|text| !text.is_empty())?;
        Some(format!("The highest total is not the winner's: it goes to {others}."))
    }

    /// The group that brought in the most or, if there is only one, the winner's part in it.
    fn largest_share(&self) -> Option<String> {
        let (name, sold) = match &self.groups[..] {
            [_] => self
                .winners()
                .next()
                .map(|(_, place)| (self.label(place.who.id), place.who.sold))?,
            groups => {
                let total =
                    |group: &&Standings<'_>| group.sold.map_or(0.0, |sold| sold.total as f64);
                let group = clear_first(groups.iter(), total)?;
                (self.group_title(group), group.sold?)
            }
        };
        let is_part = 0 < sold.total && sold.total < self.sold.total;
        let share = Value::Share(sold.total as f64 / self.sold.total as f64);
        let total = self.money(sold.total);
        (is_part && sold.sales >= ENOUGH)
            .then(|| format!("{name} brought in {total}, which is {share} of the total."))
    }

    fn most_wins(&self) -> Option<String> {
        let mut wins = HashMap::<_, (&Standings<'_>, Vec<Contender<'_>>)>::default();
        for (group, winner) in self.winners() {
            let (_, won) = wins.entry((group.group, winner.who.id)).or_insert((group, Vec::new()));
            won.push(winner.who);
        }
        let (group, won) = clear_first(wins.into_values(), |(_, won)| won.len() as f64)?;
        let sales: u64 = won.iter().map(|who| who.sold.sales).sum();
        let who = self.label(won.first().filter(|_| won.len() > 1 && sales >= ENOUGH)?.id);
        let place: String = group.names(None).iter().map(|name| format!(" {name}")).collect();
        let periods = self.groups.chunk_by(|a, b| a.period == b.period).count();
        let (wins, period) = (won.len(), self.period_word());
        Some(format!("{who} won{place} in {wins} of {periods} {period}s, more often than anyone."))
    }

    fn best_period(&self) -> Option<String> {
        let best = clear_first(self.period_sums().into_iter(), |sum| sum.sold.total as f64)?;
        let name = best.group?.period_name(self.settings.each)?;
        let (period, total) = (self.period_word(), self.money(best.sold.total));
        (best.sold.sales >= ENOUGH)
            .then(|| format!("The {period} with the highest total was {name}, at {total}."))
    }
}

/// The largest of several, unless another is as large.
fn clear_first<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> f64) -> Option<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_by(|a, b| size(a).total_cmp(&size(b)));
    let first = items.pop()?;
    (size(&first) > size(items.last()?)).then_some(first)
}
