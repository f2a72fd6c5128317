//! Counting visits by teller and by hour.

use std::hash::{BuildHasher, Hasher};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use record_parse::Time;

use crate::hours::Hour;
use crate::id::{Id, KeptId};
use crate::waits::Waits;

#[derive(Clone, Copy, Debug)]
pub struct Visit<'a> {
    /// Empty for a visit that counts for the branch only.
    pub teller: Id<'a>,
    pub joined: Option<Time>,
    pub outcome: Outcome,
    /// The last line that tells of it.
    pub line: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Served { at: Time, wait: Option<u32> },
    Left,
    Waiting,
}

/// What became of a set of visits.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub served: u64,
    pub left: u64,
    pub waiting: u64,
    pub waits: Waits,
}

impl Counts {
    #[inline]
    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Served { wait, .. } => {
                self.served += 1;
                wait.into_iter().for_each(|wait| self.waits.add(wait));
            }
            Outcome::Left => self.left += 1,
            Outcome::Waiting => self.waiting += 1,
        }
    }
}

/// Aligned so that it never spans two cache lines.
#[derive(Debug)]
#[repr(align(32))]
struct Teller {
    name: KeptId,
    number: usize,
}

#[derive(Debug, Default)]
pub struct Tally {
    /// Whether anything beyond the plain output is wanted.
    detailed: bool,
    tellers: HashTable<Teller>,
    hasher: RandomState,
    /// Services by hour, then by teller's number: a log stays in one hour for a long time.
    served: [Vec<u64>; 24],
    /// By teller's number.
    pub by_teller: Vec<Counts>,
    /// By hour of joining.
    pub by_hour: [Counts; 24],
    /// Those who left with no time of joining.
    pub untimed: Counts,
    pub days: Days,
}

impl Tally {
    pub fn new(detailed: bool) -> Self {
        Self { detailed, ..Self::default() }
    }

    /// Counts the visits, and tells `is_new` of each that brings a new teller.
    pub fn add(&mut self, visits: &[Visit<'_>], mut is_new: impl FnMut(&Visit<'_>)) {
        let number = |visit: &Visit<'_>| {
            let found = self
                .tellers
                .find(hash(&self.hasher, &visit.teller), |teller| teller.name.is(&visit.teller));
            found.map(|teller| teller.number).unwrap_or_else(|| {
                is_new(visit);
                self.enter(&visit.teller)
            })
        };
        // In loops of their own, the look-ups and the sums each wait for memory together.
        let numbers: Vec<_> = visits.iter().map(number).collect();
        visits.iter().zip(numbers).for_each(|(visit, teller)| self.count(visit, teller));
    }

    #[inline(always)]
    fn count(&mut self, visit: &Visit<'_>, teller: usize) {
        if let Outcome::Served { at, .. } = visit.outcome {
            let served = &mut self.served[Hour::of(at).index()];
            if served.len() <= teller {
                served.resize(self.tellers.len(), 0);
            }
            served[teller] += 1;
        }
        if self.detailed {
            self.by_teller[teller].add(visit.outcome);
            match visit.joined {
                Some(joined) => self.by_hour[Hour::of(joined).index()].add(visit.outcome),
                None => self.untimed.add(visit.outcome),
            }
        }
    }

    #[cold]
    fn enter(&mut self, teller: &Id<'_>) -> usize {
        let (number, hash) = (self.tellers.len(), |name: &Id<'_>| hash(&self.hasher, name));
        self.tellers.insert_unique(hash(teller), Teller { name: teller.keep(), number }, |other| {
            hash(&other.name.get())
        });
        self.by_teller.push(Counts::default());
        number
    }

    /// Each teller's name and number, in no order.
    pub fn tellers(&self) -> impl Iterator<Item = (String, usize)> {
        let all = self.tellers.iter().map(|teller| (teller.name.get().text(), teller.number));
        all.filter(|(name, _)| !name.is_empty())
    }

    pub fn served_by(&self, teller: usize, hour: Hour) -> u64 {
        self.served[hour.index()].get(teller).copied().unwrap_or(0)
    }

    pub fn served_in(&self, hour: Hour) -> u64 {
        self.served[hour.index()].iter().sum()
    }
}

#[inline(always)]
fn hash(state: &RandomState, teller: &Id<'_>) -> u64 {
    let mut hasher = state.build_hasher();
    teller.feed(&mut hasher);
    hasher.finish()
}

/// The days that the inputs cover. Dates are compared as text.
#[derive(Debug, Default)]
pub struct Days {
    dates: HashMap<Box<str>, u32>,
    /// Files with no dates, which are a day each.
    pub undated: usize,
}

impl Days {
    /// The number of a date, from 1.
    pub fn number(&mut self, date: &str) -> u32 {
        self.dates.get(date).copied().unwrap_or_else(|| {
            let number = self.dates.len() as u32 + 1;
            *self.dates.entry(date.into()).or_insert(number)
        })
    }

    pub fn count(&self) -> usize {
        self.dates.len() + self.undated
    }
}
