//! A column of money: its one decimal mark and its one currency.

use record_parse::cell::{Amount, Decimal, DecimalMark};
use report_io::table::{Column, Row};
use report_io::text::quote;
use report_io::{Notes, Problem};

use crate::tally::{Seat, Tally};

/// How many cells get to show the mark before a default is taken.
const EVIDENCE: u64 = 1000;

/// A value as far as it is known.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Known(Decimal),
    /// Such as `1,200`, before the column has shown its mark.
    Doubtful {
        point: Decimal,
        comma: Decimal,
    },
}

pub(super) struct Amounts<'a> {
    column: Column,
    mark: Option<DecimalMark>,
    /// The mark to take if no cell shows one.
    default: Option<DecimalMark>,
    /// Shared by all files, since their totals add up.
    currency: &'a mut Option<String>,
    cells: u64,
    known: Vec<(Seat, Decimal)>,
    /// Doubtful values among the first cells, and the error to give if they stay so.
    held: Vec<(Seat, Decimal, Decimal)>,
    doubt: Option<Problem>,
    /// A doubtful value came after the first cells, with no mark settled.
    hopeless: bool,
    /// The mark was shown by a cell, not taken by default.
    shown: bool,
}

impl<'a> Amounts<'a> {
    pub(super) fn new(
        column: Column,
        mark: Option<DecimalMark>,
        default: Option<DecimalMark>,
        currency: &'a mut Option<String>,
    ) -> Self {
        Self {
            column,
            mark,
            default,
            currency,
            cells: 0,
            known: Vec::new(),
            held: Vec::new(),
            doubt: None,
            hopeless: false,
            shown: false,
        }
    }

    /// The value of the next cell of the column.
    #[inline]
    pub(super) fn value(&mut self, row: &Row<'_>, amount: &Amount<'_>) -> Result<Value, Problem> {
        self.cells += 1;
        if self.cells > EVIDENCE {
            self.mark = self.mark.or(self.default);
        }
        if let Some(currency) = amount.currency() {
            self.check_currency(row, currency)?;
        }
        let (point, comma) = (amount.value(DecimalMark::Point), amount.value(DecimalMark::Comma));
        let mark = match (self.mark, point, comma) {
            _ if point == comma || row.is_number(self.column) => DecimalMark::Point,
            (Some(mark), ..) => mark,
            (None, Some(point), Some(comma)) => {
                self.doubt.get_or_insert_with(|| ask_for_mark(row, self.column));
                return Ok(Value::Doubtful { point, comma });
            }
            // Too late to vouch for the doubtful values.
            (None, ..) if self.cells > EVIDENCE && self.doubt.is_some() => shown_mark(point),
            (None, ..) => {
                self.shown = true;
                *self.mark.insert(shown_mark(point))
            }
        };
        amount.value(mark).map(Value::Known).ok_or_else(|| contradiction(row, self.column, mark))
    }

    fn check_currency(&mut self, row: &Row<'_>, currency: &str) -> Result<(), Problem> {
        if implies_point(currency) {
            self.default = Some(DecimalMark::Point);
        }
        match self.currency.get_or_insert_with(|| currency.to_owned()) {
            first if first == currency => Ok(()),
            first => Err(row
                .problem(
                    self.column,
                    format!("this value is in {currency} and earlier ones are in {first}"),
                )
                .help("convert the values to one currency, or choose one with --where")),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, seat: Seat, value: Value) {
        match value {
            Value::Known(value) => self.known.push((seat, value)),
            Value::Doubtful { point, comma } if self.cells <= EVIDENCE => {
                self.held.push((seat, point, comma))
            }
            Value::Doubtful { .. } => self.hopeless = true,
        }
    }

    /// Adds the known values. In a loop of their own, they wait for memory together.
    pub(super) fn flush(&mut self, tally: &mut Tally) {
        self.known.drain(..).for_each(|(seat, value)| tally.add(seat, value));
    }

    /// Adds the values that were held back.
    pub(super) fn finish(self, tally: &mut Tally, notes: &mut Notes) -> Result<(), Problem> {
        let mark = self.mark.or(self.default).filter(|_| !self.hopeless);
        if let (None, Some(doubt)) = (mark, self.doubt) {
            return Err(doubt);
        }
        // `1.200 €` is seldom one euro twenty, whatever the file's separator suggests.
        let has_decimals = self.held.iter().any(|(_, point, _)| point.scale > 0);
        let currency = self.currency.as_deref().filter(|currency| !implies_point(currency));
        if let (false, true, Some(currency)) = (self.shown, has_decimals, currency) {
            notes.warn("decimal-assumed", None, || {
                format!(
                    "values such as 1.200 {currency} are read with a decimal point; if that is a \
                     thousands separator, add --decimal comma"
                )
            });
        }
        for (seat, point, comma) in self.held {
            tally.add(seat, if mark == Some(DecimalMark::Comma) { comma } else { point });
        }
        Ok(())
    }
}

/// Brazil writes R$ with a decimal comma.
fn implies_point(currency: &str) -> bool {
    currency.ends_with(['$', '£']) && currency != "R$"
}

fn shown_mark(as_point: Option<Decimal>) -> DecimalMark {
    if as_point.is_some() { DecimalMark::Point } else { DecimalMark::Comma }
}

fn cell(row: &Row<'_>, column: Column) -> String {
    quote(row.text(column).unwrap_or_default())
}

fn ask_for_mark(row: &Row<'_>, column: Column) -> Problem {
    row.problem(
        column,
        format!("{} may have a decimal mark or a thousands separator", cell(row, column)),
    )
    .help("say which mark the values have, with --decimal point or --decimal comma")
}

fn contradiction(row: &Row<'_>, column: Column, mark: DecimalMark) -> Problem {
    let mark = if mark == DecimalMark::Point { "point" } else { "comma" };
    row.problem(column, format!("{} does not fit the column's decimal {mark}", cell(row, column)))
        .help("write all values alike, or set the mark with --decimal point or --decimal comma")
}
