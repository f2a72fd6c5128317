//! A branch's past, as working days.

use std::collections::BTreeMap;

use intake::time::{DAY, Date};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::presence::Presence;
use crate::clock::Stretch;
use crate::tally::{Customer, Days, Ending, UNKNOWN};
use crate::visit::Teller;
use crate::week::Week;

pub(super) struct PastDay {
    pub weekday: i8,
    /// In order of joining, which may be after the midnight that ends the date.
    pub customers: Vec<Customer>,
    pub presence: Presence,
    /// Those whom the service level rests on, and those of them who were served within the target.
    pub judged: u64,
    pub in_target: u64,
}

pub(super) struct History {
    /// In order of date.
    pub days: Vec<PastDay>,
    /// The wait that remains when a teller is free.
    pub lag: u32,
}

/// What it takes to read a past.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub week: &'a Week,
    pub target: u32,
    /// Stands in for a handle time that is not known.
    pub handle: u32,
    /// Stands for services that have no teller.
    pub nobody: Option<Teller>,
    /// A short past is worked several times over, until it has about so many customers.
    pub sample_size: usize,
}

impl History {
    pub(super) fn of(days: &Days<'_>, reading: Reading<'_>) -> Self {
        let mut dates = by_working_day(days, reading.week);
        let mut random = Pcg64Mcg::seed_from_u64(0);
        for customers in dates.values_mut() {
            // Threads give the customers in any order, and the tellers any numbers.
            customers.sort_by_key(|it| {
                (
                    it.joined,
                    it.wait,
                    it.handle,
                    it.ending == Ending::Left,
                    it.ending == Ending::Waiting,
                )
            });
            guess_waits_of_leavers(customers, &mut random);
        }
        let lag = lag(dates.values());
        let past_day = |(date, customers): (Date, Vec<Customer>)| {
            let waits = || customers.iter().filter_map(served_wait);
            let left = customers.iter().filter(|it| it.ending == Ending::Left).count();
            PastDay {
                weekday: date.weekday().to_monday_zero_offset(),
                presence: Presence::of(&customers, lag, reading.handle, reading.nobody),
                judged: (waits().count() + left) as u64,
                in_target: waits().filter(|&wait| wait <= reading.target).count() as u64,
                customers,
            }
        };
        Self { days: dates.into_iter().map(past_day).collect(), lag }
    }
}

impl PastDay {
    /// Those who joined in a stretch of the day.
    pub(super) fn joining(&self, time: Stretch) -> &[Customer] {
        let before = |second| self.customers.partition_point(|it| it.joined < second);
        &self.customers[before(time.start)..before(time.end)]
    }

    /// Those who joined in opening hours.
    pub(super) fn when_open(&self, week: &Week) -> impl Iterator<Item = &Customer> {
        week.on(self.weekday).iter().flat_map(|&open| self.joining(open))
    }
}

/// The share that was served within the target on these days.
pub(super) fn actual_level(days: &[PastDay]) -> f64 {
    let sum = |part: fn(&PastDay) -> u64| days.iter().map(part).sum::<u64>();
    sum(|day| day.in_target) as f64 / sum(|day| day.judged).max(1) as f64
}

/// The wait of one who was served, if it is known.
pub(super) fn served_wait(customer: &Customer) -> Option<u32> {
    Some(customer.wait).filter(|&wait| wait != UNKNOWN && customer.ending != Ending::Left)
}

fn by_working_day(days: &Days<'_>, week: &Week) -> BTreeMap<Date, Vec<Customer>> {
    let mut dates = BTreeMap::<_, Vec<_>>::new();
    for (on, day) in days {
        let Some(date) = on.date() else { continue };
        let weekday = date.weekday().to_monday_zero_offset();
        let is_early = |it: &Customer| week.is_day_before(weekday, it.joined);
        let early =
            day.customers().filter(is_early).map(|it| Customer { joined: it.joined + DAY, ..it });
        if let Ok(before) = date.yesterday() {
            dates.entry(before).or_default().extend(early);
        }
        let own = dates.entry(date).or_default();
        own.reserve_exact(day.count());
        own.extend(day.customers().filter(|it| !is_early(it)));
    }
    dates.retain(|_, customers| !customers.is_empty());
    dates
}

/// Many exports do not say when a customer left. It was at some moment of the wait that those
/// served before and after them had.
fn guess_waits_of_leavers(customers: &mut [Customer], random: &mut Pcg64Mcg) {
    let mut before = 0;
    for run in customers.split_inclusive_mut(|it| served_wait(it).is_some()) {
        let after = run.last().and_then(served_wait).unwrap_or(0);
        for leaver in run.iter_mut().filter(|it| it.ending == Ending::Left && it.wait == UNKNOWN) {
            leaver.wait = random.random_range(0..=before.max(after));
        }
        before = after;
    }
}

/// The lower quartile of the waits of those who found nobody waiting, since most of them also found
/// a teller free.
fn lag<'a>(days: impl Iterator<Item = &'a Vec<Customer>>) -> u32 {
    let mut waits = Vec::new();
    for customers in days {
        let mut empty_from = 0;
        for customer in customers.iter().filter(|it| it.wait != UNKNOWN) {
            waits.extend(served_wait(customer).filter(|_| customer.joined >= empty_from));
            empty_from = empty_from.max(customer.joined.saturating_add(customer.wait));
        }
    }
    waits.sort_unstable();
    waits.get(waits.len() / 4).copied().unwrap_or(0)
}
