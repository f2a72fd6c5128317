//! The known handle times of each teller, by kind of service.

use foldhash::HashMap;

use super::renumbering::Renumbering;
use crate::visit::{Label, Outcome, Teller, Visit};

/// A service of fewer seconds than this can hardly have helped anyone.
pub const SHORT_SERVICE: u32 = 10;

/// Services that can be set against each other: those of one kind in one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Service {
    pub branch: Label,
    pub kind: Label,
}

/// Sums over some services. They are whole numbers, so the order of adding changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub count: u64,
    pub seconds: u64,
    pub short: u64,
    /// The sum of the times on the scale of `logarithm`, and of the squares of those.
    pub logs: u64,
    pub log_squares: u64,
}

#[derive(Debug, Default)]
pub struct Workloads(pub HashMap<(Teller, Service), Work>);

/// About 256 for each doubling. Handle times have a long tail, and on this scale they have none.
#[inline]
fn logarithm(seconds: u32) -> u64 {
    // A float's exponent and leading bits are such a scale. Seconds are added so that the shortest
    // services do not become a tail of their own.
    let bits = |seconds: u32| (seconds as f32 + 30.0).to_bits() >> 15;
    (bits(seconds) - bits(0)).into()
}

impl Work {
    #[inline]
    pub fn of(seconds: u32) -> Self {
        let short = (seconds < SHORT_SERVICE).into();
        let log = logarithm(seconds);
        Self { count: 1, seconds: seconds.into(), short, logs: log, log_squares: log * log }
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.seconds = self.seconds.saturating_add(other.seconds);
        self.short += other.short;
        self.logs += other.logs;
        self.log_squares += other.log_squares;
    }
}

impl Workloads {
    pub fn has_kinds(&self) -> bool {
        self.0.keys().any(|(_, service)| service.kind != Label::default())
    }

    pub(super) fn add(&mut self, visits: &[Visit]) {
        for &Visit { teller, branch, kind, outcome, .. } in visits {
            if let Outcome::Served { handle: Some(seconds), .. } = outcome {
                self.0
                    .entry((teller, Service { branch, kind }))
                    .or_default()
                    .merge(Work::of(seconds));
            }
        }
    }

    pub(super) fn merge(&mut self, other: Self, numbers: &Renumbering) {
        for ((teller, Service { branch, kind }), work) in other.0 {
            let service = Service { branch: numbers.label(branch), kind: numbers.label(kind) };
            self.0.entry((numbers.teller(teller), service)).or_default().merge(work);
        }
    }
}
