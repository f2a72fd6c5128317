//! An amount of money, exactly.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::currency::{currency, has_multiplier};
use super::digits;
use crate::error::{Error, Expected, Parsed, expect, mismatch};
use crate::lines::parse_whole;
use crate::token::blanks;

/// What stands before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    fn of(separator: char) -> Option<Self> {
        match separator {
            '.' => Some(Self::Point),
            ',' => Some(Self::Comma),
            _ => None,
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// The number `units` / 10^`scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    /// All its digits, with the sign: at most 30 in a parsed amount.
    pub units: i128,
    /// How many of them are decimals: at most [`Decimal::MAX_SCALE`] in a parsed amount.
    pub scale: u8,
}

impl Decimal {
    /// The most decimals that an amount may have.
    pub const MAX_SCALE: u8 = 20;
}

/// An amount as written. `1,200` has two values, so the caller supplies the column's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount<'a> {
    currency: Option<&'a str>,
    units: i128,
    /// The number of decimals under each mark, or `None` if the cell contradicts it.
    scales: Scales,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Scales {
    point: Option<u8>,
    comma: Option<u8>,
}

impl Scales {
    const WHOLE: Self = Self { point: Some(0), comma: Some(0) };
}

impl<'a> Amount<'a> {
    /// The currency sign or code, as written.
    #[inline]
    pub fn currency(&self) -> Option<&'a str> {
        self.currency
    }

    /// Whether the currency holds a multiplier, as in `2 M€` or `5 K$`. The value leaves it out.
    pub fn has_multiplier(&self) -> bool {
        self.currency.is_some_and(has_multiplier)
    }

    /// Whether it is above zero, under either mark.
    #[inline]
    pub fn is_positive(&self) -> bool {
        self.units > 0
    }

    /// The value in a column with this mark, or `None` if the cell contradicts the mark.
    #[inline]
    pub fn value(&self, mark: DecimalMark) -> Option<Decimal> {
        let scale = match mark {
            DecimalMark::Point => self.scales.point,
            DecimalMark::Comma => self.scales.comma,
        };
        scale.map(|scale| Decimal { units: self.units, scale })
    }
}

/// Parses a cell that holds an amount.
///
/// ```
/// use record_parse::cell::{Decimal, DecimalMark, parse_amount};
///
/// let amount = parse_amount("(1.234,56 €)")?;
/// assert_eq!(amount.currency(), Some("€"));
/// assert_eq!(amount.value(DecimalMark::Comma), Some(Decimal { units: -123_456, scale: 2 }));
/// assert_eq!(amount.value(DecimalMark::Point), None);
/// # Ok::<(), record_parse::Error>(())
/// ```
#[inline]
pub fn parse_amount(text: &str) -> Result<Amount<'_>, Error> {
    parse_whole(text, amount)
}

/// `amount = *affix number *affix / dash`, with at most one currency and one sign or pair of brackets.
#[inline]
pub fn amount(input: &str) -> Parsed<'_, Amount<'_>> {
    match undecorated(input) {
        Some(amount) => Ok((&input[input.len()..], amount)),
        None => expect(Expected::Amount, input, alt((decorated, dash)).parse(input)),
    }
}

/// `1200` or `12.50` up to the end, as programs write them, read without allocating.
#[inline]
fn undecorated(input: &str) -> Option<Amount<'_>> {
    let (mut units, mut point) = (0_i64, None);
    for (at, byte) in input.bytes().enumerate() {
        match byte {
            b'0'..=b'9' if at < 18 => units = units * 10 + i64::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(at),
            _ => return None,
        }
    }
    let scales = match point.map(|at| input.len() - at - 1) {
        None if !input.is_empty() => Scales::WHOLE,
        None | Some(0 | 3) => return None,
        Some(decimals) => Scales { point: Some(decimals as u8), comma: None },
    };
    Some(Amount { currency: None, units: units.into(), scales })
}

/// `dash = currency blanks "-" / "-" blanks currency`: zero in Excel's accounting format.
fn dash(input: &str) -> Parsed<'_, Amount<'_>> {
    alt((terminated(currency, (blanks, char('-'))), preceded((char('-'), blanks), currency)))
        .map(|name| Amount { currency: Some(name), units: 0, scales: Scales::WHOLE })
        .parse(input)
}

enum Affix<'a> {
    Sign(char),
    Currency(&'a str),
}

