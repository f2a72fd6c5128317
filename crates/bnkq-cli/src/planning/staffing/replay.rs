//! Serving the input's own customers with the planned tellers. Real days differ from the mean day
//! that Erlang C plans for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::thread;

use foldhash::HashMap;
use intake::time::{DAY, Date, days_between};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::tally::{BranchDay, Customer, Days, UNKNOWN};
use crate::visit::On;

/// The plan for one interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub tellers: u32,
    /// For a customer whose own is not known.
    pub handle: u32,
}

impl Slot {
    pub(super) const UNPLANNED: Self = Self { tellers: 1, handle: 0 };
}

/// One branch's tellers at work. Times are seconds since the midnight that began the day being
/// replayed.
struct Simulation<'a> {
    plan: &'a HashMap<Option<i8>, Vec<Slot>>,
    interval: i64,
    on: On,
    /// When each teller's last service ends.
    ends: BinaryHeap<Reverse<i64>>,
    /// When the last service began.
    now: i64,
    /// The end of the interval that `now` is in, and its tellers.
    planned_until: i64,
    tellers: usize,
}

/// Fewer customers than this are replayed sooner than a thread starts.
const WORTH_A_THREAD: usize = 20_000;

/// One branch's plan, by weekday and interval.
pub(super) struct Replay {
    pub plan: HashMap<Option<i8>, Vec<Slot>>,
    pub interval: u32,
    pub target: u32,
    /// What the number of customers, and each known handle time, are multiplied by.
    pub demand: f64,
    pub pace: f64,
}

impl Replay {
    /// How many customers are replayed for a day.
    pub(super) fn customers(&self, day: &BranchDay) -> usize {
        (day.count() as f64 * self.demand).round() as usize
    }

    /// How many customers are served within the target. `days` are in order.
    pub(super) fn within_target(&self, days: &Days<'_>, threads: usize) -> u64 {
        let customers: usize = days.iter().map(|(_, day)| day.count()).sum();
        let parts = threads.min(customers / WORTH_A_THREAD).max(1);
        let mut parts = days.chunks(days.len().div_ceil(parts).max(1));
        let first = parts.next().unwrap_or_default();
        thread::scope(|scope| {
            // Each later part is tried as if nobody were left from the day before, as is usual.
            let start =
                |part| thread::Builder::new().spawn_scoped(scope, move || self.days(part, None));
            let tries: Vec<_> = parts.map(|part| (part, start(part))).collect();
            let (mut all, mut simulation) = self.days(first, None);
            for (part, tried) in tries {
                let is_clear = simulation.as_ref().is_none_or(|it| it.is_clear_for(part[0]));
                let tried = tried.ok().and_then(|it| it.join().ok()).filter(|_| is_clear);
                let (within, after) = tried.unwrap_or_else(|| self.days(part, simulation));
                (all, simulation) = (all + within, after);
            }
            all
        })
    }

    /// How many customers of these days are served within the target, and the simulation as the
    /// last day leaves it.
    fn days<'a>(
        &'a self,
        days: &[(On, &BranchDay)],
        mut simulation: Option<Simulation<'a>>,
    ) -> (u64, Option<Simulation<'a>>) {
        let mut within = 0;
        let mut queue = Vec::new();
        for &(on, day) in days {
            let fresh = Simulation {
                plan: &self.plan,
                interval: self.interval.into(),
                on,
                ends: BinaryHeap::new(),
                now: 0,
                planned_until: i64::MIN,
                tellers: 0,
            };
            let carried = simulation.take().and_then(|yesterday| yesterday.carried_to(on));
            let today = simulation.insert(carried.unwrap_or(fresh));

            queue.clear();
            day.pieces.iter().for_each(|piece| queue.extend_from_slice(piece));
            put_in_order(&mut queue);
            self.resize(&mut queue, self.customers(day));
            let slots = self.plan.get(&weekday(on.date())).map_or(&[][..], Vec::as_slice);
            for &Customer { joined, handle, .. } in &queue {
                let handle = match handle {
                    UNKNOWN => {
                        slots.get((joined / self.interval) as usize).map_or(0, |it| it.handle)
                    }
                    own => (f64::from(own) * self.pace).round() as u32,
                };
                let began = today.serve(joined.into(), handle.into());
                within += u64::from(began - i64::from(joined) <= self.target.into());
            }
        }
        (within, simulation)
    }

    /// Drops customers at random, or adds copies that join at another time in the same interval.
    fn resize(&self, queue: &mut Vec<Customer>, wanted: usize) {
        let real = queue.len();
        if wanted == real {
            return;
        }
        let mut random = Pcg64Mcg::seed_from_u64(queue.iter().map(|it| u64::from(it.joined)).sum());
        while queue.len() > wanted {
            queue.swap_remove(random.random_range(0..queue.len()));
        }
        while queue.len() < wanted {
            let copy = queue[random.random_range(0..real)];
            let start = copy.joined - copy.joined % self.interval;
            queue.push(Customer { joined: start + random.random_range(0..self.interval), ..copy });
        }
        put_in_order(queue);
    }
}

/// By joining, then by handle time, with unknown ones last. The first sort has little to do if the
/// input was in order.
fn put_in_order(queue: &mut [Customer]) {
    queue.sort_by_key(|it| it.joined);
    for together in queue.chunk_by_mut(|a, b| a.joined == b.joined) {
        together.sort_unstable_by_key(|it| it.handle);
    }
}

impl Simulation<'_> {
    /// This simulation as seen from a later day. Days with no date have nothing in common.
    fn carried_to(&self, on: On) -> Option<Self> {
        let passed = days_between(self.on.date()?, on.date()?) * i64::from(DAY);
        let ends = self.ends.iter().map(|Reverse(end)| Reverse(end - passed)).collect();
        Some(Self { on, ends, now: self.now - passed, planned_until: i64::MIN, ..*self })
    }

    /// Whether every service has ended by the first interval of a later day that has a customer.
    fn is_clear_for(&self, (on, day): (On, &BranchDay)) -> bool {
        let first = i64::from(day.customers().map(|it| it.joined).min().unwrap_or(0));
        let first = first - first % self.interval;
        self.carried_to(on).is_none_or(|it| it.ends.iter().all(|&Reverse(end)| end <= first))
    }

    /// Returns when the service begins: at the first moment with a teller free, and not before
    /// that of the customer ahead.
    fn serve(&mut self, joined: i64, handle: i64) -> i64 {
        self.now = self.now.max(joined);
        loop {
            if self.now >= self.planned_until {
                self.look_up_plan();
            }
            let surplus = self.ends.len().checked_sub(self.tellers);
            let (Some(surplus), Some(mut first)) = (surplus, self.ends.peek_mut()) else { break };
            if first.0 > self.now {
                self.now = first.0.min(self.planned_until);
            } else if surplus > 0 {
                PeekMut::pop(first);
            } else {
                first.0 = self.now + handle;
                return self.now;
            }
        }
        self.ends.push(Reverse(self.now + handle));
        self.now
    }

    fn look_up_plan(&mut self) {
        let day = i64::from(DAY);
        let slots = self.plan.get(&weekday(self.on.later(self.now / day).date()));
        let slot = slots.and_then(|slots| slots.get((self.now % day / self.interval) as usize));
        self.tellers = slot.unwrap_or(&Slot::UNPLANNED).tellers as usize;
        self.planned_until = (self.now / self.interval + 1) * self.interval;
    }
}

/// From 0 for Monday, or `None` with no date.
pub(super) fn weekday(date: Option<Date>) -> Option<i8> {
    date.map(|date| date.weekday().to_monday_zero_offset())
}
