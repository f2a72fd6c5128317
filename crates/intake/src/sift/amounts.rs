//! A column of money: its one decimal mark and its one currency.

use record_parse::Expected;
use record_parse::cell::{Decimal, DecimalMark};

use super::InOrder;
use super::numbers::Reading;
use crate::fast::usual;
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

/// A row's value, whether or not the row will be counted.
#[derive(Clone, Copy)]
pub(super) struct Value {
    /// `None` if it is empty or cannot be read.
    pub number: Option<Decimal>,
    /// It has no currency, and reads only one way.
    is_plain: bool,
}

impl Value {
    pub(super) const NONE: Self = Self { number: None, is_plain: false };
}

pub(super) struct Amounts {
    pub column: Column,
    mark: Mark,
    /// As much of the run's as this thread has had to ask for.
    known: Denomination,
    /// Some cell could not have been read with the other mark.
    shown: bool,
    /// The first value that the other mark would make a thousand times as large.
    doubtful: Option<(u64, String)>,
}

impl Amounts {
    pub(super) fn new(column: Column, mark: Mark) -> Self {
        Self { column, mark, known: Denomination::default(), shown: false, doubtful: None }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, row: &Row<'_>) -> Value {
        match row.raw(self.column).and_then(|raw| usual::amount(raw, self.mark.get())) {
            Some(number) => {
                self.shown |= number.scale > 0;
                Value { number: Some(number), is_plain: true }
            }
            None => self.read_any(row),
        }
    }

    #[inline(never)]
    fn read_any(&self, row: &Row<'_>) -> Value {
        let reading = Reading::of(row.cell(self.column));
        Value {
            number: reading.value(self.mark.get()),
            is_plain: matches!(reading, Reading::Plain(_)),
        }
    }

    /// The value of a row that is counted, which must agree with the rest of its column.
    #[inline(always)]
    pub(super) fn confirm(
        &mut self,
        value: Value,
        row: &Row<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<Option<Decimal>, Problem> {
        if value.is_plain && self.known.multiplied == Some(false) {
            return Ok(value.number);
        }
        self.confirm_any(row, turn)
    }

    #[inline(never)]
    fn confirm_any(
        &mut self,
        row: &Row<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<Option<Decimal>, Problem> {
        let reading = Reading::of(row.cell(self.column));
        let (currency, multiplied) = match reading {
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
