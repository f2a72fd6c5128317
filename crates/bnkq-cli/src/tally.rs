//! Counting visits by teller and by hour.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use record_parse::Time;
use report_io::Index;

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
    fn merge(&mut self, other: Self) {
        self.served += other.served;
        self.left += other.left;
        self.waiting += other.waiting;
        self.waits.merge(other.waits);
    }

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

#[derive(Debug, Default)]
pub struct Tally {
    /// Whether anything beyond the plain output is wanted.
    pub detailed: bool,
    /// Names by number.
    tellers: Vec<KeptId>,
    index: Index,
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

    /// An empty tally of the same kind.
    pub fn blank(&self) -> Self {
        Self::new(self.detailed)
    }

    /// Counts the visits, and tells `is_new` of each that brings a new teller.
    pub fn add(&mut self, visits: &[Visit<'_>], mut is_new: impl FnMut(&Visit<'_>)) {
        let (mut hashes, mut numbers) = ([0; Index::BATCH], [0; Index::BATCH]);
        for batch in visits.chunks(Index::BATCH) {
            for (hash, visit) in hashes.iter_mut().zip(batch) {
                *hash = visit.teller.hash(&self.hasher);
            }
            self.index.fetch(&hashes[..batch.len()], |number| self.tellers[number].peek());
            for ((number, visit), hash) in numbers.iter_mut().zip(batch).zip(hashes) {
                *number = self.number(&visit.teller, hash, || is_new(visit));
            }
            batch.iter().zip(numbers).for_each(|(visit, teller)| self.count(visit, teller));
        }
    }

    #[inline(always)]
    fn count(&mut self, visit: &Visit<'_>, teller: usize) {
        if let Outcome::Served { at, .. } = visit.outcome {
            self.add_served(teller, Hour::of(at), 1);
        }
        if self.detailed {
            self.by_teller[teller].add(visit.outcome);
            match visit.joined {
                Some(joined) => self.by_hour[Hour::of(joined).index()].add(visit.outcome),
                None => self.untimed.add(visit.outcome),
            }
        }
    }

    #[inline(always)]
    fn add_served(&mut self, teller: usize, hour: Hour, count: u64) {
        let served = &mut self.served[hour.index()];
        if served.len() <= teller {
            served.resize(self.tellers.len(), 0);
        }
        served[teller] += count;
    }

    #[inline(always)]
    fn number(&mut self, teller: &Id<'_>, hash: u64, if_new: impl FnOnce()) -> usize {
        let (found, spot) = self.index.find(hash, |number| self.tellers[number].is(teller));
        found.unwrap_or_else(|| {
            if_new();
            self.index.insert(spot, hash, self.tellers.len());
            self.tellers.push(teller.keep());
            self.by_teller.push(Counts::default());
            self.tellers.len() - 1
        })
    }

    /// Takes over the visits of another tally.
    pub fn merge(&mut self, mut other: Self) {
        for (theirs, counts) in std::mem::take(&mut other.by_teller).into_iter().enumerate() {
            let name = other.tellers[theirs].get();
            let ours = self.number(&name, name.hash(&self.hasher), || {});
            self.by_teller[ours].merge(counts);
            for hour in Hour::all().filter(|&hour| other.served_by(theirs, hour) > 0) {
                self.add_served(ours, hour, other.served_by(theirs, hour));
            }
        }
        self.by_hour.iter_mut().zip(other.by_hour).for_each(|(ours, theirs)| ours.merge(theirs));
        self.untimed.merge(other.untimed);
    }

    /// Each teller's name and number.
    pub fn tellers(&self) -> impl Iterator<Item = (String, usize)> {
        self.tellers
            .iter()
            .map(|name| name.get().text())
            .zip(0..)
            .filter(|(name, _)| !name.is_empty())
    }

    pub fn served_by(&self, teller: usize, hour: Hour) -> u64 {
        self.served[hour.index()].get(teller).copied().unwrap_or(0)
    }

    pub fn served_in(&self, hour: Hour) -> u64 {
        self.served[hour.index()].iter().sum()
    }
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
