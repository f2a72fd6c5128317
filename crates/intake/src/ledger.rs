//! The account of every row: counted, or left out for one reason.

use std::fmt;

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
    /// It is an event that says nothing of the result.
    Unrelated,
}

impl Reason {
    pub const ALL: [Self; 8] = [
        Self::Header,
        Self::Filter,
        Self::Period,
        Self::Total,
        Self::Repeat,
        Self::NoName,
        Self::Invalid,
        Self::Unrelated,
    ];

    /// As JSON has it.
    pub fn name(self) -> &'static str {
        ["header", "filter", "period", "total", "repeat", "no_name", "invalid", "other_event"]
            [self as usize]
    }

    /// What follows "left out".
    pub fn words(self) -> &'static str {
        match self {
            Self::Header => "as a header or footer",
            Self::Filter => "by a filter",
            Self::Period => "as outside the period",
            Self::Total => "as a total",
            Self::Repeat => "as a repeat",
            Self::NoName => "for want of a name",
            Self::Invalid => "as invalid",
            Self::Unrelated => "as another kind of event",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub read: u64,
    pub counted: u64,
    left_out: [u64; Reason::ALL.len()],
}

impl Ledger {
    pub fn add_counted(&mut self, rows: u64) {
        self.read += rows;
        self.counted += rows;
    }

    pub(crate) fn add_left_out(&mut self, rows: u64, reason: Reason) {
        self.read += rows;
        self.left_out[reason as usize] += rows;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.add_counted(other.counted);
        Reason::ALL.into_iter().for_each(|it| self.add_left_out(other.left_out(it), it));
    }

    pub fn left_out(&self, reason: Reason) -> u64 {
        self.left_out[reason as usize]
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
