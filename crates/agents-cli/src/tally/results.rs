//! What a finished tally says.

use record_parse::cell::Decimal;

use super::sums::Tally;
use crate::money::Sold;
use crate::rules::Contender;
use crate::sale::{Group, Period, PeriodId, Seat};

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

    /// The name at each seat.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|(_, id)| &**id)
    }

    /// The sum over all seats in a period, or `None` if it overflows.
    pub fn sum_in(&self, period: Period) -> Option<Sold> {
        Sold::of_all(self.seats_in(period).map(|(_, sold)| sold))
    }

    /// The seats that have a row in a period.
    pub fn sellers(&self, period: Period) -> impl Iterator<Item = Seat> {
        self.seats_in(period).filter(|(_, sold)| !sold.is_empty()).map(|(seat, _)| seat)
    }

    /// The quota of an agent or a team, in however many groups they sell.
    pub fn whole_quota(&self, period: Period, name: &str) -> Option<i128> {
        self.whole_quotas.of(period)?.get(name).copied()
    }

    /// For each of the [`groups`](Self::groups), those who are ranked in a period, in no order.
    pub fn contenders(&self, period: Period) -> Vec<Vec<Contender<'_>>> {
        let sold = self.seats_in(period).filter(|(_, sold)| !sold.is_empty());
        // Listed seats come second, so that those with figures keep them.
        let all = sold.chain(self.listed.iter().map(|&seat| (seat, Sold::default())));
        let mut is_entered = vec![false; self.seats.len()];
        let mut groups = vec![Vec::new(); self.groups.len()];
        let quotas = self.quotas.of(period);
        for (seat, sold) in all {
            if std::mem::replace(&mut is_entered[seat.0 as usize], true) {
                continue;
            }
            let (group, id) = &self.seats[seat.0 as usize];
            groups[group.0].push(Contender {
                id,
                sold,
                quota: quotas.and_then(|all| all.get(&seat).copied()),
            });
        }
        groups
    }

    /// The seats of a period with their figures; none if no row fell in it.
    fn seats_in(&self, period: Period) -> impl Iterator<Item = (Seat, Sold)> {
        let id = self.periods.get_index_of(&period).map(|id| PeriodId(id as u32));
        id.into_iter().flat_map(|id| self.sold_in(id))
    }
}
