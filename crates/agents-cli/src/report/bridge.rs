//! The bridge as a table, and the words for its steps.

use report_io::sheet::{Sheet, Value};

use super::contents::Report;
use crate::bridge::{Adjustment, Cause, Step};
use crate::explain::cell_in_words;

impl Report<'_> {
    /// `None` if the total is simply the sum of the period's rows.
    pub(super) fn bridge_sheet(&self) -> Option<Sheet<'_>> {
        let mut steps = Vec::new();
        for step in self.bridge.as_ref()? {
            steps.extend(&step.parts);
            steps.extend((step.parts.is_empty() || step.cause == Cause::Counted).then_some(step));
        }
        steps.retain(|step| step.rows > 0 || !matches!(step.cause, Cause::Filter(_)));
        if steps.len() <= 2 {
            return None;
        }
        let scale = steps.iter().map(|step| step.amount.scale).max().unwrap_or(0);
        let mut sheet = Sheet::of("From the export to the total", steps);
        sheet.names("Step", |step| Value::Text(self.cause_in_words(&step.cause)));
        sheet.for_people("Rows", rows).usefulness(9);
        sheet.for_people("Amount", move |step| self.amount(step.amount.padded(scale))).deciding();
        sheet.ends_in_sum();
        Some(sheet.finish())
    }

    fn cause_in_words(&self, cause: &Cause) -> String {
        match cause {
            Cause::Period if self.days.is_set() => "All rows of the period".into(),
            Cause::Period => "All rows".into(),
            Cause::Filter(conditions) => format!("Left out by {conditions}"),
            Cause::Value { header, value } => {
                format!("Left out: {}", cell_in_words(header, value.as_deref()))
            }
            Cause::LeftOut(reason) => format!("Left out {}", reason.words()),
            Cause::Lost => "Lost deals".into(),
            Cause::Adjusted(Adjustment::OrderValue) => "Order totals on further lines".into(),
            Cause::Adjusted(Adjustment::Discount) => "Discounts".into(),
            Cause::Adjusted(Adjustment::Refund) if self.settings.refund_if.is_empty() => {
                "Refunded amounts".into()
            }
            Cause::Adjusted(Adjustment::Refund) => "Refunds, taken off and not added".into(),
            Cause::Adjusted(Adjustment::Share) => "Beyond each agent's share".into(),
            Cause::Unranked => format!("In {}s with no sale", self.period_word()),
            Cause::Sales => "Sales before refunds".into(),
            Cause::Refunds => "Refunds".into(),
            Cause::Counted => "Counted".into(),
        }
    }
}

fn rows(step: &&Step) -> Value {
    let number = step.rows as f64;
    match step.cause {
        Cause::Period | Cause::Sales | Cause::Refunds | Cause::Counted => Value::Count(step.rows),
        Cause::Adjusted(_) | Cause::Unranked => Value::text(""),
        Cause::Filter(_) | Cause::Value { .. } | Cause::LeftOut(_) | Cause::Lost => {
            Value::number(0.0 - number, 0)
        }
    }
}
