//! Times of exactly midnight, which many exports write where they have no time.

use std::collections::BTreeMap;

use intake::layout::{Column, Header, Row};
use intake::text::{count, grouped, quote};
use intake::{Notes, Question, warning};

#[derive(Default)]
pub(super) struct Midnights(BTreeMap<Column, InColumn>);

#[derive(Default)]
struct InColumn {
    /// Those that the visit's other time shows to be no time.
    blank: u64,
    /// Those that are taken as midnight, and the line and the text of the first.
    believed: u64,
    first_believed: Option<(u64, String)>,
}

impl Midnights {
    pub(super) fn count(&mut self, row: Row<'_>, column: Column, is_blank: bool) {
        let seen = self.0.entry(column).or_default();
        if is_blank {
            seen.blank += 1;
        } else {
            seen.believed += 1;
            let cell = || (row.line(), row.text(column).unwrap_or_default().into_owned());
            seen.first_believed.get_or_insert_with(cell);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (column, theirs) in other.0 {
            let ours = self.0.entry(column).or_default();
            ours.blank += theirs.blank;
            ours.believed += theirs.believed;
            ours.first_believed =
                ours.first_believed.take().into_iter().chain(theirs.first_believed).min();
        }
    }

    /// Says which were taken for no time, and asks about the others if they may be none either.
    /// `matters` tells the columns that the result depends on.
    pub(super) fn settle(
        self,
        rows: u64,
        matters: impl Fn(Column) -> bool,
        header: &Header,
        notes: &mut Notes,
    ) {
        for (column, seen) in self.0.into_iter().filter(|&(column, _)| matters(column)) {
            let name = quote(header.name(column));
            if seen.blank > 0 {
                notes.decide(format!("midnight under {name} stands for no time"));
            }
            let is_too_common = seen.believed >= 3 && seen.believed * 10 > rows;
            let is_doubtful = seen.blank > 0 || is_too_common;
            let Some((line, cell)) = seen.first_believed.filter(|_| is_doubtful) else { continue };
            let text = format!(
                "{name} is exactly midnight in {} of {}. Is {} a time of day?",
                grouped(seen.believed + seen.blank),
                count(rows, "row"),
                quote(&cell),
            );
            let placeholder = format!("{}={cell}", header.typed(column));
            let question = Question::new(warning::NO_TIME, text)
                .answer("no, it stands for no time", ["--missing".into(), placeholder])
                .or_allow("yes, where the visit's other times allow it");
            notes.ask_about(&name, line, question);
        }
    }
}
