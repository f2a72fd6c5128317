//! An exact amount, and how it is written.

use std::fmt;

use intake::text::grouped;

/// `units` / 10^`scale`. Displaying it gives the form for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Money {
    pub units: i128,
    pub scale: u8,
    /// A sign such as `€`, or a code such as `CHF`.
    pub currency: Option<String>,
}

impl Money {
    /// The amount with every decimal, and no currency or thousands marks.
    pub fn exact(&self) -> String {
        let sign = if self.units < 0 { "-" } else { "" };
        format!("{sign}{}", decimal(self.units.unsigned_abs(), self.scale))
    }

    /// What people see before and after the digits: a sign leads, and a code follows.
    pub(crate) fn affixes(&self) -> (&str, String) {
        match self.currency.as_deref() {
            Some(code) if code.ends_with(char::is_alphabetic) => ("", format!(" {code}")),
            sign => (sign.unwrap_or_default(), String::new()),
        }
    }

    /// The size of the amount with two decimals or none, rounded half away from zero.
    fn rounded(&self) -> String {
        let units = self.units.unsigned_abs();
        match self.scale {
            0 | 2 => decimal(units, self.scale),
            1 => decimal(units, 1) + "0",
            scale => {
                let cent = 10_u128.checked_pow(u32::from(scale) - 2);
                decimal(cent.map_or(0, |cent| (units + cent / 2) / cent), 2)
            }
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.rounded();
        let sign = if self.units < 0 && digits != "0.00" { "-" } else { "" };
        let (before, after) = self.affixes();
        write!(f, "{sign}{before}{}{after}", grouped(digits))
    }
}

fn decimal(units: u128, scale: u8) -> String {
    let decimals = usize::from(scale);
    let mut digits = format!("{units:0width$}", width = decimals + 1);
    if decimals > 0 {
        digits.insert(digits.len() - decimals, '.');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_see_two_decimals_or_none_and_csv_sees_all() {
        for (units, scale, currency, shown, exact) in [
            (1200, 0, None, "1,200", "1200"),
            (-12_345, 1, Some("$"), "-$1,234.50", "-1234.5"),
            (5, 2, Some("R$"), "R$0.05", "0.05"),
            (999_995, 3, Some("CHF"), "1,000.00 CHF", "999.995"),
            (-4, 3, Some("€"), "€0.00", "-0.004"),
            (-5, 3, None, "-0.01", "-0.005"),
            (i128::MIN, 38, None, "-1.70", "-1.70141183460469231731687303715884105728"),
        ] {
            let money = Money { units, scale, currency: currency.map(String::from) };
            assert_eq!((money.to_string().as_str(), money.exact().as_str()), (shown, exact));
        }
    }
}
