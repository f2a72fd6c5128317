//! Messages that a forecast leaves out days or customers, or falls short of its goal.

use intake::Notes;
use intake::text::{count, grouped, listed};
use report_io::sheet::Value;

use super::branch::{Branch, in_branch};
use super::day::{self, Day, Source};
use crate::hours::weekday_name;
use crate::settings::Settings;
use crate::warnings;

/// The weekdays with no demand, less those that `--hours` closes and `--rota` does not staff.
pub(super) fn missing_weekdays(branch: &Branch<'_>) -> Vec<i8> {
    let model = &branch.model;
    let is_missing = |&weekday: &i8| model.weekdays.iter().all(|own| own.weekday != weekday);
    let may_be_open = |&weekday: &i8| !model.week.names_weekdays() || is_expected(branch, weekday);
    (0..7).filter(is_missing).filter(may_be_open).collect()
}

/// Whether an option names the weekday.
fn is_expected(branch: &Branch<'_>, weekday: i8) -> bool {
    let week = &branch.model.week;
    week.names_weekdays() && !week.on(weekday).is_empty()
        || branch.given.iter().flatten().any(|shift| shift.working_day(week) == weekday)
}

pub(super) fn warn(branch: &Branch<'_>, notes: &mut Notes) {
    let (model, place) = (&branch.model, in_branch(branch.name));
    // Many a branch closes on two weekdays, and the report names them in any case.
    let mut missing = missing_weekdays(branch);
    missing.retain(|&weekday| model.weekdays.len() < 5 || is_expected(branch, weekday));
    if !missing.is_empty() && branch.settings.has_rota() {
        notes.warn(warnings::MISSING_WEEKDAYS, None, || {
            format!(
                "the input has no demand on {}{place}, so the rota's hours and forecast are for the \
                 other weekdays; give an export that has them, or name the open days with --hours",
                listed(missing.into_iter().map(|weekday| weekday_name(weekday).into()), 7)
            )
        });
    }
    if model.turned_away * 20 > model.customers {
        notes.warn(warnings::CLOSED_DEMAND, None, || {
            format!(
                "{} of {}{place} joined outside the opening hours ({}), and nobody is planned \
                 for them; if the branch is open then, set --hours",
                grouped(model.turned_away),
                count(model.customers as u64, "customer"),
                model.week
            )
        });
    }
}

/// A CSV of shifts has no room to say this.
pub(super) fn note_too_few_people(days: &[Day], settings: &Settings, notes: &mut Notes) {
    let short = || day::rotas(days, Source::Found).filter(|(_, rota)| rota.people_needed.is_some());
    let needed = short().filter_map(|(_, rota)| rota.people_needed).max();
    let Some((most, needed)) = settings.max_tellers.zip(needed) else { return };
    let levels =
        short().map(|(day, rota)| format!("{} on {}", Value::Share(rota.level.mean), day.name()));
    notes.decide(format!(
        "a staff of {most} is too small, and the best rota gives {}; {needed} people would reach \
         the goal",
        listed(levels, 7)
    ));
}
