//! Conditions on a row's cells. All must hold, except that several `=` on one column mean any.

use super::compare::Operand;
use super::labels;
use super::numbers::Reading;
use super::slips::Slips;
use crate::fast::memo::Memo;
use crate::fast::run::Run;
use crate::survey::Mark;
use crate::table::{Column, Condition, Header, Operator, Row};
use crate::text::{look_alike, quote};
use crate::time::{Dates, Day};
use crate::{Cell, Kind, Notes, Problem};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub(crate) tests: Vec<Test>,
}

/// The conditions on one column.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub column: Column,
    /// The decimal mark of the column, if its numbers are compared.
    pub mark: Mark,
    checks: Vec<Check>,
}

#[derive(Clone, Debug)]
struct Check {
    /// The option as it was typed.
    typed: String,
    operator: Operator,
    value: String,
    /// `None` for `=` and `!=`.
    operand: Option<Operand>,
}

impl Filter {
    pub(crate) fn new<'a>(
        conditions: impl IntoIterator<Item = &'a Condition>,
        option: &str,
        header: &Header,
    ) -> Result<Self, Problem> {
        let mut tests = Vec::<Test>::new();
        for condition in conditions {
            let parts = condition.under(header).unwrap_or_else(|| condition.likeliest());
            let column = header.position(parts.header, option)?;
            let typed = format!("{option} {condition}");
            let operand = match parts.operator {
                Operator::Is | Operator::IsNot => None,
                _ if could_be_thousands(parts.value) => {
                    let (whole, mut exact) = (parts.value.replace('.', ""), parts.value.to_owned());
                    let last_digit = exact.rfind(|c: char| c.is_ascii_digit());
                    exact.insert(last_digit.map_or(0, |at| at + 1), '0');
                    return Err(Problem::new(format!("the point in {typed} may mark thousands"))
                        .help(format!("write {whole}, or {exact} if it is a decimal point")));
                }
                _ => Some(Operand::parse(parts.value, parts.header).ok_or_else(|| {
                    Problem::new(format!("{typed} has nothing to compare with"))
                        .help("give a number, a date such as 2024-03-31, a time or a duration")
                })?),
            };
            let check =
                Check { typed, operator: parts.operator, value: parts.value.into(), operand };
            match tests.iter_mut().find(|test| test.column == column) {
                Some(test) => test.checks.push(check),
                None => tests.push(Test { column, mark: Mark::Unknown, checks: vec![check] }),
            }
        }
        Ok(Self { tests })
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    /// The columns that must hold a certain word, and so hold no time.
    pub fn flags(&self) -> impl Iterator<Item = Column> {
        let is_word = |check: &Check| check.operator == Operator::Is && !check.value.is_empty();
        self.tests
            .iter()
            .filter(move |test| test.checks.iter().any(is_word))
            .map(|test| test.column)
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.tests.iter().map(|test| test.column)
    }
}

/// `1.000` is a thousand to half of Europe.
fn could_be_thousands(value: &str) -> bool {
    let reading = Reading::of(Cell::of_text(value));
    value.contains('.') && matches!(reading, Reading::Written(_)) && reading.value(None).is_none()
}

impl Test {
    pub(crate) fn operands(&self) -> impl Iterator<Item = Operand> {
        self.checks.iter().filter_map(|check| check.operand)
    }
}

/// What the conditions make of a row, or those on one column of its cell. Of two, the greater holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Passes,
    /// A cell is an error value, or cannot be compared.
    Unreadable,
    Fails,
    /// It fails an `=` or `!=` with a value of its own, as a total row would not.
    HasOtherValue,
}

impl Verdict {
    #[inline(always)]
    pub(super) fn is_against(self) -> bool {
        matches!(self, Self::Fails | Self::HasOtherValue)
    }
}

/// A filter at work on one thread.
pub(crate) struct Filtering<'a> {
    tests: Vec<(&'a Test, Memo<Verdict>)>,
    pub slips: Slips,
}

impl<'a> Filtering<'a> {
    pub(crate) fn new(filter: &'a Filter) -> Self {
        let tests = filter.tests.iter().map(|test| (test, Memo::default())).collect();
        Self { tests, slips: Slips::default() }
    }

    /// The other conditions, if there are some on this column.
    pub(super) fn without(filter: &'a Filter, column: Column) -> Option<Self> {
        let mut others = Self::new(filter);
        others.tests.retain(|(test, _)| test.column != column);
        (others.tests.len() < filter.tests.len()).then_some(others)
    }

    /// A cell that cannot be judged is an error, unless another column decides against the row.
    #[inline(always)]
    pub(crate) fn passes(
        &mut self,
        row: &Row<'_>,
        dates: &mut Dates,
        notes: &mut Notes,
    ) -> Result<bool, Problem> {
        let verdict = self.verdict(row, dates, notes);
        self.passes_by(verdict, row, dates)
    }

