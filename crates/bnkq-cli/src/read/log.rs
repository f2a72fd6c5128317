//! A queue log.

use record_parse::Lines;
use record_parse::queue::{self, Line};
use report_io::input::Log;
use report_io::{Notes, Problem};

use super::shards::{Batch, Shards};
use crate::hours::Opening;
use crate::tally::Tally;

#[derive(Default)]
struct Progress {
    ended: bool,
    last_line: u64,
}

pub fn log(
    log: Log,
    opening: Opening,
    tally: &mut Tally,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let (shards, mut progress) = (Shards::new(log.threads(), tally, notes), Progress::default());
    let outcome = log.read(&mut progress, notes, |chunk, turn| {
        // These are void if an earlier chunk turns out to hold the end.
        let (mut batches, mut found) = (shards.batches(chunk.text.len()), turn.notes.blank());
        let (mut lines, thread) = (chunk.lines(), turn.thread);
        let ended = parse(&mut lines, opening, &shards, &mut batches, &mut found);
        let taken = turn.take(|progress, notes| {
            if progress.ended {
                warn_of_rest(chunk.lines(), notes);
            } else {
                notes.absorb(found);
                shards.post(batches);
                *progress = Progress { ended, last_line: lines.line() };
                warn_of_rest(lines, notes);
            }
            Ok(())
        });
        shards.work(thread);
        taken
    });

    for (queues, mut part, found) in shards.finish() {
        notes.absorb(found);
        if outcome.is_ok() {
            queues.close(notes, |visits, _| part.add(visits, |_| {}));
            tally.merge(part);
        }
    }
    outcome?;
    tally.days.undated += 1;
    if !progress.ended {
        notes.warn("no-end", progress.last_line.max(1), || {
            "the log ends without ENDOFINPUT; check that it is complete".into()
        });
    }
    Ok(())
}

/// Sorts the records up to `ENDOFINPUT` into `batches`, and returns whether that was found.
fn parse(
    lines: &mut Lines<'_>,
    opening: Opening,
    shards: &Shards,
    batches: &mut [Batch],
    notes: &mut Notes,
) -> bool {
    while let Some(parsed) = lines.parse_next(queue::line) {
        match parsed {
            Ok(Line::Record(record)) => {
                opening.check(record.time, lines.line(), notes);
                shards.sort(record, lines.line(), batches);
            }
            Ok(Line::End) => return true,
            Err(error) => notes.error(error),
        }
    }
    false
}

fn warn_of_rest(mut lines: Lines<'_>, notes: &mut Notes) {
    while lines.next().is_some() {
        notes.warn("after-end", lines.line(), || {
            "this line follows ENDOFINPUT and is not counted; give each day a file of its own"
                .into()
        });
    }
}
