//! A table with a row for each visit.

use std::ops::RangeInclusive;

use intake::column::Name;
use intake::ids::{Facts, IdReader, Index, NameHashes, Quantity};
use intake::layout::Column;
use intake::time::{BusinessCalendar, Day, Moment};
use intake::words::Heading;
use intake::{Columns, Fates, KeptRow, Notes, Problem, Sink, Table};

use super::columns::{Layout, day_keeping};
use super::counter::{Counter, Who};
use super::doubts::{self, Oddities};
use super::evident::Machines;
use super::times::{Timing, VisitTimes};
use super::tries::{self, Tries, Try};
use super::visits::Visits;
use crate::closed::OpenTime;
use crate::roles::{DATE, JOINED, SERVED, WAIT};
use crate::settings::Settings;
use crate::visit::{On, Outcome};
use crate::warnings;
use crate::words::ENDINGS;

/// Returns whether the table has dates.
pub(super) fn read(
    mut table: Table<'_>,
    undated: On,
    settings: &Settings,
    visits: &mut Visits,
    index: &mut Index<Tries>,
) -> Result<bool, Problem> {
    let is_detailed = visits.now.details.is_some();
    let (layout, mut plan) = Layout::of(&mut table, settings, is_detailed)?;
    visits.possible_type = visits.possible_type.take().or(layout.possible_type.clone());
    let has = |role| layout.roles.get(role).is_some();
    visits.can_know_waits |= has(WAIT) || has(JOINED) && has(SERVED);
    let (period, day_keeping) = (table.spec().period, day_keeping(&table, &layout.roles));
    let sample = table.sample.clone();
    let keeps_machines = table.allows(warnings::MACHINE);
    let outcomes = plan.success.columns();
    let says_ended = |&column: &Column| {
        sample.of(column).texts().any(|text| Heading::new(text).says_only(ENDINGS))
    };
    let needs_sign = settings.served_if.is_empty() && outcomes.iter().any(says_ended);
    let header = table.header.clone();
    let open = settings.week.clone().map(|week| OpenTime::new(week, period.calendar));
    let (key, tries) = tries::key(&table, &layout.roles);
    let talk = tries::talk_column(&table).filter(|_| tries != Tries::None);
    let ids = index.add(&mut table, &mut plan, key, tries);
    let new_sink = || VisitSink {
        layout: &layout,
        open: open.as_ref(),
        is_detailed,
        oddities: Oddities::default(),
        days: period.days(),
        calendar: period.calendar,
        counter: Counter::new(visits, undated, &day_keeping),
        ids: ids.reader(),
        tellers: NameHashes::default(),
        talk,
        machines: Machines::new(keeps_machines),
        needs_sign,
        has_unattended: false,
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
    if sinks.iter().any(|sink| sink.has_unattended) {
        let text = "a row with no teller and no time of service was not served, though completed";
        intake.notes.decide(text.into());
    }
    let mut has_dates = false;
    let mut all_oddities = Oddities::default();
    for VisitSink { counter, oddities, .. } in sinks {
        all_oddities.merge(oddities);
        has_dates |= counter.merge_into(visits, period);
    }
    all_oddities.settle(&layout.roles, &header, is_detailed, &mut intake.notes);
    Ok(has_dates)
}

/// One thread's visits.
struct VisitSink<'a> {
    layout: &'a Layout,
    open: Option<&'a OpenTime>,
    is_detailed: bool,
    oddities: Oddities,
    /// The days of the period.
    days: RangeInclusive<Day>,
    calendar: BusinessCalendar,
    counter: Counter,
    ids: IdReader<'a, Tries>,
    tellers: NameHashes,
    talk: Option<Column>,
    machines: Machines,
    /// Whether a good outcome may say only that a call is over, and whether one did.
    needs_sign: bool,
    has_unattended: bool,
    has_rows: bool,
    has_served: bool,
}

/// The columns of one block.
struct VisitColumns<'a> {
    all: Columns<'a>,
    who: Who<'a>,
    times: VisitTimes<'a>,
    has_date: bool,
    needs_sign: bool,
}

impl VisitColumns<'_> {
    #[inline(always)]
    fn timing(
        &self,
        row: KeptRow,
        machines: &Machines,
        oddities: &mut Oddities,
        notes: &mut Notes,
    ) -> Result<Timing, Problem> {
        let teller = &self.who.teller;
        let has_teller = teller.get(row.index) != Name::NOBODY;
        let succeeded = match row.succeeded {
            _ if machines.has(teller, row.index) => Some(false),
            Some(true) if self.needs_sign && !has_teller => None,
            succeeded => succeeded,
        };
        self.times.read(KeptRow { succeeded, ..row }, has_teller, oddities, notes)
    }
}

impl Sink for VisitSink<'_> {
    fn add(&mut self, all: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let columns = VisitColumns {
            all,
            who: Who::new(&all, self.machines.are_tellers()),
            times: VisitTimes::new(all, &self.layout.roles, self.is_detailed),
            has_date: self.layout.roles.get(DATE).is_some(),
            needs_sign: self.needs_sign,
        };
        self.machines.learn(&columns.who.teller, notes);
        // What is odd about a row is noted when it is counted.
        let (mut oddities, mut unheard) = (Oddities::default(), Notes::default());
        let facts = |row| {
            let timing = columns
                .timing(fates.kept_row(row), &self.machines, &mut oddities, &mut unheard)
                .ok()?;
            let second = |at: Moment| self.calendar.seconds_into_day(at.time.seconds()).into();
            let tellers = columns.who.teller;
            let talk = self.talk.and_then(|column| all.rows.row(row).text(column));
            Some(Facts {
                person: self.tellers.get(tellers.get(row), || tellers.text(row)),
                quantity: Quantity(timing.began.map_or(-1, second)),
                is_refund: false,
                detail: Try::new(timing.outcome, talk.as_deref()),
            })
        };
        if !self.ids.read(&all, fates, facts) {
            return;
        }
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
        let Timing { joined, served, began, outcome } =
            columns.timing(row, &self.machines, &mut self.oddities, notes)?;
        let was_served = matches!(outcome, Outcome::Served { .. });
        let day_of = |moment: Option<Moment>| self.calendar.day_of(moment?);
        let day = match joined {
            // The wait may have begun the day before, but a report gains no day outside its period.
            None if !columns.has_date => day_of(began).filter(|day| self.days.contains(day)),
            _ => None,
        };
        let day = day.or(columns.all.day(index)).or_else(|| day_of(joined).or(day_of(served)));
        let joined = began.map(|moment| moment.time);
        let mut placed = self.counter.visit(&columns.who, row, day, joined, outcome);
        doubts::check_visit(&placed.visit, self.open, || columns.all.rows.row(index).line(), notes);
        if self.ids.verdict(index).apply(&mut placed.visit) {
            self.counter.add(&placed);
        }
        self.has_served |= was_served;
        if self.needs_sign && row.succeeded == Some(true) && !was_served {
            self.has_unattended |= columns.who.teller.get(index) == Name::NOBODY;
        }
        Ok(if was_served { intake::Outcome::Good } else { intake::Outcome::Bad })
    }
}
