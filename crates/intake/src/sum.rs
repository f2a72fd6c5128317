//! A running total.

use record_parse::cell::Decimal;

/// It starts at zero, and has no value from the moment that it needs more than 38 digits.
#[derive(Clone, Copy, Debug)]
pub struct Sum(Option<Decimal>);

impl Default for Sum {
    fn default() -> Self {
        Self(Some(Decimal::ZERO))
    }
}

impl Sum {
    #[inline]
    pub fn add(&mut self, value: Decimal) {
        self.0 = self.0.and_then(|sum| sum.checked_add(value));
    }

    pub fn merge(&mut self, other: Self) {
        self.0 = other.0.and_then(|value| self.0?.checked_add(value));
    }

    pub fn value(self) -> Option<Decimal> {
        self.0
    }
}
