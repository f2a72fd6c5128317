//! A cell's value, whichever way it is written.

use std::borrow::Cow;

use record_parse::cell::{Decimal, DecimalMark, parse_amount};

use super::when::{self, When};
use crate::layout::Mark;
use crate::source::Cell;
use crate::time::{Calendar, Moment};

/// One text for all spellings of a number, a date or a time. Any other cell keeps its own.
pub(crate) fn value_text<'a>(cell: Cell<&'a str>, mark: Mark, calendar: &Calendar) -> Cow<'a, str> {
    let text = cell.text();
    if !text.contains(|c: char| c.is_ascii_digit()) || text.bytes().all(|it| it.is_ascii_digit()) {
        return text;
    }
    let mark = mark.get().filter(|_| matches!(cell, Cell::Text(_))).unwrap_or(DecimalMark::Point);
    // `INV001` and `ORD001` would both be the amount 1.
    let amount = parse_amount(&text).ok().filter(|it| {
        it.currency()
            .is_none_or(|sign| !sign.chars().all(char::is_alphabetic) || text.contains(' '))
    });
    let number = amount.and_then(|it| it.value(mark)).map(Decimal::trimmed);
    let value = number.map(|it| it.to_string()).or_else(|| match when::parse(cell, calendar) {
        When::At(Moment { day: None, time, .. }, _) => Some(time.to_string()),
        When::At(Moment { day: Some(day), time, .. }, _) if time.seconds() > 0 => {
            Some(format!("{} {time}", day.date()?))
        }
        date => Some(date.day()?.date()?.to_string()),
    });
    value.map_or(text, Cow::from)
}
