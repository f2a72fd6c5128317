//! An exact decimal number.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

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

    /// Zero, with no decimals.
    pub const ZERO: Self = Self::whole(0);

    /// A number with no decimals.
    pub const fn whole(units: i128) -> Self {
        Self { units, scale: 0 }
    }

    /// Its digits when it is written with `scale` decimals. `None` if it has more decimals than
    /// that, or the digits overflow.
    #[inline]
    pub fn units_at(self, scale: u8) -> Option<i128> {
        let zeros = scale.checked_sub(self.scale)?;
        // Nearly every product fits 64 bits, where a check for overflow costs nothing.
        let small = i64::try_from(self.units).ok().zip(POWERS.get(usize::from(zeros)));
        match small.and_then(|(units, &power)| units.checked_mul(power)) {
            Some(units) => Some(units.into()),
            None => self.units.checked_mul(10_i128.checked_pow(zeros.into())?),
        }
    }

    /// The same number with at least so many decimals, if there is room for them.
    #[must_use]
    pub fn padded(self, scale: u8) -> Self {
        self.units_at(scale).map_or(self, |units| Self { units, scale })
    }

    /// The same number with no zeros at the end of its decimals.
    #[must_use]
    pub fn trimmed(mut self) -> Self {
        while self.scale > 0 && self.units % 10 == 0 {
            self = Self { units: self.units / 10, scale: self.scale - 1 };
        }
        self
    }

    /// The number without its sign.
    #[must_use]
    pub fn abs(self) -> Self {
        Self { units: self.units.saturating_abs(), ..self }
    }

    /// The exact sum, with the decimals of the more precise. `None` if it overflows, as for the
    /// other operations.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (finer, coarser) =
            if self.scale >= other.scale { (self, other) } else { (other, self) };
        Some(Self { units: finer.units.checked_add(coarser.units_at(finer.scale)?)?, ..finer })
    }

    /// The exact difference.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// The exact sum of any number of them.
    pub fn checked_sum(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        parts.into_iter().try_fold(Self::ZERO, Self::checked_add)
    }

    /// The exact product, with the decimals of both.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let scale = self.scale.checked_add(other.scale)?;
        Some(Self { units: self.units.checked_mul(other.units)?, scale })
    }

    /// So many per cent of an amount, exactly, with only the decimals that it needs.
    pub fn per_cent_of(self, amount: Self) -> Option<Self> {
        let hundredth = Self { units: 1, scale: 2 };
        Some(self.trimmed().checked_mul(amount.trimmed())?.checked_mul(hundredth)?.trimmed())
    }

    /// One of so many equal parts, rounded half away from zero to `scale` decimals.
    ///
    /// ```
    /// use record_parse::cell::Decimal;
    ///
    /// assert_eq!(Decimal::whole(-1).divided(8, 2), Some(Decimal { units: -13, scale: 2 }));
    /// assert_eq!(Decimal { units: 3765, scale: 1 }.divided(1, 0), Some(Decimal::whole(377)));
    /// assert_eq!(Decimal::whole(1).divided(0, 2), None);
    /// ```
    pub fn divided(self, parts: u64, scale: u8) -> Option<Self> {
        let dropped = 10_i128.checked_pow(self.scale.saturating_sub(scale).into())?;
        let divisor = dropped.checked_mul(parts.into())?;
        let dividend = self.units_at(self.scale.max(scale))?;
        let (quotient, rest) = (dividend.checked_div(divisor)?, dividend % divisor);
        let is_half_or_more = rest.abs() >= divisor - rest.abs();
        Some(Self { units: quotient + rest.signum() * i128::from(is_half_or_more), scale })
    }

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

/// The powers of ten that fit 64 bits.
const POWERS: [i64; 19] = {
    let mut powers = [1; 19];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { units: self.units.saturating_neg(), ..self }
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
