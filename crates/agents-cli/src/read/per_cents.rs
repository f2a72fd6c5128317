//! Whether the numbers in a column of discounts or shares are amounts or per cents.

use intake::layout::{Column, Role};
use intake::text::quote;
use intake::{Cell, Question, Table};
use record_parse::cell::Decimal;

use crate::roles::SHARE;
use crate::settings::Settings;
use crate::{warnings, written};

/// So many rows show whether a column holds only fractions.
const SAMPLE: u64 = 100_000;

/// What a number with no `%` after it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BareNumber {
    Amount,
    PerCent,
    /// 1 is the whole.
    Fraction,
}

impl BareNumber {
    /// Asks if the column may mean something else.
    pub(super) fn of(
        role: Role,
        column: Column,
        table: &mut Table<'_>,
        settings: &Settings,
    ) -> Self {
        if settings.fractions.iter().any(|name| table.header.positions(name) == [column]) {
            return Self::Fraction;
        }
        let name = table.header.typed(column);
        let is_per_cent = role == SHARE || written::heads_per_cents(&name);
        let declared = if is_per_cent { Self::PerCent } else { Self::Amount };
        let Some((line, cell)) = first_of_only_fractions(column, table) else { return declared };
        let text = format!("no number under {} is above 1; what is {cell}?", quote(&name));
        let question = Question::new(warnings::FRACTIONS, text)
            .answer("a part of the whole, so that 0.15 is 15%", ["--fractions", &name])
            .or_allow(if is_per_cent { "so many per cent" } else { "an amount" });
        table.notes().ask_about(&name, line, question);
        declared
    }
}

/// The line and cell of the first number, if none is above 1 and none shows a `%` or a currency.
fn first_of_only_fractions(column: Column, table: &mut Table<'_>) -> Option<(u64, String)> {
    let says_what_it_is =
        |cell: Cell<&str>| written::per_cent(cell).is_some() || written::currency(cell).is_some();
    let mut first = None;
    table.look(|row| {
        let cell = row.cell(column);
        if let Some(size) = written::size(cell) {
            if size.cmp_value(&Decimal { units: 1, scale: 0 }).is_gt() || says_what_it_is(cell) {
                first = None;
                return false;
            }
            first.get_or_insert_with(|| (row.line(), row.quote(column)));
        }
        row.line() < SAMPLE
    });
    first
}
