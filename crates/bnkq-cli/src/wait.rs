//! The time between two moments, for every reader.

use intake::Notes;
use intake::time::{Calendar, DAY, Day, Moment};

use crate::hours::{Opening, exact_clock};
use crate::warnings;

/// When a second time that is earlier on the clock, with no date to tell, is on the next day.
#[derive(Clone, Copy, Debug)]
pub enum Midnight {
    /// In a table of visits: if it is more than 12 hours earlier.
    IfSooner,
    /// In a log or a table of events: if the branch is open from one to the other.
    Within(Option<Opening>),
}

/// Why there is no telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Earlier,
    /// The dates differ, and this one cannot be read.
    UnreadDate(Day),
}

/// The seconds from `first` to `second`. `calendar` is that of the table they are from.
#[inline(always)]
pub fn between(
    first: Moment,
    second: Moment,
    midnight: Midnight,
    calendar: Option<&Calendar>,
) -> Result<u32, Unknown> {
    let offsets = match calendar.map(|calendar| &calendar.clock_changes) {
        Some(changes) => changes.offsets(first).zip(changes.offsets(second)),
        None => None,
    };
    let ([old, other_old], [new, other_new]) = offsets.unwrap_or_default();
    let between_clocks = i64::from(second.time.seconds()) - i64::from(first.time.seconds());
    let under = |old: i32, new: i32| between_clocks - i64::from(new - old);
    let on_clock = under(old, new);
    let (from, to) = (first.time, second.time);
    let crosses = move || match midnight {
        Midnight::IfSooner => on_clock < -i64::from(DAY / 2),
        Midnight::Within(hours) => hours.is_some_and(|hours| hours.crosses_midnight(from, to)),
    };
    let days = match first.day.zip(second.day) {
        Some((first, second)) => match second.since(first) {
            Some(days) => days,
            None if crosses()
                && calendar.is_some_and(|calendar| calendar.may_follow(first, second)) =>
            {
                1
            }
            None => return Err(Unknown::UnreadDate(if first.is_known() { second } else { first })),
        },
        None => i64::from(on_clock < 0 && crosses()),
    };
    let whole_days = days * i64::from(DAY);
    let mut seconds = whole_days + on_clock;
    if (old, new) != (other_old, other_new) {
        // A time in the hour that comes twice has two readings. The shortest length is the likeliest.
        let others = [under(old, other_new), under(other_old, new), under(other_old, other_new)];
        let lengths = others.into_iter().map(|rest| whole_days + rest).chain([seconds]);
        seconds = lengths.filter(|&length| length >= 0).min().unwrap_or(seconds);
    }
    match seconds {
        ..0 => Err(Unknown::Earlier),
        seconds => Ok(seconds.try_into().unwrap_or(u32::MAX)),
    }
}

/// A wait, with a warning if the service comes before the joining.
#[inline(always)]
pub fn checked(
    joined: Moment,
    served: Moment,
    midnight: Midnight,
    calendar: Option<&Calendar>,
    line: impl FnOnce() -> u64,
    notes: &mut Notes,
) -> Result<u32, Unknown> {
    let wait = between(joined, served, midnight, calendar);
    if wait == Err(Unknown::Earlier) {
        warn_of_early_service(joined, served, line(), notes);
    }
    wait
}

#[cold]
fn warn_of_early_service(joined: Moment, served: Moment, line: u64, notes: &mut Notes) {
    let shown = |moment: Moment| match moment
        .day
        .filter(|_| joined.day != served.day)
        .and_then(Day::date)
    {
        Some(date) => format!("{} on {date}", exact_clock(moment.time)),
        None => exact_clock(moment.time),
    };
    notes.warn(warnings::SERVED_BEFORE_JOINING, line, || {
        let (joined, served) = (shown(joined), shown(served));
        format!("served at {served}, before joining at {joined}; counted, with the wait unknown")
    });
}
