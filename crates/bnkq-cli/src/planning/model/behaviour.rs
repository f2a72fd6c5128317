//! How long customers take and will wait, and how long tellers pause.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt, SeedableRng};
use rand_distr::Exp1;
use rand_pcg::Pcg64Mcg;

use super::history::{PastDay, Setup, actual_level};
use super::patience::{Patience, Waited};
use super::queue::{Arrival, Queue};
use crate::tally::{Customer, Ending, UNKNOWN};

/// With fewer known handle times than this, their spread is taken to be exponential.
const ENOUGH_HANDLES: usize = 30;
/// The measured pause stands if it gives the actual level this nearly.
const NEAR_ENOUGH: f64 = 0.005;
/// A pause above both this and twice the handle time would only hide that the model is wrong.
const LONG_PAUSE: f64 = 600.0;
/// A short past is worked up to so many times over, to even out the luck of the draws.
const MOST_ROUNDS: usize = 8;

pub(super) struct Behaviour {
    pub queue: Queue,
    pub patience: Patience,
    handles: Vec<u32>,
    pub mean_handle: f64,
}

/// Real days with the tellers seen on them, to be worked again. Each customer joins when they did,
/// and takes as long as they did if that is known.
struct Rerun<'a> {
    days: Vec<(&'a PastDay, Vec<Arrival>)>,
    target: u32,
}

impl Behaviour {
    /// The pause is measured, and then moved as far as it takes to reproduce these days.
    pub(super) fn fit(days: &[PastDay], lag: u32, setup: Setup<'_>) -> Self {
        let customers = || days.iter().flat_map(|day| &day.customers);
        let waits = customers().filter(|customer| customer.wait != UNKNOWN).map(|customer| {
            Waited { seconds: customer.wait, has_left: customer.ending == Ending::Left }
        });
        let mut handles: Vec<_> = customers().map(|customer| customer.handle).collect();
        handles.retain(|&handle| handle != UNKNOWN);
        let sum: u64 = handles.iter().map(|&handle| u64::from(handle)).sum();
        let mut mean_handle = sum as f64 / handles.len() as f64;
        if handles.len() < ENOUGH_HANDLES || sum == 0 {
            (handles, mean_handle) = (Vec::new(), setup.handle.into());
        }
        let paused: u64 = days.iter().map(|day| day.pauses.seconds).sum();
        let pauses: u64 = days.iter().map(|day| day.pauses.count).sum();
        let mut behaviour = Self {
            queue: Queue { lag, pause: paused as f64 / pauses.max(1) as f64 },
            patience: Patience::fit(waits.collect()),
            handles,
            mean_handle,
        };
        behaviour.calibrate(days, setup, -NEAR_ENOUGH..=NEAR_ENOUGH);
        behaviour
    }

    /// The share in target that the model gives on real days, with the tellers seen on them.
    pub(super) fn modelled_level(&self, days: &[PastDay], setup: Setup<'_>) -> f64 {
        self.rerun(days, setup).level(self.queue)
    }

    /// A customer whose handle time is multiplied by `pace`.
    pub(super) fn draw(&self, joined: u32, pace: f64, random: &mut impl Rng) -> Arrival {
        let handle = match self.handles.len() {
            0 => random.sample::<f64, _>(Exp1) * self.mean_handle,
            known => self.handles[random.random_range(0..known)].into(),
        };
        self.arrival(joined, (handle * pace).round() as u32, random)
    }

    fn arrival(&self, joined: u32, handle: u32, random: &mut impl Rng) -> Arrival {
        Arrival { joined, handle, patience: self.patience.draw(random), pause: random.sample(Exp1) }
    }

    fn rerun<'a>(&self, days: &'a [PastDay], setup: Setup<'_>) -> Rerun<'a> {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut arrival = |&Customer { joined, handle, .. }: &Customer| {
            if handle == UNKNOWN || self.handles.is_empty() {
                self.draw(joined, 1.0, &mut random)
            } else {
                self.arrival(joined, handle, &mut random)
            }
        };
        let customers: usize = days.iter().map(|day| day.customers.len()).sum();
        let rounds = (setup.sample_size / customers.max(1)).clamp(1, MOST_ROUNDS);
        let days = (0..rounds).flat_map(|_| days);
        let days = days.map(|day| (day, day.customers.iter().map(&mut arrival).collect()));
        Rerun { days: days.collect(), target: setup.target }
    }

    /// Moves the pause until the modelled level of these days, less the actual one, is `allowed`.
    /// It bisects, since the longer the pause, the lower the level.
    pub(super) fn calibrate(
        &mut self,
        days: &[PastDay],
        setup: Setup<'_>,
        allowed: RangeInclusive<f64>,
    ) {
        let (rerun, actual) = (self.rerun(days, setup), actual_level(days));
        let excess = |pause| rerun.level(Queue { pause, ..self.queue }) - actual;
        let longest = LONG_PAUSE.max(2.0 * self.mean_handle);
        let mut pause = self.queue.pause.min(longest);
        let mut found = excess(pause);
        let wanted = found.clamp(*allowed.start(), *allowed.end());
        let (mut low, mut high) = (0.0, longest);
        while (found - wanted).abs() > NEAR_ENOUGH / 5.0 && high - low > 0.2 {
            if found > wanted {
                low = pause
            } else {
                high = pause
            }
            pause = f64::midpoint(low, high);
            found = excess(pause);
        }
        self.queue.pause = pause;
    }
}

impl Rerun<'_> {
    fn level(&self, queue: Queue) -> f64 {
        let (mut in_target, mut all) = (0, 0);
        for (day, arrivals) in &self.days {
            queue.work(arrivals, &day.cover, |_, wait| {
                in_target += usize::from(wait.is_some_and(|wait| wait <= self.target));
            });
            all += arrivals.len();
        }
        in_target as f64 / all.max(1) as f64
    }
}
