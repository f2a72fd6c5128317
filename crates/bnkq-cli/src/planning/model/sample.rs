//! Days drawn from the model for one weekday, on which any shifts can be tried.

use intake::time::DAY;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::{Exp1, Gamma};
use rand_pcg::Pcg64Mcg;

use super::behaviour::Behaviour;
use super::cover::Cover;
use super::demand::Demand;
use super::history::Setup;
use super::queue::{Arrival, Queue};
use crate::clock::Stretch;

/// It takes this many to span quiet and busy days, however many customers each has.
const FEWEST_DAYS: usize = 12;
/// More than so many days, or in a quiet branch customers, would be far more exact than the input.
const ENOUGH_DAYS: f64 = 120.0;
const ENOUGH_CUSTOMERS: f64 = 5000.0;
const MOST_DAYS: usize = 2000;
/// About the error of a level that is found on so many days.
const MARGIN: f64 = 0.005;

pub struct Sample<'a> {
    pub demand: &'a Demand,
    queue: Queue,
    target: u32,
    /// Each day's customers, in order of joining.
    days: Vec<Vec<Arrival>>,
}

/// The share that is served within the target.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub mean: f64,
    /// The standard deviation between days.
    pub spread: f64,
    /// The seconds that tellers spend serving on a mean day.
    serving: f64,
}

/// What is asked of each weekday.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub level: f64,
    pub max_occupancy: f64,
}

impl Goal {
    /// What a search aims for, or `None` if no staffing reaches the goal. The cheapest of many
    /// staffings that pass on the same days has had some luck, so it must pass by a margin.
    pub fn with_margin(self, sample: &Sample<'_>) -> Option<Self> {
        let room = sample.best_level() - self.level;
        (room >= 0.0).then(|| Self { level: self.level + MARGIN.min(room / 2.0), ..self })
    }

    /// Whether a staffing of so many seconds will do.
    pub fn is_met(self, level: Level, seconds: u64) -> bool {
        level.mean >= self.level && level.serving <= self.max_occupancy * seconds as f64
    }

    /// No staffing of fewer seconds could serve enough customers within the occupancy.
    pub fn least_seconds(self, demand: &Demand) -> u64 {
        (self.level * demand.handle_time() / self.max_occupancy) as u64
    }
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
            .map(|&count| f64::from(count))
            .sum()
    }
}

impl<'a> Sample<'a> {
    /// Coming days, with at most about so many `customers` in all.
    pub(super) fn coming(
        demand: &'a Demand,
        behaviour: &Behaviour,
        target: u32,
        customers: usize,
    ) -> Self {
        let busyness = busyness(day_count(demand, customers), demand.day_variance);
        Self::draw(demand, behaviour, target, busyness)
    }

    /// Days like those that `demand` rests on, for each of so many `covers` to work as often.
    pub(super) fn past(
        demand: &'a Demand,
        behaviour: &Behaviour,
        setup: Setup<'_>,
        covers: usize,
    ) -> Self {
        let days = day_count(demand, setup.sample_size).next_multiple_of(covers);
        Self::draw(demand, behaviour, setup.target, busyness(days, demand.past_variance))
    }

    fn draw(
        demand: &'a Demand,
        behaviour: &Behaviour,
        target: u32,
        mut busyness: Vec<f64>,
    ) -> Self {
        let random = &mut Pcg64Mcg::seed_from_u64(demand.weekday as u64);
        busyness.shuffle(random);
        let day = |busyness: f64| {
            let mut arrivals = Vec::new();
            for period in demand.periods.iter().filter(|period| period.customers > 0.0) {
                let expected = period.customers * busyness * factor(demand.period_variance, random);
                // Those who are to be at the door come before the period, and join at its start.
                let length = f64::from(period.time.seconds()) / (1.0 - period.at_door);
                let gap = length / expected;
                let pace = period.handle / behaviour.mean_handle;
                let mut now =
                    f64::from(period.time.end) - length + gap * random.sample::<f64, _>(Exp1);
                while now < period.time.end.into() {
                    arrivals.push(behaviour.draw(period.time.start.max(now as u32), pace, random));
                    now += gap * random.sample::<f64, _>(Exp1);
                }
            }
            arrivals
        };
        Self {
            demand,
            queue: behaviour.queue,
            target,
            days: busyness.into_iter().map(day).collect(),
        }
    }

    /// The level when the days are worked with each of these in turn, and when those joined whom
    /// more tellers would have served in time.
    pub fn work(&self, covers: &[&Cover]) -> (Level, Minutes) {
        let mut missed = Minutes::new();
        let mut in_target = Vec::new();
        let mut serving = 0;
        for (day, cover) in self.days.iter().zip(covers.iter().cycle()) {
            let mut count = 0;
            self.queue.work(day, cover, |arrival, wait| {
                serving += if wait.is_some() { u64::from(arrival.handle) } else { 0 };
                match wait {
                    Some(wait) if wait <= self.target => count += 1,
                    _ if self.can_be_in_target(arrival) => missed.add(arrival.joined),
                    _ => {}
                }
            });
            in_target.push(count);
        }
        (self.level(&in_target, serving), missed)
    }

    /// From each day's customers in target, and the seconds of all services.
    fn level(&self, in_target: &[usize], serving: u64) -> Level {
        let mean = self.share(in_target.iter().sum());
        let days = self.days.iter().zip(in_target);
        let squares = days.map(|(day, &count)| (count as f64 - mean * day.len() as f64).powi(2));
        let variance = squares.sum::<f64>() / (self.days.len() - 1) as f64;
        Level {
            mean,
            spread: variance.sqrt() / self.demand.customers(),
            serving: serving as f64 / self.days.len() as f64,
        }
    }

    /// The level if a teller were always free.
    pub fn best_level(&self) -> f64 {
        self.share(self.days.iter().flatten().filter(|one| self.can_be_in_target(one)).count())
    }

    /// When the customers of all its days join.
    pub fn arrivals(&self) -> Minutes {
        let mut minutes = Minutes::new();
        self.days.iter().flatten().for_each(|arrival| minutes.add(arrival.joined));
        minutes
    }

    /// The mean number of tellers that it would keep busy to serve everyone who joins at this time.
    pub fn load(&self, time: Stretch) -> f64 {
        self.demand.load(time)
            + self.demand.joining(time) * self.queue.pause / f64::from(time.seconds())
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

fn day_count(demand: &Demand, most_customers: usize) -> usize {
    let enough = (ENOUGH_DAYS * demand.customers()).max(ENOUGH_CUSTOMERS);
    let days = enough.min(most_customers as f64) / demand.customers();
    (days as usize).clamp(FEWEST_DAYS, MOST_DAYS)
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
