//! What a rule was looking for, and how to say it.

use std::fmt;

/// What a grammar rule was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names and `Display` say it all")]
pub enum Expected {
    Teller,
    Customer,
    Time,
    Count,
    RegionId,
    RegionName,
    AgentId,
    Shift,
    SaleId,
    Value,
    /// An integer that fits 64 bits, where a longer one stands.
    SmallerInteger,
    EndOfLine,
    Duration,
    Amount,
    ClosingQuote,
    /// The complaint of one of nom's own parsers, in a grammar of yours.
    Other,
    Date,
    UnixTime,
    Field,
    Event,
    PayRule,
    Over,
    Threshold,
    For,
    Place,
    PlainAmount,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Teller => "a teller id",
            Self::Customer => "a customer id",
            Self::Time => "a time of day such as 09:05:00AM or 14:30",
            Self::Count => "the numbers of regions, agents and sales",
            Self::RegionId => "a region id, which is an integer",
            Self::RegionName => "a region name",
            Self::AgentId => "an agent id, which is an integer",
            Self::Shift => "a shift: morning, afternoon or night",
            Self::SaleId => "a sale id, which is an integer",
            Self::Value => "a value, which is an integer with no separator or currency",
            Self::SmallerInteger => "an integer that fits in 64 bits",
            Self::EndOfLine => "the end of the line",
            Self::Date => "a date such as 2024-03-01 or 1 March 2024",
            Self::Duration => "a duration such as 90, 1:30, 0:01:30 or 1m30s",
            Self::Amount => "an amount such as 1200, $1,200.50 or 1.200,50 €",
            Self::ClosingQuote => "this quote to be closed at the end of its cell",
            Self::UnixTime => "a time in Unix seconds",
            Self::Field => "`|` and another field",
            Self::Event => "`|` and the name of an event, such as ENTERQUEUE",
            Self::PayRule => "a rate such as 2%, or an amount with no currency as in 25 per sale",
            Self::Over => "`over`, `if` or the end of the rule",
            Self::Threshold => {
                "`quota`, `120% of quota`, or an amount with no currency such as 1,000.50"
            }
            Self::For => "`%`, `per sale`, `at` or `for`",
            Self::Place => "a place such as 1st or 2nd",
            Self::PlainAmount => "an amount such as 1000 or 1,000.50",
            Self::Other => "something else",
        })
    }
}
