//! The lines of a log: records, and then `ENDOFINPUT`.

use intake::Notes;
use record_parse::Lines;
use record_parse::queue::{self, Line, Record};

use crate::hours::Opening;
use crate::warnings;

/// What has been read of a log, or of a part of it.
#[derive(Default)]
pub(super) struct Reached {
    pub records: u64,
    pub is_ended: bool,
    pub last_line: u64,
}

/// Gives `take` each record before `ENDOFINPUT`, with its line.
#[inline(always)]
pub(super) fn up_to_end<'a>(
    lines: &mut Lines<'a>,
    opening: Opening,
    notes: &mut Notes,
    mut take: impl FnMut(Record<'a>, u64),
) -> Reached {
    let mut records = 0;
    let is_ended = loop {
        match lines.parse_next(queue::line) {
            Some(Ok(Line::Record(record))) => {
                opening.check(record.time, lines.line(), notes);
                take(record, lines.line());
                records += 1;
            }
            Some(Err(error)) => notes.error(error),
            Some(Ok(Line::End)) => break true,
            None => break false,
        }
    };
    Reached { records, is_ended, last_line: lines.line() }
}

pub(super) fn warn_after_end(line: u64, notes: &mut Notes) {
    notes.warn(warnings::AFTER_END, line, || {
        "this line follows ENDOFINPUT and is not counted; give each day a file of its own".into()
    });
}

pub(super) fn warn_of_no_end(last_line: u64, notes: &mut Notes) {
    notes.warn(warnings::NO_END, last_line.max(1), || {
        "the log ends without ENDOFINPUT; check that it is complete".into()
    });
}
