//! Adding up each agent's sales in each group and period.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use record_parse::cell::Decimal;

use crate::money::Sold;
use crate::rules::Contender;
use crate::sale::{Group, Period, PeriodId, Refunds, Sale, Seat};

/// The number of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupId(usize);

#[derive(Debug)]
pub struct Tally {
    pub refunds: Refunds,
    groups: IndexSet<Group, RandomState>,
    seats: IndexSet<(GroupId, Box<str>), RandomState>,
    /// The seats that are ranked even in a period without a row.
    listed: Vec<bool>,
    quotas: HashMap<Seat, i128>,
    /// By period, then by seat. They are apart from the names, so that a sale touches little memory.
    sold: IndexMap<Period, Vec<Sold>, RandomState>,
    orders: HashMap<(PeriodId, Seat, Box<str>), OrderSum>,
    /// Each seat's agents, by their place on the roster.
    pub members: HashSet<(Seat, usize)>,
    /// The decimals of every total: those of the most precise value so far.
    pub scale: u8,
    /// Only values with very many digits can cause this; 64-bit integers cannot.
    pub overflowed: bool,
}

/// What the rows of an order make it. The greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Refund,
    Lost,
    /// A sale, though no row of it is above zero.
    Doubtful,
    Sale,
}

#[derive(Clone, Copy, Debug)]
struct OrderSum {
    kind: Order,
    total: i128,
}

/// An order that counts as a sale, though its total is not above zero.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DoubtfulOrder {
    pub id: Box<str>,
    pub has_positive_row: bool,
}

impl Tally {
    pub const WHOLE: PeriodId = PeriodId(0);

    pub fn new(refunds: Refunds) -> Self {
        Self {
            refunds,
            groups: IndexSet::default(),
            seats: IndexSet::default(),
            listed: Vec::new(),
            quotas: HashMap::default(),
            sold: [(Period::Whole, Vec::new())].into_iter().collect(),
            orders: HashMap::default(),
            members: HashSet::default(),
            scale: 0,
            overflowed: false,
        }
    }

    pub fn group(&mut self, group: Group) -> GroupId {
        GroupId(self.groups.insert_full(group).0)
    }

    pub fn seat(&mut self, group: GroupId, agent: Box<str>) -> Seat {
        Seat(self.seats.insert_full((group, agent)).0 as u32)
    }

    pub fn reserve_seats(&mut self, more: usize) {
        self.seats.reserve(more);
    }

    /// A seat that is ranked with or without sales.
    pub fn listed_seat(&mut self, group: GroupId, agent: Box<str>) -> Seat {
        let seat = self.seat(group, agent);
        self.listed.resize(self.seats.len(), false);
        self.listed[seat.0 as usize] = true;
        seat
    }

    pub fn period(&mut self, period: Period) -> PeriodId {
        let entry = self.sold.entry(period);
        let id = PeriodId(entry.index());
        entry.or_default();
        id
    }

    #[inline(always)]
    pub fn add(&mut self, Sale { seat, period, value, order }: Sale<'_>) {
        let kind = match value {
            None => Order::Lost,
            Some(value) if value.units > 0 => Order::Sale,
            Some(value) if self.refunds.is_sale(value.units < 0) => Order::Doubtful,
            Some(_) => Order::Refund,
        };
        let total = value.map_or(0, |value| self.units(value));
        match order {
            None => self.add_sold(period, seat, Sold { total, ..kind.counted() }),
            Some(order) => {
                self.add_sold(period, seat, Sold { total, ..Sold::default() });
                self.add_order((period, seat, order.into()), OrderSum { kind, total });
            }
        }
    }

    fn add_order(&mut self, key: (PeriodId, Seat, Box<str>), more: OrderSum) {
        let known = self.orders.entry(key).or_insert(OrderSum { total: 0, ..more });
        known.kind = known.kind.max(more.kind);
        known.total = known.total.saturating_add(more.total);
    }

    /// Adds figures whose total is in the tally's unit.
    #[inline(always)]
    pub fn add_sold(&mut self, period: PeriodId, Seat(seat): Seat, more: Sold) {
        let by_seat = &mut self.sold[period.0];
        if by_seat.len() <= seat as usize {
            by_seat.resize(self.seats.len(), Sold::default());
        }
        let sold = &mut by_seat[seat as usize];
        let (total, overflowed) = sold.total.overflowing_add(more.total);
        *sold = Sold { sales: sold.sales + more.sales, lost: sold.lost + more.lost, total };
        if overflowed {
            self.overflowed = true;
        }
    }

