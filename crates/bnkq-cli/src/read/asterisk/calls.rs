//! Following each call through its events, to its visits.
//!
//! | The event | The call was | And now |
//! |---|---|---|
//! | enters | out of this queue, unanswered since | waits on, from its first entry |
//! | enters | anything else | begins a visit |
//! | connects | waiting | is being served |
//! | leaves | waiting | has left, unless it enters again |
//! | completes | being served | has its handle time |
//!
//! A transfer can change a call's id. Each event also says how long the call had waited or talked,
//! so one with an unknown id belongs to the call that began to at that time.

use std::collections::BTreeSet;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use intake::text::quote;
use intake::time::{ClockChanges, Moment, Period};
use intake::{Fate, Intake, Reason};
use record_parse::asterisk::Event;

use crate::read::visits::Visits;
use crate::visit::{Label, On, Outcome, Visit};
use crate::warnings;

/// By how many seconds a line's time less its length may miss the time of the line that began it.
const SLACK: i64 = 2;

/// The number of a text: a call's id, a queue or an agent.
type Name = u32;

/// One event. `N` is a text, or its number.
#[derive(Clone, Copy)]
pub(super) struct Line<'a, N> {
    pub at: Moment,
    pub call: N,
    pub queue: N,
    pub agent: N,
    pub event: Event<'a>,
    pub fate: Fate,
}

/// The events of a run. A log is often rotated in the middle of a call, and its files may be named
/// in any order, so they are followed only at the end.
#[derive(Default)]
pub struct Calls {
    names: IndexSet<Box<str>, RandomState>,
    files: Vec<Vec<Line<'static, Name>>>,
}

impl Calls {
    pub(super) fn begin_file(&mut self) {
        self.files.push(Vec::new());
    }

    /// Returns whether the line is part of a call.
    pub(super) fn add(&mut self, line: Line<'_, &str>) -> bool {
        let event = match line.event {
            Event::Enter => Event::Enter,
            Event::Connect { wait } => Event::Connect { wait },
            Event::Leave { wait } => Event::Leave { wait },
            Event::Complete { talk } => Event::Complete { talk },
            _ => return false,
        };
        let [call, queue, agent] = [line.call, line.queue, line.agent].map(|text| {
            let known = self.names.get_index_of(text);
            known.unwrap_or_else(|| self.names.insert_full(text.into()).0) as Name
        });
        if let Some(file) = self.files.last_mut() {
            file.push(Line { at: line.at, call, queue, agent, event, fate: line.fate });
        }
        true
    }

    /// Follows the calls, and counts their visits.
    pub fn count(mut self, visits: &mut Visits, intake: &mut Intake) {
        let clocks = &intake.calendar.clock_changes;
        let instant = |line: &Line<'_, Name>| clocks.instant(line.at);
        // Events of one second keep their order, also across two files, or in a table that has the
        // newest first.
        for file in &mut self.files {
            if file.first().map(instant) > file.last().map(instant) {
                file.reverse();
            }
        }
        self.files.sort_by_key(|file| (file.first().map(instant), file.last().map(instant)));
        let mut lines = Vec::from_iter(self.files.into_iter().flatten());
        lines.sort_by_key(instant);

        let mut switchboard = Switchboard::default();
        lines.into_iter().for_each(|line| switchboard.take(line, clocks));
        let name = |name: Name| &*self.names[name as usize];
        for call in &switchboard.visits {
            if call.outcome == Outcome::Waiting && call.fate == Fate::Counted {
                intake.notes.warn(warnings::STILL_WAITING, None, || {
                    let [id, queue] = [call.id, call.queue].map(|number| quote(name(number)));
                    format!("the call {id} joined {queue} and is still waiting at the end")
                });
            }
            let agent = call.agent.map_or("", name);
            call.count(agent, name(call.queue), intake.spec.period, visits);
        }
    }
}

/// One call's visit to one queue.
struct Call {
    id: Name,
    queue: Name,
    agent: Option<Name>,
    joined: Moment,
    /// The instants of its first entry, and of its last entry or its answer.
    first_entry: i64,
    since: i64,
    /// The fate of its first line, which is that of the whole visit.
    fate: Fate,
    outcome: Outcome,
}

/// A visit is known by its place in `visits`.
#[derive(Default)]
struct Switchboard {
    visits: Vec<Call>,
    waiting: Stage,
    talking: Stage,
    /// By id: the visits that a call has left since it was last answered.
    left: HashMap<Name, Vec<usize>>,
    /// Each id and queue that has had a wait end.
    ended: HashSet<(Name, Name)>,
}

/// The visits that are waiting, or those that are being served.
#[derive(Default)]
struct Stage {
    by_id: HashMap<(Name, Name), usize>,
    /// The queue, the instant at which the stage began, and the visit.
    by_start: BTreeSet<(Name, i64, usize)>,
}

