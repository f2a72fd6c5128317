//! Adding up each agent's sales in each group.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use record_parse::cell::Decimal;
use report_io::Notes;
use report_io::text::quote;

use crate::money::Sold;
use crate::rules::Contender;
use crate::shifts::Shift;

/// Agents who compete with each other. The order of the fields is the order of the report.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    pub region: Option<String>,
    pub shift: Option<Shift>,
    /// Keeps two regions of one name apart. Tables have none.
    pub region_id: Option<i64>,
}

/// The number of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupId(usize);

/// The number of an agent's place in one group.
#[derive(Clone, Copy, Debug)]
pub struct Seat(usize);

/// Whole values that one thread has added up, by seat.
///
/// Sums are 64 bits wide, which halves the memory that each sale has to reach into.
#[derive(Debug, Default)]
pub struct Subtotals {
    sums: Vec<(u64, i64)>,
    /// What would have overflowed a sum.
    carried: HashMap<usize, i128>,
}

impl Subtotals {
    #[inline]
    pub fn add(&mut self, Seat(seat): Seat, value: i64) {
        if self.sums.len() <= seat {
            self.sums.resize(seat + 1, (0, 0));
        }
        let (sales, sum) = &mut self.sums[seat];
        *sales += 1;
        match sum.checked_add(value) {
            Some(new) => *sum = new,
            None => *self.carried.entry(seat).or_default() += i128::from(value),
        }
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    groups: IndexSet<Group, RandomState>,
    /// The ids that each region name has had.
    regions: HashMap<String, Vec<Option<i64>>>,
    seats: IndexSet<(GroupId, Box<str>), RandomState>,
    /// By seat, apart from the names, so that adding a sale touches little memory.
    sold: Vec<Sold>,
    /// The decimals of every total: those of the most precise value so far.
    pub scale: u8,
    /// Only values with very many digits can cause this; 64-bit integers cannot.
    pub overflowed: bool,
}

impl Tally {
    /// Warns if a region's name is that of another.
    pub fn meet_region(&mut self, name: &str, id: Option<i64>, line: u64, notes: &mut Notes) {
        let ids = self.regions.entry(name.to_owned()).or_default();
        if let Err(place) = ids.binary_search(&id) {
            if !ids.is_empty() {
                notes.warn("same-region-name", line, || {
                    format!(
                        "two regions are named {}, and are ranked apart; rename one, or give them \
                         one id",
                        quote(name)
                    )
                });
            }
            ids.insert(place, id);
        }
    }

    pub fn group(&mut self, group: Group) -> GroupId {
        GroupId(self.groups.insert_full(group).0)
    }

    /// Enters an agent in a group, sales or not.
    pub fn seat(&mut self, group: GroupId, agent: Box<str>) -> Seat {
        let (seat, _) = self.seats.insert_full((group, agent));
        self.sold.resize(self.seats.len(), Sold::default());
        Seat(seat)
    }

    #[inline]
    pub fn add(&mut self, seat: Seat, value: Decimal) {
        self.add_many(seat.0, 1, value);
    }

    pub fn merge(&mut self, Subtotals { sums, carried }: &Subtotals) {
        for (seat, &(sales, sum)) in sums.iter().enumerate() {
            let units = i128::from(sum) + carried.get(&seat).unwrap_or(&0);
            self.add_many(seat, sales, Decimal { units, scale: 0 });
        }
    }

    #[inline]
    fn add_many(&mut self, seat: usize, sales: u64, value: Decimal) {
        let units = if value.scale == self.scale { value.units } else { self.align(value) };
        let sold = &mut self.sold[seat];
        let (total, overflowed) = sold.total.overflowing_add(units);
        *sold = Sold { sales: sold.sales + sales, total };
        if overflowed {
            self.overflowed = true;
        }
    }

    /// Brings a value and the totals to one scale, and returns the value's units.
    fn align(&mut self, value: Decimal) -> i128 {
        let factor = 10_i128.pow(value.scale.abs_diff(self.scale).into());
        let mut scale_up = |units: i128| {
            let (units, overflowed) = units.overflowing_mul(factor);
            self.overflowed |= overflowed;
            units
        };
        if value.scale < self.scale {
            return scale_up(value.units);
        }
        self.sold.iter_mut().for_each(|sold| sold.total = scale_up(sold.total));
        self.scale = value.scale;
        value.units
    }

    pub fn all_ids_are_integers(&self) -> bool {
        self.seats.iter().all(|(_, id)| id.parse::<i128>().is_ok())
    }

    /// The groups in the order of the report, each with its agents in no order.
    pub fn groups(&self) -> Vec<(&Group, Vec<Contender<'_>>)> {
        let mut groups: Vec<_> = self.groups.iter().map(|group| (group, Vec::new())).collect();
        for ((group, id), sold) in self.seats.iter().zip(&self.sold) {
            groups[group.0].1.push(Contender { id, sold });
        }
        groups.sort_unstable_by_key(|&(group, _)| group);
        groups
    }
}
