//! What an agent has sold, and the exact ratios that rank it.
//!
//! Totals are 128-bit integers in a unit that the whole run shares, so that adding a sale is one
//! addition. A decimal type with 96 bits would round a long sum without saying so.

use std::cmp::Ordering;

use record_parse::cell::Decimal;

pub const TOO_MANY_DIGITS: &str =
    "a total needs more than 38 digits; round the values to fewer decimals";

/// An agent's sales in one group and period.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sold {
    pub sales: u64,
    pub lost: u64,
    pub total: i128,
}

impl Sold {
    /// Whether no row has added to it.
    pub fn is_empty(self) -> bool {
        self.sales == 0 && self.lost == 0 && self.total == 0
    }

    /// The sum of several, or `None` if it overflows.
    pub fn of_all(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        parts.into_iter().try_fold(Self::default(), |all, part| {
            let total = all.total.checked_add(part.total)?;
            Some(Self { sales: all.sales + part.sales, lost: all.lost + part.lost, total })
        })
    }

    pub fn average(self) -> Option<Ratio> {
        Ratio::new(self.total, self.sales.into())
    }

    pub fn win_rate(self) -> Option<Ratio> {
        Ratio::new(self.sales.into(), (self.sales + self.lost).into())
    }

    /// The average to two decimals, for a total that has `scale` of them.
    pub fn rounded_average(self, scale: u8) -> Option<Decimal> {
        Decimal { units: self.total, scale }.divided(self.sales, 2)
    }
}

/// A fraction that compares exactly.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    over: i128,
    under: i128,
}

impl Ratio {
    /// `None` unless `under` is above zero.
    pub fn new(over: i128, under: i128) -> Option<Self> {
        (under > 0).then_some(Self { over, under })
    }

    /// For showing only; floats never rank.
    pub fn as_f64(self) -> f64 {
        self.over as f64 / self.under as f64
    }
}

impl Ord for Ratio {
    /// Cross-multiplying could overflow. This compares the whole parts, and then what is left of
    /// each, turned upside down.
    fn cmp(&self, other: &Self) -> Ordering {
        let whole = |ratio: &Self| ratio.over.div_euclid(ratio.under);
        let inverse_rest =
            |ratio: &Self| Self::new(ratio.under, ratio.over.rem_euclid(ratio.under));
        whole(self).cmp(&whole(other)).then_with(|| {
            match (inverse_rest(self), inverse_rest(other)) {
                (Some(own), Some(other)) => other.cmp(&own),
                (own, other) => own.is_some().cmp(&other.is_some()),
            }
        })
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn averages_round_half_away_from_zero() {
        let average = |total, sales, scale| {
            Some(Sold { sales, lost: 0, total }.rounded_average(scale)?.units)
        };
        assert_eq!(average(1, 8, 0), Some(13));
        assert_eq!(average(-1, 8, 0), Some(-13));
        assert_eq!(average(-4, 1, 3), Some(0));
        assert_eq!(average(19_990, 2, 4), Some(100));
        assert_eq!(average(0, 0, 0), None);
    }

    #[test]
    fn ratios_compare_as_their_cross_products_do() {
        let ratios = || (-9..10).flat_map(|over| (1..9).map(move |under| Ratio { over, under }));
        for (a, b) in ratios().flat_map(|a| ratios().map(move |b| (a, b))) {
            assert_eq!(a.cmp(&b), (a.over * b.under).cmp(&(b.over * a.under)), "{a:?} {b:?}");
        }
    }

    #[test]
    fn ratios_compare_beyond_the_reach_of_floats_and_products() {
        let most = i128::from(i64::MAX);
        assert!(Ratio::new(most * most, most) > Ratio::new(most * most - 1, most));
        assert!(Ratio::new(most * most, most) == Ratio::new(most, 1));
        assert!(Ratio::new(0, 0) < Ratio::new(-5, 1));
    }
}
