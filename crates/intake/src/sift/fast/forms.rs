//! Amounts with a currency or thousands separators, such as `$1,250.00`.
//!
//! A column has few forms. The rules read each once, with a 1 for every digit but a leading
//! zero, and after that only the digits of a cell need reading.

use record_parse::cell::{Decimal, DecimalMark, parse_amount};

use crate::fast::memo::{Key, Memo};
use crate::fast::usual::Usual;
use crate::sift::amounts::Amounts;

/// The most digits that surely fit 64 bits.
const DIGITS: usize = 18;

/// For each form, its number of decimals, or `None` if it must be left to the rules.
#[derive(Default)]
pub(super) struct Forms(Memo<Option<u8>>);

impl Forms {
    /// The value of a cell, if counting it would add nothing to what is known of its column.
    #[inline(never)]
    pub(super) fn read(&mut self, cell: &[u8], column: &Amounts) -> Option<Usual> {
        let (mark, currency) = column.settled()?;
        let mut room = [0; 32];
        let (form, units) = take_apart(cell, &mut room)?;
        let key = Key::of(form);
        let scale = self.0.get(key).unwrap_or_else(|| {
            let scale = str::from_utf8(form).ok().and_then(|it| scale_of(it, mark, currency));
            self.0.keep(key, scale)
        });
        Some(Usual { units, scale: scale? })
    }
}

/// The form of a cell, and its digits as one number.
#[inline(always)]
fn take_apart<'a>(cell: &[u8], room: &'a mut [u8; 32]) -> Option<(&'a [u8], u64)> {
    let form = room.get_mut(..cell.len())?;
    let mut units = 0_u64;
    for (place, &byte) in form.iter_mut().zip(cell) {
        let digit = byte.wrapping_sub(b'0');
        let with_digit = units.wrapping_mul(10).wrapping_add(digit.into());
        // No group of thousands starts with 0, so there a 0 is a part of the form.
        let stand_in = if with_digit == 0 { b'0' } else { b'1' };
        (*place, units) = if digit < 10 { (stand_in, with_digit) } else { (byte, units) };
    }
    Some((form, units))
}

/// The decimals of a form, if its value is just its digits and it has no other currency.
fn scale_of(form: &str, mark: DecimalMark, currency: Option<&str>) -> Option<u8> {
    let amount = parse_amount(form).ok().filter(|it| !it.has_multiplier())?;
    if amount.currency().is_some_and(|own| Some(own) != currency) {
        return None;
    }
    let Decimal { units, scale } = amount.value(mark)?;
    let digits: String = form.matches(|c: char| c.is_ascii_digit()).collect();
    let is_digits = digits.len() <= DIGITS && digits.parse() == Ok(units) && units > 0;
    // A sign may be that of an exponent, whose digits are not those of the value.
    (is_digits && scale <= 2 && !form.contains(['+', '-'])).then_some(scale)
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_form_reads_as_the_rule_does(
        text in "[-(]?(\\$|€ |CHF |R\\$)?[0-9]{0,3}([,.' ][0-9]{2,3}){0,3}([.,][0-9-]{0,3})?(e-1|e\\+0| kr|k| €|\\)| EUR)?",
    ) {
        for mark in [DecimalMark::Point, DecimalMark::Comma] {
            let mut room = [0; 32];
            let Some((form, units)) = take_apart(text.as_bytes(), &mut room) else { continue };
            let form = str::from_utf8(form).unwrap();
            let currency = parse_amount(form).ok().and_then(|it| it.currency());
            let Some(scale) = scale_of(form, mark, currency) else { continue };
            let rule = parse_amount(&text).unwrap();
            proptest::prop_assert_eq!(rule.value(mark), Some(Usual { units, scale }.decimal()));
            proptest::prop_assert_eq!(rule.currency(), currency);
        }
    }
}
