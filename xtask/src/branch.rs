//! A made-up branch whose truth is known, for the tests and the benchmark of rotas. It shares no
//! code with the simulator in `bnkq`.

use std::io::{self, Write};

use fastrand::Rng;
use jiff::civil::{DateTime, date};
use jiff::{SignedDuration, ToSpan};

/// The header of the rows that [`Branch::write`] writes.
pub const HEADER: &str = "branch,teller,joined,served,ended";
const HOUR: f64 = 3600.0;

/// Lengths are mean seconds.
#[derive(Clone)]
pub struct Branch {
    pub name: String,
    /// How many weekdays it is open on, from Monday.
    pub weekdays: i64,
    /// The hour at which it opens, and each hour's customers from then on. With none, it is closed.
    pub opens: f64,
    pub per_hour: Vec<f64>,
    pub handle: f64,
    pub pause: f64,
    pub patience: f64,
    /// Each teller's start and end, in hours that may pass 24.
    pub shifts: Vec<[f64; 2]>,
}

struct Visit {
    joined: f64,
    /// The teller, and when they began.
    served: Option<(usize, f64)>,
    ended: f64,
}

impl Branch {
    /// A bank that is open on five days from 09:00 to 17:00, with `size` times six tellers.
    pub fn bank(size: usize) -> Self {
        let customers = [22.0, 28.0, 38.0, 52.0, 48.0, 30.0, 32.0, 24.0];
        let shifts = [[9.0, 17.0], [9.0, 17.0], [11.0, 15.0]];
        Self {
            name: String::new(),
            weekdays: 5,
            opens: 9.0,
            per_hour: customers.iter().map(|customers| customers * size as f64).collect(),
            handle: 400.0,
            pause: 70.0,
            patience: 1200.0,
            shifts: shifts.repeat(2 * size),
        }
    }

    /// Writes the visits of so many days, from a Monday.
    pub fn write(&self, days: i64, random: &mut Rng, out: &mut impl Write) -> io::Result<()> {
        for day in (0..days).filter(|day| day % 7 < self.weekdays) {
            let midnight = DateTime::from(date(2025, 3, 3) + day.days());
            let at = |second: f64| midnight + SignedDuration::from_secs(second as i64);
            for Visit { joined, served, ended } in self.day(random) {
                let (name, joined, ended) = (&self.name, at(joined), at(ended));
                match served {
                    Some((teller, began)) => {
                        writeln!(out, "{name},T{teller},{joined},{},{ended}", at(began))?;
                    }
                    None => writeln!(out, "{name},,{joined},,{ended}")?,
                }
            }
        }
        Ok(())
    }

    /// The share served within `target` seconds, over so many days.
    pub fn level(&self, target: f64, days: usize, random: &mut Rng) -> f64 {
        let visits: Vec<_> = (0..days).flat_map(|_| self.day(random)).collect();
        let is_in_target =
            |visit: &&Visit| visit.served.is_some_and(|(_, at)| at - visit.joined <= target);
        visits.iter().filter(is_in_target).count() as f64 / visits.len() as f64
    }

    /// Whoever is on when it closes stays until the queue is empty.
    fn day(&self, random: &mut Rng) -> Vec<Visit> {
        let busyness = 0.85 + 0.3 * random.f64();
        let mut exponential = |mean: f64| -mean * (1.0 - random.f64()).ln();
        let is_open = |hour: f64| self.per_hour.get((hour - self.opens) as usize) > Some(&0.0);
        let mut free: Vec<_> = self.shifts.iter().map(|[start, _]| start * HOUR).collect();
        let mut visits = Vec::new();
        for (hour, customers) in self.per_hour.iter().enumerate() {
            let start = (self.opens + hour as f64) * HOUR;
            let mut joined = start + exponential(HOUR / (customers * busyness));
            while joined < start + HOUR {
                let is_present = |&teller: &usize| {
                    let (end, begins) = (self.shifts[teller][1], free[teller].max(joined));
                    begins < end * HOUR || joined < end * HOUR && !is_open(end)
                };
                let first =
                    (0..free.len()).filter(is_present).min_by(|&a, &b| free[a].total_cmp(&free[b]));
                let mut ended = joined + exponential(self.patience);
                let served = first
                    .map(|teller| (teller, free[teller].max(joined)))
                    .filter(|&(_, began)| began <= ended);
                if let Some((teller, began)) = served {
                    ended = began + exponential(self.handle / 2.0) + exponential(self.handle / 2.0);
                    free[teller] = ended + exponential(self.pause);
                }
                visits.push(Visit { joined, served, ended });
                joined += exponential(HOUR / (customers * busyness));
            }
        }
        visits
    }
}
