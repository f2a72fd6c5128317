//! The currency of the pay, to whose smallest unit it is rounded.

use anyhow::{Result, ensure};
use intake::Intake;
use intake::words::{CURRENCIES, Heading};
use record_parse::cell::currency_decimals;

use crate::read::Sales;
use crate::settings::Settings;

/// Returns the decimals of the currency's smallest unit.
pub fn settle(sales: &Sales, settings: &Settings, intake: &mut Intake) -> Result<u8> {
    intake.history.denomination.currency = of_export(intake);
    let written = &mut intake.history.denomination.currency;
    let own = written.as_deref().and_then(currency_decimals);
    if let Some(code) = &settings.currency {
        let decimals = currency_decimals(code).unwrap_or(2);
        let written = written.get_or_insert_with(|| code.as_str().into());
        ensure!(
            own.is_none_or(|own| own == decimals),
            "--currency is {code}, and the values are in {written}"
        );
        return Ok(decimals);
    }
    if written.as_deref() == Some("¥") && sales.tally.scale == 0 {
        intake.notes.decide(
            "took ¥ for yen, and rounded pay to whole ones; for yuan add --currency CNY".into(),
        );
        return Ok(0);
    }
    Ok(own.unwrap_or(2))
}

/// The export's currency, as its amounts show it or else as a column names it.
pub fn of_export(intake: &Intake) -> Option<Box<str>> {
    intake.history.denomination.currency.clone().or_else(|| in_column(intake))
}

/// The one currency that a column such as `Currency` names for all the rows that count.
fn in_column(intake: &Intake) -> Option<Box<str>> {
    let mut columns =
        intake.history.values().filter(|(name, _)| Heading::new(name).has(CURRENCIES));
    let codes: Vec<_> = columns.next()?.1.filled().map(|value| value.text.to_uppercase()).collect();
    let [code] = &codes[..] else { return None };
    currency_decimals(code).map(|_| code.as_str().into())
}
