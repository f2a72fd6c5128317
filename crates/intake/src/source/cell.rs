//! One cell: typed from a workbook, text from a file.

use std::borrow::Cow;

use jiff::civil::{DateTime, Time};
use record_parse::cell::Decimal;

use crate::text::{composed, same};
use crate::words::is_error_value;

/// `T` is how text is held: borrowed, or as a place in a `Batch`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cell<T> {
    #[default]
    Empty,
    /// Trimmed, and never empty.
    Text(T),
    /// A workbook's number, with the currency, the `%` or the leading zeros that its format shows.
    Number { value: f64, sign: Option<T> },
    /// A workbook's date, its time to the second, and the seconds ahead of UTC if it says.
    Date(DateTime, Option<i32>),
    /// A workbook's time of day or length of time, in seconds.
    Clock(u32),
    /// A workbook's error value, or a formula that was never calculated, in words.
    Broken(T),
}

pub(super) const PER_CENT: &str = "%";
pub(super) const NEVER_CALCULATED: Cell<&str> = Cell::Broken("a formula that was never calculated");

impl<T> Cell<T> {
    #[inline]
    pub(super) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Cell<U> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Text(text) => Cell::Text(convert(text)),
            Self::Number { value, sign } => Cell::Number { value, sign: sign.map(convert) },
            Self::Date(at, offset) => Cell::Date(at, offset),
            Self::Clock(seconds) => Cell::Clock(seconds),
            Self::Broken(text) => Cell::Broken(convert(text)),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }
}

impl<'a> Cell<&'a str> {
    /// The cell of a text that may have padding.
    #[inline]
    pub fn of_text(text: &'a str) -> Self {
        match record_parse::delimited::trim(text) {
            "" => Self::Empty,
            text => Self::Text(text),
        }
    }

    /// Whether it is a workbook's number that is shown in per cent, as 0.15 is by `15%`.
    pub fn is_fraction(self) -> bool {
        matches!(self, Self::Number { sign: Some(PER_CENT), .. })
    }

    /// The currency that a workbook's number is shown with.
    pub fn currency(self) -> Option<&'a str> {
        let Self::Number { sign, .. } = self else { return None };
        sign.filter(|sign| *sign != PER_CENT && !sign.starts_with('0'))
    }

    /// The text, with the zeros that a workbook shows before a code such as `0041`.
    pub fn padded_text(self) -> Cow<'a, str> {
        match self {
            Self::Number { value: 0.0.., sign: Some(zeros) } if zeros.starts_with('0') => {
                format!("{:0>1$}", self.text(), zeros.len()).into()
            }
            _ => self.text(),
        }
    }

    /// The cell as a name or a message shows it. Dates and times are ISO.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Broken(text) => composed(text.into()),
            Self::Number { value, .. } => number_text(value).into(),
            Self::Date(at, _) if at.time() == Time::MIN => at.date().to_string().into(),
            Self::Date(at, _) => format!("{} {}", at.date(), at.time()).into(),
            Self::Clock(seconds) => {
                format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60).into()
            }
        }
    }

    /// Whether this is the value that an option names.
    pub fn says(self, value: &str) -> bool {
        // A workbook may show `01`, `9:00:00` or a date alone, where the cell holds something else.
        match self {
            Self::Text(text) => same(text, value),
            Self::Number { .. } if !value.contains(char::is_alphabetic) => {
                value.parse().is_ok_and(|value| number_text(value) == self.text())
            }
            Self::Clock(_) if self.text().strip_prefix('0') == Some(value) => true,
            Self::Date(at, _) if at.date().to_string() == value => true,
            _ => same(&self.text(), value),
        }
    }

    /// Whether it is an error value, in a workbook or as a spreadsheet saves it in text.
    #[inline]
    pub fn is_broken(self) -> bool {
        match self {
            Self::Text(text) => text.starts_with('#') && is_error_value(text),
            cell => matches!(cell, Self::Broken(_)),
        }
    }
}

/// The number at Excel's 15 digits, so that 0.1 + 0.2 is 0.3.
fn number_text(value: f64) -> String {
    let text = format!("{value:.14e}").parse().unwrap_or(value).to_string();
    let most = usize::from(Decimal::MAX_SCALE);
    match text.split_once('.') {
        Some((_, decimals)) if decimals.len() > most => {
            format!("{value:.most$}").trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => text,
    }
}
