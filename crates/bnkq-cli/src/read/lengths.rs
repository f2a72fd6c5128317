//! The unit of each column of lengths: given, named by its header, proven by the times, or asked.

use intake::layout::{Column, Mapping, Role};
use intake::text::quote;
use intake::time::named_unit;
use intake::{Question, Table};
use record_parse::cell::{DecimalMark, Unit, parse_amount, parse_timestamp};
use report_io::sheet::duration;

use super::gaps::Gaps;
use crate::roles::{ENDED, HANDLE, JOINED, SERVED, WAIT};
use crate::unit::{GivenUnit, given_for, unit_name};
use crate::warnings;

/// How many rows show the unit of a column.
const SAMPLE: usize = 1000;
/// Fewer numbers than this may all be small by chance.
const ENOUGH: usize = 20;
/// A usual length of more seconds than this is more likely in milliseconds.
const LONGEST_MEDIAN: f64 = 3.0 * 3600.0;

/// The units that are known. A column that has none is in seconds, unless there is reason to ask.
pub(super) fn units(
    table: &mut Table<'_>,
    roles: &Mapping,
    given: &[GivenUnit],
    is_detailed: bool,
) -> Vec<(Role, Unit)> {
    // The plain ranking needs a wait only to find the time of service.
    let matters = is_detailed || roles.get(SERVED).is_none();
    let (mut known, mut open) = (Vec::new(), Vec::new());
    for [role, from, to] in [[WAIT, JOINED, SERVED], [HANDLE, SERVED, ENDED]] {
        let Some(column) = roles.get(role) else { continue };
        let times = roles.get(from).zip(roles.get(to));
        let unit = given_for(role, given)
            .or_else(|| proven(table, role, column, times?))
            .or(named_unit(table.header.name(column)));
        match unit {
            Some(unit) => known.push((role, unit)),
            None if matters => open.push((role, column)),
            None => {}
        }
    }
    let other_unit = known.first().map(|&(_, unit)| unit);
    for (role, column) in open {
        let numbers = bare_numbers(table, column);
        // A phone's waits are mostly short. A log that has no seconds would not count them.
        let may_be_short = role == WAIT && has_seconds(table, roles);
        if let Some((reason, likely)) = doubt(&numbers, other_unit, may_be_short) {
            ask(table, role, column, &reason, likely);
        }
    }
    known
}

/// The unit in which a column equals the time between two others.
fn proven(
    table: &mut Table<'_>,
    role: Role,
    column: Column,
    (from, to): (Column, Column),
) -> Option<Unit> {
    let assumed = named_unit(table.header.name(column)).unwrap_or(Unit::Seconds);
    let mut gaps = Gaps::new(column, assumed, from, to);
    let mut rows = 0..SAMPLE;
    table.look(|row| {
        gaps.add(row);
        rows.next().is_some()
    });
    let unit = gaps.proven_unit()?;
    if unit != assumed {
        let [header, from, to] = [column, from, to].map(|column| quote(table.header.name(column)));
        let option = GivenUnit { role: Some(role), unit };
        table.notes().decide(format!(
            "read {header} as under --unit {option}, which makes it the time from {from} to {to}"
        ));
    }
    Some(unit)
}

/// The numbers above zero that have no unit, among the first rows, in order.
fn bare_numbers(table: &mut Table<'_>, column: Column) -> Vec<f64> {
    let mark = table.spec().decimal.unwrap_or(DecimalMark::Point);
    let number = |text: &str| {
        let amount = parse_amount(text).ok().filter(|_| !text.contains(char::is_alphabetic));
        let value =
            amount.and_then(|amount| amount.value(mark).or(amount.value(DecimalMark::Comma)));
        value.map_or(text.to_owned(), |value| value.to_string()).parse::<f64>().ok()
    };
    let (mut numbers, mut rows) = (Vec::new(), 0..SAMPLE);
    table.look(|row| {
        let found = row.text(column).and_then(|text| number(&text));
        numbers.extend(found.filter(|&number| number > 0.0));
        rows.next().is_some()
    });
    numbers.sort_by(f64::total_cmp);
    numbers
}

/// Whether any of the first times is more exact than a minute.
fn has_seconds(table: &mut Table<'_>, roles: &Mapping) -> bool {
    let column = roles.get(JOINED).or(roles.get(SERVED));
    let (mut found, mut rows) = (false, 0..SAMPLE);
    table.look(|row| {
        let is_exact = |text: &str| !parse_timestamp(text).is_ok_and(|at| at.time.second() == 0);
        found = row.text(column).is_some_and(|text| is_exact(&text));
        !found && rows.next().is_some()
    });
    found
}

/// Why these numbers may not be seconds, and what they more likely are.
fn doubt(sorted: &[f64], other_unit: Option<Unit>, may_be_short: bool) -> Option<(String, Unit)> {
    let [median, most] = [5, 9].map(|tenths| sorted.get(sorted.len() * tenths / 10).copied());
    let (median, most) = (median?, most?);
    if sorted.iter().all(|&number| number < 1.0) {
        Some((
            "they are all below 1, as a spreadsheet's differences of times are".into(),
            Unit::Days,
        ))
    } else if median >= LONGEST_MEDIAN {
        Some((
            format!("in seconds, the usual one would be {}", duration(median)),
            Unit::Milliseconds,
        ))
    } else if let Some(unit) = other_unit.filter(|&unit| unit != Unit::Seconds) {
        Some((format!("the other lengths are in {}", unit_name(unit)), unit))
    } else {
        (sorted.len() >= ENOUGH && most < 60.0 && !may_be_short)
            .then(|| ("in seconds, nearly all would be under a minute".into(), Unit::Minutes))
    }
}

fn ask(table: &mut Table<'_>, role: Role, column: Column, reason: &str, likely: Unit) {
    let header = quote(table.header.name(column));
    let text =
        format!("the numbers under {header} have no unit, and {reason}. What do they count?");
    let others = [Unit::Seconds, Unit::Minutes, Unit::Hours].into_iter();
    let units = [likely].into_iter().chain(others.filter(|&unit| unit != likely));
    let question = units.fold(Question::new(warnings::OTHER_UNIT, text), |question, unit| {
        let option = GivenUnit { role: Some(role), unit };
        question.answer(unit_name(unit), ["--unit".into(), option.to_string()])
    });
    table.notes().ask_about(role.name, None, question);
}
