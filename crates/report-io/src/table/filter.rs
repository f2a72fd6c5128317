//! Conditions on a row's cells.

use super::options::Condition;
use super::row::{Column, Row};
use crate::Notes;
use crate::text::{look_alike, quote};

/// Conditions that must all hold, except that `=` on one column means any of them.
#[derive(Debug, Default)]
pub struct Filter<'a>(pub(super) Vec<(Column, &'a Condition)>);

impl Filter<'_> {
    #[inline]
    pub fn matches(&self, row: &Row<'_>, notes: &mut Notes) -> bool {
        self.0.is_empty() || self.test(row, notes)
    }

    fn test(&self, row: &Row<'_>, notes: &mut Notes) -> bool {
        let is = |column, condition: &Condition| {
            row.cell(column).says(&condition.value)
                || condition.value.is_empty() && row.text(column).is_none()
        };
        let on = |column| {
            self.0.iter().filter(move |(other, _)| *other == column).map(|(_, condition)| condition)
        };
        self.0.iter().all(|&(column, condition)| {
            let text = &row.cell(column).text;
            if look_alike(text, &condition.value) && !on(column).any(|any| is(column, any)) {
                notes.warn("similar-value", row.line, || {
                    format!(
                        "{} is not taken for {}; if it is that, spell them alike",
                        quote(text),
                        quote(&condition.value)
                    )
                });
            }
            match condition.equal {
                true => on(column).any(|any| any.equal && is(column, any)),
                false => !is(column, condition),
            }
        })
    }
}
