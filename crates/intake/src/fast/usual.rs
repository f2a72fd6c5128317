//! The usual spellings of an amount and a time, read without the grammars.

use record_parse::Time;
use record_parse::cell::{Decimal, DecimalMark};

/// Digits, perhaps with one or two decimals after `mark`. Three could be a thousands separator.
#[inline(always)]
pub(crate) fn amount(text: &[u8], mark: Option<DecimalMark>) -> Option<Decimal> {
    let mark = mark.map(|mark| if mark == DecimalMark::Point { b'.' } else { b',' });
    let (whole, decimals) = match *text {
        [ref whole @ .., at, _, _] if Some(at) == mark => (whole, &text[text.len() - 2..]),
        [ref whole @ .., at, _] if Some(at) == mark => (whole, &text[text.len() - 1..]),
        _ => (text, &[][..]),
    };
    if !(1..=16).contains(&whole.len()) {
        return None;
    }
    let mut units = 0;
    for part in [whole, decimals] {
        for byte in part {
            let digit = byte.wrapping_sub(b'0');
            if digit > 9 {
                return None;
            }
            units = units * 10 + u64::from(digit);
        }
    }
    Some(Decimal { units: units.into(), scale: decimals.len() as u8 })
}

/// The `HH:MM:SS` or `HH:MM` that ends a text, and the length of what comes before it.
#[inline(always)]
pub(crate) fn clock(text: &[u8]) -> Option<(usize, Time)> {
    let (clock, length) = match *text {
        [.., a, b, b':', c, d, b':', e, f] => ([a, b, b':', c, d, b':', e, f], 8),
        [.., a, b, b':', c, d] => ([a, b, b':', c, d, b':', b'0', b'0'], 5),
        _ => return None,
    };
    let digits = u64::from_le_bytes(clock) ^ u64::from_le_bytes(*b"00:00:00");
    // A digit is now at most 9; anything more carries into its high bit.
    if (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080 != 0 {
        return None;
    }
    let [hour, _, _, minute, _, _, second, _] = (digits * 10 + (digits >> 8)).to_le_bytes();
    Some((text.len() - length, Time::new(hour, minute, second)?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use record_parse::cell::parse_amount;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_usual_amount_is_the_rules(text in "[0-9]{0,18}[.,:/]?[0-9]{0,3}[.,]?[0-9]?") {
            for mark in [DecimalMark::Point, DecimalMark::Comma] {
                let rule = parse_amount(&text).ok().and_then(|amount| amount.value(mark));
                for known in [None, Some(mark)] {
                    prop_assert!(amount(text.as_bytes(), known).is_none_or(|it| Some(it) == rule));
                }
            }
        }

        #[test]
        fn a_usual_clock_is_the_rules(text in "[0-2/][0-9:](:[0-6][0-9é]){1,2}") {
            prop_assert_eq!(clock(text.as_bytes()), text.parse().ok().map(|time| (0, time)));
        }
    }
}
