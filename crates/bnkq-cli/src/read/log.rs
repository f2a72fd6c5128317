//! A queue log.

use std::sync::Mutex;

use record_parse::Lines;
use record_parse::queue::{self, Line, Record};
use report_io::input::Log;
use report_io::{Notes, Problem, lock};

use crate::hours::Opening;
use crate::id::Id;
use crate::queues::{Event, Queues};
use crate::tally::Tally;
use crate::waiting::Key;

#[derive(Default)]
struct Day {
    queues: Queues,
    ended: bool,
    last_line: u64,
}

pub fn log(
    log: Log,
    opening: Opening,
    tally: &mut Tally,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let mut day = Day::default();
    // Counting needs no order, so one block is counted while the next is paired.
    let counting = Mutex::new(&mut *tally);
    log.read(&mut day, notes, |chunk, turn| {
        // These are void if an earlier block turns out to hold the end.
        let mut found = turn.notes.blank();
        let mut lines = chunk.lines();
        let (events, ends) = parse(&mut lines, chunk.text.len(), opening, &mut found);
        let mut visits = Vec::new();
        let taken = turn.take(|day, notes| {
            if day.ended {
                warn_of_rest(chunk.lines(), notes);
            } else {
                notes.absorb(found);
                visits = day.queues.apply(&events, notes);
                (day.ended, day.last_line) = (ends, lines.line());
                warn_of_rest(lines, notes);
            }
            Ok(())
        });
        lock(&counting).add(&visits, |_| {});
        taken
    })?;

    day.queues.close(notes, |visits, _| tally.add(visits, |_| {}));
    tally.days.undated += 1;
    if !day.ended {
        notes.warn("no-end", day.last_line.max(1), || {
            "the log ends without ENDOFINPUT; check that it is complete".into()
        });
    }
    Ok(())
}

/// The events up to `ENDOFINPUT`, and whether it was found.
fn parse<'a>(
    lines: &mut Lines<'a>,
    bytes: usize,
    opening: Opening,
    notes: &mut Notes,
) -> (Vec<Event<'a>>, bool) {
    let mut events = Vec::with_capacity(bytes / 20);
    while let Some(parsed) = lines.parse_next(queue::line) {
        match parsed {
            Ok(Line::Record(Record { teller, customer, time })) => {
                let key = Key { teller: Id::new(teller), customer: Id::new(customer), day: 0 };
                opening.check(time, lines.line(), notes);
                events.push(Event { key, time, line: lines.line() });
            }
            Ok(Line::End) => return (events, true),
            Err(error) => notes.error(error),
        }
    }
    (events, false)
}

fn warn_of_rest(mut lines: Lines<'_>, notes: &mut Notes) {
    while lines.next().is_some() {
        notes.warn("after-end", lines.line(), || {
            "this line follows ENDOFINPUT and is not counted; give each day a file of its own"
                .into()
        });
    }
}
