//! The inputs in turn, and what can be said only of them all.

use std::path::Path;

use anyhow::{Result, ensure};
use intake::ids::Index;
use intake::text::shell;
use intake::{Input, Intake, Problem, Question, Reason};
use report_io::Session;

use super::orders::Orders;
use super::quotas::Holders;
use super::roster::Roster;
use super::sales::Sales;
use super::{detect, open_points, roster, table};
use crate::settings::Settings;
use crate::sold::TOO_MANY_DIGITS;
use crate::{log, warnings};

pub fn all(settings: &Settings, session: &mut Session<'_>) -> Result<Sales> {
    let wants_details = session.wants_details();
    add_to(|intake| with_roster(settings, intake), settings, wants_details, session.intake)
}

/// Reads the inputs. `start` gives the roster, and no sales as yet.
pub(super) fn add_to(
    start: impl Fn(&mut Intake) -> Result<Sales, Problem>,
    settings: &Settings,
    wants_details: bool,
    intake: &mut Intake,
) -> Result<Sales> {
    let mut sales = Index::read(intake, |intake, index| {
        let mut sales = start(intake)?;
        // Quotas may be for other days than the sales.
        let wants_dates = wants_details
            || settings.needs_quotas() && sales.roster.as_ref().is_some_and(Roster::has_periods);
        for path in intake.inputs.clone() {
            let read = sales.read(&path, settings, wants_dates, intake, index);
            intake.close(read)?;
        }
        Ok(sales)
    })?;
    open_points::ask_of_currencies(intake);
    open_points::ask_of_open_deals(&settings.won, intake);
    intake.finish()?;
    let uses_quotas = wants_details || settings.needs_quotas();
    if let Some(path) = &settings.roster {
        let given = sales.close_roster(settings, uses_quotas, intake);
        intake.close(given.map_err(|problem| problem.in_file(&intake::open::name(path))))?;
    }
    sales.warn_of_none_lost(intake);
    ensure!(!sales.tally.overflowed, TOO_MANY_DIGITS);
    Ok(sales)
}

fn with_roster(settings: &Settings, intake: &mut Intake) -> Result<Sales, Problem> {
    let mut sales = Sales::new(settings.refunds_in(false));
    if let Some(path) = &settings.roster {
        let calendar = intake.spec.period.calendar;
        let read = (intake.open_lookup(path, settings.roster_sheet.as_deref()))
            .map_err(naming_roster_sheet)
            .and_then(|table| roster::read(table, settings, calendar, &mut sales.headings));
        let read = read.map(|roster| sales.roster = Some(roster));
        intake.close(read)?;
    }
    Ok(sales)
}

/// A workbook's help names the option that chooses a sheet of the sales.
fn naming_roster_sheet(problem: Problem) -> Problem {
    match problem.help.as_ref().map(|help| help.replace("--sheet", "--roster-sheet")) {
        Some(help) => problem.help(help),
        None => problem,
    }
}

impl Sales {
    fn read(
        &mut self,
        path: &Path,
        settings: &Settings,
        wants_dates: bool,
        intake: &mut Intake,
        index: &mut Index<Orders>,
    ) -> Result<(), Problem> {
        let file = intake::open::name(path);
        match (intake.open(path, detect::form)?, settings.table_option()) {
            (Input::Log(_), Some(option)) => Err(Problem::not_a_table(option)),
            (Input::Log(log), None) => {
                let Self { tally, regions, explained, .. } = self;
                log::read(log, &file, settings, log::RunSales { tally, regions, explained })
            }
            (Input::Table(table), _) => {
                table::read(table, settings, wants_dates, self, index)?;
                self.regions.meet_unnumbered(&self.tally, &mut intake.notes);
                Ok(())
            }
        }
    }

    fn close_roster(
        &mut self,
        settings: &Settings,
        uses_quotas: bool,
        intake: &mut Intake,
    ) -> Result<(), Problem> {
        let Some(roster) = &self.roster else { return Ok(()) };
        let members = std::mem::take(&mut self.tally.members);
        let currency = intake.history.denomination.currency.as_deref();
        if let Some(other) = roster.other_currency(currency).filter(|_| uses_quotas) {
            if !settings.needs_quotas() {
                intake.notes.decide(format!("left the quotas out, as {other}"));
                return Ok(());
            }
            let text = format!("{other}; convert the quotas. Or are the two one currency?");
            let question = Question::new(intake::warning::MIXED_CURRENCIES, text);
            intake.notes.ask_about("quota", None, question.or_allow("they are one currency"));
        }
        let holders = Holders { roster, settings, members };
        let has_any = uses_quotas && holders.give_quotas(&mut self.tally, intake)?;
        self.has_quotas = has_any || roster.has_quotas;
        Ok(())
    }

    fn warn_of_none_lost(&self, intake: &mut Intake) {
        let is_sifted = intake.rows.counted > 0 && intake.rows.left_out(Reason::Filter) > 0;
        let is_all_won = is_sifted && !self.account.has_lost();
        if let Some(condition) = self.stage_filter.as_ref().filter(|_| is_all_won) {
            intake.notes.warn(warnings::NONE_LOST, None, || {
                format!(
                    "no lost deal is left after --where {}, so every win rate is 100%; let the \
                     lost deals through as well",
                    shell(condition)
                )
            });
        }
    }
}
