//! The visit that each step of a customer makes.

use intake::Notes;
use intake::time::Moment;
use record_parse::Time;

use super::pairing::{Step, step, warn_still_waiting};
use crate::hours::Opening;
use crate::visit::{Label, On, Outcome, Teller, Visit};
use crate::wait::{self, Midnight};

/// What all the visits of a log share.
#[derive(Clone, Copy)]
pub(super) struct LogDay {
    pub opening: Opening,
    pub on: On,
}

/// What a record does to the queue of its teller.
pub(super) enum Change {
    Joins(Time),
    /// The customer is out of the queue. The visit has yet to be given its teller's number.
    Ends(Visit),
}

impl LogDay {
    /// `joined` is when the record's customer joined that queue, if they are in it.
    #[inline(always)]
    pub(super) fn change(
        self,
        joined: Option<Time>,
        time: Option<Time>,
        line: u64,
        notes: &mut Notes,
    ) -> Change {
        let outcome = match step(joined, time) {
            Step::Joins(now) => return Change::Joins(now),
            Step::IsServed { joined, at } => {
                let [from, to] = [joined, at].map(Moment::bare);
                let midnight = Midnight::Within(Some(self.opening));
                let wait = wait::checked(from, to, midnight, None, || line, notes).ok();
                Outcome::Served { at, wait, handle: None }
            }
            Step::Leaves => Outcome::Left { waited: None },
        };
        Change::Ends(self.visit(joined, outcome))
    }

    /// One who is in a queue when the log ends. `names` are theirs and the teller's.
    pub(super) fn still_waiting(
        self,
        names: impl FnOnce() -> [String; 2],
        joined: Time,
        line: u64,
        notes: &mut Notes,
    ) -> Visit {
        warn_still_waiting(names, line, notes);
        self.visit(Some(joined), Outcome::Waiting)
    }

    #[inline]
    fn visit(self, joined: Option<Time>, outcome: Outcome) -> Visit {
        let (branch, kind) = (Label::default(), Label::default());
        Visit { teller: Teller::default(), branch, kind, on: self.on, joined, outcome }
    }
}
