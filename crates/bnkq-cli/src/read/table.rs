//! A table with a row for each visit.

use std::ops::RangeInclusive;

use intake::column::{Ids, Name};
use intake::time::{BusinessCalendar, DAY, Day, Moment};
use intake::{Columns, Fates, KeptRow, LengthColumn, Notes, Problem, Sink, Table, TimeColumn};
use record_parse::Time;

use super::columns::{Layout, day_keeping};
use super::counter::{Counter, Who};
use super::doubts;
use super::evident::Machines;
use super::tries::Tries;
use super::visits::Visits;
use crate::hours::Opening;
use crate::hours::exact_clock;
use crate::roles::{DATE, ENDED, HANDLE, JOINED, SERVED, TELLER, VISIT, WAIT};
use crate::settings::Settings;
use crate::visit::{On, Outcome};
use crate::wait::{self, Midnight, Unknown};
use crate::warnings;

/// Returns whether the table has dates.
pub(super) fn read(
    mut table: Table<'_>,
    undated: On,
    settings: &Settings,
    visits: &mut Visits,
) -> Result<bool, Problem> {
    let (layout, plan) = Layout::of(&mut table, settings, visits.now.details.is_some())?;
    let has = |role| layout.roles.get(role).is_some();
    visits.can_know_waits |= has(WAIT) || has(JOINED) && has(SERVED);
    let (period, day_keeping) = (table.spec().period, day_keeping(&table, &layout.roles));
    let sample = table.sample.clone();
    let keeps_machines = table.allows(warnings::MACHINE);
    let outcomes = plan.success.columns();
    let new_sink = || VisitSink {
        layout: &layout,
        opening: settings.hours,
        serves_queue_out: settings.serves_queue_out(),
        days: period.days(),
        calendar: period.calendar,
        counter: Counter::new(visits, undated, &day_keeping),
        ids: layout.roles.get(VISIT).map(Ids::new),
        tries: Tries::default(),
        machines: Machines::new(keeps_machines),
        has_rows: false,
        has_served: false,
    };
    let (sinks, intake) = table.read(plan, new_sink)?;

    let has_rows = sinks.iter().any(|sink| sink.has_rows);
    let has_served = sinks.iter().any(|sink| sink.has_served);
    if let Some(first) = settings.served_if.first().filter(|_| has_rows && !has_served) {
        let text = format!("no row matches --served-if {first}; which rows were served?");
        let mut question = intake::Question::new(warnings::NONE_SERVED, text);
        for column in outcomes.iter().take(1).map(|&column| sample.of(column)) {
            for value in column.values.filled().take(12) {
                let condition = format!("{}={}", column.name, value.text);
                question = question
                    .answer(intake::reading::named([value]), ["--served-if".to_owned(), condition]);
            }
        }
        intake.notes.ask(None, question.or_allow("none: everyone left"));
    }
    let mut has_dates = false;

    for VisitSink { mut counter, tries, .. } in sinks {
        tries.visits().for_each(|placed| counter.add(&placed));

        has_dates |= counter.merge_into(visits, period);
    }

    Ok(has_dates)
}

/// One thread's visits.
struct VisitSink<'a> {
    layout: &'a Layout,
    opening: Option<Opening>,
    serves_queue_out: bool,
    /// Those of the period.
    days: RangeInclusive<Day>,
    calendar: BusinessCalendar,
    counter: Counter,
    ids: Option<Ids>,
    tries: Tries,
    machines: Machines,
    has_rows: bool,
    has_served: bool,
}

/// The columns of one block.
struct VisitColumns<'a> {
    all: Columns<'a>,
    layout: &'a Layout,
    who: Who<'a>,
    joined: TimeColumn<'a>,
    served: TimeColumn<'a>,
    ended: TimeColumn<'a>,
    wait: LengthColumn<'a>,
    handle: LengthColumn<'a>,
    has_date: bool,
    has_served: bool,
    has_wait: bool,
}

impl Sink for VisitSink<'_> {
    fn add(&mut self, all: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let has = |role| self.layout.roles.get(role).is_some();
        let columns = VisitColumns {
            all,
            layout: self.layout,
            who: Who::new(&all),
            joined: all.times(JOINED),
            served: all.times(SERVED),
            ended: all.times(ENDED),
            wait: all.lengths(WAIT),
            handle: all.lengths(HANDLE),
            has_date: has(DATE),
            has_served: has(SERVED),
            has_wait: has(WAIT),
        };
        if let Some(ids) = &mut self.ids {
            ids.read(all.rows, fates.kept());
        }
        self.machines.learn(&columns.who.teller, notes);
        self.counter.prepare(&columns.who, fates.kept());
        fates.count(notes, |row, notes| self.add_row(&columns, row, notes));
        self.has_rows |= !fates.kept().is_empty();
        self.counter.end_block(&all, fates);
    }
}

