//! Times and lengths that are hard to believe.

use std::ops::RangeInclusive;

use intake::layout::{Header, Mapping};
use intake::text::{count, grouped, listed, quote};
use intake::time::{DAY, Date, Moment, days_between};
use intake::{Notes, Question};
use report_io::sheet::duration;

use super::midnights::Midnights;
use crate::closed::OpenTime;
use crate::hours::{Hour, exact_clock};
use crate::roles::{JOINED, SERVED};
use crate::tally::Tally;
use crate::visit::{Outcome, Visit};
use crate::warnings;

/// What is odd in a row, and in many rows shows that a column is misread.
#[derive(Default)]
pub(super) struct Oddities {
    pub midnights: Midnights,
    rows: u64,
    served_before_joining: u64,
    served_after_joining: u64,
}

impl Oddities {
    /// Takes the times of joining and of service, if the row has both.
    #[inline]
    pub(super) fn count_row(&mut self, times: Option<(Moment, Moment)>) {
        self.rows += 1;
        let Some((joined, served)) = times else { return };
        let days = served.day.zip(joined.day).and_then(|(served, joined)| served.since(joined));
        let on_clock = i64::from(served.time.seconds()) - i64::from(joined.time.seconds());
        let seconds = match days {
            Some(days) => days * i64::from(DAY) + on_clock,
            None if on_clock < -i64::from(DAY / 2) => on_clock + i64::from(DAY),
            None => on_clock,
        };
        self.served_before_joining += u64::from(seconds < 0);
        self.served_after_joining += u64::from(seconds > 0);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.midnights.merge(other.midnights);
        self.rows += other.rows;
        self.served_before_joining += other.served_before_joining;
        self.served_after_joining += other.served_after_joining;
    }

    pub(super) fn settle(
        self,
        roles: &Mapping,
        header: &Header,
        is_detailed: bool,
        notes: &mut Notes,
    ) {
        let [joined, served] = [JOINED, SERVED].map(|role| roles.get(role));
        let matters = |column| is_detailed || Some(column) == served.or(joined);
        self.midnights.settle(self.rows, matters, header, notes);

        let is_reversed = self.served_before_joining > self.served_after_joining.max(1);
        let Some((joined, served)) = joined.zip(served).filter(|_| is_reversed) else { return };
        let text = format!(
            "in {} of {}, the service under {} comes before the joining under {}. Are they the \
             other way round?",
            grouped(self.served_before_joining),
            count(self.rows, "row"),
            quote(header.name(served)),
            quote(header.name(joined)),
        );
        let [joining, service] = [(JOINED, served), (SERVED, joined)]
            .map(|(role, column)| format!("{}={}", role.name, header.typed(column)));
        let question = Question::new(warnings::SERVED_BEFORE_JOINING, text)
            .answer("yes", ["--column", &joining, "--column", &service])
            .or_allow("no; those waits are unknown");
        notes.ask(None, question);
    }
}

/// Warns of a length of over a day, and of a customer who both came and was served while closed.
#[inline(always)]
pub(super) fn check_visit(
    visit: &Visit,
    open: Option<&OpenTime>,
    line: impl Fn() -> u64,
    notes: &mut Notes,
) {
    // Closed time can only shorten a length, so it matters only to one that is long.
    let (wait, handle) = lengths(&visit.outcome);
    if (wait > Some(DAY)) | (handle > Some(DAY)) {
        warn_of_days(*visit, open, line(), notes);
    }
    if let (Some(open), Outcome::Served { at, .. }) = (open, visit.outcome)
        && open.is_closed_at_both_ends(*visit)
    {
        notes.warn(warnings::OUTSIDE_HOURS, line(), || {
            let (at, week) = (exact_clock(at), &open.week);
            format!("a service at {at} is outside the opening hours {week}, and is counted; check --hours")
        });
    }
}

/// The wait and the handle time.
#[inline(always)]
fn lengths(outcome: &Outcome) -> (Option<u32>, Option<u32>) {
    match *outcome {
        Outcome::Served { wait, handle, .. } => (wait, handle),
        Outcome::Left { waited } => (waited, None),
        Outcome::LeftClosed | Outcome::Waiting => (None, None),
    }
}

#[cold]
fn warn_of_days(visit: Visit, open: Option<&OpenTime>, line: u64, notes: &mut Notes) {
    let (wait, handle) = lengths(&open.map_or(visit.outcome, |open| open.outcome(&visit)));
    for (kind, name, seconds) in
        [(warnings::LONG_WAIT, "wait", wait), (warnings::LONG_HANDLE, "handle time", handle)]
    {
        if let Some(seconds) = seconds.filter(|&seconds| seconds > DAY) {
            notes.warn(kind, line, || {
                let length = duration(seconds.into());
                format!("the {name} of {length} is over a day, and is counted; check the row")
            });
        }
    }
}

#[cold]
pub(super) fn warn_of_early_end(start: Moment, end: Moment, line: u64, notes: &mut Notes) {
    notes.warn(warnings::ENDED_EARLY, line, || {
        let (start, end) = (exact_clock(start.time), exact_clock(end.time));
        format!("ended at {end}, before it began at {start}; counted, with its length unknown")
    });
}

/// A working day typed without AM and PM shows as a morning and the small hours, with nothing else.
pub(super) fn ask_of_twelve_hours(tally: &Tally, notes: &mut Notes) {
    let served = |hours: RangeInclusive<usize>| -> u64 {
        Hour::all()
            .filter(|hour| hours.contains(&hour.index()))
            .map(|hour| tally.served_in(hour))
            .sum()
    };
    let (small_hours, morning) = (served(1..=5), served(7..=12));
    // One stray night is no afternoon.
    if morning > 0 && small_hours * 10 > morning && small_hours + morning == served(0..=23) {
        let text = "services lie between 01:00 and 06:00, and none after 13:00; if those are afternoons, \
                    add PM to them, or write 13:00 for 1:00";
        notes.ask(None, Question::new(warnings::TWELVE_HOURS, text).or_allow("they are at night"));
    }
}

/// A few days that are years from all the others are mostly typos.
pub(super) fn warn_of_stray_dates(tally: &Tally, notes: &mut Notes) {
    let dates = Vec::from_iter(tally.details.iter().flat_map(|details| details.dates()));
    let runs: Vec<_> = dates.chunk_by(|a, b| days_between(*a, *b) < 360).collect();
    let Some(main) = runs.iter().max_by_key(|run| run.len()) else { return };
    let is_stray = |run: &&&[Date]| run.len() * 3 <= main.len() && run.len() <= 3;
    let strays: Vec<_> = runs.iter().filter(is_stray).flat_map(|run| *run).collect();
    if let (false, Some(first), Some(last)) = (strays.is_empty(), main.first(), main.last()) {
        notes.warn(warnings::STRAY_DATE, None, || {
            format!(
                "visits on {} are counted, though the others run from {first} to {last}; correct \
                 the date, or add --from {first} --to {last}",
                listed(strays.iter().map(ToString::to_string), 3)
            )
        });
    }
}
