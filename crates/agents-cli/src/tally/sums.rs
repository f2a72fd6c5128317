//! The sums of a run, or of one thread's part of a table.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use record_parse::cell::Decimal;

use super::quotas::QuotasBy;
use crate::sale::{Group, GroupKey, Period, PeriodId, Refunds, Sale};
use crate::sold::Sold;

/// The number of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupId(pub(super) usize);

#[derive(Debug)]
pub struct Tally {
    pub refunds: Refunds,
    pub(super) groups: IndexSet<Group, RandomState>,
    pub(super) keys: IndexSet<(GroupId, Box<str>), RandomState>,
    /// The keys that are ranked even in a period without a row.
    pub(super) listed: Vec<GroupKey>,
    pub(super) quotas: QuotasBy<GroupKey>,
    pub(super) whole_quotas: QuotasBy<Box<str>>,
    pub(super) periods: IndexSet<Period, RandomState>,
    /// By key, for the whole of the days. They are apart from the names, so that a sale touches
    /// little memory.
    whole: Vec<Sold>,
    /// For the other periods, the keys that occur in each.
    parts: Vec<HashMap<GroupKey, Sold>>,
    /// Each key's agents, by their place on the roster.
    pub members: HashSet<(GroupKey, usize)>,
    /// The decimals of every total: those of the most precise value so far.
    pub scale: u8,
    /// Only values with very many digits can cause this; 64-bit integers cannot.
    pub overflowed: bool,
}

impl Tally {
    pub const WHOLE: PeriodId = PeriodId(0);

    pub fn new(refunds: Refunds) -> Self {
        Self {
            refunds,
            groups: IndexSet::default(),
            keys: IndexSet::default(),
            listed: Vec::new(),
            quotas: QuotasBy::new(),
            whole_quotas: QuotasBy::new(),
            periods: [Period::Whole].into_iter().collect(),
            whole: Vec::new(),
            parts: vec![HashMap::default()],
            members: HashSet::default(),
            scale: 0,
            overflowed: false,
        }
    }

    pub fn group(&mut self, group: Group) -> GroupId {
        GroupId(self.groups.insert_full(group).0)
    }

    pub fn key(&mut self, group: GroupId, agent: Box<str>) -> GroupKey {
        GroupKey(self.keys.insert_full((group, agent)).0 as u32)
    }

    pub fn reserve_keys(&mut self, more: usize) {
        self.keys.reserve(more);
    }

    /// A key that is ranked with or without sales.
    pub fn listed_key(&mut self, group: GroupId, agent: Box<str>) -> GroupKey {
        let key = self.key(group, agent);
        self.listed.push(key);
        key
    }

    pub fn period(&mut self, period: Period) -> PeriodId {
        let id = PeriodId(self.periods.insert_full(period).0 as u32);
        self.parts.resize_with(self.periods.len(), HashMap::default);
        id
    }

    /// Brings the sums of these keys into the cache, in a loop so short that the waits overlap.
    pub fn fetch(&self, keys: impl Iterator<Item = GroupKey>) {
        let sums = keys.filter_map(|key| self.whole.get(key.0 as usize));
        std::hint::black_box(sums.fold(0, |all, sold| all ^ sold.sales ^ sold.total as u64));
    }

    #[inline(always)]
    pub fn add(&mut self, Sale { key, period, value, is_counted_elsewhere }: Sale) {
        let is_sale = value.is_some_and(|value| self.refunds.is_sale(value.units < 0));
        let [sales, lost] =
            [is_sale, value.is_none()].map(|is| u64::from(is & !is_counted_elsewhere));
        let total = value.map_or(0, |value| self.units(value));
        self.add_sold(period, key, Sold { sales, lost, total });
    }

    /// Changes what a sale adds to its total, from the value that it was added with, if it was.
    pub fn revalue(&mut self, Sale { key, period, .. }: Sale, from: Option<Decimal>, to: Decimal) {
        for change in from.map(|value| -value).into_iter().chain([to]) {
            let total = self.units(change);
            self.add_sold(period, key, Sold { total, ..Sold::default() });
        }
    }