impl VisitSink<'_> {
    #[inline]
    fn add_row(
        &mut self,
        columns: &VisitColumns<'_>,
        row: KeptRow,
        notes: &mut Notes,
    ) -> Result<intake::Outcome, Problem> {
        let index = row.index;
        let joined = columns.joined.get(index, notes)?;
        let served = columns.served.get(index, notes)?;
        let wait = columns.wait.get(index)?;
        let teller = &columns.who.teller;
        let is_shown_served = || match columns.has_served {
            true => served.is_some(),
            false => teller.get(index) != Name::NOBODY && (wait.is_some() || !columns.has_wait),
        };
        let was_served =
            row.succeeded.unwrap_or_else(is_shown_served) && !self.machines.has(teller, index);
        let outcome = if was_served {
            columns.service(index, joined, served, wait, notes)?
        } else if wait.is_some() {
            Outcome::Left { waited: wait }
        } else {
            Outcome::Left { waited: columns.until_end(index, joined, notes)? }
        };
        let handle = if let Outcome::Served { handle, .. } = outcome { handle } else { None };
        if wait.max(handle) > Some(DAY) {
            doubts::warn_of_days(wait, handle, columns.line(index), notes);
        }
        if let Some(opening) = self.opening {
            let served = served.filter(|_| joined.is_none() || !self.serves_queue_out);
            let mut times = [joined, served].into_iter().flatten().map(|moment| moment.time);
            if let Some(outside) = times.find(|&time| !opening.contains(time)) {
                opening.check(Some(outside), columns.line(index), notes);
            }
        }

        let derived = || Some(served?.later(-i64::from(wait.unwrap_or(0))));
        let day_of = |moment: Option<Moment>| self.calendar.day_of(moment?);
        let day = match joined {
            // The wait may have begun the day before, but a report gains no day outside its period.
            None if !columns.has_date => day_of(derived()).filter(|it| self.days.contains(it)),
            _ => None,
        };
        let day = day.or(columns.all.day(index)).or_else(|| day_of(joined).or(day_of(served)));
        let joined = joined.or_else(derived).map(|moment| moment.time);
        let placed = self.counter.visit(&columns.who, row, day, joined, outcome);
        match self.ids.as_ref().and_then(|ids| ids.get(index)) {
            None => self.counter.add(&placed),
            Some(id) => self.tries.add((id.into(), day, columns.who.branch.get(index)), placed),
        }
        self.has_served |= was_served;
        Ok(if was_served { intake::Outcome::Good } else { intake::Outcome::Bad })
    }
}

impl VisitColumns<'_> {
    fn line(&self, row: usize) -> u64 {
        self.all.rows.row(row).line()
    }

    #[inline]
    fn service(
        &self,
        row: usize,
        joined: Option<Moment>,
        served: Option<Moment>,
        wait: Option<u32>,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let at = served.or_else(|| Some(joined?.later(wait.unwrap_or(0).into())));
        let at = at.ok_or_else(|| self.no_time(row))?;
        let mut wait = wait;
        if let (None, Some(joined)) = (wait, joined.filter(|_| served.is_some())) {
            let calendar = Some(self.all.calendar);
            wait =
                wait::checked(joined, at, Midnight::IfSooner, calendar, || self.line(row), notes);
            if at.time == Time::MIDNIGHT && wait > Some(3600) {
                warn_of_midnight(self.line(row), notes);
            }
        }
        let handle = if self.layout.is_handle_chosen {
            self.handle.get(row)?
        } else {
            self.handle.value(row)
        };
        // With only a time of joining, nobody knows when the service began.
        let began = Some(at).filter(|_| handle.is_none() && (served.is_some() || wait.is_some()));
        Ok(Outcome::Served {
            at: at.time,
            wait,
            handle: handle.or(self.until_end(row, began, notes)?),
        })
    }

    #[cold]
    fn no_time(&self, row: usize) -> Problem {
        let column =
            [SERVED, JOINED, TELLER].into_iter().find_map(|role| self.layout.roles.get(role));
        let column = column.unwrap_or(intake::layout::Column(0));
        (self.all.rows.row(row).problem(column, "the visit was served, but has no time"))
            .help("fill it in, or leave such rows out with --where or --skip-invalid")
    }

    /// The seconds from a moment to the end of the visit, if both are known.
    #[inline(always)]
    fn until_end(
        &self,
        row: usize,
        start: Option<Moment>,
        notes: &mut Notes,
    ) -> Result<Option<u32>, Problem> {
        let Some(start) = start else { return Ok(None) };
        let is_chosen = self.layout.is_end_chosen;
        let end =
            if is_chosen { self.ended.get(row, notes)? } else { self.ended.value(row).moment() };
        let Some(end) = end else { return Ok(None) };
        let length = wait::between(start, end, Midnight::IfSooner, Some(self.all.calendar));
        if doubts::is_placeholder_end(start.time, end.time) && !(is_chosen && length.is_err()) {
            self.warn_of_placeholder_end(row, notes);
        }
        if is_chosen && length == Err(Unknown::Earlier) {
            warn_of_early_end(start, end, self.line(row), notes);
        }
        Ok(length.ok())
    }

    #[cold]
    fn warn_of_placeholder_end(&self, row: usize, notes: &mut Notes) {
        let (row, Some(column)) = (self.all.rows.row(row), self.layout.roles.get(ENDED)) else {
            return;
        };
        let cell = row.text(column).unwrap_or_default();
        doubts::warn_of_placeholder_end(row.header.name(column), &cell, row.line(), notes);
    }
}

#[cold]
fn warn_of_early_end(start: Moment, end: Moment, line: u64, notes: &mut Notes) {
    notes.warn(warnings::ENDED_EARLY, line, || {
        let (start, end) = (exact_clock(start.time), exact_clock(end.time));
        format!("ended at {end}, before it began at {start}; counted, with its length unknown")
    });
}

#[cold]
fn warn_of_midnight(line: u64, notes: &mut Notes) {
    notes.warn(warnings::SERVED_AT_MIDNIGHT, line, || {
        "served at exactly midnight, hours after joining; if that is a placeholder, name it with --missing".into()
    });
}
