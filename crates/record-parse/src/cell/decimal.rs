//! An exact decimal number.

use std::cmp::Ordering;
use std::fmt;

/// The number `units` / 10^`scale`. It prints with a point and all its decimals.
///
/// `==` compares how it is written; [`cmp_value`](Self::cmp_value) compares what it is worth.
///
/// ```
/// use record_parse::cell::Decimal;
///
/// let short = Decimal { units: 15, scale: 1 };
/// let long = Decimal { units: 150, scale: 2 };
/// assert!(short != long && short.cmp_value(&long).is_eq());
/// assert_eq!(long.to_string(), "1.50");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// All its digits, with the sign: at most 30 in a parsed amount.
    pub units: i128,
    /// How many of them are decimals: at most [`Decimal::MAX_SCALE`] in a parsed amount.
    pub scale: u8,
}

impl Decimal {
    /// The most decimals that an amount may have.
    pub const MAX_SCALE: u8 = 20;

    /// Compares exactly by value, so that 1.5 and 1.50 are equal.
    pub fn cmp_value(&self, other: &Self) -> Ordering {
        if self.scale > other.scale {
            return other.cmp_value(self).reverse();
        }
        match (self.scale..other.scale).try_fold(self.units, |units, _| units.checked_mul(10)) {
            Some(units) => units.cmp(&other.units),
            // What overflows is further from zero than any units can be.
            None => self.units.cmp(&0),
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = usize::from(self.scale);
        let mut digits = format!("{:01$}", self.units.unsigned_abs(), decimals + 1);
        if decimals > 0 {
            digits.insert(digits.len() - decimals, '.');
        }
        f.pad_integral(self.units >= 0, "", &digits)
    }
}