    /// Adds figures whose total is in the tally's unit.
    #[inline(always)]
    pub fn add_sold(&mut self, period: PeriodId, key: GroupKey, more: Sold) {
        let sold = if period == Self::WHOLE {
            if self.whole.len() <= key.0 as usize {
                self.whole.resize(self.keys.len(), Sold::default());
            }
            &mut self.whole[key.0 as usize]
        } else {
            self.parts[period.0 as usize].entry(key).or_default()
        };
        let (total, overflowed) = sold.total.overflowing_add(more.total);
        *sold = Sold { sales: sold.sales + more.sales, lost: sold.lost + more.lost, total };
        if overflowed {
            self.overflowed = true;
        }
    }

    /// The keys that have a row in a period, with their figures.
    pub(super) fn sold_in(&self, period: PeriodId) -> impl Iterator<Item = (GroupKey, Sold)> {
        let whole = if period == Self::WHOLE { &self.whole[..] } else { &[] };
        let parts = self.parts[period.0 as usize].iter().map(|(&key, &sold)| (key, sold));
        (0..).map(GroupKey).zip(whole.iter().copied()).chain(parts)
    }

    /// A value in the tally's unit, which becomes finer if it has to.
    #[inline]
    pub fn units(&mut self, value: Decimal) -> i128 {
        value.units_at(self.scale).unwrap_or_else(|| self.refine(value))
    }

    #[cold]
    fn refine(&mut self, value: Decimal) -> i128 {
        if value.scale < self.scale {
            self.overflowed = true;
            return 0;
        }
        let all = self.whole.iter_mut().chain(self.parts.iter_mut().flat_map(HashMap::values_mut));
        let quotas = self.quotas.units().chain(self.whole_quotas.units());
        for units in all.map(|sold| &mut sold.total).chain(quotas) {
            let finer = Decimal { units: *units, scale: self.scale }.units_at(value.scale);
            self.overflowed |= finer.is_none();
            *units = finer.unwrap_or(0);
        }
        self.scale = value.scale;
        value.units
    }

    pub fn merge(&mut self, mut other: Self) {
        let groups: Vec<_> = other.groups.drain(..).map(|group| self.group(group)).collect();
        let keys = other.keys.drain(..).map(|(group, agent)| self.key(groups[group.0], agent));
        let keys: Vec<_> = keys.collect();
        let periods: Vec<_> = other.periods.iter().map(|&period| self.period(period)).collect();
        for (&period, theirs) in periods.iter().zip(0..) {
            for (key, sold) in other.sold_in(PeriodId(theirs)) {
                let total = self.units(Decimal { units: sold.total, scale: other.scale });
                self.add_sold(period, keys[key.0 as usize], Sold { total, ..sold });
            }
        }
        let members = other.members.into_iter().map(|(key, who)| (keys[key.0 as usize], who));
        self.members.extend(members);
        self.overflowed |= other.overflowed;
    }

    /// `amounts` are by place on the roster. With no `period`, they hold for every period.
    pub fn set_quotas(
        &mut self,
        period: Option<Period>,
        members: &HashSet<(GroupKey, usize)>,
        amounts: &[Option<Decimal>],
    ) {
        let mut counted = HashSet::default();
        for &(key, member) in members {
            let Some(amount) = amounts[member] else { continue };
            let units = self.units(amount);
            self.quotas.add(period, key, units);
            let name = Box::<str>::from(self.at(key).1);
            if counted.insert((name.clone(), member)) {
                self.whole_quotas.add(period, name, units);
            }
        }
    }

    /// The group and the name that a key stands for.
    pub fn at(&self, key: GroupKey) -> (&Group, &str) {
        let (group, name) = &self.keys[key.0 as usize];
        (&self.groups[group.0], name)
    }
}