    /// A value in the tally's unit, which becomes finer if it has to.
    #[inline(always)]
    pub fn units(&mut self, value: Decimal) -> i128 {
        if value.scale == self.scale { value.units } else { self.align(value) }
    }

    fn align(&mut self, value: Decimal) -> i128 {
        let mut rescale = |value, scale| {
            let units = intake::units_at(value, scale);
            self.overflowed |= units.is_none();
            units.unwrap_or(0)
        };
        if value.scale < self.scale {
            return rescale(value, self.scale);
        }
        let totals = self.sold.values_mut().flatten().map(|sold| &mut sold.total);
        let orders = self.orders.values_mut().map(|order| &mut order.total);
        for units in totals.chain(orders).chain(self.quotas.values_mut()) {
            *units = rescale(Decimal { units: *units, scale: self.scale }, value.scale);
        }
        self.scale = value.scale;
        value.units
    }

    pub fn merge(&mut self, other: Self) {
        let groups: Vec<_> = other.groups.into_iter().map(|group| self.group(group)).collect();
        let seats = other.seats.into_iter().map(|(group, agent)| self.seat(groups[group.0], agent));
        let seats: Vec<_> = seats.collect();
        let periods: Vec<_> = other.sold.keys().map(|&period| self.period(period)).collect();
        for (&period, by_seat) in periods.iter().zip(other.sold.into_values()) {
            for (&seat, sold) in seats.iter().zip(by_seat) {
                let total = self.units(Decimal { units: sold.total, scale: other.scale });
                self.add_sold(period, seat, Sold { total, ..sold });
            }
        }
        for ((period, seat, id), order) in other.orders {
            let total = self.units(Decimal { units: order.total, scale: other.scale });
            let key = (periods[period.0], seats[seat.0 as usize], id);
            self.add_order(key, OrderSum { total, ..order });
        }
        let members = other.members.into_iter().map(|(seat, who)| (seats[seat.0 as usize], who));
        self.members.extend(members);
        self.overflowed |= other.overflowed;
    }

    /// Counts each order once, after the last row.
    pub fn close_orders(&mut self) -> Vec<DoubtfulOrder> {
        let mut doubtful = Vec::new();
        for ((period, seat, id), OrderSum { kind, total }) in std::mem::take(&mut self.orders) {
            self.add_sold(period, seat, kind.counted());
            if kind >= Order::Doubtful && total <= 0 {
                doubtful.push(DoubtfulOrder { id, has_positive_row: kind == Order::Sale });
            }
        }
        doubtful
    }

    /// Adds to a seat's quota, since a team's is the sum of its members'.
    pub fn add_quota(&mut self, seat: Seat, quota: Decimal) {
        let units = self.units(quota);
        let sum = self.quotas.entry(seat).or_default();
        *sum = sum.saturating_add(units);
    }

    pub fn periods(&self) -> impl Iterator<Item = Period> {
        self.sold.keys().copied()
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter()
    }

    /// The name at each seat.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|(_, id)| &**id)
    }

    /// For each of the [`groups`](Self::groups), those who are ranked in a period, in no order.
    pub fn contenders(&self, period: Period) -> Vec<Vec<Contender<'_>>> {
        let mut sizes = vec![0; self.groups.len()];
        self.seats.iter().for_each(|(group, _)| sizes[group.0] += 1);
        let mut groups: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
        let by_seat = self.sold.get(&period).map_or(&[][..], Vec::as_slice);
        for (seat, (group, id)) in self.seats.iter().enumerate() {
            let sold = by_seat.get(seat).copied().unwrap_or_default();
            if !sold.is_empty() || self.listed.get(seat) == Some(&true) {
                let quota = self.quotas.get(&Seat(seat as u32)).copied();
                groups[group.0].push(Contender { id, sold, quota });
            }
        }
        groups
    }
}

impl Order {
    #[inline(always)]
    fn counted(self) -> Sold {
        Sold { sales: (self >= Self::Doubtful).into(), lost: (self == Self::Lost).into(), total: 0 }
    }
}
