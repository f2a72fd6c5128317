//! The pass that holds a table's money to one decimal mark and one currency.

use record_parse::Expected;
use record_parse::cell::DecimalMark;

use super::fates::Fates;
use crate::column::{AmountSpelling, Amounts};
use crate::layout::{Column, Mark, Row, Rows, implies_point};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::question::Question;
use crate::warning;

/// What all the values of a run must have in common, as the first of them showed it.
#[derive(Clone, Debug, Default)]
pub struct Denomination {
    pub currency: Option<Box<str>>,
    /// Whether they are in thousands or millions, as in `2 M€`.
    multiplied: Option<bool>,
    /// The mark of the table being read, if its first rows did not show one.
    pub(crate) late_mark: Option<DecimalMark>,
}

/// One thread's check of the money in its rows.
pub(crate) struct MoneyCheck {
    column: Column,
    mark: Mark,
    /// As much of the run's as this thread has had to ask for.
    known: Denomination,
    /// By spelling: whether a value that has it needs no closer look.
    is_accepted: Vec<bool>,
    /// Some cell could not have been read with the other mark.
    is_shown: bool,
    /// The first value that the other mark would make a thousand times as large.
    doubtful: Option<(u64, String)>,
}

impl MoneyCheck {
    pub(crate) fn new(column: Column, mark: Mark) -> Self {
        Self {
            column,
            mark,
            known: Denomination::default(),
            is_accepted: Vec::new(),
            is_shown: false,
            doubtful: None,
        }
    }

    /// Leaves out the kept rows whose values do not agree with their column. A row that did not
    /// succeed needs no value, and so cannot have a wrong one. `settle` runs its argument on the
    /// run's denomination, once all earlier blocks are done. It fails if no value can be trusted.
    pub(crate) fn run(
        &mut self,
        amounts: &mut Amounts,
        rows: Rows<'_>,
        fates: &mut Fates,
        mut settle: impl FnMut(&mut dyn FnMut(&mut Denomination)),
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let (values, spellings) = (&mut amounts.values, &amounts.rule.spellings);
        let shows_point =
            |it: &AmountSpelling| it.point.is_some() && it.comma.is_none() && it.currency.is_none();
        if !self.is_shown && matches!(self.mark, Mark::Assumed) && spellings.iter().any(shows_point)
        {
            self.is_shown = values.iter().any(|value| shows_point(&spellings[value.spelling()]));
        }

        self.is_accepted.resize(spellings.len(), false);
        let mut refused = Vec::new();
        let mut outcome = Ok(());
        for index in fates.kept().iter().map(|&row| row as usize) {
            let value = &mut values[index];
            if self.is_accepted[value.spelling()] | value.is_empty() || fates.has_failed(index) {
                continue;
            }
            let spelling = &spellings[value.spelling()];
            match self.validate(spelling, &rows.row(index), &mut settle) {
                Ok(_) if value.value().is_some() => self.is_accepted[value.spelling()] = true,
                Ok(scale) => value.set_scale(scale),
                Err(problem) if problem.fatal => {
                    refused.extend(index..rows.block.len());
                    outcome = Err(problem);
                    break;
                }
                Err(problem) => {
                    notes.error(problem);
                    refused.push(index);
                }
            }
        }
        fates.leave_out_among(refused, Reason::Invalid, |_| true);
        outcome
    }

    /// Returns the decimals of a value that is spelt so.
    #[cold]
    fn validate(
        &mut self,
        spelling: &AmountSpelling,
        row: &Row<'_>,
        settle: &mut impl FnMut(&mut dyn FnMut(&mut Denomination)),
    ) -> Result<u8, Problem> {
        let AmountSpelling { ref currency, is_multiplied, point, comma } = *spelling;
        let currency = currency.as_deref();
        let Some(any_scale) = point.or(comma) else {
            return Err(row.unexpected(self.column, Expected::Amount));
        };
        let needs_mark = point != comma && self.mark.get().or(self.known.late_mark).is_none();
        if self.known.multiplied.is_none()
            || currency.is_some() && self.known.currency.is_none()
            || needs_mark
        {
            settle(&mut |run| {
                run.multiplied.get_or_insert(is_multiplied);
                run.currency = run.currency.take().or(currency.map(Box::from));
                if needs_mark && run.late_mark.is_none() {
                    run.late_mark = Mark::shown_by(point.is_some(), comma.is_some(), currency);
                }
                self.known = run.clone();
            });
        }
        self.validate_denomination(currency, is_multiplied, row)?;

        if point == comma {
            return Ok(any_scale);
        }
        let mark =
            self.mark.get().or(self.known.late_mark).ok_or_else(|| self.ask_for_mark(row))?;
        let scale = spelling.scale(Some(mark)).ok_or_else(|| self.contradiction(row, mark))?;
        if point.is_none() || comma.is_none() || currency.is_some_and(implies_point) {
            self.is_shown = true;
        } else if scale > 0 && self.doubtful.is_none() {
            self.doubtful = Some((row.line(), row.quote(self.column)));
        }
        Ok(scale)
    }

    fn validate_denomination(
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
        Question { line: Some(row.line()), ..which_mark(&cell) }.into()
    }

    fn contradiction(&self, row: &Row<'_>, mark: DecimalMark) -> Problem {
        let mark = if mark == DecimalMark::Point { "point" } else { "comma" };
        let cell = row.quote(self.column);
        row.problem(self.column, format!("{cell} does not fit the column's decimal {mark}"))
            .help("write all values alike, or set the mark with --decimal point or --decimal comma")
    }

    /// `1.200` is seldom one and a fifth, whatever the file's separator suggests.
    pub(crate) fn ask_of_assumed_mark(
        threads: &[&Self],
        allowed: &[warning::Kind],
        notes: &mut Notes,
    ) {
        let is_assumed = threads.iter().all(|it| matches!(it.mark, Mark::Assumed) && !it.is_shown);
        let first = threads.iter().filter_map(|it| it.doubtful.as_ref()).min();
        let is_open = is_assumed && !allowed.contains(&warning::DECIMAL_ASSUMED);
        if let Some((line, cell)) = first.filter(|_| is_open) {
            notes.ask(*line, which_mark(cell));
        }
    }
}

fn which_mark(cell: &str) -> Question {
    let text = format!(
        "{cell} may have a decimal mark or a thousands separator; which mark do the numbers have?"
    );
    Question::new(warning::DECIMAL_ASSUMED, text)
        .answer("as in 1,200.50", ["--decimal", "point"])
        .answer("as in 1.200,50", ["--decimal", "comma"])
}

#[test]
fn values_must_agree_with_the_first() {
    let table = crate::testing::Table::of_column(&[
        "5",
        "\"1,5 €\"",
        "1.200",
        "$5",
        "1.5",
        "",
        "five",
        "2 M€",
    ]);
    let mut amounts = Amounts::new(Column(0), Mark::Unknown);
    amounts.read(table.rows(), &table.all());
    let (mut fates, mut run) = (Fates::default(), Denomination::default());
    fates.start(8, &[]);
    let mut check = MoneyCheck::new(Column(0), Mark::Unknown);
    check
        .run(&mut amounts, table.rows(), &mut fates, |it| it(&mut run), &mut Notes::default())
        .unwrap();
    assert_eq!((fates.kept(), run.currency.as_deref()), (&[0, 1, 2, 5][..], Some("€")));
    assert_eq!(amounts.values[2].value().unwrap().to_string(), "1200");
}
