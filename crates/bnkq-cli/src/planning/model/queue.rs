//! The simulator: one queue, served in order, by tellers who come and go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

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
    /// Each customer's wait, or `None` if they left. A teller begins services throughout a shift,
    /// and finishes the last.
    pub(super) fn waits(
        self,
        arrivals: &[Arrival],
        shifts: &[Stretch],
    ) -> impl Iterator<Item = Option<u32>> {
        // What is left of each shift once its teller is free.
        let mut tellers: BinaryHeap<_> = shifts.iter().map(|&shift| Reverse(shift)).collect();
        arrivals.iter().map(move |arrival| {
            loop {
                let mut first = tellers.peek_mut()?;
                let begins = first.0.start.max(arrival.joined);
                if begins >= first.0.end {
                    PeekMut::pop(first);
                    continue;
                }
                let wait = (begins - arrival.joined).saturating_add(self.lag);
                if wait >= arrival.patience {
                    return None;
                }
                let pause = (f64::from(arrival.pause) * self.pause + 0.5) as u32;
                first.0.start = begins.saturating_add(arrival.handle).saturating_add(pause);
                return Some(wait);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_distr::Exp1;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    const HANDLE: f64 = 3000.0;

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
        let shifts = vec![Stretch { start: 0, end: u32::MAX }; tellers];
        Queue { lag: 0, pause: 0.0 }.waits(&arrivals, &shifts).collect()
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
            let waiting: f64 = chances.iter().zip(0..).map(|(it, n)| it * f64::from(n)).sum();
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
        let shifts = [Stretch { start: 50, end: 200 }, Stretch { start: 400, end: 450 }];
        let arrivals = [0, 10, 20, 30].map(arrival);
        let waits: Vec<_> = Queue { lag: 5, pause: 10.0 }.waits(&arrivals, &shifts).collect();
        assert_eq!(waits, [Some(55), Some(165), Some(385), None]);
    }
}
