//! The times and lengths of a row for one visit. What it does not give is worked out from the rest.

use intake::layout::{Column, Mapping, Role};
use intake::reading::Content;
use intake::text::quote;
use intake::time::{DAY, Day, Moment};
use intake::words::DATES;
use intake::{Columns, KeptRow, LengthColumn, Notes, Problem, Table, TimeColumn};
use record_parse::Time;

use super::doubts::{Oddities, warn_of_early_end};
use crate::roles::{DATE, ENDED, HANDLE, JOINED, SERVED, TELLER, WAIT};
use crate::visit::Outcome;
use crate::wait::{self, Midnight, Unknown};

/// Exports write `0:00:00` for no time. One that is further than this from the visit's other time
/// is taken for that.
const LONGEST_AT_MIDNIGHT: u32 = 3 * 3600;

/// No option sets it: it is the column of dates whose header goes with that of `served`.
const SERVED_DATE: Role = Role { name: "served_date", ..DATE };

/// Without it, a wait that ends on a later day would come out too short.
pub(super) fn add_date_of_service(table: &mut Table<'_>, roles: &mut Mapping) {
    let [Some(_), Some(_), Some(served)] = [DATE, JOINED, SERVED].map(|role| roles.get(role))
    else {
        return;
    };
    let heading = &table.sample.of(served).heading;
    let dates = table.unused(|column| {
        column.content == Content::Date
            && column.heading.has(DATES)
            && column.heading.goes_with(heading)
    });
    if let Some(column) = dates.first().map(|date| date.column) {
        let [date, time] = [column, served].map(|column| quote(table.header.name(column)));
        table.notes().decide(format!("the date of {time} is {date}"));
        table.take(SERVED_DATE.name, column);
        roles.set(SERVED_DATE, column);
    }
}

/// The columns of one block.
pub(super) struct VisitTimes<'a> {
    all: Columns<'a>,
    roles: &'a Mapping,
    /// Whether the report shows lengths.
    is_detailed: bool,
    date: TimeColumn<'a>,
    served_date: TimeColumn<'a>,
    joined: TimeColumn<'a>,
    served: TimeColumn<'a>,
    ended: TimeColumn<'a>,
    wait: LengthColumn<'a>,
    handle: LengthColumn<'a>,
    has_served: bool,
    has_wait: bool,
    /// Whether `joined` and `served` can each show what a midnight in the other means.
    has_both: bool,
    /// Whether a length can depend on the columns of dates.
    needs_dates: bool,
}

/// What a row says of its visit.
pub(super) struct Timing {
    /// As written.
    pub joined: Option<Moment>,
    pub served: Option<Moment>,
    /// As written, or else the time of service less the wait.
    pub began: Option<Moment>,
    pub outcome: Outcome,
}

impl<'a> VisitTimes<'a> {
    pub(super) fn new(all: Columns<'a>, roles: &'a Mapping, is_detailed: bool) -> Self {
        let has = |role| roles.get(role).is_some();
        Self {
            all,
            roles,
            is_detailed,
            date: all.times(DATE),
            served_date: all.times(SERVED_DATE),
            joined: all.times(JOINED),
            served: all.times(SERVED),
            ended: all.times(ENDED),
            wait: all.lengths(WAIT),
            handle: all.lengths(HANDLE),
            has_served: has(SERVED),
            has_wait: has(WAIT),
            has_both: has(JOINED) && has(SERVED),
            needs_dates: has(DATE) && (has(SERVED_DATE) || !all.calendar.clock_changes.is_empty()),
        }
    }

    #[inline(always)]
    pub(super) fn read(
        &self,
        row: KeptRow,
        has_teller: bool,
        odd: &mut Oddities,
        notes: &mut Notes,
    ) -> Result<Timing, Problem> {
        let index = row.index;
        let (mut joined, mut served) = if self.has_both {
            (self.joined.moment(index)?, self.served.moment(index)?)
        } else {
            (self.joined.get(index, notes)?, self.served.get(index, notes)?)
        };
        let wait = self.wait.get(index, notes)?;
        if self.needs_dates {
            let date = self.date.value(index).day();
            let own_date = self.served_date.value(index).day();
            joined = joined.map(|joined| dated(joined, date));
            served = served.map(|at| dated(at, own_date.or(date.filter(|_| joined.is_none()))));
        }
        let mut shows_service = served.is_some();
        if is_midnight(served) {
            let is_blank = row.succeeded == Some(false)
                || self.is_blank_end(SERVED, index, joined, served, odd);
            // A date with no time of day still says that there was a service.
            let day = |moment: Option<Moment>| moment?.day;
            shows_service = !is_blank || day(served).is_some() && day(served) == day(joined);
            served = served.filter(|_| !is_blank);
        }
        if is_midnight(joined) {
            let length = joined.zip(served).and_then(|(from, to)| self.between(from, to).ok());
            let is_blank = length > Some(LONGEST_AT_MIDNIGHT);
            self.count_midnight(JOINED, index, is_blank, odd);
            joined = joined.filter(|_| !is_blank);
        }
        odd.count_row(joined.zip(served));

        let was_served = row.succeeded.unwrap_or(match self.has_served {
            true => shows_service,
            false => has_teller && (wait.is_some() || !self.has_wait),
        });
        let outcome = match wait {
            _ if was_served => self.service(index, [joined, served], wait, odd, notes)?,
            Some(_) => Outcome::Left { waited: wait },
            None => Outcome::Left { waited: self.until_end(index, joined, odd, notes)? },
        };
        let began = joined.or_else(|| Some(self.later(served?, -i64::from(wait.unwrap_or(0)))));
        Ok(Timing { joined, served, began, outcome })
    }

