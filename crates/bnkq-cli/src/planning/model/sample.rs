//! Days drawn from the model for one weekday, on which any shifts can be tried.

use intake::time::DAY;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::{Exp1, Gamma};
use rand_pcg::Pcg64Mcg;

use super::behaviour::Behaviour;
use super::demand::Demand;
use super::queue::{Arrival, Queue};
use crate::clock::Stretch;

/// It takes this many to span quiet and busy days, however many customers each has.
const FEWEST_DAYS: usize = 12;
const MOST_DAYS: usize = 2000;

pub struct Sample<'a> {
    pub demand: &'a Demand,
    queue: Queue,
    target: u32,
    /// Each day's customers, in order of joining.
    days: Vec<Vec<Arrival>>,
}

/// A count for each minute of a working day.
pub struct Minutes(Vec<u32>);

impl Minutes {
    fn new() -> Self {
        Self(vec![0; 2 * DAY as usize / 60])
    }

    fn add(&mut self, second: u32) {
        self.0[second as usize / 60] += 1;
    }

    pub fn sum(&self, time: Stretch) -> f64 {
        self.0[time.start as usize / 60..time.end as usize / 60]
            .iter()
            .map(|&it| f64::from(it))
            .sum()
    }
}

impl<'a> Sample<'a> {
    /// Enough days for about so many `customers`.
    pub(super) fn draw(
        demand: &'a Demand,
        behaviour: &Behaviour,
        target: u32,
        customers: usize,
    ) -> Self {
        let random = &mut Pcg64Mcg::seed_from_u64(demand.weekday as u64);
        let days = ((customers as f64 / demand.customers()) as usize).clamp(FEWEST_DAYS, MOST_DAYS);
        let day = |busyness: f64| {
            let mut arrivals = Vec::new();
            for period in demand.periods.iter().filter(|it| it.customers > 0.0) {
                let expected = period.customers * busyness * factor(demand.period_variance, random);
                let gap = f64::from(period.time.seconds()) / expected;
                let pace = period.handle / behaviour.mean_handle;
                let mut now = f64::from(period.time.start) + gap * random.sample::<f64, _>(Exp1);
                while now < period.time.end.into() {
                    arrivals.push(behaviour.draw(now as u32, pace, random));
                    now += gap * random.sample::<f64, _>(Exp1);
                }
            }
            arrivals
        };
        let days = busyness(days, demand.day_variance).into_iter().map(day).collect();
        Self { demand, queue: behaviour.queue, target, days }
    }

    /// The share that these shifts serve within the target.
    pub fn level(&self, shifts: &[Stretch]) -> f64 {
        self.work(shifts).0
    }

    /// The level, and when those joined whom more tellers would have served in time.
    pub fn work(&self, shifts: &[Stretch]) -> (f64, Minutes) {
        let (mut in_target, mut missed) = (0, Minutes::new());
        for &open in &self.demand.open {
            // Whoever is on at closing serves the queue out.
            let stay =
                |it: Stretch| if it.end == open.end { Stretch { end: u32::MAX, ..it } } else { it };
            let shifts: Vec<_> = shifts.iter().filter_map(|it| it.within(open)).map(stay).collect();
            for day in &self.days {
                let before = |second| day.partition_point(|it| it.joined < second);
                let arrivals = &day[before(open.start)..before(open.end)];
                for (wait, arrival) in self.queue.waits(arrivals, &shifts).zip(arrivals) {
                    if wait.is_some_and(|wait| wait <= self.target) {
                        in_target += 1;
                    } else if self.can_be_in_target(arrival) {
                        missed.add(arrival.joined);
                    }
                }
            }
        }
        (self.share(in_target), missed)
    }

    /// The level if a teller were always free.
    pub fn best_level(&self) -> f64 {
        self.share(self.days.iter().flatten().filter(|it| self.can_be_in_target(it)).count())
    }

    /// When the customers of all its days join.
    pub fn arrivals(&self) -> Minutes {
        let mut minutes = Minutes::new();
        self.days.iter().flatten().for_each(|arrival| minutes.add(arrival.joined));
        minutes
    }

    /// The mean number of tellers that it would keep busy to serve everyone who joins at this time.
    pub fn load(&self, second: u32) -> f64 {
        let period = self.demand.periods.iter().find(|period| second < period.time.end);
        period.map_or(0.0, |it| {
            it.customers * (it.handle + self.queue.pause) / f64::from(it.time.seconds())
        })
    }

    fn can_be_in_target(&self, arrival: &Arrival) -> bool {
        self.queue.lag < arrival.patience && self.queue.lag <= self.target
    }

    fn share(&self, customers: usize) -> f64 {
        match self.days.iter().map(Vec::len).sum::<usize>() {
            0 => 1.0,
            all => customers as f64 / all as f64,
        }
    }
}

/// A random factor whose mean is 1.
fn factor(variance: f64, random: &mut impl Rng) -> f64 {
    let gamma = Gamma::new(1.0 / variance, variance).ok().filter(|_| variance > 1e-9);
    gamma.map_or(1.0, |gamma| random.sample(gamma))
}

/// A factor for each day, spread evenly from quiet to busy, so that no luck is in their mix.
fn busyness(days: usize, variance: f64) -> Vec<f64> {
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    let draws_a_day = MOST_DAYS.div_ceil(days);
    let mut draws: Vec<_> = (0..days * draws_a_day).map(|_| factor(variance, random)).collect();
    draws.sort_by(f64::total_cmp);
    let scale = days as f64 / draws.iter().sum::<f64>();
    draws.chunks(draws_a_day).map(|day| day.iter().sum::<f64>() * scale).collect()
}
