//! When tellers were at work on one day, and how long they paused, as their services show.

use crate::clock::{HOUR, Stretch};
use crate::tally::{Customer, Ending, UNKNOWN};
use crate::visit::Teller;

/// Between two services a teller was away if customers were kept waiting for this long,
const KEPT_WAITING: u32 = 60;
/// after so much time had passed in which the teller might still have been pausing,
const LONGEST_PAUSE: u32 = 20 * 60;
/// or in any case if the services are this far apart.
const LONGEST_IDLE: u32 = 2 * HOUR;

#[derive(Debug, Default)]
pub(super) struct Presence {
    /// Each spell of a teller's, from its first service to the end of its last.
    pub spells: Vec<Stretch>,
    /// The seconds that tellers spent between services while someone waited,
    pub paused: u64,
    /// and how many of those pauses ended with a waiting customer's service.
    pub pauses: u64,
}

struct Service {
    teller: Teller,
    time: Stretch,
    has_queued: bool,
}

impl Presence {
    /// `handle` stands in for a handle time that is not known.
    pub(super) fn of(
        customers: &[Customer],
        lag: u32,
        handle: u32,
        nobody: Option<Teller>,
    ) -> Self {
        let service = |customer: &Customer| {
            let Ending::Served(teller) = customer.ending else { return None };
            let start = customer.joined.saturating_add(customer.wait);
            let handle = if customer.handle == UNKNOWN { handle } else { customer.handle };
            let time = Stretch { start, end: start.saturating_add(handle.max(1)) };
            let is_known = customer.wait != UNKNOWN && Some(teller) != nobody;
            is_known.then_some(Service { teller, time, has_queued: customer.wait > lag })
        };
        let mut services: Vec<_> = customers.iter().filter_map(service).collect();
        services.sort_unstable_by_key(|it| (it.teller.0, it.time, it.has_queued));

        let queued = Queued::of(customers, lag);
        let mut presence = Self::default();
        for services in services.chunk_by(|a, b| a.teller == b.teller) {
            let mut spell = services[0].time;
            for next in &services[1..] {
                let (free, start) = (spell.end, next.time.start);
                let overdue = free.saturating_add(LONGEST_PAUSE);
                if start.saturating_sub(free) > LONGEST_IDLE
                    || queued.between(overdue, start) > KEPT_WAITING
                {
                    presence.spells.push(spell);
                    spell = next.time;
                } else {
                    presence.paused += u64::from(queued.between(free, start));
                    presence.pauses += u64::from(next.has_queued);
                    spell.end = spell.end.max(next.time.end);
                }
            }
            presence.spells.push(spell);
        }
        // The first customer was already on the way.
        presence.spells.iter_mut().for_each(|spell| spell.start = spell.start.saturating_sub(lag));
        presence
    }
}

/// The stretches in which someone was waiting, each with the seconds of all those before it.
struct Queued(Vec<(Stretch, u32)>);

impl Queued {
    fn of(customers: &[Customer], lag: u32) -> Self {
        let queued = customers.iter().filter(|it| it.wait > lag && it.wait != UNKNOWN);
        let waits = queued.map(|it| Stretch {
            start: it.joined.saturating_add(lag),
            end: it.joined.saturating_add(it.wait),
        });
        let mut sum = 0;
        let with_sum = |stretch: Stretch| {
            sum += stretch.seconds();
            (stretch, sum - stretch.seconds())
        };
        Self(Stretch::union(waits).into_iter().map(with_sum).collect())
    }

    /// For how many seconds from one moment to another someone was waiting.
    fn between(&self, from: u32, to: u32) -> u32 {
        let until = |moment: u32| {
            let begun = &self.0[..self.0.partition_point(|(stretch, _)| stretch.start < moment)];
            begun.last().map_or(0, |(last, sum)| sum + (last.end.min(moment) - last.start))
        };
        if from < to { until(to) - until(from) } else { 0 }
    }
}