    #[inline(always)]
    fn service(
        &self,
        row: usize,
        [joined, served]: [Option<Moment>; 2],
        mut wait: Option<u32>,
        odd: &mut Oddities,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let at = served.or_else(|| Some(self.later(joined?, wait.unwrap_or(0).into())));
        let mut at = at.ok_or_else(|| self.no_time(row))?;
        if let Some(joined) = joined.filter(|_| served.is_some()) {
            at = self.following(joined, at);
            if wait.is_none() {
                let (calendar, line) = (Some(self.all.calendar), || self.line(row));
                let length = wait::checked(joined, at, Midnight::IfSooner, calendar, line, notes);
                wait = self.known(length, SERVED, row, notes)?;
            }
        }
        let handle = self.handle.get(row, notes)?;
        // With only a time of joining, nobody knows when the service began.
        let began = Some(at).filter(|_| handle.is_none() && (served.is_some() || wait.is_some()));
        let handle = handle.or(self.until_end(row, began, odd, notes)?);
        Ok(Outcome::Served { at: at.time, wait, handle })
    }

    /// The seconds from a moment to the end of the visit, if both are known.
    #[inline(always)]
    fn until_end(
        &self,
        row: usize,
        start: Option<Moment>,
        odd: &mut Oddities,
        notes: &mut Notes,
    ) -> Result<Option<u32>, Problem> {
        let Some(from) = start else { return Ok(None) };
        let end = self.ended.moment(row)?;
        let is_blank = is_midnight(end) && self.is_blank_end(ENDED, row, start, end, odd);
        let Some(end) = end.filter(|_| !is_blank) else { return Ok(None) };
        let length = self.between(from, self.following(from, end));
        if length == Err(Unknown::Earlier) {
            warn_of_early_end(from, end, self.line(row), notes);
        }
        self.known(length, ENDED, row, notes)
    }

    /// A length that ends at the time under `role`. If a date is in the way, it must be read.
    #[inline(always)]
    fn known(
        &self,
        length: Result<u32, Unknown>,
        role: Role,
        row: usize,
        notes: &mut Notes,
    ) -> Result<Option<u32>, Problem> {
        if let Err(Unknown::UnreadDate(day)) = length
            && self.is_detailed
        {
            let (row, calendar) = (self.all.rows.row(row), self.all.calendar);
            let Some(question) = calendar.question(day) else {
                let (message, help) = calendar.doubt(day);
                return Err(row
                    .problem(self.roles.get(role).unwrap_or(Column(0)), message)
                    .help(help));
            };
            notes.ask(row.line(), question);
        }
        Ok(length.ok())
    }

    /// Whether a midnight that should follow `start` stands for no time.
    #[cold]
    fn is_blank_end(
        &self,
        role: Role,
        row: usize,
        start: Option<Moment>,
        midnight: Option<Moment>,
        odd: &mut Oddities,
    ) -> bool {
        let is_blank = start.zip(midnight).is_some_and(|(start, midnight)| {
            let is_far = |length| length > LONGEST_AT_MIDNIGHT && midnight.day.is_none();
            self.between(start, midnight).map_or(true, is_far)
        });
        self.count_midnight(role, row, is_blank, odd);
        is_blank
    }

    #[cold]
    fn count_midnight(&self, role: Role, row: usize, is_blank: bool, odd: &mut Oddities) {
        if let Some(column) = self.roles.get(role) {
            odd.midnights.count(self.all.rows.row(row), column, is_blank);
        }
    }

    /// A time with no date gets that of the moment before it, or the next across midnight.
    #[inline(always)]
    fn following(&self, first: Moment, second: Moment) -> Moment {
        let has_crossed = second.time.seconds() + DAY / 2 < first.time.seconds();
        dated(
            second,
            first.day.filter(|day| day.is_known()).map(|day| day.later(has_crossed.into())),
        )
    }

    #[inline(always)]
    fn between(&self, first: Moment, second: Moment) -> Result<u32, Unknown> {
        wait::between(first, second, Midnight::IfSooner, Some(self.all.calendar))
    }

    #[inline(always)]
    fn later(&self, moment: Moment, seconds: i64) -> Moment {
        self.all.calendar.clock_changes.later(moment, seconds)
    }

    fn line(&self, row: usize) -> u64 {
        self.all.rows.row(row).line()
    }

    #[cold]
    fn no_time(&self, row: usize) -> Problem {
        let column = [SERVED, JOINED, TELLER].into_iter().find_map(|role| self.roles.get(role));
        (self.all.rows.row(row))
            .problem(column.unwrap_or(Column(0)), "the visit was served, but has no time")
            .help("fill it in, or leave such rows out with --where or --skip-invalid")
    }
}

#[inline(always)]
fn is_midnight(moment: Option<Moment>) -> bool {
    moment.is_some_and(|moment| moment.time == Time::MIDNIGHT)
}

#[inline(always)]
fn dated(moment: Moment, day: Option<Day>) -> Moment {
    Moment { day: moment.day.or(day), ..moment }
}
