//! Counting visits. The plain ranking needs only services by teller and hour; the rest is kept
//! only if a report asks for it.

mod breakdown;
mod buckets;
mod closed;
mod counts;
mod customers;
mod details;
mod lengths;
mod renumbering;
mod tellers;
mod timeline;
mod work;

use std::collections::BTreeMap;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

pub use breakdown::{Breakdown, BreakdownKey, DayKey, RowCounts};
pub use counts::{AT_ONCE, VisitCounts};
pub use customers::{Customer, Days, Ending, UNKNOWN};
pub use details::{Details, HourLoad, Wanted};
pub use lengths::Summary;
pub use tellers::Tellers;
pub use timeline::{Joined, STEP, STEPS};
pub use work::{SHORT_SERVICE, Service, Work};

use crate::hours::Hour;
use crate::visit::{Label, Outcome, Teller, Visit};
use renumbering::Renumbering;

#[derive(Debug)]
pub struct Tally {
    pub tellers: Tellers,
    /// The names of branches and kinds of service.
    labels: IndexSet<Box<str>, RandomState>,
    /// Services by hour, then by teller: a log stays in one hour for a long time.
    served: [Vec<u64>; 24],
    /// How many of those were at exactly 04:00:00PM.
    at_closing_time: HashMap<Teller, u64>,
    pub details: Option<Box<Details>>,
}

impl Tally {
    pub fn new(wanted: Option<Wanted>) -> Self {
        Self {
            tellers: Tellers::default(),
            labels: ["".into()].into_iter().collect(),
            served: Default::default(),
            at_closing_time: HashMap::default(),
            details: wanted.map(|wanted| Details::new(wanted).into()),
        }
    }

    /// An empty tally that keeps the same things.
    pub fn blank(&self) -> Self {
        Self::new(self.details.as_ref().map(|details| details.wanted.clone()))
    }

    /// The same for a log, whose waits run whatever the opening hours.
    pub fn blank_for_log(&self) -> Self {
        Self::new(
            self.details.as_ref().map(|details| Wanted { open: None, ..details.wanted.clone() }),
        )
    }

    /// Many visits at a time are counted sooner, since their waits for memory overlap.
    pub fn add(&mut self, visits: &[Visit]) {
        for visit in visits {
            if let Outcome::Served { at, .. } = visit.outcome {
                self.add_served(visit.teller, Hour::of(at), 1);
                if at.seconds() == Hour::BANK_CLOSES.first_second() {
                    *self.at_closing_time.entry(visit.teller).or_default() += 1;
                }
            }
        }
        if let Some(details) = &mut self.details {
            details.add(visits);
        }
    }

    #[inline]
    fn add_served(&mut self, Teller(teller): Teller, hour: Hour, count: u64) {
        let served = &mut self.served[hour.index()];
        if served.len() <= teller as usize {
            served.resize(self.tellers.count(), 0);
        }
        served[teller as usize] += count;
    }

    pub fn merge(&mut self, other: Self) {
        let numbers = Renumbering {
            tellers: self.tellers.merge(other.tellers),
            labels: other.labels.iter().map(|name| self.label(name)).collect(),
        };
        for (hour, served) in Hour::all().zip(other.served) {
            for (&teller, count) in numbers.tellers.iter().zip(served) {
                self.add_served(teller, hour, count);
            }
        }
        for (teller, count) in other.at_closing_time {
            *self.at_closing_time.entry(numbers.teller(teller)).or_default() += count;
        }
        if let Some((ours, theirs)) = self.details.as_mut().zip(other.details) {
            ours.merge(*theirs, &numbers);
        }
    }

    pub fn label(&mut self, name: &str) -> Label {
        Label(self.labels.insert_full(name.into()).0 as u32)
    }

    pub fn label_name(&self, Label(number): Label) -> Option<&str> {
        Some(&*self.labels[number as usize]).filter(|name| !name.is_empty())
    }

    /// The stand-in for visits that have no teller, if there are any.
    pub fn nobody(&self) -> Option<Teller> {
        (0..self.tellers.count() as u32)
            .map(Teller)
            .find(|&teller| self.tellers.name(teller).is_empty())
    }

    /// The customers of each branch, by its name. They are kept only for a staffing plan.
    pub fn branches(&self) -> BTreeMap<Option<&str>, Days<'_>> {
        let customers = self.details.iter().flat_map(|details| &details.customers);
        let days = customers.flat_map(|customers| customers.days());
        let mut branches = BTreeMap::<_, Days<'_>>::new();
        for (branch, on, day) in days.filter(|(.., day)| day.count() > 0) {
            branches.entry(self.label_name(branch)).or_default().push((on, day));
        }
        branches.values_mut().for_each(|days| days.sort_by_key(|(on, _)| on.date()));
        branches
    }

    pub fn served_by(&self, Teller(teller): Teller, hour: Hour) -> u64 {
        self.served[hour.index()].get(teller as usize).copied().unwrap_or(0)
    }

    pub fn served_at_closing_time(&self, teller: Teller) -> u64 {
        self.at_closing_time.get(&teller).copied().unwrap_or(0)
    }

    pub fn served_in(&self, hour: Hour) -> u64 {
        self.served[hour.index()].iter().sum()
    }

    /// Whether details are kept, and the teller had a visit.
    pub fn has_details_of(&self, teller: Teller) -> bool {
        self.details
            .as_ref()
            .and_then(|details| details.of(teller))
            .is_some_and(|counts| counts.arrived() > 0)
    }
}
