//! Warnings of what cannot be.

use intake::layout::Column;
use intake::text::{listed, shell};
use intake::time::{DAY, Date, days_between};

use intake::{Notes, Table};
use record_parse::Time;
use record_parse::cell::parse_timestamp;
use report_io::sheet::duration;

use crate::tally::Tally;
use crate::warnings;

/// An end at midnight that comes later than this after its start stands for none.
const LONGEST_TO_MIDNIGHT: u32 = 3600;
/// How many rows are looked at for such ends, if the report does not read them.
const SAMPLE: usize = 1000;

#[inline]
pub(super) fn is_placeholder_end(start: Time, end: Time) -> bool {
    end == Time::MIDNIGHT && (1..DAY - LONGEST_TO_MIDNIGHT).contains(&start.seconds())
}

#[cold]
pub(super) fn warn_of_placeholder_end(header: &str, cell: &str, line: u64, notes: &mut Notes) {
    notes.warn(warnings::ENDED_AT_MIDNIGHT, line, || {
        let option = shell(&format!("{header}={cell}"));
        format!("ended at exactly midnight, hours after it began; if that stands for no end, add --missing {option}")
    });
}

/// The plain ranking does not need the ends, but the next report of the same file will.
pub(super) fn look_for_placeholder_ends(table: &mut Table<'_>, start: Column, end: Column) {
    let (mut rows, mut found) = (0..SAMPLE, None);
    table.look(|row| {
        let time = |column| Some(parse_timestamp(&row.text(column)?).ok()?.time);
        if time(end).zip(time(start)).is_some_and(|(end, start)| is_placeholder_end(start, end)) {
            found = Some((row.line(), row.text(end).unwrap_or_default().into_owned()));
        }
        found.is_none() && rows.next().is_some()
    });
    if let Some((line, cell)) = found {
        let header = table.header.name(end).to_owned();
        warn_of_placeholder_end(&header, &cell, line, table.notes());
    }
}

/// Takes a wait and a handle time of which one is over a day.
#[cold]
pub(super) fn warn_of_days(wait: Option<u32>, handle: Option<u32>, line: u64, notes: &mut Notes) {
    for (kind, name, seconds) in
        [(warnings::LONG_WAIT, "wait", wait), (warnings::LONG_HANDLE, "handle time", handle)]
    {
        if let Some(seconds) = seconds.filter(|&it| it > DAY) {
            notes.warn(kind, line, || {
                let length = duration(seconds.into());
                format!("the {name} of {length} is over a day, and is counted; check the cell and --unit")
            });
        }
    }
}

/// A few days that are years from all the others are mostly slips.
pub(super) fn warn_of_stray_dates(tally: &Tally, notes: &mut Notes) {
    let dates = Vec::from_iter(tally.details.iter().flat_map(|details| details.dates()));
    let runs: Vec<_> = dates.chunk_by(|a, b| days_between(*a, *b) < 360).collect();
    let Some(main) = runs.iter().max_by_key(|run| run.len()) else { return };
    let is_stray = |run: &&&[Date]| run.len() * 3 <= main.len() && run.len() <= 3;
    let strays: Vec<_> = runs.iter().filter(is_stray).flat_map(|run| *run).collect();
    if let (false, Some(first), Some(last)) = (strays.is_empty(), main.first(), main.last()) {
        notes.warn(warnings::STRAY_DATE, None, || {
            format!(
                "visits on {} are counted, though the others run from {first} to {last}; correct \
                 the date, or add --from {first} --to {last}",
                listed(strays.iter().map(ToString::to_string), 3)
            )
        });
    }
}
