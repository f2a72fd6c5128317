//! A branch's past, as working days.

use std::collections::BTreeMap;

use intake::time::{DAY, Date};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::cover::Cover;
use super::presence::{Pauses, Presence};
use crate::clock::Stretch;
use crate::planning::door;
use crate::tally::{Customer, Days, Ending, UNKNOWN};
use crate::visit::Teller;
use crate::week::Week;

/// A day with under one in so many of its weekday's usual customers is a holiday or a part of a day.
const UNUSUAL: usize = 3;

pub(super) struct PastDay {
    pub date: Date,
    pub weekday: i8,
    /// Those who joined in opening hours, in that order. It may be after midnight.
    pub customers: Vec<Customer>,
    /// The staffing that was worked.
    pub cover: Cover,
    pub hours: f64,
    pub pauses: Pauses,
    /// Those whom the service level rests on, and those of them who were served within the target.
    judged: usize,
    in_target: usize,
}

pub(super) struct History {
    /// Those with their weekday's usual demand, in order of date.
    pub days: Vec<PastDay>,
    /// The wait that remains when a teller is free.
    pub lag: u32,
    /// The customers of all dates, and those of them who joined in closed time.
    pub customers: usize,
    pub turned_away: usize,
}

/// What it takes to fit a model, apart from the past itself.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub week: &'a Week,
    pub target: u32,
    /// The length of a period of demand. Shifts are taken to start and end on these.
    pub step: u32,
    /// Stands in for a handle time that is not known.
    pub handle: u32,
    /// Stands for services that have no teller.
    pub nobody: Option<Teller>,
    /// About how many customers a simulation may have.
    pub sample_size: usize,
}

impl History {
    pub(super) fn of(days: &Days<'_>, setup: Setup<'_>) -> Self {
        let mut dates = by_working_day(days, setup.week);
        let mut random = Pcg64Mcg::seed_from_u64(0);
        for customers in dates.values_mut() {
            // Threads give the customers in any order, and the tellers any numbers.
            customers.sort_by_key(|&Customer { joined, wait, handle, ending }| {
                (joined, wait, handle, ending == Ending::Left, ending == Ending::Waiting)
            });
            guess_waits_of_leavers(customers, &mut random);
        }
        let lag = lag(dates.values());
        let customers = dates.values().map(Vec::len).sum();
        let past_day = |(date, customers)| PastDay::new(date, customers, lag, setup);
        let mut days: Vec<_> = dates.into_iter().map(past_day).collect();
        let turned_away = customers - days.iter().map(|day| day.customers.len()).sum::<usize>();

        days.retain(|day| !day.customers.is_empty());
        let medians: Vec<_> = (0..7).map(|weekday| median_customers(&days, weekday)).collect();
        days.retain(|day| day.customers.len() * UNUSUAL >= medians[day.weekday as usize]);
        Self { days, lag, customers, turned_away }
    }

    /// Each date, with its customers.
    pub(super) fn dates(&self) -> Vec<(Date, usize)> {
        self.days.iter().map(|day| (day.date, day.customers.len())).collect()
    }

    pub(super) fn halves(&self) -> [&[PastDay]; 2] {
        self.days.split_at(self.days.len() / 2).into()
    }
}

impl PastDay {
    fn new(date: Date, mut customers: Vec<Customer>, lag: u32, setup: Setup<'_>) -> Self {
        let weekday = date.weekday().to_monday_zero_offset();
        let open = setup.week.on(weekday);
        let presence = Presence::of(&customers, lag, setup.handle, setup.step, setup.nobody);
        let work: Vec<_> = presence.spells.iter().map(|&spell| (spell, 1)).collect();
        customers.iter_mut().for_each(|customer| *customer = door::let_in(*customer, open));
        customers.retain(|customer| {
            open.iter().any(|time| time.start <= customer.joined && customer.joined < time.end)
        });
        let waits = || customers.iter().filter_map(served_wait);
        let left = customers.iter().filter(|customer| customer.ending == Ending::Left).count();
        let seen = Cover::new(open, &work);
        Self {
            date,
            weekday,
            hours: seen.hours(),
            // A teller whom nobody came to leaves no trace.
            cover: seen.never_empty(),
            pauses: presence.pauses,
            judged: waits().count() + left,
            in_target: waits().filter(|&wait| wait <= setup.target).count(),
            customers,
        }
    }

    /// Those who joined in a stretch of the day.
    pub(super) fn joining(&self, time: Stretch) -> &[Customer] {
        let before = |second| self.customers.partition_point(|customer| customer.joined < second);
        &self.customers[before(time.start)..before(time.end)]
    }
}

/// The share that was served within the target on these days.
pub(super) fn actual_level<'a>(days: impl IntoIterator<Item = &'a PastDay>) -> f64 {
    let (mut in_target, mut judged) = (0, 0);
    for day in days {
        in_target += day.in_target;
        judged += day.judged;
    }
    in_target as f64 / judged.max(1) as f64
}

/// The wait of one who was served, if it is known.
pub(super) fn served_wait(customer: &Customer) -> Option<u32> {
    (customer.wait != UNKNOWN && customer.ending != Ending::Left).then_some(customer.wait)
}

fn median_customers(days: &[PastDay], weekday: i8) -> usize {
    let own = days.iter().filter(|day| day.weekday == weekday);
    let mut counts: Vec<_> = own.map(|day| day.customers.len()).collect();
    counts.sort_unstable();
    counts.get(counts.len() / 2).copied().unwrap_or(0)
}

fn by_working_day(days: &Days<'_>, week: &Week) -> BTreeMap<Date, Vec<Customer>> {
    let mut dates = BTreeMap::<_, Vec<_>>::new();
    for (on, day) in days {
        let Some(date) = on.date() else { continue };
        let weekday = date.weekday().to_monday_zero_offset();
        let is_early = |customer: &Customer| week.is_day_before(weekday, customer.joined);
        let early = day
            .customers()
            .filter(is_early)
            .map(|customer| Customer { joined: customer.joined + DAY, ..customer });
        if let Ok(before) = date.yesterday() {
            dates.entry(before).or_default().extend(early);
        }
        let own = dates.entry(date).or_default();
        own.reserve_exact(day.count());
        own.extend(day.customers().filter(|customer| !is_early(customer)));
    }
    dates.retain(|_, customers| !customers.is_empty());
    dates
}

/// Many exports do not say when a customer left. It was at some moment of the wait that those
/// served before and after them had.
fn guess_waits_of_leavers(customers: &mut [Customer], random: &mut Pcg64Mcg) {
    let mut before = 0;
    for run in customers.split_inclusive_mut(|customer| served_wait(customer).is_some()) {
        let after = run.last().and_then(served_wait).unwrap_or(0);
        for leaver in run
            .iter_mut()
            .filter(|customer| customer.ending == Ending::Left && customer.wait == UNKNOWN)
        {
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
        for customer in customers.iter().filter(|customer| customer.wait != UNKNOWN) {
            waits.extend(served_wait(customer).filter(|_| customer.joined >= empty_from));
            empty_from = empty_from.max(customer.joined.saturating_add(customer.wait));
        }
    }
    waits.sort_unstable();
    waits.get(waits.len() / 4).copied().unwrap_or(0)
}
