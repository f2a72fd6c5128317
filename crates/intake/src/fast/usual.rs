//! The usual spelling of an amount, read without the grammar.

use record_parse::cell::{Decimal, DecimalMark};

use super::raw::Raw;

/// An amount that, unlike a [`Decimal`], fits in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Usual {
    pub units: u64,
    pub scale: u8,
}

impl Usual {
    #[inline(always)]
    pub(crate) fn decimal(self) -> Decimal {
        Decimal { units: self.units.into(), scale: self.scale }
    }
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Digits, perhaps with one or two decimals after `mark`. Three could be a thousands separator.
#[inline(always)]
pub(crate) fn amount(cell: Raw<'_>, mark: Option<DecimalMark>) -> Option<Usual> {
    let mark = mark.map(|mark| if mark == DecimalMark::Point { b'.' } else { b',' });
    let length = cell.end - cell.start;
    let (1..=8, Some(&last)) = (length, cell.text.get(..cell.end)?.last_chunk::<8>()) else {
        let Usual { units, scale } = long_amount(cell.bytes(), mark)?;
        return Some(Usual { units, scale });
    };
    // The bytes before the cell become zeros, and so does the place of a mark that is taken out.
    let bytes = (u64::from_le_bytes(last) ^ ZEROS) & u64::MAX << (64 - 8 * length);
    let (digits, scale) = match mark {
        Some(mark) if length > 3 && last[5] == mark => (bytes << 24 >> 16 | bytes >> 48 << 48, 2),
        Some(mark) if length > 2 && last[6] == mark => (bytes << 16 >> 8 | bytes >> 56 << 56, 1),
        _ => (bytes, 0),
    };
    if !are_digits(digits) {
        return None;
    }
    // Neighbours combine into pairs, fours, then all eight.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(Usual { units: fours.wrapping_mul(10_000 << 32 | 1) >> 32, scale })
}

#[inline(never)]
fn long_amount(text: &[u8], mark: Option<u8>) -> Option<Usual> {
    let (whole, decimals) = match *text {
        [ref whole @ .., at, _, _] if Some(at) == mark => (whole, &text[text.len() - 2..]),
        [ref whole @ .., at, _] if Some(at) == mark => (whole, &text[text.len() - 1..]),
        _ => (text, &[][..]),
    };
    let add = |units: u64, digit: &u8| {
        digit.is_ascii_digit().then(|| units * 10 + u64::from(digit - b'0'))
    };
    let whole = Some(whole).filter(|whole| (1..=16).contains(&whole.len()))?;
    let units = whole.iter().chain(decimals).try_fold(0, add)?;
    Some(Usual { units, scale: decimals.len() as u8 })
}

/// Whether each byte is at most 9. Anything more carries into its high bit.
#[inline(always)]
fn are_digits(bytes: u64) -> bool {
    (bytes.wrapping_add(0x7676_7676_7676_7676) | bytes) & 0x8080_8080_8080_8080 == 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use record_parse::cell::parse_amount;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_usual_amount_is_the_rules(text in "([0-9]{0,6}|[0-9]{0,18})[.,:/]?[0-9]{0,3}[.,]?[0-9]?") {
            for mark in [DecimalMark::Point, DecimalMark::Comma] {
                let rule = parse_amount(&text).ok().and_then(|amount| amount.value(mark));
                for known in [None, Some(mark)] {
                    let within = format!("9.,123,.{text}");
                    let found = amount(Raw { start: 8, ..Raw::of(&within) }, known);
                    prop_assert!(found.is_none_or(|it| Some(it.decimal()) == rule));
                    prop_assert_eq!(found, long_amount(text.as_bytes(), known.map(|it| b".,"[it as usize])));
                }
            }
        }
    }
}
