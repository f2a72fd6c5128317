//! Parsing a log on several threads, a chunk of lines each.

use intake::{Chunk, Halt, Intake, Log, LogReader, Notes, Problem, Turn};
use record_parse::Lines;

use super::batches::Batch;
use super::shards::Shards;
use crate::hours::Opening;
use crate::log::records::{self, Reached};
use crate::log::visits::LogDay;
use crate::tally::Tally;

/// What sees the log in its order.
struct InOrder<'a> {
    shards: &'a Shards,
    reached: Reached,
    /// About the lines after the end.
    notes: Notes,
}

impl InOrder<'_> {
    fn take(&mut self, batches: Vec<Batch>, chunk: Reached) {
        self.shards.post(batches);
        self.reached = Reached { records: self.reached.records + chunk.records, ..chunk };
    }

    fn warn_after_end(&mut self, line: u64) {
        records::warn_after_end(line, &mut self.notes);
    }
}

pub(in crate::log) fn read<'a>(
    log: Log<'a>,
    day: LogDay,
    tally: &mut Tally,
) -> Result<(Reached, &'a mut Intake), Problem> {
    let shards = Shards::new(log.threads(), day, tally, &log.blank_notes());
    let mut in_order =
        InOrder { shards: &shards, reached: Reached::default(), notes: log.blank_notes() };
    let (_, intake) = log.read(
        |thread| Reader {
            shards: &shards,
            opening: day.opening,
            thread,
            batches: shards.batches(),
        },
        &mut in_order,
    )?;
    let InOrder { reached, notes, .. } = in_order;
    intake.notes.absorb(notes);
    for (part, notes) in shards.finish() {
        tally.merge(part);
        intake.notes.absorb(notes);
    }
    Ok((reached, intake))
}

struct Reader<'a> {
    shards: &'a Shards,
    opening: Opening,
    thread: usize,
    /// A scratch buffer, kept so that it is allocated once.
    batches: Vec<Batch>,
}

impl<'a> LogReader for Reader<'a> {
    type Shared = InOrder<'a>;

    fn read(
        &mut self,
        chunk: Chunk<'_>,
        turn: &mut Turn<'_, '_, InOrder<'a>>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        self.shards.work(self.thread);
        let mut found = notes.blank();
        let mut lines = chunk.lines();
        let own = self.parse(chunk.text, &mut lines, &mut found);
        // These are void if an earlier chunk turns out to hold the end.
        let batches = self.batches.iter_mut().map(Batch::send_off).collect();

        // With a record on every line and no message, the text is not needed in either case.
        let first_line = chunk.lines().line() + 1;
        if found.is_empty() && !own.is_ended && first_line + own.records == own.last_line + 1 {
            turn.finally(move |log| {
                if log.reached.is_ended {
                    (first_line..=own.last_line).for_each(|line| log.warn_after_end(line));
                } else {
                    log.take(batches, own);
                }
            });
            return Ok(());
        }
        let log = turn.shared()?;
        if log.reached.is_ended {
            lines = chunk.lines();
        } else {
            notes.absorb(found);
            log.take(batches, own);
        }
        while lines.next().is_some() {
            log.warn_after_end(lines.line());
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// Puts the records up to `ENDOFINPUT` in the batches of their tellers.
    #[inline(never)]
    fn parse(&mut self, text: &str, lines: &mut Lines<'_>, notes: &mut Notes) -> Reached {
        records::up_to_end(lines, self.opening, notes, |record, line| {
            self.shards.assign(record, text, line, &mut self.batches);
        })
    }
}
