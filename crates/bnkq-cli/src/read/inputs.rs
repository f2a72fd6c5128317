//! The inputs in turn.

use std::path::Path;

use anyhow::Result;
use intake::ids::Index;
use intake::text::listed;
use intake::{Input, Intake, Problem, Table, Usage};
use report_io::Session;
use report_io::format::Format;

use super::asterisk::{self, Calls};
use super::tries::Tries;
use super::visits::Visits;
use super::{detect, doubts, events, rota, table};
use crate::closed::OpenTime;
use crate::hours::{Opening, weekday_name};
use crate::log;
use crate::roles::{CUSTOMER, JOINED, SERVED, TIME};
use crate::settings::{By, Settings};
use crate::tally::{Tally, Wanted};
use crate::visit::On;

/// The breakdowns that reports for people rest on, whatever `--by` says.
pub const BY_DAY: &[By] = &[By::Day];
pub const BY_WEEKDAY_AND_HOUR: &[By] = &[By::Weekday, By::Hour];

pub fn all(settings: &Settings, session: &mut Session<'_>) -> Result<Visits> {
    let mut breakdowns: Vec<_> = settings.breakdown().into_iter().map(<[By]>::to_vec).collect();
    let draws = session.output.wants(Format::Html) || session.output.wants(Format::Xlsx);
    let has_findings = draws || session.output.wants(Format::Table);
    for (by, is_wanted) in [(BY_DAY, has_findings), (BY_WEEKDAY_AND_HOUR, draws)] {
        if is_wanted && settings.by != by {
            breakdowns.push(by.to_vec());
        }
    }
    let calendar = session.intake.spec.period.calendar;
    if calendar.day_starts.is_some() && settings.staff.is_some() {
        let message = "--staff plans by the clock's own days; leave --day-starts out";
        return Err(Usage(message.into()).into());
    }
    let (short_leave, interval) = (settings.short_leave, settings.interval);
    let basic = Wanted {
        short_leave,
        interval,
        target: settings.target,
        has_timeline: false,
        calendar,
        open: settings.week.clone().map(|week| OpenTime::new(week, calendar)),
        breakdowns: Vec::new(),
        has_tellers: true,
        has_staffing: false,
    };
    // A CSV has one table.
    let has_tellers = !(session.output.wants_only(Format::Csv) && settings.breakdown().is_some());
    let wanted = Wanted {
        breakdowns,
        has_tellers,
        has_timeline: has_findings,
        has_staffing: settings.staff.is_some(),
        ..basic.clone()
    };
    let (now, before) =
        (session.wants_details().then_some(wanted), settings.is_compared.then_some(basic));

    let intake = &mut *session.intake;
    let (mut visits, calls) = Index::read(intake, |intake, index| {
        let mut visits = Visits {
            now: Tally::new(now.clone()),
            before: Tally::new(before.clone()),
            opening: settings.hours,
            can_know_waits: false,
            possible_type: None,
            rota: Vec::new(),
        };
        if let Some(path) = &settings.rota {
            let read = intake.open_lookup(path, None).and_then(rota::read);
            intake.close(read.map(|shifts| visits.rota = shifts))?;
        }
        let mut calls = Calls::default();
        for (path, number) in intake.inputs.clone().iter().zip(0..) {
            let read = visits.read(path, On::File(number), settings, &mut calls, intake, index);
            intake.close(read)?;
        }
        Ok((visits, calls))
    })?;
    calls.count(&mut visits, intake);
    visits.finish(intake);
    intake.finish()?;
    doubts::warn_of_stray_dates(&visits.now, &mut intake.notes);
    Ok(visits)
}

impl Visits {
    /// Does what takes the visits of all the inputs.
    fn finish(&mut self, intake: &mut Intake) {
        for tally in [&mut self.now, &mut self.before] {
            let Some(details) = &mut tally.details else { continue };
            let closed = details.finish();
            if !closed.is_empty() {
                let days = listed(closed.into_iter().map(|day| weekday_name(day).into()), 7);
                intake.notes.decide(format!("no wait runs on {days}, which no visit falls on"));
            }
            let Some(customers) = &mut details.customers else { continue };
            for (day, seconds) in intake.calendar.clock_changes.repeated_hours() {
                customers.halve(On::Day(day), &seconds, &tally.tellers);
            }
        }
    }

    /// `undated` is the day of visits that have no date.
    fn read(
        &mut self,
        path: &Path,
        undated: On,
        settings: &Settings,
        calls: &mut Calls,
        intake: &mut Intake,
        index: &mut Index<Tries>,
    ) -> Result<(), Problem> {
        let has_dates = match (intake.open(path, detect::form)?, settings.table_option()) {
            (Input::Log(_), Some(option)) => return Err(Problem::not_a_table(&option)),
            (Input::Log(log), None) => {
                self.can_know_waits = true;
                log::read(log, *self.opening.get_or_insert(Opening::BANK), undated, &mut self.now)?;
                false
            }
            (Input::Table(mut table), _) => {
                if asterisk::is_queue_log(&mut table) {
                    self.can_know_waits = true;
                    asterisk::read(table, settings, calls, index)?;
                    true
                } else if has_events(&table, settings) {
                    self.can_know_waits = true;
                    events::read(table, undated, settings, self, index)?
                } else {
                    let has_dates = table::read(table, undated, settings, self, index)?;
                    doubts::ask_of_twelve_hours(&self.now, &mut intake.notes);
                    has_dates
                }
            }
        };
        if let Some(details) = self.now.details.as_mut().filter(|_| !has_dates) {
            details.undated_files += 1;
        }
        Ok(())
    }
}

/// Whether a row is one record of a log, and not a whole visit.
fn has_events(table: &Table<'_>, settings: &Settings) -> bool {
    let has = |role| !table.clues().candidates(role).is_empty();
    !has(JOINED) && !has(SERVED) && has(CUSTOMER) && has(TIME) && settings.served_if.is_empty()
}
