//! The original format, `TELLER CUSTOMER [TIME]`, from its lines to its visits.
//!
//! 1. `records` takes the lines up to `ENDOFINPUT`.
//! 2. `pairing` says what a record means: a customer joins a teller's queue, is served, or leaves.
//! 3. `visits` makes a visit of each who is served, leaves or is still waiting at the end.
//!
//! `tally` then counts the visits and `rank` finds the busiest tellers, as they do for a table.
//! `fast` runs these steps on several threads. It exists only for speed, and has no rule.

mod fast;
pub mod pairing;
mod records;
mod visits;

use intake::{Log, Problem};

use crate::hours::Opening;
use crate::tally::Tally;
use crate::visit::On;
use visits::LogDay;

/// A log is one day, so no visit spans two files.
pub fn read(log: Log<'_>, opening: Opening, on: On, tally: &mut Tally) -> Result<(), Problem> {
    let (reached, intake) = fast::read(log, LogDay { opening, on }, tally)?;
    intake.rows.add_counted(reached.records);
    if !reached.is_ended {
        records::warn_of_no_end(reached.last_line, &mut intake.notes);
    }
    Ok(())
}
