//! A table with a row for each visit.

use record_parse::cell::{Moment, Unit, parse_duration};
use record_parse::{Expected, Time};
use report_io::table::{Column, Filter, Row, Table};
use report_io::text::quote;
use report_io::{Notes, Problem};

use super::unit::unit_of;
use super::{Common, Counter, WAIT};
use crate::args::Args;
use crate::id::Id;
use crate::queues::warn_served_early;
use crate::tally::{Outcome, Visit};

const HALF_DAY: u32 = 12 * 3600;

struct Columns<'a> {
    common: Common,
    joined: Option<Column>,
    served: Option<Column>,
    wait: Option<Column>,
    /// The unit of a bare number under `wait`.
    unit: Unit,
    served_if: Option<Filter<'a>>,
}

pub(super) fn read(
    mut table: Table<'_>,
    common: Common,
    [joined, served]: [Option<Column>; 2],
    args: &Args,
    counter: &mut Counter<'_>,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let wait = table.column(WAIT)?;
    let unit = wait.map_or(Unit::Seconds, |wait| unit_of(table.header(wait)));
    let served_if =
        Some(table.filter(&args.served_if, "--served-if")?).filter(|_| !args.served_if.is_empty());
    if let (None, None, Some(wait)) = (&served_if, served, wait) {
        let header = quote(table.header(wait));
        notes.warn("served-assumed", None, || {
            format!(
                "every row with a wait under {header} is taken as served; if a column tells the \
                 outcome, add --served-if HEADER=VALUE"
            )
        });
    }
    table.dated_by(&[joined, served])?;
    let columns = Columns { common, joined, served, wait, unit, served_if };

    let mut state = (counter, false, false);
    table.read(&mut state, notes, |batch, mut turn| {
        let tellers: Vec<_> = batch.rows().map(|row| common.teller(&row)).collect();
        let (mut visits, mut dates) = (Vec::new(), Vec::new());
        for (row, teller) in batch.rows().zip(&tellers) {
            match columns.visit(&row, Id::new(teller), args, &mut turn.notes) {
                Ok((visit, date)) => {
                    visits.push(visit);
                    dates.extend(date);
                }
                Err(problem) => turn.notes.error(problem),
            }
        }
        dates.dedup();
        turn.take(|(counter, any_row, any_served), notes| {
            dates.into_iter().for_each(|date| _ = counter.day(date));
            counter.add(&visits, notes);
            *any_row |= !visits.is_empty();
            *any_served |=
                visits.iter().any(|visit| matches!(visit.outcome, Outcome::Served { .. }));
            Ok(())
        })
    })?;

    if let ((_, true, false), [first, ..]) = (state, &args.served_if[..]) {
        notes.warn("none-served", None, || {
            format!("no row matches --served-if {first}, so everyone left; check the value")
        });
    }
    Ok(())
}

impl Columns<'_> {
    /// The visit of a row, and its date.
    fn visit<'a>(
        &self,
        row: &Row<'a>,
        teller: Id<'a>,
        args: &Args,
        notes: &mut Notes,
    ) -> Result<(Visit<'a>, Option<&'a str>), Problem> {
        let moments = [row.moment(self.joined, notes)?, row.moment(self.served, notes)?];
        let [joined, served] = moments.map(|moment| moment.map(|moment| moment.time));
        let wait = self.wait(row)?;
        let was_served = match (&self.served_if, self.served, self.wait) {
            (Some(filter), ..) => filter.matches(row, notes),
            (None, Some(_), _) => served.is_some(),
            (None, None, Some(_)) => wait.is_some(),
            (None, None, None) => true,
        };

        let shift = i64::from(wait.unwrap_or(0));
        let outcome = match served.or(joined.map(|joined| joined.wrapping_add(shift))) {
            _ if !was_served => Outcome::Left,
            Some(at) => {
                let wait = wait.or_else(|| between(moments[0]?, moments[1]?, row.line, notes));
                Outcome::Served { at, wait }
            }
            None => {
                let column = self.served.or(self.joined).unwrap_or(self.common.teller);
                return Err(row
                    .problem(column, "the visit was served, but has no time")
                    .help("fill it in, or leave such rows out with --where or --skip-invalid"));
            }
        };
        if let Some(opening) = args.hours {
            let outside =
                [joined, served].into_iter().flatten().find(|&time| !opening.contains(time));
            opening.check(outside, row.line, notes);
        }

        let joined = joined.or(served.map(|served| served.wrapping_add(-shift)));
        let date =
            row.date(self.common.date).or(moments.iter().flatten().find_map(|moment| moment.date));
        Ok((Visit { teller, joined, outcome, line: row.line }, date))
    }

    /// The wait, to the nearest second.
    fn wait(&self, row: &Row<'_>) -> Result<Option<u32>, Problem> {
        let Some(column) = self.wait else { return Ok(None) };
        let wait = row.parse(column, |text| parse_duration(text, self.unit), Expected::Duration)?;
        let seconds = wait.map(|wait| u32::try_from((wait.as_millis() + 500) / 1000));
        seconds.transpose().map_err(|_| {
            row.problem(column, "the wait is over a century")
                .help("correct it, or name it with --missing")
        })
    }
}

/// The wait from the clock times, unless they or their dates speak against it.
fn between(joined: Moment<'_>, served: Moment<'_>, line: u64, notes: &mut Notes) -> Option<u32> {
    let wait = served.time.wrapping_add(-i64::from(joined.time.seconds())).seconds();
    match (served.time < joined.time, joined.date.zip(served.date)) {
        (true, _) if wait >= HALF_DAY => warn_served_early(served.time, joined.time, line, notes),
        (false, Some((first, second))) if first != second => notes.warn("other-day", line, || {
            format!(
                "joined on {} and served on {}; counted, with the wait unknown",
                quote(first),
                quote(second)
            )
        }),
        _ => {
            if served.time == Time::MIDNIGHT && wait > 3600 {
                notes.warn("served-at-midnight", line, || {
                    "served at exactly midnight, hours after joining; if that is a placeholder, \
                     name it with --missing"
                        .into()
                });
            }
            return Some(wait);
        }
    }
    None
}
