//! Taking closed time out of the visits of a table.

use super::renumbering::Renumbering;
use crate::closed::OpenTime;
use crate::visit::Visit;

#[derive(Debug, Default)]
pub(super) struct ClosedTime {
    /// From Monday: whether a visit began or ended on that weekday.
    has_visit: [bool; 7],
    /// Hours that name no weekdays do not say whether the branch opened on Sunday. So a visit that
    /// spans a whole day is counted last, when the rows have shown that.
    held: Vec<Visit>,
}

impl ClosedTime {
    /// The visits that can be counted now.
    pub(super) fn take_out(&mut self, open: &OpenTime, visits: &[Visit]) -> Vec<Visit> {
        let mut ready = Vec::with_capacity(visits.len());
        for visit in visits {
            let days = open.days(visit).filter(|_| !open.week.names_weekdays());
            days.into_iter().flatten().for_each(|day| self.has_visit[day % 7] = true);
            match days {
                Some([first, last]) if last > first + 1 => self.held.push(*visit),
                _ => ready.push(Visit { outcome: open.outcome(visit), ..*visit }),
            }
        }
        ready
    }

    /// The visits that were held, and the weekdays that they span and that are taken as closed.
    pub(super) fn release(&mut self, open: &OpenTime) -> (Vec<Visit>, Vec<i8>) {
        let spans = |weekday: usize| {
            let mut days = self.held.iter().filter_map(|visit| open.days(visit));
            days.any(|[first, last]| (first..last).take(7).any(|day| day % 7 == weekday))
        };
        let closed =
            (0..7).filter(|&day| !self.has_visit[day as usize] && spans(day as usize)).collect();
        let open = open.only_on(self.has_visit);
        let visits =
            self.held.drain(..).map(|visit| Visit { outcome: open.outcome(&visit), ..visit });
        (visits.collect(), closed)
    }

    pub(super) fn merge(&mut self, other: Self, numbers: &Renumbering) {
        self.has_visit.iter_mut().zip(other.has_visit).for_each(|(ours, theirs)| *ours |= theirs);
        self.held.extend(other.held.into_iter().map(|visit| Visit {
            teller: numbers.teller(visit.teller),
            branch: numbers.label(visit.branch),
            kind: numbers.label(visit.kind),
            ..visit
        }));
    }
}
