//! What a cell says beside the number that is read from it.

use intake::Cell;
use intake::text::has_nonzero_digit;
use intake::words::Heading;
use record_parse::cell::{Decimal, DecimalMark, parse_amount};

use crate::words::PER_CENTS;

/// On each line, ways to write what may be one currency.
const SPELLINGS: &[&[&str]] = &[
    &["€", "EUR"],
    &["£", "GBP"],
    &["$", "US$", "USD"],
    &["$", "C$", "CA$", "CAD"],
    &["$", "A$", "AU$", "AUD"],
    &["$", "NZ$", "NZD"],
    &["$", "MX$", "MXN"],
    &["R$", "BRL"],
    &["¥", "JPY"],
    &["¥", "CNY"],
    &["₹", "Rs", "INR"],
    &["zł", "PLN"],
    &["kr", "DKK"],
    &["kr", "NOK"],
    &["kr", "SEK"],
];

pub fn currency(cell: Cell<&str>) -> Option<&str> {
    match cell {
        Cell::Text(text) => parse_amount(text).ok()?.currency(),
        _ => cell.currency(),
    }
}

pub fn may_be_one_currency(a: &str, b: &str) -> bool {
    a == b || SPELLINGS.iter().any(|same| same.contains(&a) && same.contains(&b))
}

pub fn heads_per_cents(header: &str) -> bool {
    header.contains('%') || Heading::new(header).has(PER_CENTS)
}

/// The number that stands, or that a workbook shows, before a `%`.
pub fn per_cent(cell: Cell<&str>) -> Option<Decimal> {
    match cell {
        Cell::Text(text) => small_number(text.strip_suffix('%')?),
        _ if cell.is_fraction() => {
            let fraction = parse_amount(&cell.text()).ok()?.value(DecimalMark::Point)?;
            Some(fraction.checked_mul(Decimal::whole(100))?.trimmed())
        }
        _ => None,
    }
}

/// A cell's number or per cent without its sign, unless that is zero. It serves only to judge a
/// column, since it takes no account of the decimal mark.
pub fn size(cell: Cell<&str>) -> Option<Decimal> {
    let text = cell.text();
    let digits = Some(text.trim_end_matches('%')).filter(|digits| has_nonzero_digit(digits));
    let number = small_number(digits?)?;
    Some(number.abs().trimmed())
}

/// Reads `12.345` and `12,345` alike, as a number with decimals.
fn small_number(text: &str) -> Option<Decimal> {
    let amount = parse_amount(text).ok()?;
    let readings = [DecimalMark::Point, DecimalMark::Comma].map(|mark| amount.value(mark));
    readings.into_iter().flatten().max_by_key(|number| number.scale)
}
