//! Checking a column of lengths against the two times that it should lie between.

use intake::column::seconds;
use intake::layout::{Column, Row};
use record_parse::cell::{Unit, parse_timestamp};

use intake::time::DAY;

/// Either the length or the times may be rounded to the minute.
const MINUTE: u64 = 60;
/// The other units that a column could be in, in the order in which they are tried.
const OTHER_UNITS: [Unit; 5] =
    [Unit::Seconds, Unit::Minutes, Unit::Hours, Unit::Milliseconds, Unit::Days];

/// What the rows seen so far say of a column's unit.
pub struct Gaps {
    length: Column,
    /// The unit in which the column is read.
    unit: Unit,
    from: Column,
    to: Column,
    as_read: Votes,
    votes: [Votes; OTHER_UNITS.len()],
}

#[derive(Clone, Copy, Default)]
struct Votes {
    in_favour: u64,
    against: u64,
}

impl Gaps {
    pub fn new(length: Column, unit: Unit, from: Column, to: Column) -> Self {
        Self { length, unit, from, to, as_read: Votes::default(), votes: Default::default() }
    }

    pub fn add(&mut self, row: &Row<'_>) {
        let Some(gap) = self.gap(row) else { return };
        let fits = |unit| Some(seconds(row.cell(self.length), unit)?.abs_diff(gap) < MINUTE);
        let Some(fits_as_read) = fits(self.unit) else { return };
        self.as_read.in_favour += u64::from(fits_as_read);
        self.as_read.against += u64::from(!fits_as_read);
        for (unit, votes) in OTHER_UNITS.into_iter().zip(&mut self.votes) {
            match (fits_as_read, fits(unit) == Some(true)) {
                (true, true) => {}
                // Any length is close to no gap, in a unit that is small enough.
                (false, true) if gap >= MINUTE => votes.in_favour += 1,
                _ => votes.against += 1,
            }
        }
    }

    fn gap(&self, row: &Row<'_>) -> Option<u64> {
        let time = |column| Some(parse_timestamp(&row.text(column)?).ok()?.time.seconds());
        Some(((DAY + time(self.to)? - time(self.from)?) % DAY).into())
    }

    /// The unit that makes the lengths equal the gaps, if any.
    pub fn proven_unit(&self) -> Option<Unit> {
        let mut units = OTHER_UNITS.into_iter().zip(self.votes).chain([(self.unit, self.as_read)]);
        units.find(|(_, votes)| votes.are_clear()).map(|(unit, _)| unit)
    }
}

impl Votes {
    /// A length may rightly differ from its gap, so it takes two rows, and four in five of those
    /// that can tell.
    fn are_clear(self) -> bool {
        self.in_favour >= (4 * self.against).max(2)
    }
}
