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
    /// Each stretch in which a teller would have begun a service.
    pub spells: Vec<Stretch>,
    pub pauses: Pauses,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pauses {
    /// The time that tellers spent between services while someone waited.
    pub seconds: u64,
    /// How many of those pauses ended with a waiting customer's service.
    pub count: u64,
}

struct Service {
    teller: Teller,
    time: Stretch,
    has_queued: bool,
}

/// A teller's services between two absences.
struct Spell {
    /// From the start of the first to the end of the last.
    time: Stretch,
    last_start: u32,
}

impl Presence {
    /// `handle` stands in for a handle time that is not known.
    pub(super) fn of(
        customers: &[Customer],
        lag: u32,
        handle: u32,
        step: u32,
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
        services
            .sort_unstable_by_key(|service| (service.teller.0, service.time, service.has_queued));

        let queued = Queued::of(customers, lag);
        let mut spells = Vec::new();
        let mut pauses = Pauses::default();
        for services in services.chunk_by(|a, b| a.teller == b.teller) {
            let mut spell = Spell::of(&services[0]);
            for next in &services[1..] {
                let (free, start) = (spell.time.end, next.time.start);
                let overdue = free.saturating_add(LONGEST_PAUSE);
                if start.saturating_sub(free) > LONGEST_IDLE
                    || queued.between(overdue, start) > KEPT_WAITING
                {
                    spells.push(std::mem::replace(&mut spell, Spell::of(next)));
                } else {
                    pauses.seconds += u64::from(queued.between(free, start));
                    pauses.count += u64::from(next.has_queued);
                    spell.time.end = free.max(next.time.end);
                    spell.last_start = start;
                }
            }
            spells.push(spell);
        }
        let spells = spells.iter().map(|spell| spell.on_duty(&queued, lag, step)).collect();
        Self { spells, pauses }
    }
}

impl Spell {
    fn of(service: &Service) -> Self {
        Self { time: service.time, last_start: service.time.start }
    }

    /// Shifts start and end on a `step`, which the first and last services only come near. But a
    /// teller who was there any sooner or later would have served whoever was waiting.
    fn on_duty(&self, queued: &Queued, lag: u32, step: u32) -> Stretch {
        // A customer is called before their wait is over.
        let [first_call, last_call] =
            [self.time.start, self.last_start].map(|start| start.saturating_sub(lag));
        let round_start = self.time.start / step * step;
        let round_end = (last_call / step * step).saturating_add(step);
        Stretch {
            start: round_start.max(queued.last_until(self.time.start)).min(first_call),
            end: round_end.min(queued.first_from(self.time.end)),
        }
    }
}

/// The stretches in which someone was waiting, each with the seconds of all those before it.
struct Queued(Vec<(Stretch, u32)>);

impl Queued {
    fn of(customers: &[Customer], lag: u32) -> Self {
        let queued =
            customers.iter().filter(|customer| customer.wait > lag && customer.wait != UNKNOWN);
        let waits = queued.map(|customer| Stretch {
            start: customer.joined.saturating_add(lag),
            end: customer.joined.saturating_add(customer.wait),
        });
        let mut sum = 0;
        let with_sum = |stretch: Stretch| {
            sum += stretch.seconds();
            (stretch, sum - stretch.seconds())
        };
        Self(Stretch::union(waits).into_iter().map(with_sum).collect())
    }

    /// The last moment up to this one at which someone was waiting.
    fn last_until(&self, moment: u32) -> u32 {
        let begun = &self.0[..self.0.partition_point(|(stretch, _)| stretch.start < moment)];
        begun.last().map_or(0, |(last, _)| last.end.min(moment))
    }

    /// The first moment from this one on at which someone was waiting.
    fn first_from(&self, moment: u32) -> u32 {
        let next = self.0.get(self.0.partition_point(|(stretch, _)| stretch.end <= moment));
        next.map_or(u32::MAX, |(next, _)| next.start.max(moment))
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