    #[inline(always)]
    pub(super) fn verdict(
        &mut self,
        row: &Row<'_>,
        dates: &mut Dates,
        notes: &mut Notes,
    ) -> Verdict {
        let mut verdict = Verdict::Passes;
        for (test, memo) in &mut self.tests {
            verdict = verdict.max(match memo.get(row.cells.key(test.column.0)) {
                Some(verdict) => verdict,
                None => test.judge(row, memo, &mut self.slips, dates, notes),
            });
        }
        verdict
    }

    /// Sets the verdict on each of these rows, or `None` unless all its cells have been judged.
    #[inline(always)]
    pub(super) fn recall(
        &mut self,
        run: Run<'_>,
        rows: impl Iterator<Item = usize> + Clone,
        verdicts: &mut [Option<Verdict>],
    ) {
        let [(first, memo), others @ ..] = &mut self.tests[..] else { return };
        memo.recall(run, first.column.0, rows.clone(), |row, own| verdicts[row] = own);
        for (test, memo) in others {
            memo.recall(run, test.column.0, rows.clone(), |row, own| {
                verdicts[row] = own.zip(verdicts[row]).map(|(own, earlier)| own.max(earlier));
            });
        }
    }

    #[inline(always)]
    pub(super) fn passes_by(
        &self,
        verdict: Verdict,
        row: &Row<'_>,
        dates: &mut Dates,
    ) -> Result<bool, Problem> {
        match verdict {
            Verdict::Unreadable => Err(self.unreadable(row, dates)),
            verdict => Ok(verdict == Verdict::Passes),
        }
    }

    #[cold]
    fn unreadable(&self, row: &Row<'_>, dates: &mut Dates) -> Problem {
        for (test, _) in &self.tests {
            let (memo, slips) = (&mut Memo::default(), &mut Slips::default());
            if test.judge(row, memo, slips, dates, &mut Notes::default()) == Verdict::Unreadable {
                return test.unreadable(row, dates);
            }
        }
        Problem::new("a filter cannot be applied to the row").on_line(row.line())
    }
}

impl Test {
    #[inline(never)]
    fn judge(
        &self,
        row: &Row<'_>,
        memo: &mut Memo<Verdict>,
        slips: &mut Slips,
        dates: &mut Dates,
        notes: &mut Notes,
    ) -> Verdict {
        let mut key = row.cells.key(self.column.0);
        let cell = row.cells.get(self.column.0);
        let is_empty = row.cell(self.column).is_empty();
        let is = |check: &Check| cell.says(&check.value) || check.value.is_empty() && is_empty;
        let named = || self.checks.iter().filter(|check| check.operand.is_none());
        let is_named = named().any(is);
        if row.cell(self.column).is_broken() && !is_named {
            return Verdict::Unreadable;
        }

        let text = cell.text();
        for check in named() {
            if is(check) {
                slips.note_match(&check.typed);
            } else if !is_named && look_alike(&text, &check.value) {
                // Each such row is counted in the warning, so the verdict is not kept.
                key = None;
                notes.warn(Kind::SimilarValue, row.line(), || {
                    let (text, value) = (quote(&text), quote(&check.value));
                    format!("{text} is not taken for {value}; if it is that, spell them alike")
                });
            } else if !is_named {
                slips.note_miss(&check.typed, &check.value, &text);
            }
        }

        let mut passes = true;
        for check in &self.checks {
            passes &= match (check.operand, check.operator) {
                (None, Operator::IsNot) => !is(check),
                (None, _) => named().any(|any| any.operator == Operator::Is && is(any)),
                (Some(_), _) if is_empty => false,
                (Some(operand), operator) => {
                    // Reading a time may draw a warning for each row.
                    key =
                        key.filter(|_| !matches!(operand, Operand::Time(_) | Operand::Moment(..)));
                    match operand.compare(row, self.column, self.mark, dates, notes) {
                        Some(order) => operator.accepts(order),
                        None if !passes => false,
                        None => return Verdict::Unreadable,
                    }
                }
            };
        }
        let is_own_value =
            !is_empty && self.operands().next().is_none() && labels::within(&text).is_none();
        let failure = if is_own_value { Verdict::HasOtherValue } else { Verdict::Fails };
        memo.keep(key, if passes { Verdict::Passes } else { failure })
    }

    #[cold]
    fn unreadable(&self, row: &Row<'_>, dates: &mut Dates) -> Problem {
        let compared = self.checks.iter().find_map(|check| Some((check, check.operand?)));
        let Some((check, operand)) = compared.filter(|_| !row.cell(self.column).is_broken()) else {
            return row.broken(self.column);
        };
        if let (Operand::Date(_) | Operand::Moment(..), Some(day @ Day::Written(_))) =
            (operand, dates.day(row, self.column, &mut Notes::default()))
        {
            let (message, help) = dates.calendar.doubt(day);
            return row.problem(self.column, message).help(help);
        }
        let (cell, kind, typed) = (row.quote(self.column), operand.kind(), &check.typed);
        row.problem(self.column, format!("{typed} needs {kind}, and {cell} is not plainly one"))
            .help("correct the value or the cell, or name a placeholder with --missing")
    }
}
