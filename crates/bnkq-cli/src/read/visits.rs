//! A table with a row for each visit.

mod fast;

use foldhash::HashMap;
use intake::table::{self, Entry, PlainRow, RowReader, Table};
use intake::time::{Day, Moment, Period, add_days};
use intake::{Kind, Notes, Problem};
use record_parse::Time;

use super::Visits;
use super::columns::Columns;
use super::counter::{BRANCH, Counter, Placed, day_of};
use crate::args::Args;
use crate::hours::{DAY, Opening};
use crate::visit::{On, Outcome};
use crate::wait::{self, Midnight, Unknown};

/// Returns whether the table has dates.
pub(super) fn read(
    mut table: Table<'_>,
    undated: On,
    args: &Args,
    visits: &mut Visits,
) -> Result<bool, Problem> {
    let (columns, plan) = Columns::of(&mut table, args, visits.now.details.is_some())?;
    visits.can_know_waits |= columns.wait.is_some() || columns.joined.and(columns.served).is_some();
    let period = table.spec().period;
    let new_reader = || Reader {
        columns: &columns,
        opening: args.hours,
        period,
        counter: Counter::new(visits, undated),
        by_id: HashMap::default(),
        has_rows: false,
        has_served: false,
    };
    let (readers, intake) = table.read(plan, new_reader)?;

    let has_rows = readers.iter().any(|reader| reader.has_rows);
    let has_served = readers.iter().any(|reader| reader.has_served);
    if let Some(first) = args.served_if.first().filter(|_| has_rows && !has_served) {
        intake.notes.warn(Kind::NoneServed, None, || {
            format!("no row matches --served-if {first}, so everyone left; check the value")
        });
    }
    let mut has_dates = false;
    for Reader { mut counter, by_id, .. } in readers {
        by_id.values().for_each(|placed| counter.add(placed));
        has_dates |= counter.merge_into(visits);
    }
    Ok(has_dates)
}

struct Reader<'a> {
    columns: &'a Columns,
    opening: Option<Opening>,
    period: Period,
    counter: Counter,
    /// With the role `visit`: the row that stands for each id, day and branch so far.
    by_id: HashMap<(Box<str>, Option<Day>, u32), Placed>,
    has_rows: bool,
    has_served: bool,
}

impl RowReader for Reader<'_> {
    #[inline(always)]
    fn add(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) -> Result<table::Outcome, Problem> {
        let Columns { joined, served, .. } = *self.columns;
        match (entry.usual_moment(joined), entry.usual_moment(served)) {
            (Some(joined), Some(served)) => self.add_visit(entry, joined, served, notes),
            _ => self.add_any(entry, notes),
        }
    }

    fn see_beyond(&mut self, entry: &mut Entry<'_>) {
        let Columns { date, joined, served, .. } = *self.columns;
        self.counter.add_day(entry, date, &[joined, served]);
    }

    fn takes_plain_rows(&self) -> bool {
        self.has_only_times()
    }

    #[inline(always)]
    fn add_plain(&mut self, row: &mut PlainRow<'_>) -> Option<table::Outcome> {
        self.add_if_usual(row)
    }
}

impl Reader<'_> {
    #[inline(never)]
    fn add_any(
        &mut self,
        entry: &mut Entry<'_>,
        notes: &mut Notes,
    ) -> Result<table::Outcome, Problem> {
        let joined = entry.moment(self.columns.joined, notes)?;
        let served = entry.moment(self.columns.served, notes)?;
        self.add_visit(entry, joined, served, notes)
    }

    #[inline(always)]
    fn add_visit(
        &mut self,
        entry: &mut Entry<'_>,
        joined: Option<Moment>,
        served: Option<Moment>,
        notes: &mut Notes,
    ) -> Result<table::Outcome, Problem> {
        let columns = self.columns;
        let wait = match columns.wait {
            Some(wait) => wait.read(&entry.row)?,
            None => None,
        };
        let was_served = entry.succeeded.unwrap_or(match (columns.served, columns.wait) {
            (Some(_), _) => served.is_some(),
            (None, Some(_)) => wait.is_some(),
            (None, None) => true,
        });
        let outcome = if was_served {
            columns.service(entry, joined, served, wait, notes)?
        } else if wait.is_some() {
            Outcome::Left { waited: wait }
        } else {
            Outcome::Left { waited: columns.until_end(entry, joined, notes)? }
        };
        if let Some(opening) = self.opening {
            let times = [joined, served].into_iter().flatten().map(|moment| moment.time);
            opening.check(
                times.into_iter().find(|&it| !opening.contains(it)),
                entry.row.line(),
                notes,
            );
        }

        let is_joining_derived = joined.is_none() && columns.date.is_none();
        let joined = joined.or_else(|| Some(shifted(served?, -i64::from(wait.unwrap_or(0)))));
        let dated = joined.filter(|moment| moment.day.is_some()).or(served);
        // The wait may have begun the day before, but a report gains no day outside its period.
        let day = match dated.and_then(|moment| moment.day).filter(|_| is_joining_derived) {
            Some(Day::Known(date)) if self.period.contains(date) => Some(Day::Known(date)),
            _ => day_of(entry, columns.date, dated, notes),
        };
        let placed = self.counter.visit(entry, day, joined, outcome);
        match entry.row.text(columns.visit) {
            None => self.counter.add(&placed),
            Some(id) => self.keep_best((id.into(), day, entry.numbers()[BRANCH]), placed),
        }
        self.has_rows = true;
        self.has_served |= was_served;
        Ok(if was_served { table::Outcome::Good } else { table::Outcome::Bad })
    }

    /// A visit is its first served row, or else its first row.
    fn keep_best(&mut self, key: (Box<str>, Option<Day>, u32), placed: Placed) {
        let is_served = |placed: &Placed| matches!(placed.visit.outcome, Outcome::Served { .. });
        let kept = self.by_id.entry(key).or_insert(placed);
        if is_served(&placed) && !is_served(kept) {
            *kept = placed;
        }
    }
}

