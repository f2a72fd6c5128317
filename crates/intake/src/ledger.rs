//! The account of every row: counted, or left out for one reason.

use std::fmt;

use record_parse::cell::Decimal;

use crate::Sum;
use crate::text::{count, grouped, listed};

/// Why a row is left out. The first of these that applies is its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Header,
    Filter,
    Period,
    Total,
    Repeat,
    NoName,
    Invalid,
}

impl Reason {
    pub const ALL: [Self; 7] = [
        Self::Header,
        Self::Filter,
        Self::Period,
        Self::Total,
        Self::Repeat,
        Self::NoName,
        Self::Invalid,
    ];

    /// As JSON has it.
    pub fn name(self) -> &'static str {
        ["header", "filter", "period", "total", "repeat", "no_name", "invalid"][self as usize]
    }

    /// What follows "left out".
    pub fn words(self) -> &'static str {
        match self {
            Self::Header => "as a header",
            Self::Filter => "by a filter",
            Self::Period => "as outside the period",
            Self::Total => "as a total",
            Self::Repeat => "as a repeat",
            Self::NoName => "for want of a name",
            Self::Invalid => "as invalid",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub read: u64,
    pub counted: u64,
    left_out: [u64; Reason::ALL.len()],
    amounts: [Sum; Reason::ALL.len()],
}

/// A table's own grand total, beside the sum of all its rows.
#[derive(Clone, Debug)]
pub struct GrandTotal {
    pub file: String,
    pub line: u64,
    pub stated: Decimal,
    pub found: Decimal,
}

impl GrandTotal {
    pub fn agrees(&self) -> bool {
        Sum::from(self.stated).less(self.found).is_some_and(|rest| rest.units == 0)
    }
}

impl Ledger {
    /// Accounts for the good records of a log.
    pub fn add_counted(&mut self, records: u64) {
        self.read += records;
        self.counted += records;
    }

    pub(crate) fn add_invalid(&mut self, records: u64) {
        self.read += records;
        self.left_out[Reason::Invalid as usize] += records;
    }

    #[inline(always)]
    pub(crate) fn leave_out(&mut self, reason: Reason, amount: Option<Decimal>) {
        self.leave_out_all(1, reason, amount);
    }

    #[inline(always)]
    pub(crate) fn leave_out_all(&mut self, rows: u64, reason: Reason, amount: Option<Decimal>) {
        self.left_out[reason as usize] += rows;
        if let Some(amount) = amount {
            self.amounts[reason as usize].add(amount);
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.read += other.read;
        self.counted += other.counted;
        for index in 0..Reason::ALL.len() {
            self.left_out[index] += other.left_out[index];
            self.amounts[index].merge(other.amounts[index]);
        }
    }

    pub fn left_out(&self, reason: Reason) -> u64 {
        self.left_out[reason as usize]
    }

    /// The sum of the amounts that could be read in those rows. Totals and headers have none.
    pub fn amount(&self, reason: Reason) -> Option<Decimal> {
        let has_amounts = !matches!(reason, Reason::Header | Reason::Total);
        self.amounts[reason as usize].value().filter(|_| has_amounts && self.left_out(reason) > 0)
    }
}

/// `8 rows read: 5 counted; left out 2 by a filter and 1 as a total`
impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} read", count(self.read, "row"))?;
        if self.counted == self.read {
            return f.write_str(if self.read > 0 { ", none left out" } else { "" });
        }
        let reasons = Reason::ALL.into_iter().filter(|&reason| self.left_out(reason) > 0);
        let reasons = reasons.map(|it| format!("{} {}", grouped(self.left_out(it)), it.words()));
        write!(f, ": {} counted; left out {}", grouped(self.counted), listed(reasons, usize::MAX))
    }
}
