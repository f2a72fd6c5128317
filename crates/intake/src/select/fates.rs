//! What becomes of each row of a block. A pass can only leave out rows that are still kept, so the
//! first reason that applies to a row is its reason.

use std::hint::select_unpredictable;

use crate::column::narrow;
use crate::ledger::{Ledger, Reason};
use crate::notes::Notes;
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Counted,
    /// It is in the period before, and is read only for comparison.
    Previous,
    LeftOut(Reason),
    /// It is empty, or above the header.
    NoRow,
}

/// Whether a counted row was sold or served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Good,
    Bad,
    /// It takes back an earlier success, as a refund does.
    Refund,
}

/// A row that no pass has left out.
#[derive(Clone, Copy, Debug)]
pub struct KeptRow {
    pub index: usize,
    pub is_previous: bool,
    /// Whether it meets the plan's `success`, if there is one.
    pub succeeded: Option<bool>,
}

#[derive(Debug, Default)]
pub struct Fates {
    fates: Vec<Fate>,
    /// The rows whose cells are under the right headers, kept or not.
    data: Vec<u32>,
    /// Those of them that pass the filters, on whichever day.
    filtered: Vec<u32>,
    kept: Vec<u32>,
    pub(crate) succeeded: Vec<Option<bool>>,
    pub(crate) outcomes: Vec<Outcome>,
}

impl Fate {
    /// Why the row is not counted, if it is a row.
    #[inline]
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::LeftOut(reason) => Some(reason),
            Self::Previous => Some(Reason::Period),
            Self::Counted | Self::NoRow => None,
        }
    }

    #[inline]
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Counted | Self::Previous)
    }

    /// Takes a row that is kept. One of the period before is outside the period, whatever else is
    /// wrong with it.
    #[inline]
    fn left_out(self, reason: Reason) -> Self {
        Self::LeftOut(if matches!(self, Self::Previous) { Reason::Period } else { reason })
    }
}

impl Fates {
    /// Starts a block. `not_data` are the fates of the rows that are no rows of data.
    pub(crate) fn start(&mut self, rows: usize, not_data: &[(usize, Fate)]) {
        self.fates.clear();
        self.fates.resize(rows, Fate::Counted);
        self.data.clear();
        self.data.extend(0..rows as u32);
        if !not_data.is_empty() {
            not_data.iter().for_each(|&(row, fate)| self.fates[row] = fate);
            self.data.retain(|&row| self.fates[row as usize].is_kept());
        }
        self.kept.clone_from(&self.data);
        self.succeeded.clear();
        self.outcomes.resize(rows, Outcome::Good);
    }

    /// Finds some rows to be no data after all.
    pub(crate) fn strike(&mut self, rows: &[usize], reason: Reason) {
        if !rows.is_empty() {
            self.leave_out_among(rows.iter().copied(), reason, |_| true);
            self.data.retain(|&row| rows.binary_search(&(row as usize)).is_err());
        }
    }

    #[inline]
    pub fn of(&self, row: usize) -> Fate {
        self.fates[row]
    }

    /// Whether the row is known not to meet the plan's `success`.
    #[inline]
    pub fn has_failed(&self, row: usize) -> bool {
        self.succeeded.get(row) == Some(&Some(false))
    }

    pub fn data(&self) -> &[u32] {
        &self.data
    }

    /// Whether some row is left out for this reason.
    pub fn has_any(&self, reason: Reason) -> bool {
        // Without an early end, this is vector work.
        self.fates.iter().fold(false, |any, &fate| any | (fate == Fate::LeftOut(reason)))
    }

    /// Lists the rows of data that are not counted.
    pub fn list_left_out(&self, rows: &mut Vec<u32>) {
        rows.clone_from(&self.data);
        let fates = &self.fates[..];
        narrow(rows, |row| !matches!(fates[row], Fate::Counted));
    }

    /// Notes that the filters have had their say.
    pub(crate) fn end_filters(&mut self) {
        self.filtered.clone_from(&self.kept);
    }

    pub(crate) fn filtered(&self) -> &[u32] {
        &self.filtered
    }

    pub fn kept(&self) -> &[u32] {
        &self.kept
    }

