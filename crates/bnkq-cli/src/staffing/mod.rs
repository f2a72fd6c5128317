//! How many tellers each interval needs: `plan` finds that by `erlang`, and `replay` tries it on
//! the input's own customers.

mod erlang;
mod plan;
mod replay;

use intake::time::Date;

pub use plan::{Interval, Staffing};

use crate::hours::DAY;
use crate::tally::{Buckets, Renumbering};
use crate::visit::{Label, On, Outcome, Teller, Visit};

/// Everyone who joined at a known time and did not leave at once, by branch and day.
#[derive(Debug, Default)]
pub struct Customers(Buckets<(Label, On), Vec<Customer>>);

/// It is small, since a plan holds one for each visit.
#[derive(Clone, Copy, Debug)]
struct Customer {
    /// Seconds since midnight.
    joined: u32,
    handle: u32,
    /// When the service began, in seconds since that midnight.
    began: u32,
    teller: Teller,
}

/// Stands for a `handle` that is not known, and for the `began` of one who was not served.
const NONE: u32 = u32::MAX;

impl Customers {
    #[inline]
    pub fn add(&mut self, visit: &Visit, short_leave: u32) {
        let Some(joined) = visit.joined.map(|time| time.seconds()) else { return };
        let (began, handle) = match visit.outcome {
            Outcome::Served { at, wait, handle } => {
                let days = joined.saturating_add(wait.unwrap_or(0)) / DAY;
                ((days * DAY).saturating_add(at.seconds()), handle.unwrap_or(NONE))
            }
            Outcome::Left { waited: Some(waited) } if waited < short_leave => return,
            Outcome::Left { .. } | Outcome::Waiting => (NONE, NONE),
        };
        self.0.at((visit.branch, visit.on)).push(Customer {
            joined,
            handle,
            began,
            teller: visit.teller,
        });
    }

    pub fn merge(&mut self, other: Self, numbers: &Renumbering) {
        for ((branch, on), mut customers) in other.0.all {
            customers.iter_mut().for_each(|it| it.teller = numbers.teller(it.teller));
            let ours = self.0.at((numbers.label(branch), on));
            if ours.is_empty() { *ours = customers } else { ours.append(&mut customers) }
        }
    }
}

/// From 0 for Monday, or `None` with no date.
fn weekday(date: Option<Date>) -> Option<i8> {
    date.map(|date| date.weekday().to_monday_zero_offset())
}