fn decorated(input: &str) -> Parsed<'_, Amount<'_>> {
    let affix = |signs| alt((one_of(signs).map(Affix::Sign), currency.map(Affix::Currency)));
    let (before, after) = (terminated(affix("-−+("), blanks), preceded(blanks, affix("-−)")));
    let (rest, (before, (units, scales), after)) =
        (many0(before), alt((scientific, number)), many0(after)).parse(input)?;
    let (mut signs, mut currency) = (String::new(), None);
    for affix in before.into_iter().chain(after) {
        match affix {
            Affix::Sign(sign) => signs.push(sign),
            Affix::Currency(name) if currency.is_none() => currency = Some(name),
            Affix::Currency(_) => return mismatch(input, Expected::Amount),
        }
    }
    match signs.as_str() {
        "" | "+" => Ok((rest, Amount { currency, units, scales })),
        "-" | "−" | "()" => Ok((rest, Amount { currency, units: -units, scales })),
        _ => mismatch(input, Expected::Amount),
    }
}

/// `scientific = digit [("." / ",") digits] ("e" / "E") ("+" / "-") digits`, unless digits were
/// dropped to write it.
fn scientific(input: &str) -> Parsed<'_, (i128, Scales)> {
    let first = verify(digits, |first: &str| first.len() == 1);
    let (rest, (first, fraction, letter, sign, power)) =
        (first, opt((one_of(".,"), digits)), one_of("eE"), one_of("+-"), digits).parse(input)?;
    let decimals = fraction.map_or("", |(_, decimals)| decimals);
    let mark = fraction.and_then(|(separator, _)| DecimalMark::of(separator));
    // Excel writes `E+11` for what it rounded to fit, and C's `%g` rounds to six digits.
    let may_be_rounded = (letter == 'E' && power.len() > 1) || decimals.len() >= 5;
    let value = || {
        let power = i64::from(power.parse::<u8>().ok()?);
        let zeros = if sign == '-' { -power } else { power } - decimals.len() as i64;
        if zeros > 0 && may_be_rounded {
            return None;
        }
        let padding = std::iter::repeat_n(b'0', zeros.max(0) as usize);
        let units = units(first.bytes().chain(decimals.bytes()).chain(padding))?;
        let scale =
            u8::try_from(-zeros.min(0)).ok().filter(|&scale| scale <= Decimal::MAX_SCALE)?;
        let under = |wanted| mark.is_none_or(|mark| mark == wanted).then_some(scale);
        Some((units, Scales { point: under(DecimalMark::Point), comma: under(DecimalMark::Comma) }))
    };
    value().map_or_else(|| mismatch(input, Expected::Amount), |value| Ok((rest, value)))
}

/// The value of at most thirty digits, which leave room in 128 bits for sums and rounding.
fn units(mut digits: impl Iterator<Item = u8>) -> Option<i128> {
    digits
        .try_fold(0_i128, |units, digit| units.checked_mul(10)?.checked_add((digit - b'0').into()))
        .filter(|&units| units < 10_i128.pow(30))
}

/// `number = [digits] *(separator digits)`
fn number(input: &str) -> Parsed<'_, (i128, Scales)> {
    let (rest, first) = opt(digits).map(Option::unwrap_or_default).parse(input)?;
    let (rest, groups) = many0((one_of(".,'’ \u{a0}\u{202f}"), digits)).parse(rest)?;
    let scales = Scales {
        point: scale(first, &groups, DecimalMark::Point),
        comma: scale(first, &groups, DecimalMark::Comma),
    };
    match units(first.bytes().chain(groups.iter().flat_map(|(_, digits)| digits.bytes()))) {
        Some(units) if scales.point.or(scales.comma).is_some() => Ok((rest, (units, scales))),
        _ => mismatch(input, Expected::Amount),
    }
}

/// The number of decimals, if the digits are well formed under this mark.
fn scale(first: &str, groups: &[(char, &str)], mark: DecimalMark) -> Option<u8> {
    let (thousands, decimals) = match groups.split_last() {
        Some(((separator, decimals), thousands)) if DecimalMark::of(*separator) == Some(mark) => {
            (thousands, decimals.len())
        }
        _ => (groups, 0),
    };
    let well_formed = match thousands.split_last() {
        None => first.len() + decimals > 0,
        Some((&(separator, last), middle)) => {
            // India groups in twos above the thousand: 12,34,567.
            let width = middle.first().map_or(3, |(_, group)| group.len());
            DecimalMark::of(separator).is_none_or(|used| used == mark.other())
                && (2..=3).contains(&width)
                && (1..=width).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|&(s, group)| s == separator && group.len() == width)
                && last.len() == 3
        }
    };
    u8::try_from(decimals).ok().filter(|&scale| well_formed && scale <= Decimal::MAX_SCALE)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 3000, ..Default::default() })]

        #[test]
        fn tuned_amount_is_the_plain_one(text in "[0-9]{0,20}\\.?[0-9]{0,5}\\.?") {
            if let Some(amount) = undecorated(&text) {
                prop_assert_eq!(decorated(&text), Ok(("", amount)));
            }
        }
    }
}
