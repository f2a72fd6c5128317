//! The way from the sum of an export's rows to the report's total.

use intake::Reason;
use record_parse::cell::Decimal;

/// What makes a row that counts worth something else than it says, in the order of working.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    OrderValue,
    Discount,
    Refund,
    Share,
}

impl Adjustment {
    pub const ALL: [Self; 4] = [Self::OrderValue, Self::Discount, Self::Refund, Self::Share];
}

/// One row, from what it says to what it is worth.
#[derive(Clone, Copy, Debug)]
pub struct Adjusted {
    /// The value that decides whether it is a sale. A refund has none, nor has a line whose order
    /// is counted on another.
    pub sold: Option<Decimal>,
    /// How much each adjustment added to the row's value.
    pub changes: [Decimal; Adjustment::ALL.len()],
    pub worth: Decimal,
}

impl Adjusted {
    pub fn new(written: Decimal) -> Self {
        Self { sold: Some(written), changes: [Decimal::ZERO; _], worth: written }
    }

    /// A line whose order has its total on another.
    #[inline]
    pub fn later_line(written: Decimal) -> Self {
        let mut changes = [Decimal::ZERO; _];
        changes[Adjustment::OrderValue as usize] = -written;
        Self { sold: None, changes, worth: Decimal::ZERO }
    }

    /// `None` if the change overflows.
    #[inline]
    pub fn step(&mut self, adjustment: Adjustment, worth: Decimal) -> Option<()> {
        self.changes[adjustment as usize] = worth.checked_sub(self.worth)?;
        self.worth = worth;
        Some(())
    }
}

/// The first step's amount and those that follow add up to the last's.
#[derive(Clone, Debug)]
pub struct Step {
    pub cause: Cause,
    /// How many rows it starts with, leaves out or ends with.
    pub rows: u64,
    pub amount: Decimal,
    /// What it is made of: a filter of the values that it left out, and the last of sales and refunds.
    pub parts: Vec<Step>,
}

impl Step {
    pub fn new(cause: Cause, rows: u64, amount: Decimal) -> Self {
        Self { cause, rows, amount, parts: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// All the rows of the period.
    Period,
    /// With its conditions, as they were typed.
    Filter(String),
    /// One of the values that a filter left out; `None` for an empty cell.
    Value {
        header: String,
        value: Option<String>,
    },
    LeftOut(Reason),
    Lost,
    Adjusted(Adjustment),
    /// Under `--each`, the refunds of periods that have no sale, and so no ranking.
    Unranked,
    Sales,
    Refunds,
    Counted,
}

impl Cause {
    /// The name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Period => "period",
            Self::Filter(_) => "filter",
            Self::Value { .. } => "value",
            Self::LeftOut(reason) => reason.name(),
            Self::Lost => "lost",
            Self::Adjusted(Adjustment::OrderValue) => "order_value",
            Self::Adjusted(Adjustment::Discount) => "discount",
            Self::Adjusted(Adjustment::Refund) => "refund",
            Self::Adjusted(Adjustment::Share) => "share",
            Self::Unranked => "unranked",
            Self::Sales => "sales",
            Self::Refunds => "refunds",
            Self::Counted => "counted",
        }
    }
}
