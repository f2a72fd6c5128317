//! A table with a row for each visit.

use std::ops::RangeInclusive;

use intake::column::{Ids, Name};
use intake::time::{BusinessCalendar, Day, Moment};
use intake::{Columns, Fates, KeptRow, Notes, Problem, Sink, Table};

use super::columns::{Layout, day_keeping};
use super::counter::{Counter, Who};
use super::doubts::{self, Oddities};
use super::evident::Machines;
use super::times::{Timing, VisitTimes};
use super::tries::Tries;
use super::visits::Visits;
use crate::closed::OpenTime;
use crate::roles::{DATE, JOINED, SERVED, VISIT, WAIT};
use crate::settings::Settings;
use crate::visit::{On, Outcome};
use crate::warnings;

/// Returns whether the table has dates.
pub(super) fn read(
    mut table: Table<'_>,
    undated: On,
    settings: &Settings,
    visits: &mut Visits,
) -> Result<bool, Problem> {
    let is_detailed = visits.now.details.is_some();
    let (layout, plan) = Layout::of(&mut table, settings, is_detailed)?;
    let has = |role| layout.roles.get(role).is_some();
    visits.can_know_waits |= has(WAIT) || has(JOINED) && has(SERVED);
    let (period, day_keeping) = (table.spec().period, day_keeping(&table, &layout.roles));
    let sample = table.sample.clone();
    let keeps_machines = table.allows(warnings::MACHINE);
    let outcomes = plan.success.columns();
    let header = table.header.clone();
    let open = settings.week.clone().map(|week| OpenTime::new(week, period.calendar));
    let new_sink = || VisitSink {
        layout: &layout,
        open: open.as_ref(),
        oddities: Oddities::default(),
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
    let mut all_oddities = Oddities::default();
    for VisitSink { mut counter, tries, oddities, .. } in sinks {
        all_oddities.merge(oddities);
        tries.visits().for_each(|placed| counter.add(&placed));

        has_dates |= counter.merge_into(visits, period);
    }
    all_oddities.settle(&layout.roles, &header, is_detailed, &mut intake.notes);
    Ok(has_dates)
}

/// One thread's visits.
struct VisitSink<'a> {
    layout: &'a Layout,
    open: Option<&'a OpenTime>,
    oddities: Oddities,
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
    who: Who<'a>,
    times: VisitTimes<'a>,
    has_date: bool,
}

impl Sink for VisitSink<'_> {
    fn add(&mut self, all: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let columns = VisitColumns {
            all,
            who: Who::new(&all),
            times: VisitTimes::new(all, &self.layout.roles),
            has_date: self.layout.roles.get(DATE).is_some(),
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
        let teller = &columns.who.teller;
        let succeeded = if self.machines.has(teller, index) { Some(false) } else { row.succeeded };
        let has_teller = teller.get(index) != Name::NOBODY;
        let Timing { joined, served, began, outcome } = columns.times.read(
            KeptRow { succeeded, ..row },
            has_teller,
            &mut self.oddities,
            notes,
        )?;
        let was_served = matches!(outcome, Outcome::Served { .. });
        let day_of = |moment: Option<Moment>| self.calendar.day_of(moment?);
        let day = match joined {
            // The wait may have begun the day before, but a report gains no day outside its period.
            None if !columns.has_date => day_of(began).filter(|it| self.days.contains(it)),
            _ => None,
        };
        let day = day.or(columns.all.day(index)).or_else(|| day_of(joined).or(day_of(served)));
        let joined = began.map(|moment| moment.time);
        let placed = self.counter.visit(&columns.who, row, day, joined, outcome);
        doubts::check_visit(&placed.visit, self.open, || columns.all.rows.row(index).line(), notes);
        match self.ids.as_ref().and_then(|ids| ids.get(index)) {
            None => self.counter.add(&placed),
            Some(id) => self.tries.add((id.into(), day, columns.who.branch.get(index)), placed),
        }
        self.has_served |= was_served;
        Ok(if was_served { intake::Outcome::Good } else { intake::Outcome::Bad })
    }
}