impl Switchboard {
    fn take(&mut self, line: Line<'_, Name>, clocks: &ClockChanges) {
        let now = clocks.instant(line.at);
        match line.event {
            Event::Enter => {
                let earlier = self.waiting.remove(line.call, line.queue, &self.visits);
                let visit = earlier.or_else(|| self.take_left(line));
                let visit = visit.unwrap_or_else(|| self.begin(line, line.at, now));
                let call = &mut self.visits[visit];
                (call.since, call.outcome) = (now, Outcome::Waiting);
                self.waiting.insert(visit, call);
            }
            Event::Connect { wait } | Event::Leave { wait } => self.end_wait(line, wait, clocks),
            Event::Complete { talk } => {
                let known = self.talking.remove(line.call, line.queue, &self.visits);
                let is_own = |call: &Call| call.agent == Some(line.agent);
                let started = || {
                    self.talking.remove_started(
                        line.queue,
                        now - i64::from(talk?),
                        is_own,
                        &self.visits,
                    )
                };
                let Some(visit) = known.or_else(started) else { return };
                let call = &mut self.visits[visit];
                if let Outcome::Served { handle, .. } = &mut call.outcome {
                    *handle = talk.or((now - call.since).try_into().ok());
                }
            }
            _ => {}
        }
    }

    /// `logged` is the wait that the line gives, which began at the last entry.
    fn end_wait(&mut self, line: Line<'_, Name>, logged: Option<u32>, clocks: &ClockChanges) {
        let now = clocks.instant(line.at);
        let length = i64::from(logged.unwrap_or(0));
        let is_answer = matches!(line.event, Event::Connect { .. });
        let is_first = self.ended.insert((line.call, line.queue));
        let mut known = self.waiting.remove(line.call, line.queue, &self.visits);
        if known.is_none() && !is_first {
            // Asterisk logs some leavings twice. An answer outweighs a leaving.
            known = is_answer.then(|| self.take_left(line)).flatten();
            if known.is_none() {
                return;
            }
        } else if known.is_none() && logged.is_some() {
            known = self.waiting.remove_started(line.queue, now - length, |_| true, &self.visits);
        }
        // With no `ENTERQUEUE` in the log, the line itself says when the wait began.
        let visit =
            known.unwrap_or_else(|| self.begin(line, clocks.later(line.at, -length), now - length));

        let call = &mut self.visits[visit];
        let since_first_entry =
            call.since - call.first_entry + logged.map_or(now - call.since, i64::from);
        let wait =
            u32::try_from(since_first_entry).ok().filter(|_| known.is_some() || logged.is_some());
        if line.fate == Fate::LeftOut(Reason::Filter) {
            call.fate = line.fate;
        }
        (call.id, call.since) = (line.call, now);
        if is_answer {
            call.agent = Some(line.agent);
            call.outcome = Outcome::Served { at: line.at.time, wait, handle: None };
            self.talking.insert(visit, call);
            self.left.remove(&line.call);
        } else {
            call.outcome = Outcome::Left { waited: wait };
            self.left.entry(line.call).or_default().push(visit);
        }
    }

    fn begin(&mut self, line: Line<'_, Name>, joined: Moment, since: i64) -> usize {
        let Line { call: id, queue, fate, .. } = line;
        let outcome = Outcome::Waiting;
        self.visits.push(Call {
            id,
            queue,
            agent: None,
            joined,
            first_entry: since,
            since,
            fate,
            outcome,
        });
        self.visits.len() - 1
    }

    /// The visit to this line's queue that its call has left.
    fn take_left(&mut self, line: Line<'_, Name>) -> Option<usize> {
        let left = self.left.get_mut(&line.call)?;
        let place = left.iter().position(|&visit| self.visits[visit].queue == line.queue)?;
        Some(left.swap_remove(place))
    }
}

impl Stage {
    fn insert(&mut self, visit: usize, call: &Call) {
        self.by_id.insert((call.id, call.queue), visit);
        self.by_start.insert((call.queue, call.since, visit));
    }

    fn remove(&mut self, id: Name, queue: Name, visits: &[Call]) -> Option<usize> {
        let visit = self.by_id.remove(&(id, queue))?;
        self.by_start.remove(&(queue, visits[visit].since, visit));
        Some(visit)
    }

    /// Removes the visit that suits, and whose stage began nearest to `start`.
    fn remove_started(
        &mut self,
        queue: Name,
        start: i64,
        suits: impl Fn(&Call) -> bool,
        visits: &[Call],
    ) -> Option<usize> {
        let near =
            self.by_start.range((queue, start - SLACK, 0)..=(queue, start + SLACK, usize::MAX));
        let suited = near.filter(|&&(.., visit)| suits(&visits[visit]));
        let entry @ (.., visit) = *suited.min_by_key(|(_, since, _)| since.abs_diff(start))?;
        self.by_start.remove(&entry);
        self.by_id.remove(&(visits[visit].id, queue));
        Some(visit)
    }
}

impl Call {
    fn count(&self, agent: &str, queue: &str, period: Period, visits: &mut Visits) {
        let Some(day) = period.calendar.day_of(self.joined) else { return };
        let tally = match self.fate {
            Fate::Counted => &mut visits.now,
            Fate::Previous => &mut visits.before,
            // The lines were open, though nobody may have called the queue that the filter keeps.
            Fate::LeftOut(Reason::Filter) if period.days().contains(&day) => {
                let details = visits.now.details.iter_mut();
                return details.for_each(|details| details.add_day(On::Day(day)));
            }
            _ => return,
        };
        let visit = Visit {
            teller: tally.tellers.number(agent),
            branch: Label::default(),
            kind: tally.label(queue),
            on: On::Day(day),
            joined: Some(self.joined.time),
            outcome: self.outcome,
        };
        tally.add(&[visit]);
    }
}
