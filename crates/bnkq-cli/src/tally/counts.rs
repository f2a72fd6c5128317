//! What became of a set of visits.

use super::lengths::Distribution;
use crate::visit::{Outcome, Visit};

/// One who leaves in fewer seconds than this may never have meant to wait.
pub const AT_ONCE: u32 = 5;

/// Most visits change only the first three fields, so those are kept together.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct VisitCounts {
    pub served: u64,
    pub waits: Distribution,
    pub handles: Distribution,
    pub left: u64,
    /// Those of `left` who left so soon that nobody could have served them.
    pub left_short: u64,
    /// Those of `left` who came and left while the branch was closed.
    pub left_closed: u64,
    pub waiting: u64,
    /// The known waits of the others who left.
    pub patience: Patience,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Patience {
    pub known: u64,
    pub sum: u64,
    pub max: u32,
    /// How many of them are under [`AT_ONCE`].
    pub brief: u64,
}

impl VisitCounts {
    pub fn arrived(&self) -> u64 {
        self.served + self.left + self.waiting
    }

    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome, short_leave: u32) {
        self.add_by(Distribution::add, outcome, short_leave);
    }

    #[inline]
    fn add_by(&mut self, add: fn(&mut Distribution, u32), outcome: Outcome, short_leave: u32) {
        match outcome {
            Outcome::Served { wait, handle, .. } => {
                self.served += 1;
                wait.into_iter().for_each(|wait| add(&mut self.waits, wait));
                handle.into_iter().for_each(|handle| add(&mut self.handles, handle));
            }
            Outcome::Left { waited } => {
                self.left += 1;
                match waited {
                    Some(waited) if waited < short_leave => self.left_short += 1,
                    Some(waited) => {
                        let brief = (waited < AT_ONCE).into();
                        self.patience.merge(Patience {
                            known: 1,
                            sum: waited.into(),
                            max: waited,
                            brief,
                        })
                    }
                    None => {}
                }
            }
            Outcome::LeftClosed => {
                self.left += 1;
                self.left_closed += 1;
            }
            Outcome::Waiting => self.waiting += 1,
        }
    }

    pub(super) fn add_all(&mut self, visits: &[Visit], short_leave: u32) {
        visits
            .iter()
            .for_each(|visit| self.add_by(Distribution::count, visit.outcome, short_leave));
    }

    pub fn merge(&mut self, other: Self) {
        self.served += other.served;
        self.left += other.left;
        self.left_short += other.left_short;
        self.left_closed += other.left_closed;
        self.waiting += other.waiting;
        self.waits.merge(other.waits);
        self.handles.merge(other.handles);
        self.patience.merge(other.patience);
    }
}

impl Patience {
    #[inline]
    fn merge(&mut self, other: Self) {
        self.known += other.known;
        self.brief += other.brief;
        self.sum = self.sum.saturating_add(other.sum);
        self.max = self.max.max(other.max);
    }
}
