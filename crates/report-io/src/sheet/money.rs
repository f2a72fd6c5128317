//! How people see an amount of money.

use intake::text::grouped;
use record_parse::cell::{Decimal, currency_decimals};

/// What stands before and after the digits: a sign such as `€` leads, and a code such as `CHF` follows.
pub(crate) fn affixes(currency: Option<&str>) -> (&str, String) {
    match currency {
        Some(code) if code.ends_with(char::is_alphabetic) => ("", format!(" {code}")),
        sign => (sign.unwrap_or_default(), String::new()),
    }
}

/// A whole amount shows no decimals. Any other shows two, or a dinar's three.
pub(crate) fn shown_decimals(amount: Decimal, currency: Option<&str>) -> u8 {
    if amount.scale == 0 { 0 } else { currency.and_then(currency_decimals).unwrap_or(2).max(2) }
}

pub(super) fn shown(amount: Decimal, currency: Option<&str>) -> String {
    let rounded = amount.divided(1, shown_decimals(amount, currency)).unwrap_or(amount);
    let sign = if rounded.units < 0 { "-" } else { "" };
    let (before, after) = affixes(currency);
    format!("{sign}{before}{}{after}", grouped(rounded.abs()))
}

#[test]
fn people_see_an_amount_rounded_and_with_its_currency() {
    for (units, scale, currency, expected) in [
        (1200, 0, None, "1,200"),
        (-12_345, 1, Some("$"), "-$1,234.50"),
        (5, 2, Some("R$"), "R$0.05"),
        (999_995, 3, Some("CHF"), "1,000.00 CHF"),
        (999_995, 3, Some("KWD"), "999.995 KWD"),
        (-4, 3, Some("€"), "€0.00"),
        (-5, 3, None, "-0.01"),
        (i128::MIN, 38, None, "-1.70"),
    ] {
        assert_eq!(shown(Decimal { units, scale }, currency), expected);
    }
}
