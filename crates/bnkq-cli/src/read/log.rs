//! A queue log.

use intake::{Chunk, Halt, Kind, Log, LogReader, Notes, Problem, Turn};
use record_parse::Lines;
use record_parse::queue::{self, Line};

use crate::fast::{Batch, Shards};
use crate::hours::Opening;
use crate::tally::Tally;
use crate::visit::On;

/// How far the log has been read, in its order.
#[derive(Default)]
struct Reached {
    records: u64,
    is_ended: bool,
    last_line: u64,
}

pub(super) fn read(
    log: Log<'_>,
    opening: Opening,
    on: On,
    tally: &mut Tally,
) -> Result<(), Problem> {
    let shards = Shards::new(log.threads(), opening, on, tally, &log.blank_notes());
    let mut reached = Reached::default();
    let (_, intake) =
        log.read(|thread| Reader { shards: &shards, opening, thread }, &mut reached)?;
    for (part, notes) in shards.finish() {
        tally.merge(part);
        intake.notes.absorb(notes);
    }
    intake.rows.add_counted(reached.records);
    if !reached.is_ended {
        intake.notes.warn(Kind::NoEnd, reached.last_line.max(1), || {
            "the log ends without ENDOFINPUT; check that it is complete".into()
        });
    }
    Ok(())
}

struct Reader<'a> {
    shards: &'a Shards,
    opening: Opening,
    thread: usize,
}

impl LogReader for Reader<'_> {
    type Shared = Reached;

    fn read(
        &mut self,
        chunk: Chunk<'_>,
        turn: &mut Turn<'_, '_, Reached>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        self.shards.work(self.thread);
        // These are void if an earlier chunk turns out to hold the end.
        let mut batches = self.shards.batches(chunk.text.len());
        let mut found = notes.blank();
        let mut lines = chunk.lines();
        let own = self.parse(&mut lines, &mut batches, &mut found);

        let reached = turn.shared()?;
        if reached.is_ended {
            lines = chunk.lines();
        } else {
            notes.absorb(found);
            self.shards.post(batches);
            *reached = Reached { records: reached.records + own.records, ..own };
        }
        while lines.next().is_some() {
            notes.warn(Kind::AfterEnd, lines.line(), || {
                "this line follows ENDOFINPUT and is not counted; give each day a file of its own".into()
            });
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// Puts the records up to `ENDOFINPUT` in the batches of their tellers.
    fn parse(&self, lines: &mut Lines<'_>, batches: &mut [Batch], notes: &mut Notes) -> Reached {
        let mut records = 0;
        let is_ended = loop {
            match lines.parse_next(queue::line) {
                Some(Ok(Line::Record(record))) => {
                    self.opening.check(record.time, lines.line(), notes);
                    self.shards.assign(record, lines.line(), batches);
                    records += 1;
                }
                Some(Err(error)) => notes.error(error),
                Some(Ok(Line::End)) => break true,
                None => break false,
            }
        };
        Reached { records, is_ended, last_line: lines.line() }
    }
}
