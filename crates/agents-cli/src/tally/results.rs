//! What a finished tally says.

use record_parse::cell::Decimal;

use super::sums::Tally;
use crate::rules::Contender;
use crate::sale::{Group, GroupKey, Period, PeriodId};
use crate::sold::Sold;

impl Tally {
    /// The amount of so many of the tally's units.
    pub fn amount(&self, units: i128) -> Decimal {
        Decimal { units, scale: self.scale }
    }

    pub fn periods(&self) -> impl Iterator<Item = Period> {
        self.periods.iter().copied()
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter()
    }

    /// The name of each key.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|(_, id)| &**id)
    }

    /// The sum over all keys in a period, or `None` if it overflows.
    pub fn sum_in(&self, period: Period) -> Option<Sold> {
        Sold::of_all(self.keys_in(period).map(|(_, sold)| sold))
    }

    /// The keys that have a row in a period.
    pub fn sellers(&self, period: Period) -> impl Iterator<Item = GroupKey> {
        self.keys_in(period).filter(|(_, sold)| !sold.is_empty()).map(|(key, _)| key)
    }

    /// The quota of an agent or a team, in however many groups they sell.
    pub fn whole_quota(&self, period: Period, name: &str) -> Option<i128> {
        self.whole_quotas.of(period)?.get(name).copied()
    }

    /// For each of the [`groups`](Self::groups), those who are ranked in a period, in no order.
    pub fn contenders(&self, period: Period) -> Vec<Vec<Contender<'_>>> {
        let sold = self.keys_in(period).filter(|(_, sold)| !sold.is_empty());
        // Keys that are only listed come second, so that a key that has figures keeps them.
        let all = sold.chain(self.listed.iter().map(|&key| (key, Sold::default())));
        let mut is_entered = vec![false; self.keys.len()];
        let mut groups = vec![Vec::new(); self.groups.len()];
        let quotas = self.quotas.of(period);
        for (key, sold) in all {
            if std::mem::replace(&mut is_entered[key.0 as usize], true) {
                continue;
            }
            let (group, id) = &self.keys[key.0 as usize];
            groups[group.0].push(Contender {
                id,
                sold,
                quota: quotas.and_then(|all| all.get(&key).copied()),
            });
        }
        groups
    }

    /// The keys of a period with their figures; none if no row fell in it.
    fn keys_in(&self, period: Period) -> impl Iterator<Item = (GroupKey, Sold)> {
        let id = self.periods.get_index_of(&period).map(|id| PeriodId(id as u32));
        id.into_iter().flat_map(|id| self.sold_in(id))
    }
}