impl Columns {
    #[inline(always)]
    fn service(
        &self,
        entry: &mut Entry<'_>,
        joined: Option<Moment>,
        served: Option<Moment>,
        wait: Option<u32>,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let line = entry.row.line();
        let Some(at) = served.or_else(|| Some(shifted(joined?, wait.unwrap_or(0).into()))) else {
            let column = self.served.or(self.joined).unwrap_or(self.teller);
            return Err((entry.row.problem(column, "the visit was served, but has no time"))
                .help("fill it in, or leave such rows out with --where or --skip-invalid"));
        };
        let mut wait = wait;
        if let (None, Some(joined)) = (wait, joined.filter(|_| served.is_some())) {
            wait =
                wait::checked(joined, at, Midnight::IfSooner, Some(entry.calendar()), line, notes);
            if at.time == Time::MIDNIGHT && wait > Some(3600) {
                warn_of_midnight(line, notes);
            }
        }
        let handle = match self.handle.map(|handle| handle.column.read(&entry.row)) {
            Some(Ok(Some(handle))) => Some(handle),
            Some(Err(problem)) if self.handle.is_some_and(|it| it.is_chosen) => {
                return Err(problem);
            }
            // With only a time of joining, nobody knows when the service began.
            _ => self.until_end(
                entry,
                Some(at).filter(|_| served.is_some() || wait.is_some()),
                notes,
            )?,
        };
        Ok(Outcome::Served { at: at.time, wait, handle })
    }

    /// The seconds from a moment to the end of the visit, if both are known.
    #[inline(always)]
    fn until_end(
        &self,
        entry: &mut Entry<'_>,
        start: Option<Moment>,
        notes: &mut Notes,
    ) -> Result<Option<u32>, Problem> {
        let (Some(ended), Some(start)) = (self.ended, start) else { return Ok(None) };
        let column = Some(ended.column);
        let end = match entry.usual_moment(column) {
            Some(end) => end,
            None if ended.is_chosen => entry.moment(column, notes)?,
            None => entry.moment(column, &mut Notes::default()).ok().flatten(),
        };
        let Some(end) = end else { return Ok(None) };
        let length = wait::between(start, end, Midnight::IfSooner, Some(entry.calendar()));
        if ended.is_chosen && length == Err(Unknown::Earlier) {
            warn_of_early_end(start, end, entry.row.line(), notes);
        }
        Ok(length.ok())
    }
}

/// The moment so many seconds later, or earlier if negative.
#[inline(always)]
fn shifted(moment: Moment, seconds: i64) -> Moment {
    let days = (i64::from(moment.time.seconds()) + seconds).div_euclid(DAY.into());
    let day = match moment.day {
        Some(Day::Known(date)) if days != 0 => Some(Day::Known(add_days(date, days))),
        day => day,
    };
    Moment { day, time: moment.time.wrapping_add(seconds), ..moment }
}

#[cold]
fn warn_of_early_end(start: Moment, end: Moment, line: u64, notes: &mut Notes) {
    notes.warn(Kind::EndedEarly, line, || {
        let (start, end) = (start.time, end.time);
        format!("ended at {end}, before it began at {start}; counted, with its length unknown")
    });
}

#[cold]
fn warn_of_midnight(line: u64, notes: &mut Notes) {
    notes.warn(Kind::ServedAtMidnight, line, || {
        "served at exactly midnight, hours after joining; if that is a placeholder, name it with --missing".into()
    });
}
