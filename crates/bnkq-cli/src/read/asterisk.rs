//! Asterisk's `queue_log`. It is read as a table, so that periods, zones and filters apply to it.

use std::sync::Mutex;

use foldhash::HashMap;
use intake::layout::Column;
use intake::reading::Need;
use intake::text::quote;
use intake::time::{Moment, Period};
use intake::{Columns, DateUse, Fate, Fates, Notes, Plan, Problem, Reason, Sink, Table, lock};
use record_parse::Lines;
use record_parse::asterisk::{self, Entry, Event};

use super::columns::common_plan;
use crate::roles::{BRANCH, TELLER, TIME, TYPE};
use crate::settings::{By, Settings};
use crate::tally::Tally;
use crate::visit::{Label, On, Outcome, Visit};
use crate::warnings;

const QUEUE: Column = Column(2);
const AGENT: Column = Column(3);

/// The calls of a run. A log is often rotated in the middle of one, so they outlast their files.
pub struct Calls {
    /// By id and queue.
    open: HashMap<(String, String), Call>,
    now: Tally,
    before: Tally,
    /// Those of the period.
    period: Period,
}

struct Call {
    joined: Moment,
    /// The fate of its first line, which is that of the whole call.
    fate: Fate,
    /// The Unix time of its last event.
    since: i64,
    agent: String,
    outcome: Outcome,
}

pub(super) fn read(
    mut table: Table<'_>,
    settings: &Settings,
    calls: &mut Calls,
) -> Result<(), Problem> {
    if !settings.served_if.is_empty() {
        return Err(Problem::new("an Asterisk log says itself who was served")
            .help("leave out --served-if"));
    }
    let branch = settings.is_by(By::Branch).then_some((BRANCH, Need::Always));
    let roles = table.map(&Vec::from_iter(branch.into_iter().chain([(TIME, Need::Always)])))?;
    table.take(TELLER.name, AGENT);
    table.take(TYPE.name, QUEUE);
    let plan = common_plan(&mut table, roles, &[TIME], settings);
    let plan = Plan { is_in_order: true, dates: DateUse::Needed, ..plan };
    let calls = Mutex::new(calls);
    table.read(plan, || CallSink(&calls)).map(drop)
}

struct CallSink<'a, 'b>(&'a Mutex<&'b mut Calls>);

impl Sink for CallSink<'_, '_> {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let mut calls = lock(self.0);
        let times = columns.times(TIME);
        let (mut invalid, mut unrelated) = (Vec::new(), Vec::new());
        for index in fates.data().iter().map(|&row| row as usize) {
            let (row, fate) = (columns.rows.row(index), fates.of(index));
            let mut line =
                Lines::numbered_from(row.line(), row.cells.written().unwrap_or_default());
            match (line.parse_next(asterisk::entry), times.value(index).moment()) {
                (Some(Ok(entry)), Some(at)) if calls.take(entry, at, fate) => {}
                (Some(Err(error)), _) if fate.is_kept() => {
                    notes.error(error);
                    invalid.push(index);
                }
                _ => unrelated.push(index),
            }
        }
        fates.leave_out_among(invalid, Reason::Invalid, |_| true);
        fates.leave_out_among(unrelated, Reason::Unrelated, |_| true);
    }
}

impl Calls {
    /// With tallies that keep what these do.
    pub(super) fn new(now: &Tally, before: &Tally, period: Period) -> Self {
        Self { open: HashMap::default(), now: now.blank(), before: before.blank(), period }
    }

    /// Returns whether the line is part of a call.
    fn take(&mut self, entry: Entry<'_>, at: Moment, fate: Fate) -> bool {
        let (Some(id), Some(queue)) = (entry.call, entry.queue) else { return false };
        let key = (id.to_owned(), queue.to_owned());
        let new_call = |waited: u32| Call {
            joined: at.later(-i64::from(waited)),
            fate,
            since: entry.time - i64::from(waited),
            agent: String::new(),
            outcome: Outcome::Waiting,
        };
        let elapsed = |call: &Call| u32::try_from(entry.time - call.since).ok();
        match entry.event {
            Event::Enter => {
                if let Some(earlier) = self.open.insert(key, new_call(0)) {
                    self.count(queue, &earlier);
                }
            }
            Event::Connect { wait } | Event::Leave { wait } => {
                // With no `ENTERQUEUE` in the log, the line itself says how long the wait was.
                let known = self.open.remove(&key);
                let wait = wait.or(known.as_ref().and_then(elapsed));
                let mut call = known.unwrap_or_else(|| new_call(wait.unwrap_or(0)));
                if fate == Fate::LeftOut(Reason::Filter) {
                    call.fate = fate;
                }
                if matches!(entry.event, Event::Leave { .. }) {
                    self.count(queue, &Call { outcome: Outcome::Left { waited: wait }, ..call });
                } else {
                    let agent = entry.agent.unwrap_or_default().to_owned();
                    let outcome = Outcome::Served { at: at.time, wait, handle: None };
                    self.open.insert(key, Call { since: entry.time, agent, outcome, ..call });
                }
            }
            Event::Complete { talk } => {
                let is_served = |call: &Call| call.outcome != Outcome::Waiting;
                let served = self.open.get(&key).is_some_and(is_served);
                let Some(mut call) = served.then(|| self.open.remove(&key)).flatten() else {
                    return false;
                };
                let talk = talk.or(elapsed(&call));
                if let Outcome::Served { handle, .. } = &mut call.outcome {
                    *handle = talk;
                }
                self.count(queue, &call);
            }
            _ => return false,
        }
        true
    }

    fn count(&mut self, queue: &str, call: &Call) {
        let Some(day) = self.period.calendar.day_of(call.joined) else { return };
        let tally = match call.fate {
            Fate::Counted => &mut self.now,
            Fate::Previous => &mut self.before,
            // The lines were open, though nobody may have called the queue that the filter keeps.
            Fate::LeftOut(Reason::Filter) if self.period.days().contains(&day) => {
                return self.now.details.iter_mut().for_each(|it| it.add_day(On::Day(day)));
            }
            _ => return,
        };
        let visit = Visit {
            teller: tally.tellers.number(&*call.agent),
            branch: Label::default(),
            kind: tally.label(queue),
            on: On::Day(day),
            joined: Some(call.joined.time),
            outcome: call.outcome,
        };
        tally.add(&[visit]);
    }

    /// Counts the calls that have not ended. Returns the tallies of the period and the one before.
    pub(super) fn finish(mut self, notes: &mut Notes) -> [Tally; 2] {
        let mut open = Vec::from_iter(std::mem::take(&mut self.open));
        open.sort_by(|(a_key, a), (b_key, b)| (a.since, a_key).cmp(&(b.since, b_key)));
        for ((id, queue), call) in open {
            if call.outcome == Outcome::Waiting && call.fate == Fate::Counted {
                notes.warn(warnings::STILL_WAITING, None, || {
                    let (id, queue) = (quote(&id), quote(&queue));
                    format!("the call {id} joined {queue} and is still waiting at the end")
                });
            }
            self.count(&queue, &call);
        }
        [self.now, self.before]
    }
}
