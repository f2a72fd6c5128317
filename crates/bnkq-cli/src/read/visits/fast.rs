//! What exists only for speed: a visit within one day, whose times are in order and whose teller
//! is known.

use intake::table::{self, PlainRow};
use intake::time::{Day, Moment};
use record_parse::Time;

use super::Reader;
use crate::visit::Outcome;

impl Reader<'_> {
    /// Whether a row's times alone tell what became of the visit.
    pub(super) fn has_only_times(&self) -> bool {
        let columns = self.columns;
        columns.joined.and(columns.served).is_some()
            && columns.wait.is_none()
            && columns.handle.is_none()
    }

    #[inline(always)]
    pub(super) fn add_if_usual(&mut self, row: &mut PlainRow<'_>) -> Option<table::Outcome> {
        let columns = self.columns;
        let joined = row.usual_moment(columns.joined?)??;
        let served = row.usual_moment(columns.served?)?;
        let ended = match columns.ended {
            Some(ended) => row.usual_moment(ended.column)?,
            None => None,
        };
        let until_end = |start| ended.map_or(Some(None), |end| since(start, end).map(Some));
        let outcome = match served {
            Some(at) if row.succeeded() != Some(false) && at.time != Time::MIDNIGHT => {
                let wait = Some(since(joined, at)?);
                Outcome::Served { at: at.time, wait, handle: until_end(at)? }
            }
            None if row.succeeded() != Some(true) => Outcome::Left { waited: until_end(joined)? },
            _ => return None,
        };
        if let Some(opening) = self.opening
            && !(opening.contains(joined.time) && served.is_none_or(|it| opening.contains(it.time)))
        {
            return None;
        }
        let day = match (row.date(), columns.date) {
            (Some(date), _) => Some(Day::Known(date)),
            (None, Some(column)) => Some(row.known_day(column)?),
            (None, None) => joined.day,
        };
        self.counter.add_if_known(row, day, joined.time, outcome)?;
        self.has_rows = true;
        self.has_served |= served.is_some();
        Some(if served.is_some() { table::Outcome::Good } else { table::Outcome::Bad })
    }
}

/// The seconds from one moment to a later one on the same day.
#[inline(always)]
fn since(first: Moment, second: Moment) -> Option<u32> {
    second.time.seconds().checked_sub(first.time.seconds()).filter(|_| first.day == second.day)
}
