//! The small print: what the figures mean, and whether the export agrees.

use super::contents::Report;

impl Report<'_> {
    pub(super) fn definitions(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(days) = self.days_before {
            notes.push(format!("Changes are measured against {days}."));
        } else if self.settings.is_compared && self.settings.each.is_some() {
            let period = if self.settings.is_against_year_before {
                "year".into()
            } else {
                self.period_word()
            };
            notes.push(format!("Changes are measured against the {period} before."));
        }
        if !self.settings.won.is_empty() {
            notes.push("Win rate: the share of won and lost deals that were won.".into());
        }
        if self.sales.has_quotas {
            notes.push("Attainment: the total as a share of the quota.".into());
        }
        notes
    }

    /// Whether the export's own total is accounted for.
    pub(super) fn audit(&self) -> Vec<String> {
        let grand_totals = self.grand_totals.iter().map(|total| {
            let verdict = match total.agrees() {
                true => "agrees with the sum of all its rows".to_owned(),
                false => format!(
                    "does not agree with the sum of all its rows, {}",
                    self.amount_like_totals(total.found)
                ),
            };
            format!(
                "The total in {}, {}, {verdict}.",
                intake::open::without_folders(&total.file),
                self.amount_like_totals(total.stated)
            )
        });
        grand_totals.collect()
    }
}
