//! Random visits, and the tables in which an export might hold them.

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{Date, DateTime, date};

use crate::pick;

pub const TARGET: i64 = 60;
pub const SHORT_LEAVE: i64 = 20;

#[derive(Clone, Debug)]
pub struct Visit {
    /// Empty for some, as is the id.
    pub teller: &'static str,
    pub id: String,
    pub branch: &'static str,
    pub kind: &'static str,
    pub joined: DateTime,
    pub is_served: bool,
    /// Until the service began, or until they left.
    pub wait: i64,
    pub handle: Option<i64>,
}

impl Visit {
    pub fn day(&self) -> Date {
        self.joined.date()
    }

    pub fn began(&self) -> DateTime {
        self.joined + self.wait.seconds()
    }

    pub fn left_short(&self) -> bool {
        !self.is_served && self.wait < SHORT_LEAVE
    }
}

/// Visits in no order, on some of the days around a new year, at which ISO weeks are at their
/// oddest. A third of them are near midnight.
pub fn random_visits(random: &mut Rng, count: usize, days: usize) -> Vec<Visit> {
    let days: Vec<_> = (0..days).map(|_| date(2020, 12, 21) + random.i64(0..24).days()).collect();
    let visit = |_| {
        let start = [0, 9 * 3600, 9 * 3600, 9 * 3600 + 1800, 11 * 3600, 86_400 - 1200];
        let second = random.choice(start).unwrap() + random.i64(0..120) * 10;
        Visit {
            teller: pick(random, &["T1", "T10", "T2", "Ann", "Bo", ""]),
            id: if random.bool() { format!("c{}", random.u8(..9)) } else { String::new() },
            branch: pick(random, &["North", "East"]),
            kind: pick(random, &["loan", "cash", "card"]),
            joined: random.choice(&days).unwrap().at(0, 0, 0, 0) + second.seconds(),
            is_served: random.u8(..4) > 0,
            wait: random.choice([0, 19, SHORT_LEAVE, TARGET, 61, 200, 900]).unwrap(),
            handle: (random.u8(..6) > 0).then(|| random.i64(0..50) * 13),
        }
    };
    (0..count).map(visit).collect()
}

/// The ways to write the same times.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Timestamps,
    ClockBesideDate,
    Lengths,
}

impl Layout {
    pub fn of(seed: u64) -> Self {
        [Self::Timestamps, Self::ClockBesideDate, Self::Lengths][seed as usize % 3]
    }

    pub fn command(self) -> String {
        let flag = if matches!(self, Self::Lengths) { "--served-if result=done" } else { "" };
        format!("bnkq -f json -n all --target {TARGET} --short-leave {SHORT_LEAVE} {flag}")
    }

    pub fn table(self, visits: &[Visit]) -> String {
        let times = match self {
            Self::Timestamps => "joined,served,ended",
            Self::ClockBesideDate => "date,joined,served,ended",
            Self::Lengths => "joined,wait,handle,result",
        };
        let row = |it: &Visit| {
            format!("{},{},{},{},{}\n", it.teller, it.id, it.branch, it.kind, self.times(it))
        };
        format!("teller,ref,branch,type,{times}\n") + &visits.iter().map(row).collect::<String>()
    }

    fn times(self, visit: &Visit) -> String {
        let served = visit.is_served.then(|| visit.began());
        let ended = match served {
            Some(served) => visit.handle.map(|handle| served + handle.seconds()),
            None => Some(visit.began()),
        };
        let written = |format| {
            let cell = |at: Option<DateTime>| at.map(|at| at.strftime(format).to_string());
            [Some(visit.joined), served, ended].map(|at| cell(at).unwrap_or_default()).join(",")
        };
        match self {
            Self::Timestamps => written("%Y-%m-%d %H:%M:%S"),
            Self::ClockBesideDate => format!("{},{}", visit.day(), written("%I:%M:%S %p")),
            Self::Lengths => {
                let handle = visit.handle.map(|handle| handle.to_string()).unwrap_or_default();
                let result = if visit.is_served { "done" } else { "gone" };
                format!("{},{},{handle},{result}", visit.joined, visit.wait)
            }
        }
    }
}
