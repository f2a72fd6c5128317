//! Serving the input's own customers with the planned tellers. Real days differ from the mean day
//! that Erlang C plans for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use intake::time::days_between;

use super::plan::Days;
use super::{NONE, weekday};
use crate::hours::DAY;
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

/// One branch's counter. Times are seconds since the midnight that began the day being replayed.
struct Counter<'a> {
    plan: &'a HashMap<Option<i8>, Vec<Slot>>,
    interval: i64,
    on: On,
    /// When each service in progress ends.
    busy_until: BinaryHeap<Reverse<i64>>,
    /// When the last service began.
    now: i64,
    /// The end of the interval that `now` is in, and its tellers.
    planned_until: i64,
    tellers: usize,
}

/// How many of a branch's customers are served within `target` seconds. `days` are in order.
pub(super) fn within_target(
    days: &Days<'_>,
    plan: &HashMap<Option<i8>, Vec<Slot>>,
    interval: u32,
    target: u32,
) -> u64 {
    let mut within = 0;
    let mut counter: Option<Counter<'_>> = None;
    let mut queue = Vec::new();
    for &(on, customers) in days {
        let fresh = Counter {
            plan,
            interval: interval.into(),
            on,
            busy_until: BinaryHeap::new(),
            now: 0,
            planned_until: i64::MIN,
            tellers: 0,
        };
        let carried = counter.take().and_then(|yesterday| yesterday.carried_to(on));
        let counter = counter.insert(carried.unwrap_or(fresh));

        // In order of joining, then of handle time, with unknown ones last.
        queue.clear();
        queue.extend(customers.iter().map(|it| u64::from(it.joined) << 32 | u64::from(it.handle)));
        queue.sort_unstable();
        let slots = plan.get(&weekday(on.date())).map_or(&[][..], Vec::as_slice);
        for &customer in &queue {
            let joined = (customer >> 32) as u32;
            let handle = match customer as u32 {
                NONE => slots.get((joined / interval) as usize).map_or(0, |slot| slot.handle),
                own => own,
            };
            let began = counter.serve(joined.into(), handle.into());
            within += u64::from(began - i64::from(joined) <= target.into());
        }
    }
    within
}

impl Counter<'_> {
    /// The same counter as seen from a later day. Days with no date have nothing in common.
    fn carried_to(self, on: On) -> Option<Self> {
        let passed = days_between(self.on.date()?, on.date()?) * i64::from(DAY);
        let busy_until = self.busy_until.iter().map(|Reverse(end)| Reverse(end - passed)).collect();
        Some(Self { on, busy_until, now: self.now - passed, planned_until: i64::MIN, ..self })
    }

    /// Returns when the service begins: at the first moment with a teller free, and not before
    /// that of the customer ahead.
    fn serve(&mut self, joined: i64, handle: i64) -> i64 {
        self.now = self.now.max(joined);
        loop {
            while self.busy_until.peek().is_some_and(|&Reverse(end)| end <= self.now) {
                self.busy_until.pop();
            }
            if self.now >= self.planned_until {
                self.look_up_plan();
            }
            match self.busy_until.peek() {
                Some(&Reverse(end)) if self.busy_until.len() >= self.tellers => {
                    self.now = end.min(self.planned_until);
                }
                _ => break,
            }
        }
        self.busy_until.push(Reverse(self.now + handle));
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
