//! What exists only for speed: a row whose seat is known, and that needs no message.

use intake::table::{Outcome, PlainRow};

use super::Reader;
use crate::read::columns::SHIFT_NAME;
use crate::sale::Sale;

const PENDING: usize = 128;

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn add_if_usual(&mut self, row: &mut PlainRow<'_>) -> Option<Outcome> {
        let value = match row.succeeded() {
            Some(false) => None,
            _ => Some(row.amount().filter(|value| value.units > 0)?),
        };
        let mut key = row.numbers();
        if let Some((column, starts)) = &self.columns.time {
            key[SHIFT_NAME] = starts.index_at(row.usual_moment(*column)??.time) as u32;
        }
        let seat = self.last_seat(key).or_else(|| self.seats.get(&key).copied())?;
        if let Some(column) = self.columns.shown_date {
            self.dates.add(row.known_day(column)?.date()?);
        }
        let period = self.period(row.date(), row.is_previous());
        self.pending.push(Sale { seat, period, value, order: None });
        if self.pending.len() == PENDING {
            self.add_pending();
        }
        if value.is_some() {
            return Some(Outcome::Good);
        }
        row.show(|row| self.note_stage(row));
        Some(Outcome::Bad)
    }

    /// In a loop of their own, the additions wait for memory together.
    #[inline(never)]
    pub(super) fn add_pending(&mut self) {
        self.pending.iter().for_each(|&sale| self.tally.add(sale));
        self.pending.clear();
    }
}
