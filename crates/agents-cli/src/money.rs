//! Exact sums and averages.
//!
//! Totals are 128-bit integers in a unit that the whole run shares. A decimal type with 96 bits
//! would round a long sum without saying so.

use std::cmp::Ordering;

/// An agent's sales in one group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sold {
    pub sales: u64,
    pub total: i128,
}

impl Sold {
    /// Compares averages. With no sales there is none, which is below any.
    pub fn cmp_average(self, other: Self) -> Ordering {
        // Cross-multiplying totals could overflow; cross-multiplying remainders cannot.
        let split = |sold: Self, by: u64| {
            let sales = i128::from(sold.sales);
            let remainder = sold.total.checked_rem_euclid(sales)?.unsigned_abs();
            Some((sold.total.div_euclid(sales), remainder * u128::from(by)))
        };
        split(self, other.sales).cmp(&split(other, self.sales))
    }

    /// The average in hundredths, rounded half away from zero.
    pub fn average_cents(self, scale: u8) -> Option<i128> {
        let divisor = i128::from(self.sales).checked_mul(10_i128.pow(scale.into()))?;
        let (whole, rest) = (self.total.checked_div(divisor)?, self.total % divisor);
        Some(whole * 100 + (rest * 200 + rest.signum() * divisor) / (2 * divisor))
    }
}

/// `units` / 10^`scale`, with every decimal.
pub fn decimal(units: i128, scale: u8) -> String {
    format!("{}{}", if units < 0 { "-" } else { "" }, magnitude(units.unsigned_abs(), scale))
}

pub fn magnitude(units: u128, scale: u8) -> String {
    let (unit, width) = (10_u128.pow(scale.into()), usize::from(scale));
    if scale == 0 {
        units.to_string()
    } else {
        format!("{}.{:0width$}", units / unit, units % unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn averages_round_half_away_from_zero() {
        let average = |total, sales, scale| {
            Sold { sales, total }.average_cents(scale).map(|cents| decimal(cents, 2))
        };
        assert_eq!(average(1, 8, 0).unwrap(), "0.13");
        assert_eq!(average(-1, 8, 0).unwrap(), "-0.13");
        assert_eq!(average(-4, 1, 3).unwrap(), "0.00");
        assert_eq!(average(19_990, 2, 4).unwrap(), "1.00");
        assert_eq!(average(0, 0, 0), None);
    }

    #[test]
    fn averages_compare_beyond_the_reach_of_floats_and_products() {
        let sold = |total, sales| Sold { sales, total };
        let (most, sales) = (i128::from(i64::MAX), u64::MAX / 2);
        assert!(sold(most * most, sales).cmp_average(sold(most * most - 1, sales)).is_gt());
        assert!(sold(most * most, sales).cmp_average(sold(most, 1)).is_eq());
        assert!(sold(-1, 3).cmp_average(sold(-1, 2)).is_gt());
        assert!(sold(0, 0).cmp_average(sold(-5, 1)).is_lt());
    }
}
