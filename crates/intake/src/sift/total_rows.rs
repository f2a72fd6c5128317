//! The rules that make a row a total.

use record_parse::cell::Decimal;

use super::labels::{self, Label};
use super::names::Name;
use super::totals::{find_label, nameless_label};
use super::{InOrder, NAMES, Sifter};
use crate::table::{Column, Row};
use crate::text::same;
use crate::{Halt, Kind, Notes, Turn};

#[derive(Clone, Copy)]
pub(super) enum Total {
    No,
    /// It has a label in this column beside a name, where that may be a product or a customer.
    Possibly(Column),
    Labelled(Column),
    /// It has no label and no name, and the value of the rows above.
    Unlabelled,
}

impl Total {
    #[inline(always)]
    pub(super) fn is_one(self) -> bool {
        matches!(self, Self::Labelled(_) | Self::Unlabelled)
    }

    /// Says what becomes of the row, and returns whether it is left out.
    #[inline(always)]
    pub(super) fn warn(self, row: &Row<'_>, notes: &mut Notes) -> bool {
        let line = row.line();
        match self {
            Self::No => {}
            Self::Possibly(label) => notes.warn(Kind::PossibleTotal, line, || {
                let label = row.quote(label);
                format!("the row says {label} and is counted; if it is a total, leave it out with --where")
            }),
            Self::Labelled(label) => notes.warn(Kind::TotalRow, line, || format!("left out the total row {}", row.quote(label))),
            Self::Unlabelled => notes.warn(Kind::TotalRow, line, || {
                "left out a row with no name and the sum of those above; if it is no total, add \
                 --keep-totals"
                    .into()
            }),
        }
        self.is_one()
    }
}

impl<R> Sifter<'_, R> {
    #[inline(never)]
    pub(super) fn total(
        &mut self,
        row: &Row<'_>,
        names: [Name; NAMES],
        value: Option<Decimal>,
        is_notable: bool,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<Total, Halt> {
        let is_filled_down = !self.layout.fill_down.is_empty();
        let details = if is_filled_down { self.details(row) } else { 0 };
        let mut rows_summed = |turn: &mut Turn<'_, '_, InOrder>| match value {
            Some(value) => {
                Ok(turn.shared()?.sums.catch_up(&mut self.running).rows_adding_up_to(value))
            }
            None => Ok::<_, Halt>(0),
        };
        let text = |index: usize| self.names[index].as_ref().map_or("", |it| it.text(names[index]));
        let labelled =
            |index: usize| Some((labels::within(text(index))?, self.names[index].as_ref()?.column));
        let person = text(0);

        let (label, total) = if let Some((label, column)) = labelled(0) {
            (label, Total::Labelled(column))
        } else if person.is_empty() {
            // Where a row with no name is counted, `Cards (2)` may be just its kind.
            let is_grouped = self.layout.plan.needs_name && !is_filled_down;
            let recognize = if is_grouped { nameless_label } else { labels::within };
            let may_have_label = is_notable || is_grouped;
            if let Some((label, column)) =
                may_have_label.then(|| find_label(row, recognize)).flatten()
            {
                (label, Total::Labelled(column))
            } else if (is_grouped || is_filled_down)
                && let Some((label, column)) = find_label(row, labels::statistic)
                && turn.shared()?.sums.has_total_just_above(row.line())
            {
                (label, Total::Labelled(column))
            } else {
                // Under `--fill-down` a total lacks details that the rows of its group have.
                let is_sparse = details < self.filled_above;
                match rows_summed(turn)? {
                    1.. if is_sparse => {}
                    2.. if details == 0 => {}
                    _ => return Ok(Total::No),
                }
                (Label::Bare, Total::Unlabelled)
            }
        } else {
            let in_names = (1..NAMES).find_map(labelled);
            let Some((label, column)) = in_names.or_else(|| find_label(row, labels::whole)) else {
                return Ok(Total::No);
            };
            let is_english = in_names.is_some() || labels::is_english(&row.cell(column).text());
            // With no values to add up, a total row is one that counts people where others name one.
            let is_total = match self.layout.plan.amount {
                _ if same(person, "all") => true,
                Some(_) => rows_summed(turn)? > 0,
                None => is_english && (in_names.is_some() || !person.contains(char::is_alphabetic)),
            };
            match (is_total, is_english) {
                (true, _) => (label, Total::Labelled(column)),
                (false, true) => return Ok(Total::Possibly(column)),
                (false, false) => return Ok(Total::No),
            }
        };
        turn.shared()?.sums.catch_up(&mut self.running).note_total(row.line(), label, value);
        Ok(total)
    }

    /// How many cells a row fills, apart from its amount and those that are filled down.
    pub(super) fn details(&self, row: &Row<'_>) -> usize {
        let is_detail = |column: &Column| {
            Some(*column) != self.layout.plan.amount && !self.layout.fill_down.contains(column)
        };
        row.cells.filled().map(|(position, _)| Column(position)).filter(is_detail).count()
    }
}