    /// Gives each kept row the fate that `decide` returns for it. No branch depends on that.
    #[inline]
    pub(crate) fn decide(&mut self, mut decide: impl FnMut(usize, Fate) -> Fate) {
        let fates = &mut self.fates[..];
        narrow(&mut self.kept, |row| {
            fates[row] = decide(row, fates[row]);
            fates[row].is_kept()
        });
    }

    /// Leaves out the kept rows for which `is_out` holds.
    #[inline]
    pub(crate) fn leave_out_if(&mut self, reason: Reason, mut is_out: impl FnMut(usize) -> bool) {
        self.decide(|row, fate| select_unpredictable(is_out(row), fate.left_out(reason), fate));
    }

    /// Leaves out those of a few rows that are kept, and for which `is_out` holds.
    pub fn leave_out_among(
        &mut self,
        rows: impl IntoIterator<Item = usize>,
        reason: Reason,
        mut is_out: impl FnMut(usize) -> bool,
    ) {
        let mut has_changed = false;
        for row in rows {
            if self.fates[row].is_kept() && is_out(row) {
                self.fates[row] = self.fates[row].left_out(reason);
                has_changed = true;
            }
        }
        if has_changed {
            self.decide(|_, fate| fate);
        }
    }

    /// Notes an error for those of a few rows that are kept and fail `validate`, and leaves them out.
    pub(crate) fn validate_among(
        &mut self,
        rows: impl IntoIterator<Item = usize>,
        notes: &mut Notes,
        mut validate: impl FnMut(usize) -> Result<(), Problem>,
    ) {
        let is_out = |row| validate(row).map_err(|problem| notes.error(problem)).is_err();
        self.leave_out_among(rows, Reason::Invalid, is_out);
    }

    #[inline]
    pub fn kept_row(&self, index: usize) -> KeptRow {
        let succeeded = self.succeeded.get(index).copied().flatten();
        KeptRow { index, is_previous: self.fates[index] == Fate::Previous, succeeded }
    }

    /// Has a tool count each kept row. One that it refuses is an error, and is left out.
    #[inline]
    pub fn count(
        &mut self,
        notes: &mut Notes,
        mut count: impl FnMut(KeptRow, &mut Notes) -> Result<Outcome, Problem>,
    ) {
        let mut refused = Vec::new();
        for index in self.kept.iter().map(|&row| row as usize) {
            match count(self.kept_row(index), notes) {
                Ok(outcome) => self.outcomes[index] = outcome,
                Err(problem) => {
                    notes.error(problem);
                    refused.push(index);
                }
            }
        }
        self.leave_out_among(refused, Reason::Invalid, |_| true);
    }

    /// Ends a block: enters its rows in the ledger, and keeps only those that are counted.
    pub(crate) fn close(&mut self, ledger: &mut Ledger) {
        // A byte-wide sum is vector work.
        let rows_with = |fates: &[Fate], fate: Fate| -> u64 {
            let count = |part: &[Fate]| part.iter().map(|&it| u8::from(it == fate)).sum::<u8>();
            fates.chunks(224).map(|part| u64::from(count(part))).sum()
        };
        if rows_with(&self.fates, Fate::Previous) > 0 {
            self.decide(|_, fate| fate.reason().map_or(fate, Fate::LeftOut));
        }
        ledger.add_counted(self.kept.len() as u64);
        for reason in Reason::ALL {
            ledger.add_left_out(rows_with(&self.fates, Fate::LeftOut(reason)), reason);
        }
    }
}

#[test]
fn the_first_reason_that_applies_is_the_one_in_the_ledger() {
    let mut fates = Fates::default();
    fates.start(7, &[(0, Fate::NoRow), (1, Fate::LeftOut(Reason::Header))]);
    fates.leave_out_if(Reason::Filter, |row| row <= 2);
    fates.decide(|row, fate| if row == 3 || row == 4 { Fate::Previous } else { fate });
    fates.leave_out_among([2, 3, 5], Reason::Total, |_| true);
    assert_eq!(fates.kept(), [4, 6]);
    let mut ledger = Ledger::default();
    fates.close(&mut ledger);
    assert_eq!((ledger.read, ledger.counted, fates.kept()), (6, 1, &[6][..]));
    assert_eq!(Reason::ALL.map(|reason| ledger.left_out(reason)), [1, 1, 2, 1, 0, 0, 0, 0]);
}
