//! A column of money: its one decimal mark and its one currency.

use record_parse::Expected;
use record_parse::cell::{Decimal, DecimalMark};

use super::InOrder;
use super::numbers::Reading;
use crate::fast::usual::{self, Usual};
use crate::survey::{Mark, implies_point};
use crate::table::{Column, Row};
use crate::{Kind, Notes, Problem, Turn};

/// What all the values of a run must have in common, as the first of them showed it.
#[derive(Clone, Debug, Default)]
pub struct Denomination {
    pub currency: Option<Box<str>>,
    /// Whether they are in thousands or millions, as in `2 M€`.
    multiplied: Option<bool>,
    /// The mark of the table being read, if its first rows did not show one.
    pub(super) late_mark: Option<DecimalMark>,
}

pub(super) struct Amounts {
    pub column: Column,
    mark: Mark,
    /// As much of the run's as this thread has had to ask for.
    known: Denomination,
    /// Some cell could not have been read with the other mark.
    pub shown: bool,
    /// The first value that the other mark would make a thousand times as large.
    doubtful: Option<(u64, String)>,
}

impl Amounts {
    pub(super) fn new(column: Column, mark: Mark) -> Self {
        Self { column, mark, known: Denomination::default(), shown: false, doubtful: None }
    }

    pub(super) fn mark(&self) -> Option<DecimalMark> {
        self.mark.get()
    }

    /// The value of a row that may not be counted, if it is written the usual way.
    #[inline(always)]
    pub(super) fn read_usual(&mut self, row: &Row<'_>) -> Option<Usual> {
        let usual = usual::amount(row.raw(self.column)?, self.mark.get())?;
        self.shown |= usual.scale > 0;
        Some(usual)
    }

    /// Likewise, if it can be read at all.
    #[inline(never)]
    pub(super) fn read(&self, row: &Row<'_>) -> Option<Decimal> {
        Reading::of(row.cell(self.column)).value(self.mark.get())
    }

    /// Whether a value that is written the usual way is known to agree with its column.
    #[inline(always)]
    pub(super) fn takes_usual(&self) -> bool {
        self.known.multiplied == Some(false)
    }

    /// The column's mark and currency, once no value that fits them can draw a message.
    pub(super) fn settled(&self) -> Option<(DecimalMark, Option<&str>)> {
        let is_sure = self.takes_usual() && (self.shown || !matches!(self.mark, Mark::Assumed));
        Some((self.mark.get().filter(|_| is_sure)?, self.known.currency.as_deref()))
    }

    /// The value of a row that is counted, which must agree with the rest of its column.
    #[inline(never)]
    pub(super) fn confirm(
        &mut self,
        row: &Row<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<Option<Decimal>, Problem> {
        let reading = Reading::of(row.cell(self.column));
        let (currency, multiplied) = match reading {
            Reading::Plain(value) if self.takes_usual() => return Ok(Some(value)),
            Reading::Empty => return Ok(None),
            Reading::Bad => return Err(row.unexpected(self.column, Expected::Amount)),
            Reading::Plain(_) => (None, false),
            Reading::Formatted(_, currency) => (Some(currency), false),
            Reading::Written(amount) => (amount.currency(), amount.has_multiplier()),
        };
        let [point, comma] =
            [DecimalMark::Point, DecimalMark::Comma].map(|it| reading.value(Some(it)));
        let needs_mark = point != comma && self.mark.get().or(self.known.late_mark).is_none();
        let is_new = self.known.multiplied.is_none()
            || currency.is_some() && self.known.currency.is_none()
            || needs_mark;
        if is_new && let Ok(InOrder { denomination: run, .. }) = turn.shared() {
            run.multiplied.get_or_insert(multiplied);
            run.currency = run.currency.take().or(currency.map(Box::from));
            if needs_mark && run.late_mark.is_none() {
                run.late_mark = Mark::shown_by(point, comma, currency);
            }
            self.known = run.clone();
        }
        self.check_denomination(currency, multiplied, row)?;

        if point == comma {
            return Ok(point);
        }
        let Some(mark) = self.mark.get().or(self.known.late_mark) else {
            return Err(self.ask_for_mark(row));
        };
        let value = reading.value(Some(mark)).ok_or_else(|| self.contradiction(row, mark))?;
        if point.is_none() || comma.is_none() || currency.is_some_and(implies_point) {
            self.shown = true;
        } else if value.scale > 0 && self.doubtful.is_none() {
            self.doubtful = Some((row.line(), row.quote(self.column)));
        }
        Ok(Some(value))
    }

    fn check_denomination(
        &self,
        currency: Option<&str>,
        multiplied: bool,
        row: &Row<'_>,
    ) -> Result<(), Problem> {
        if let Some((own, first)) = currency.zip(self.known.currency.as_deref())
            && own != first
        {
            let message = format!("this value is in {own} and earlier ones are in {first}");
            let help = "convert the values to one currency, or choose one with --where";
            return Err(row.problem(self.column, message).help(help));
        }
        if self.known.multiplied == Some(!multiplied) {
            let (cell, has) = (row.quote(self.column), if multiplied { "a" } else { "no" });
            let message = format!("{cell} has {has} multiplier, unlike the values before it");
            return Err(row.problem(self.column, message).help("write all values in full"));
        }
        Ok(())
    }

    fn ask_for_mark(&self, row: &Row<'_>) -> Problem {
        let cell = row.quote(self.column);
        row.problem(self.column, format!("{cell} may have a decimal mark or a thousands separator"))
            .help("say which mark the values have, with --decimal point or --decimal comma")
            .fatal()
    }

    fn contradiction(&self, row: &Row<'_>, mark: DecimalMark) -> Problem {
        let mark = if mark == DecimalMark::Point { "point" } else { "comma" };
        let cell = row.quote(self.column);
        row.problem(self.column, format!("{cell} does not fit the column's decimal {mark}"))
            .help("write all values alike, or set the mark with --decimal point or --decimal comma")
    }

    /// `1.200` is seldom one and a fifth, whatever the file's separator suggests.
    pub(super) fn warn_of_assumed_mark(threads: &[&Self], notes: &mut Notes) {
        let is_assumed = threads.iter().all(|it| matches!(it.mark, Mark::Assumed) && !it.shown);
        let first = threads.iter().filter_map(|it| it.doubtful.as_ref()).min();
        if let Some((line, cell)) = first.filter(|_| is_assumed) {
            notes.warn(Kind::DecimalAssumed, *line, || {
                format!(
                    "{cell} is read with a decimal point; if that is a thousands separator, add \
                     --decimal comma, and if not, --decimal point"
                )
            });
        }
    }
}
