//! A column of money: its one decimal mark and its one currency.

use record_parse::Expected;
use record_parse::cell::{Amount, Decimal, DecimalMark, parse_amount};

use super::InOrder;
use crate::fast::usual;
use crate::survey::{Mark, implies_point};
use crate::table::{Column, Row};
use crate::text::quote;
use crate::{Cell, Kind, Notes, Problem, Turn};

/// What all the values of a run must have in common, as the first of them showed it.
#[derive(Clone, Debug, Default)]
pub struct Denomination {
    pub currency: Option<Box<str>>,
    /// Whether they are in thousands or millions, as in `2 M€`.
    multiplied: Option<bool>,
    /// The mark of the table being read, if its first rows did not show one.
    pub(super) late_mark: Option<DecimalMark>,
}

/// A cell as far as it can be read without the others.
#[derive(Clone, Copy)]
pub(super) enum Reading<'a> {
    Empty,
    Plain(Decimal),
    /// A workbook's number, and the currency of its format.
    Formatted(Decimal, &'a str),
    Written(Amount<'a>),
    Bad,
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
    pub(super) fn read<'a>(&mut self, row: &Row<'a>) -> Reading<'a> {
        let cell = row.cell(self.column);
        if let Cell::Text(text) = cell
            && let Some(value) = usual::amount(text.as_bytes(), self.mark.get())
        {
            self.shown |= value.scale > 0;
            return Reading::Plain(value);
        }
        Reading::of(cell)
    }

    /// The value of a row that may not be counted, if it can be read.
    #[inline(always)]
    pub(super) fn value(&self, reading: &Reading<'_>) -> Option<Decimal> {
        reading.value(self.mark.get())
    }

    /// The value of a row that is counted.
    #[inline(always)]
    pub(super) fn confirm(
        &mut self,
        reading: &Reading<'_>,
        row: &Row<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<Option<Decimal>, Problem> {
        match *reading {
            Reading::Plain(value) if self.known.multiplied == Some(false) => Ok(Some(value)),
            _ => self.confirm_any(reading, row, turn),
        }
    }

    #[inline(never)]
    fn confirm_any(
        &mut self,
        reading: &Reading<'_>,
        row: &Row<'_>,
        turn: &mut Turn<'_, '_, InOrder>,
    ) -> Result<Option<Decimal>, Problem> {
        let (currency, multiplied) = match *reading {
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

impl<'a> Reading<'a> {
    #[inline(never)]
    pub(super) fn of(cell: Cell<&'a str>) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Text(text) => parse_amount(text).map_or(Self::Bad, Self::Written),
            Cell::Number { value, currency } => match (decimal(value, cell), currency) {
                (Some(value), Some(currency)) => Self::Formatted(value, currency),
                (Some(value), None) => Self::Plain(value),
                (None, _) => Self::Bad,
            },
            _ => Self::Bad,
        }
    }

    /// With no mark, the value if it has only one.
    #[inline(always)]
    pub(super) fn value(&self, mark: Option<DecimalMark>) -> Option<Decimal> {
        match (*self, mark) {
            (Self::Plain(value) | Self::Formatted(value, _), _) => Some(value),
            (Self::Written(amount), Some(mark)) => amount.value(mark),
            (Self::Written(amount), None) => {
                match (amount.value(DecimalMark::Point), amount.value(DecimalMark::Comma)) {
                    (Some(point), Some(comma)) => (point == comma).then_some(point),
                    (point, comma) => point.or(comma),
                }
            }
            (Self::Empty | Self::Bad, _) => None,
        }
    }
}

/// A workbook's number at Excel's 15 digits.
fn decimal(value: f64, cell: Cell<&str>) -> Option<Decimal> {
    let cents = [1.0, 10.0, 100.0].into_iter().zip(0..).find_map(|(power, scale)| {
        let units = (value * power).round();
        (units.abs() < 1e15 && units / power == value)
            .then_some(Decimal { units: units as i128, scale })
    });
    cents.or_else(|| parse_amount(&cell.text()).ok()?.value(DecimalMark::Point))
}

/// A column of numbers that is not the table's money, such as quantities.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub(crate) column: Column,
    pub(crate) mark: Mark,
}

impl Numbers {
    /// `None` if the cell is empty.
    pub fn read(self, row: &Row<'_>) -> Result<Option<Decimal>, Problem> {
        let reading = Reading::of(row.cell(self.column));
        match (reading.value(self.mark.get()), reading) {
            (None, Reading::Empty) => Ok(None),
            (None, _) => Err(row
                .problem(self.column, format!("{} is not plainly a number", row.quote(self.column)))
                .help(
                    "correct it, or set its decimal mark with --decimal point or --decimal comma",
                )),
            (number, _) => Ok(number),
        }
    }
}

/// A value times the quantity in its row.
pub(super) fn times_quantity(
    value: Decimal,
    row: &Row<'_>,
    quantities: Numbers,
) -> Result<Decimal, Problem> {
    let column = quantities.column;
    let quantity = quantities.read(row)?.ok_or_else(|| row.empty(column, "quantity"))?;
    let scale = value.scale + quantity.scale;
    let units = value.units.checked_mul(quantity.units).filter(|it| it.abs() < 10_i128.pow(30));
    let product =
        units.filter(|_| scale <= Decimal::MAX_SCALE).map(|units| Decimal { units, scale });
    product.ok_or_else(|| {
        let message =
            format!("{} times the value has too many digits", quote(&quantity.to_string()));
        row.problem(column, message).help("round the values and quantities to fewer decimals")
    })
}
