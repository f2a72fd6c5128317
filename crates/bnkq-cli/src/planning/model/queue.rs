//! The simulator: one queue, served in order, by tellers who come and go.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::cover::Cover;
use crate::clock::Stretch;

/// A simulated customer. Everything that is left to chance is drawn beforehand, so that two rotas
/// meet the same customers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub joined: u32,
    pub handle: u32,
    /// They leave once they have waited this long.
    pub patience: u32,
    /// The teller's pause after them, as a multiple of the mean.
    pub pause: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Queue {
    /// The wait that remains when a teller is free, for a menu or the walk to the counter.
    pub lag: u32,
    /// The mean time from the end of a service until the teller can begin another.
    pub pause: f64,
}

impl Queue {
    /// Works one day, and tells `note` each customer's wait, or `None` if they left. `arrivals` are
    /// in order of joining.
    pub(super) fn work(
        self,
        arrivals: &[Arrival],
        cover: &Cover,
        mut note: impl FnMut(&Arrival, Option<u32>),
    ) {
        let before = |second| arrivals.partition_point(|arrival| arrival.joined < second);
        for (open, desks) in &cover.0 {
            let mut desks: BinaryHeap<_> =
                desks.iter().map(|times| FreeDesk { from: times[0].start, times }).collect();
            for arrival in &arrivals[before(open.start)..before(open.end)] {
                note(arrival, self.serve(arrival, &mut desks, open.end));
            }
        }
    }

    /// A service that has begun is finished, and whoever is on at `closing` serves the queue out.
    fn serve(
        self,
        arrival: &Arrival,
        desks: &mut BinaryHeap<FreeDesk<'_>>,
        closing: u32,
    ) -> Option<u32> {
        loop {
            let mut desk = desks.peek_mut()?;
            let FreeDesk { from, times } = *desk;
            let begins = from.max(arrival.joined);
            if begins >= times[0].end && times[0].end < closing {
                match times.get(1) {
                    Some(next) => {
                        *desk = FreeDesk { from: from.max(next.start), times: &times[1..] }
                    }
                    None => _ = PeekMut::pop(desk),
                }
                continue;
            }
            let wait = (begins - arrival.joined).saturating_add(self.lag);
            if wait >= arrival.patience {
                return None;
            }
            let pause = (f64::from(arrival.pause) * self.pause + 0.5) as u32;
            desk.from = begins.saturating_add(arrival.handle).saturating_add(pause);
            return Some(wait);
        }
    }
}

/// When a desk is next free, and the times at which it is still to be staffed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct FreeDesk<'a> {
    from: u32,
    times: &'a [Stretch],
}

/// The desk that is free first is on top of the heap.
impl Ord for FreeDesk<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.from.cmp(&self.from)
    }
}

impl PartialOrd for FreeDesk<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_distr::Exp1;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    const HANDLE: f64 = 3000.0;
    const ALWAYS: Stretch = Stretch { start: 0, end: u32::MAX };

    /// The waits of a long run with random arrivals and exponential lengths.
    fn steady_waits(load: f64, tellers: usize, patience: f64) -> Vec<Option<u32>> {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut draw = |mean: f64| random.sample::<f64, _>(Exp1) * mean;
        let mut now = 0.0;
        let arrival = |_| {
            now += draw(HANDLE / load);
            let (handle, patience) = (draw(HANDLE).round() as u32, draw(patience).ceil() as u32);
            Arrival { joined: now as u32, handle, patience, pause: 0.0 }
        };
        let arrivals: Vec<_> = (0..400_000).map(arrival).collect();
        waits(Queue { lag: 0, pause: 0.0 }, &arrivals, &[(ALWAYS, tellers as u32)])
    }

    fn waits(queue: Queue, arrivals: &[Arrival], work: &[(Stretch, u32)]) -> Vec<Option<u32>> {
        let mut waits = Vec::new();
        queue.work(arrivals, &Cover::new(&[ALWAYS], work), |_, wait| waits.push(wait));
        waits
    }

    fn share(waits: &[Option<u32>], holds: impl Fn(Option<u32>) -> bool) -> f64 {
        waits.iter().filter(|&&wait| holds(wait)).count() as f64 / waits.len() as f64
    }

    /// The long-run chance of each number of customers present, where both formulas start.
    fn chances(load: f64, tellers: usize, patience: f64) -> Vec<f64> {
        let mut weights = vec![1.0];
        for present in 1..500 {
            let waiting = present - tellers.min(present);
            let departures = (present - waiting) as f64 + waiting as f64 * HANDLE / patience;
            weights.push(weights[present - 1] * load / departures);
        }
        let sum: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / sum).collect()
    }

    #[test]
    fn with_endless_patience_it_agrees_with_erlang_c() {
        for (load, tellers, target) in [(10.0, 14, 333), (2.0, 3, 1500), (0.5, 1, 0)] {
            let all_busy: f64 = chances(load, tellers, f64::INFINITY)[tellers..].iter().sum();
            let late = all_busy * ((load - tellers as f64) * f64::from(target) / HANDLE).exp();
            let waits = steady_waits(load, tellers, f64::INFINITY);
            let found = share(&waits, |wait| wait.is_none_or(|wait| wait > target));
            assert!((found - late).abs() < 0.008, "{load}: {found} against {late}");
        }
    }

    #[test]
    fn with_exponential_patience_it_agrees_with_erlang_a() {
        for (load, tellers, patience) in [(10.0, 10, 3000.0), (6.0, 4, 900.0), (2.0, 3, 9000.0)] {
            let chances = &chances(load, tellers, patience)[tellers..];
            let waiting: f64 =
                chances.iter().zip(0..).map(|(chance, n)| chance * f64::from(n)).sum();
            let waits = steady_waits(load, tellers, patience);
            for (found, expected) in [
                (share(&waits, |wait| wait != Some(0)), chances.iter().sum()),
                (share(&waits, |wait| wait.is_none()), waiting * HANDLE / patience / load),
            ] {
                assert!((found - expected).abs() < 0.008, "{load}: {found} against {expected}");
            }
        }
    }

    #[test]
    fn tellers_pause_and_keep_to_their_shifts() {
        let arrival = |joined| Arrival { joined, handle: 100, patience: 1000, pause: 2.0 };
        let work = [(Stretch { start: 50, end: 200 }, 1), (Stretch { start: 400, end: 450 }, 1)];
        let waits = waits(Queue { lag: 5, pause: 10.0 }, &[0, 10, 20, 30].map(arrival), &work);
        assert_eq!(waits, [Some(55), Some(165), Some(385), None]);
    }

    #[test]
    fn a_teller_who_takes_over_waits_for_the_desk() {
        let arrival = |joined| Arrival { joined, handle: 100, patience: 1000, pause: 0.0 };
        for gap in [0, 10] {
            let first = Stretch { start: 0, end: 50 };
            let work = [(first, 1), (Stretch { start: 50 + gap, end: 200 }, 1)];
            let waits = waits(Queue { lag: 0, pause: 0.0 }, &[0, 10].map(arrival), &work);
            assert_eq!(waits, [Some(0), Some(90)]);
        }
    }
}
