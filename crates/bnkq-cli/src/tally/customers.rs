//! When each customer joined and what became of them, which only a staffing plan needs.

use std::ops::Range;

use foldhash::HashMap;

use super::buckets::Buckets;
use super::renumbering::Renumbering;
use super::tellers::Tellers;
use crate::visit::{Label, On, Outcome, Teller, Visit};

/// Everyone who joined at a known time and did not leave at once, by branch and day.
#[derive(Debug, Default)]
pub struct Customers(Buckets<(Label, On), BranchDay>);

#[derive(Debug, Default)]
pub struct BranchDay {
    /// In pieces, so that neither growing nor merging copies them.
    pub pieces: Vec<Vec<Customer>>,
    /// For each teller and 64 intervals, a bit for those in which they began a service.
    pub began: HashMap<(Teller, u32), u64>,
}

/// It is small, since a plan holds one for each visit.
#[derive(Clone, Copy, Debug)]
pub struct Customer {
    /// Seconds since midnight.
    pub joined: u32,
    /// Seconds until the customer was served or left.
    pub wait: u32,
    pub handle: u32,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Served(Teller),
    Left,
    Waiting,
}

/// Stands for a `wait` or a `handle` that is not known.
pub const UNKNOWN: u32 = u32::MAX;

/// One branch's customers, a day at a time, in order of date.
pub type Days<'a> = Vec<(On, &'a BranchDay)>;

impl Customers {
    /// Each branch's days, in no promised order.
    pub(super) fn days(&self) -> impl Iterator<Item = (Label, On, &BranchDay)> {
        self.0.all.iter().map(|(&(branch, on), day)| (branch, on, day))
    }

    /// Takes the visits of one day.
    pub(super) fn add(&mut self, visits: &[Visit], interval: u32, short_leave: u32) {
        for visits in visits.chunk_by(|a, b| a.branch == b.branch) {
            let Visit { branch, on, .. } = visits[0];
            let mut day = self.0.at((branch, on));
            for visit in visits {
                let Some(joined) = visit.joined.map(|time| time.seconds()) else { continue };
                let (wait, handle, ending) = match visit.outcome {
                    Outcome::Served { wait, handle, .. } => {
                        (wait, handle, Ending::Served(visit.teller))
                    }
                    Outcome::Left { waited: Some(waited) } if waited < short_leave => continue,
                    Outcome::Left { waited } => (waited, None, Ending::Left),
                    Outcome::LeftClosed => continue,
                    Outcome::Waiting => (None, None, Ending::Waiting),
                };
                let [wait, handle] = [wait, handle].map(|length| length.unwrap_or(UNKNOWN));
                day.push(Customer { joined, wait, handle, ending });

                let Outcome::Served { at, .. } = visit.outcome else { continue };
                let index = at.seconds() / interval;
                if visit.days_waited(Default::default()) == 0 {
                    day.note_service(visit.teller, index);
                } else {
                    let later = on.later(visit.days_waited(Default::default()).into());
                    self.0.at((branch, later)).note_service(visit.teller, index);
                    day = self.0.at((branch, on));
                }
            }
        }
    }

    /// Leaves out every other customer who joined in these seconds of a day, which came twice. They
    /// are then the demand of one hour, as on any other day.
    pub fn halve(&mut self, on: On, seconds: &Range<u32>, tellers: &Tellers) {
        for (_, day) in self.0.all.iter_mut().filter(|((_, own), _)| *own == on) {
            let (mut twice, mut others): (Vec<_>, Vec<_>) =
                day.customers().partition(|customer| seconds.contains(&customer.joined));
            // Who stays must not depend on the order in which threads found them.
            twice.sort_by_cached_key(|&Customer { joined, wait, handle, ending }| {
                let teller = if let Ending::Served(teller) = ending {
                    Some(tellers.name(teller))
                } else {
                    None
                };
                (joined, wait, handle, teller, ending == Ending::Left)
            });
            others.extend(twice.into_iter().step_by(2));
            day.pieces = vec![others];
        }
    }

    pub(super) fn merge(&mut self, other: Self, numbers: &Renumbering) {
        for ((branch, on), BranchDay { mut pieces, began }) in other.0.all {
            for customer in pieces.iter_mut().flatten() {
                if let Ending::Served(teller) = &mut customer.ending {
                    *teller = numbers.teller(*teller);
                }
            }
            let ours = self.0.at((numbers.label(branch), on));
            ours.pieces.extend(pieces);
            ours.began.reserve(began.len().saturating_sub(ours.began.len()));
            for ((teller, word), bits) in began {
                *ours.began.entry((numbers.teller(teller), word)).or_default() |= bits;
            }
        }
    }
}

impl BranchDay {
    pub fn customers(&self) -> impl Iterator<Item = Customer> {
        self.pieces.iter().flatten().copied()
    }

    pub fn count(&self) -> usize {
        self.pieces.iter().map(Vec::len).sum()
    }

    #[inline]
    fn push(&mut self, customer: Customer) {
        match self.pieces.last_mut() {
            Some(piece) if piece.len() < piece.capacity() => piece.push(customer),
            last => {
                let mut piece =
                    Vec::with_capacity(last.map_or(8, |last| (2 * last.len()).min(512)));
                piece.push(customer);
                self.pieces.push(piece);
            }
        }
    }

    #[inline]
    fn note_service(&mut self, teller: Teller, interval: u32) {
        *self.began.entry((teller, interval / 64)).or_default() |= 1 << (interval % 64);
    }
}
