//! A value as a workbook's cell: a number with its format, or text.

use record_parse::cell::Decimal;
use rust_xlsxwriter::ExcelDateTime;

use crate::sheet::{Value, money};
use intake::text::{clip, printable};

/// A spreadsheet rounds a number that has more digits than this.
const MOST_DIGITS: u32 = 15;
const SECONDS_A_DAY: f64 = 86_400.0;

#[derive(Debug, PartialEq)]
pub(super) enum XlsxCell {
    Empty,
    Text(String),
    Number { number: f64, format: String },
}

impl XlsxCell {
    pub(super) fn of(value: Value) -> Self {
        let cell = |number, format: &str| Self::Number { number, format: format.to_owned() };
        match value {
            Value::None | Value::Bar(_) | Value::Spans(_) => Self::Empty,
            Value::Text(text) if text.is_empty() => Self::Empty,
            Value::Text(text) => Self::Text(cell_text(&text)),
            Value::Count(count) => cell(count as f64, &digits(0)),
            Value::Number { number, decimals } => cell(number, &digits(decimals)),
            Value::Difference { number, decimals } => cell(number, &signed(&digits(decimals))),
            Value::Money { amount, currency } => Self::money(amount, currency.as_deref()),
            Value::Duration { seconds, .. } => cell(seconds / SECONDS_A_DAY, "[h]:mm:ss"),
            Value::Share(share) => cell(share, "0.0%"),
            Value::Change(change) => cell(change, &signed("0.0%")),
            Value::Points(points) => cell(points * 100.0, &signed("0.0\" pts\"")),
            Value::Date(date) => match serial_number(date) {
                Some(days) => cell(days, "yyyy-mm-dd"),
                None => Self::Text(date.to_string()),
            },
        }
    }

    fn money(amount: Decimal, currency: Option<&str>) -> Self {
        let exact = amount.to_string();
        match exact.parse() {
            Ok(number) if amount.trimmed().abs().units < 10_i128.pow(MOST_DIGITS) => {
                let (before, after) = money::affixes(currency);
                let digits = digits(money::shown_decimals(amount, currency));
                let format = format!("{}{digits}{}", literal(before), literal(&after));
                Self::Number { number, format }
            }
            _ => Self::Text(exact),
        }
    }
}

/// The text as a cell can hold it: 32,767 units of UTF-16, of which a character may take two.
pub(super) fn cell_text(text: &str) -> String {
    clip(&printable(text), 16_000).into_owned()
}

/// A workbook has no dates before 1900.
fn serial_number(date: jiff::civil::Date) -> Option<f64> {
    let year = date.year().try_into().ok().filter(|year| *year >= 1900)?;
    let date =
        ExcelDateTime::from_ymd(year, date.month().unsigned_abs(), date.day().unsigned_abs());
    Some(date.ok()?.to_excel())
}

fn digits(decimals: u8) -> String {
    match decimals {
        0 => "#,##0".to_owned(),
        _ => format!("#,##0.{}", "0".repeat(decimals.into())),
    }
}

fn signed(format: &str) -> String {
    format!("+{format};-{format};{format}")
}

/// Text within a number's format.
fn literal(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("\"{}\"", printable(text).replace('"', ""))
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn figures_are_numbers_with_formats() {
        for (value, number, format) in [
            (
                Value::money(Decimal { units: -12_345, scale: 3 }, Some("€")),
                -12.345,
                "\"€\"#,##0.00",
            ),
            (Value::money(Decimal { units: 7, scale: 0 }, Some("CHF")), 7.0, "#,##0\" CHF\""),
            (
                Value::money(Decimal { units: 999_999_999_999_999_000, scale: 5 }, None),
                9_999_999_999_999.99,
                "#,##0.00",
            ),
            (Value::seconds(43_200), 0.5, "[h]:mm:ss"),
            (Value::Date(date(2024, 3, 1)), 45_352.0, "yyyy-mm-dd"),
            (Value::Change(0.25), 0.25, "+0.0%;-0.0%;0.0%"),
            (Value::Points(0.25), 25.0, "+0.0\" pts\";-0.0\" pts\";0.0\" pts\""),
        ] {
            assert_eq!(XlsxCell::of(value), XlsxCell::Number { number, format: format.into() });
        }
    }

    #[test]
    fn what_a_workbook_would_change_is_text() {
        for (value, text) in [
            (
                Value::money(Decimal { units: 1_000_000_000_000_001, scale: 2 }, Some("$")),
                "10000000000000.01",
            ),
            (Value::Date(date(1899, 12, 31)), "1899-12-31"),
        ] {
            assert_eq!(XlsxCell::of(value), XlsxCell::Text(text.into()));
        }
    }
}
