//! Exact sums of decimals.

use record_parse::cell::Decimal;

/// A sum with as many decimals as its most precise part.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    units: i128,
    scale: u8,
    overflowed: bool,
}

impl Sum {
    #[inline(always)]
    pub fn add(&mut self, value: Decimal) {
        match self.units.checked_add(value.units) {
            Some(units) if value.scale == self.scale => self.units = units,
            _ => self.add_rescaled(value),
        }
    }

    fn add_rescaled(&mut self, value: Decimal) {
        let scale = self.scale.max(value.scale);
        let own = units_at(Decimal { units: self.units, scale: self.scale }, scale);
        match own.zip(units_at(value, scale)).and_then(|(own, other)| own.checked_add(other)) {
            Some(units) => *self = Self { units, scale, ..*self },
            None => self.overflowed = true,
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.add(Decimal { units: other.units, scale: other.scale });
        self.overflowed |= other.overflowed;
    }

    /// `None` if it needs more than 38 digits.
    pub fn value(self) -> Option<Decimal> {
        (!self.overflowed).then_some(Decimal { units: self.units, scale: self.scale })
    }

    /// What is left once `value` is taken off, with no zeros at the end of its decimals.
    pub(crate) fn less(mut self, value: Decimal) -> Option<Decimal> {
        self.add(Decimal { units: -value.units, ..value });
        let mut rest = self.value()?;
        while rest.scale > 0 && rest.units % 10 == 0 {
            rest = Decimal { units: rest.units / 10, scale: rest.scale - 1 };
        }
        Some(rest)
    }
}

impl From<Decimal> for Sum {
    fn from(Decimal { units, scale }: Decimal) -> Self {
        Self { units, scale, overflowed: false }
    }
}

/// The digits of a value when it is written with `scale` decimals, which are no fewer than it has.
#[inline]
pub fn units_at(value: Decimal, scale: u8) -> Option<i128> {
    value.units.checked_mul(10_i128.checked_pow(scale.checked_sub(value.scale)?.into())?)
}
