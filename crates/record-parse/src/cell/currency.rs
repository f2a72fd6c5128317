//! The currency beside an amount.

use iso_currency::Currency;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while_m_n, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize, verify};
use nom::sequence::terminated;

use crate::mismatch::Parsed;

const SYMBOLS: &str = "$£€¥₹₩₽₺₪₫₴₦₱฿";

/// Beside these and the ISO codes, letters are refused: they may be a multiplier (`5k`) or a sign
/// (`40 CR`).
const WORDS: [&str; 8] = ["Ft", "Kč", "kr", "lei", "RM", "Rp", "Rs", "zł"];

/// `currency = *2capital symbol / word ["."]`, as in `$`, `R$`, `CHF` and `kr.`
pub(super) fn currency(input: &str) -> Parsed<'_, &str> {
    let country = take_while_m_n(0, 2, |c: char| c.is_ascii_uppercase());
    let known = |word: &str| WORDS.contains(&word) || iso_decimals(word).is_some();
    let word = terminated(verify(take_while1(char::is_alphabetic), known), opt(char('.')));
    alt((recognize((country, one_of(SYMBOLS))), word)).parse(input)
}

/// Whether the capitals before a symbol count thousands or more, and name no country.
pub(super) fn has_multiplier(currency: &str) -> bool {
    let capitals = currency.strip_suffix(|symbol| SYMBOLS.contains(symbol));
    // `T€` is German for thousands of euros, but `T$` is Tonga's currency.
    matches!(capitals, Some("K" | "M" | "MM" | "MN" | "B" | "BN")) || currency == "T€"
}

/// The decimals of a currency's smallest unit, from its ISO 4217 code or its sign.
///
/// `None` for a text that does not settle it, as `¥` does not: yuan have two decimals, and yen none.
///
/// ```
/// use record_parse::cell::currency_decimals;
///
/// assert_eq!(["JPY", "€", "KWD", "¥"].map(currency_decimals), [Some(0), Some(2), Some(3), None]);
/// ```
pub fn currency_decimals(name: &str) -> Option<u8> {
    match name {
        "JP¥" | "₩" | "₫" => Some(0),
        "¥" => None,
        _ => iso_decimals(name).or_else(|| matches!(currency(name), Ok(("", _))).then_some(2)),
    }
}

/// `None` too for the codes that are no money, such as gold's.
fn iso_decimals(code: &str) -> Option<u8> {
    Currency::from_code(code)?.exponent()?.try_into().ok()
}
