//! One typed value, as CSV and people read it.

use std::fmt;

use jiff::civil::Date;
use record_parse::cell::Decimal;

use super::money;
use intake::text::grouped;

/// Stands for a figure that does not exist.
pub const NONE: &str = "–";

/// The length of a full bar in a terminal.
const BLOCKS: f64 = 16.0;
/// The characters of a line of spans.
const LINE: u32 = 32;

/// Displaying a value gives the form for people.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A dash for people and empty in CSV. For a blank in both, use empty text.
    None,
    Text(String),
    Count(u64),
    Number {
        number: f64,
        decimals: u8,
    },
    /// A number that people see with its sign, such as places gained.
    Difference {
        number: f64,
        decimals: u8,
    },
    /// People see it rounded and with its currency, and CSV with every decimal.
    Money {
        amount: Decimal,
        currency: Option<String>,
    },
    /// People see `4m 05s`, and CSV the seconds with these decimals.
    Duration {
        seconds: f64,
        decimals: u8,
    },
    /// A fraction: `80.5%`, or `0.8050` in CSV.
    Share(f64),
    Date(Date),
    /// A relative change, as a fraction: `+12.5%`.
    Change(f64),
    /// The difference of two shares: `+2.5 pts`.
    Points(f64),
    /// A bar, from 0 to 1 of its full length. A workbook leaves it out.
    Bar(f64),
    /// Parts of a line, each with its start and end from 0 to 1. A workbook leaves them out.
    Spans(Vec<[f64; 2]>),
}

impl Value {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: f64, decimals: u8) -> Self {
        Self::Number { number, decimals }
    }

    pub fn money(amount: Decimal, currency: Option<&str>) -> Self {
        Self::Money { amount, currency: currency.map(String::from) }
    }

    /// A duration in whole seconds.
    pub fn seconds(seconds: u32) -> Self {
        Self::Duration { seconds: seconds.into(), decimals: 0 }
    }

    /// A duration with two decimals in CSV.
    pub fn mean_seconds(seconds: f64) -> Self {
        Self::Duration { seconds, decimals: 2 }
    }

    /// The relative change between two figures. From zero there is none.
    pub fn change(before: f64, after: f64) -> Self {
        if before == 0.0 { Self::None } else { Self::Change((after - before) / before.abs()) }
    }

    pub fn bar(count: u64, most: u64) -> Self {
        Self::Bar(count as f64 / most.max(1) as f64)
    }

    pub(crate) fn csv(self) -> String {
        match self {
            Self::None | Self::Bar(_) | Self::Spans(_) => String::new(),
            Self::Text(text) => text,
            Self::Count(count) => count.to_string(),
            Self::Number { number, decimals }
            | Self::Difference { number, decimals }
            | Self::Duration { seconds: number, decimals } => fixed(number, decimals),
            Self::Money { amount, .. } => amount.to_string(),
            Self::Share(fraction) | Self::Change(fraction) | Self::Points(fraction) => {
                fixed(fraction, 4)
            }
            Self::Date(date) => date.to_string(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            other => *other == Self::None,
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        match self {
            Self::None | Self::Text(_) | Self::Date(_) | Self::Spans(_) => false,
            Self::Count(count) => *count == 0,
            Self::Money { amount, .. } => amount.units == 0,
            Self::Number { number, .. }
            | Self::Difference { number, .. }
            | Self::Duration { seconds: number, .. }
            | Self::Share(number)
            | Self::Change(number)
            | Self::Points(number)
            | Self::Bar(number) => *number == 0.0,
        }
    }

    pub(crate) fn is_figure(&self) -> bool {
        !matches!(self, Self::None | Self::Text(_) | Self::Date(_)) && !self.is_drawing()
    }

    pub(crate) fn is_drawing(&self) -> bool {
        matches!(self, Self::Bar(_) | Self::Spans(_))
    }
}

impl From<Option<Value>> for Value {
    fn from(value: Option<Value>) -> Self {
        value.unwrap_or(Self::None)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str(NONE),
            Self::Text(text) => f.write_str(text),
            Self::Count(count) => f.write_str(&grouped(count)),
            Self::Number { number, decimals } => f.write_str(&grouped(fixed(*number, *decimals))),
            Self::Difference { number, decimals } => f.write_str(&signed(*number, *decimals)),
            Self::Money { amount, currency } => {
                f.write_str(&money::shown(*amount, currency.as_deref()))
            }
            Self::Duration { seconds, .. } => f.write_str(&duration(*seconds)),
            Self::Share(share) => write!(f, "{}%", grouped(fixed(share * 100.0, 1))),
            Self::Date(date) => date.fmt(f),
            Self::Change(change) => write!(f, "{}%", signed(change * 100.0, 1)),
            Self::Points(points) => write!(f, "{} pts", signed(points * 100.0, 1)),
            // Rounding up lets anything above zero show.
            Self::Bar(share) => f.write_str(&"█".repeat((share.min(1.0) * BLOCKS).ceil() as usize)),
            Self::Spans(spans) => (0..LINE).try_for_each(|at| {
                let middle = (f64::from(at) + 0.5) / f64::from(LINE);
                let is_in = spans.iter().any(|&[start, end]| (start..end).contains(&middle));
                f.write_str(if is_in { "━" } else { " " })
            }),
        }
    }
}

impl maud::Render for Value {
    fn render(&self) -> maud::Markup {
        maud::html! { (self.to_string()) }
    }
}

/// `45s`, `4m 05s`, `1h 04m 05s`.
pub fn duration(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m {seconds:02}s"),
        (hours, minutes, seconds) => format!("{hours}h {minutes:02}m {seconds:02}s"),
    }
}

/// A number with these decimals. What rounds to zero has no sign.
fn fixed(number: f64, decimals: u8) -> String {
    let text = format!("{number:.*}", usize::from(decimals));
    if is_nought(&text) { text.replace('-', "") } else { text }
}

fn signed(number: f64, decimals: u8) -> String {
    let text = grouped(fixed(number, decimals));
    if number > 0.0 && !is_nought(&text) { format!("+{text}") } else { text }
}

fn is_nought(digits: &str) -> bool {
    digits.chars().all(|c| matches!(c, '-' | '0' | '.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_a_form_for_people_and_one_for_csv() {
        for (value, shown, csv) in [
            (Value::None, "–", ""),
            (Value::Count(12_345), "12,345", "12345"),
            (Value::number(1234.56, 1), "1,234.6", "1234.6"),
            (Value::Difference { number: 2.0, decimals: 0 }, "+2", "2"),
            (Value::seconds(3845), "1h 04m 05s", "3845"),
            (Value::mean_seconds(245.126), "4m 05s", "245.13"),
            (Value::Share(0.805), "80.5%", "0.8050"),
            (Value::Date(jiff::civil::date(2024, 3, 1)), "2024-03-01", "2024-03-01"),
            (Value::change(-8.0, -7.0), "+12.5%", "0.1250"),
            (Value::change(0.0, 7.0), "–", ""),
            (Value::Points(-0.025), "-2.5 pts", "-0.0250"),
            (Value::Points(-0.000_01), "0.0 pts", "0.0000"),
            (Value::bar(1, 1000), "█", ""),
        ] {
            assert_eq!(value.to_string(), shown);
            assert_eq!(value.csv(), csv);
        }
    }
}
