//! The pass that applies conditions. All must hold, except that several `=` on one column mean any.

use super::compare::{Comparison, Operand, Standing};
use super::typos::Typos;
use crate::column::{Dictionary, could_be_thousands};
use crate::layout::{Column, Condition, Header, Mark, Operator, Row, Rows};
use crate::notes::Notes;
use crate::problem::Problem;
use crate::reading::{Chooser, Sorting, Verdict};
use crate::source::{Bounds, Cell};
use crate::text::look_alike;
use crate::time::Calendar;

/// Conditions, resolved against a header.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    checks: Vec<Check>,
    sorted: Vec<Sorted>,
}

/// A column whose own words say which rows pass.
#[derive(Clone, Debug)]
struct Sorted {
    sorting: Sorting,
    /// How the account of the rows names it.
    condition: String,
    /// What a bad row has.
    failure: Failures,
    proves: fn(Verdict) -> bool,
}

#[derive(Clone, Debug)]
struct Check {
    option: &'static str,
    condition: String,
    column: Column,
    operator: Operator,
    value: String,
    /// `None` for `=` and `!=`.
    operand: Option<Operand>,
    /// The decimal mark of the column, if its numbers are compared.
    mark: Mark,
    /// What a row that fails it has. Those `=` that mean any have the same.
    failure: Failures,
}

/// The conditions that a row fails, and what else a filter found in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Failures(u64);

impl Failures {
    /// It fails a condition on the table that describes its person.
    pub const OF_PERSON: Self = Self(1 << 61);
    /// How many numbers there are for conditions, with that one's.
    pub const NUMBERS: usize = 62;
    /// A cell is an error value, or cannot be compared.
    const UNREADABLE: Self = Self(1 << 62);
    /// A cell says in a known word that its row is what the filter seeks.
    const PROVEN: Self = Self(1 << 63);

    /// Conditions beyond the bits share the last.
    fn of_condition(index: usize) -> Self {
        Self(1 << index.min(60))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 << 2 != 0
    }

    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of the first condition that it fails, below [`Self::NUMBERS`] if it fails any.
    #[inline]
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    #[inline]
    pub(crate) fn add_if(&mut self, is_so: bool, other: Self) {
        self.0 |= u64::from(is_so) * other.0;
    }
}

impl Filter {
    pub(crate) fn new<'a>(
        conditions: impl IntoIterator<Item = &'a Condition>,
        option: &'static str,
        header: &Header,
    ) -> Result<Self, Problem> {
        let mut checks = Vec::<Check>::new();
        for condition in conditions {
            let parts = condition.under(header).unwrap_or_else(|| condition.likeliest());
            let (column, operator) = (header.position(parts.header, option)?, parts.operator);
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
            let is_alternative =
                |it: &&Check| it.column == column && [it.operator, operator] == [Operator::Is; 2];
            let alternative = checks.iter().find(is_alternative).map(|it| it.failure);
            checks.push(Check {
                option,
                condition: condition.to_string(),
                column,
                operator,
                value: parts.value.into(),
                operand,
                mark: Mark::Unknown,
                failure: alternative.unwrap_or(Failures::of_condition(checks.len())),
            });
        }
        Ok(Self { checks, sorted: Vec::new() })
    }

    /// Has the rows fail whose value in a column is bad or pending.
    pub(crate) fn drop_bad(&mut self, sorting: Sorting) {
        let failure = Failures::of_condition(self.checks.len() + self.sorted.len());
        let condition = format!("{} shows that they {}", sorting.name, sorting.vocabulary.counted);
        self.sorted.push(Sorted { sorting, condition, failure, proves: Verdict::is_good });
    }

    /// Has the filter hold for the rows whose value in a column is a refund.
    pub(crate) fn seek_refunds(&mut self, sorting: Sorting) {
        let (condition, failure) = (String::new(), Failures::default());
        self.sorted.push(Sorted {
            sorting,
            condition,
            failure,
            proves: |verdict| verdict == Verdict::Refund,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.checks.is_empty() && self.sorted.is_empty()
    }

    /// Each condition as it was typed, with what a row has that fails it.
    pub fn conditions(&self) -> impl Iterator<Item = (&str, Failures)> {
        let given = self.checks.iter().map(|check| (check.condition.as_str(), check.failure));
        given.chain(self.sorted.iter().map(|sorted| (sorted.condition.as_str(), sorted.failure)))
    }

    /// The columns that must hold a certain word, and so hold no time.
    pub fn flags(&self) -> impl Iterator<Item = Column> {
        let is_word = |check: &&Check| check.operator == Operator::Is && !check.value.is_empty();
        self.checks.iter().filter(is_word).map(|check| check.column)
    }

    /// The `=` and `!=` that name a value.
    pub(crate) fn choosers(&self) -> impl Iterator<Item = (Column, Chooser)> {
        let named =
            self.checks.iter().filter(|check| check.operand.is_none() && !check.value.is_empty());
        named.map(|&Check { column, option, operator, ref value, .. }| {
            (column, Chooser { option, operator, value: value.clone() })
        })
    }

    /// Each column once, in the order of the conditions.
    pub fn columns(&self) -> Vec<Column> {
        let sorted = self.sorted.iter().map(|sorted| sorted.sorting.column);
        let all: indexmap::IndexSet<_> =
            self.checks.iter().map(|check| check.column).chain(sorted).collect();
        all.into_iter().collect()
    }

    /// What a row has that fails any condition on the columns for which `is_meant` holds.
    pub fn failures_on(&self, is_meant: impl Fn(Column) -> bool) -> Failures {
        let mut failures = Failures::default();
        self.checks.iter().for_each(|check| failures.add_if(is_meant(check.column), check.failure));
        for sorted in &self.sorted {
            failures.add_if(is_meant(sorted.sorting.column), sorted.failure);
        }
        failures
    }

    /// What a row has that fails one of the user's conditions on a column.
    pub(crate) fn given_on(&self, column: Column) -> Failures {
        let mut failures = Failures::default();
        self.checks.iter().for_each(|check| failures.add_if(check.column == column, check.failure));
        failures
    }

    /// The columns that are compared with a date.
    pub fn dated_columns(&self) -> impl Iterator<Item = Column> {
        let is_dated =
            |it: &&Check| matches!(it.operand, Some(Operand::Date(_) | Operand::Moment(..)));
        self.checks.iter().filter(is_dated).map(|check| check.column)
    }

    /// Sets the decimal mark of each column that is compared with a number.
    pub(crate) fn settle_marks(&mut self, mut mark_of: impl FnMut(Column) -> Mark) {
        for check in
            self.checks.iter_mut().filter(|it| matches!(it.operand, Some(Operand::Number(_))))
        {
            check.mark = mark_of(check.column);
        }
    }
}

impl Check {
    fn typed(&self) -> String {
        format!("{} {}", self.option, self.condition)
    }

    /// Whether the row's cell is the value of this `=` or `!=`.
    fn is_named_in(&self, row: &Row<'_>) -> bool {
        let cell = row.cells.get(self.column.0);
        cell.says(&self.value)
            || matches!(cell, Cell::Text(text) if look_alike(text, &self.value))
            || self.value.is_empty() && row.cell(self.column).is_empty()
    }
}

/// The `=` and `!=` on one column, which are decided once for each distinct cell.
struct Equalities<'a> {
    column: Column,
    checks: Vec<&'a Check>,
    sorted: Vec<&'a Sorted>,
    verdicts: Dictionary<Failures>,
}

impl Equalities<'_> {
    fn rule(
        checks: &[&Check],
        sorted: &[&Sorted],
        column: Column,
        row: &Row<'_>,
        typos: &mut Typos,
    ) -> Failures {
        let is_named = checks.iter().any(|check| check.is_named_in(row));
        if row.cell(column).is_broken() && !is_named && !checks.is_empty() {
            return Failures::UNREADABLE;
        }
        let text = row.cells.get(column.0).text();
        let is_wanted = checks.iter().any(|it| it.operator == Operator::Is && it.is_named_in(row));
        let mut failures = Failures::default();
        for check in checks {
            let is_it = check.is_named_in(row);
            failures.add_if(
                if check.operator == Operator::Is { !is_wanted } else { is_it },
                check.failure,
            );
            if is_it {
                typos.note_match(&check.typed());
            } else if !is_named {
                let with_it = || {
                    let sign = if check.operator == Operator::Is { "=" } else { "!=" };
                    [check.option.to_owned(), format!("{}{sign}{text}", row.header.typed(column))]
                };
                typos.note_miss(|| check.typed(), &check.value, &text, with_it);
            }
        }
        for Sorted { sorting, failure, proves, .. } in sorted {
            let verdict = sorting.verdict(&row.cell(column).text());
            failures.add_if(verdict.fails(), *failure);
            failures.add_if(proves(verdict), Failures::PROVEN);
        }
        failures
    }
}

/// A filter at work on one thread.
pub(crate) struct Filtering<'a> {
    equalities: Vec<Equalities<'a>>,
    comparisons: Vec<(&'a Check, Comparison)>,
    calendar: &'a Calendar,
    has_conditions: bool,
    bounds: Bounds,
    /// For each row of the last block.
    pub failures: Vec<Failures>,
    /// Those of its rows that have a cell that cannot be compared.
    pub unreadable: Vec<usize>,
    pub typos: Typos,
}

impl<'a> Filtering<'a> {
    pub(crate) fn new(filter: &'a Filter, header: &Header, calendar: &'a Calendar) -> Self {
        let equalities = filter.columns().into_iter().map(|column| {
            let checks =
                filter.checks.iter().filter(|it| it.column == column && it.operand.is_none());
            let sorted = filter.sorted.iter().filter(|sorted| sorted.sorting.column == column);
            Equalities {
                column,
                checks: checks.collect(),
                sorted: sorted.collect(),
                verdicts: Dictionary::default(),
            }
        });
        let comparison = |check: &'a Check| {
            Some((
                check,
                Comparison::new(check.operand?, check.column, check.mark, header, calendar),
            ))
        };
        Self {
            equalities: equalities.filter(|own| own.checks.len() + own.sorted.len() > 0).collect(),
            has_conditions: !filter.checks.is_empty(),
            comparisons: filter.checks.iter().filter_map(comparison).collect(),
            calendar,
            bounds: Bounds::default(),
            failures: Vec::new(),
            unreadable: Vec::new(),
            typos: Typos::default(),
        }
    }

    /// Finds what these rows fail.
    pub(crate) fn run(&mut self, rows: Rows<'_>, selection: &[u32], notes: &mut Notes) {
        self.failures.clear();
        self.failures.resize(rows.block.len(), Failures::default());
        let failures = &mut self.failures[..];
        for (index, Equalities { column, checks, sorted, verdicts }) in
            self.equalities.iter_mut().enumerate()
        {
            let cells = self.bounds.of(rows.block, column.0);
            // Whether a cell is empty does not depend on its digits, of which it may have many.
            let mut texts =
                checks.iter().map(|it| &*it.value).chain(rows.header.placeholders(*column));
            let asks_only_that = texts.all(str::is_empty) && sorted.is_empty();
            let rule = &mut |row| {
                Equalities::rule(checks, sorted, *column, &rows.row(row), &mut self.typos)
            };
            if index == 0 {
                verdicts.read(cells, selection, asks_only_that, failures, rule);
            } else {
                let mut more = vec![Failures::default(); failures.len()];
                verdicts.read(cells, selection, asks_only_that, &mut more, rule);
                failures.iter_mut().zip(more).for_each(|(all, more)| all.add_if(true, more));
            }
        }
        for (check, comparison) in &mut self.comparisons {
            comparison.read(rows, selection);
            for row in selection.iter().map(|&row| row as usize) {
                match comparison.standing(rows, row) {
                    Standing::Is(order) => {
                        failures[row].add_if(!check.operator.accepts(order), check.failure)
                    }
                    Standing::Empty => failures[row].add_if(true, check.failure),
                    Standing::OtherKind => failures[row].add_if(true, Failures::UNREADABLE),
                }
            }
            comparison.times.warn_of_zones(rows, selection, notes);
        }

        self.unreadable.clear();
        let all = Failures(failures.iter().fold(0, |all, it| all | it.0));
        let failures = &self.failures;
        let rows_with = |wanted| (0..failures.len()).filter(move |&row| failures[row].has(wanted));
        if all.has(Failures::UNREADABLE) {
            self.unreadable.extend(rows_with(Failures::UNREADABLE));
        }
    }

    /// Finds what each row fails, and warns of nothing.
    pub(crate) fn run_on_all(&mut self, rows: Rows<'_>) {
        self.run(rows, &Vec::from_iter(0..rows.block.len() as u32), &mut Notes::default());
    }

    /// Whether a row of the last block meets every condition. `None` if that cannot be told.
    pub(crate) fn passes(&self, row: usize) -> Option<bool> {
        let failures = self.failures[row];
        (failures.any() || !failures.has(Failures::UNREADABLE)).then_some(!failures.any())
    }

    /// Likewise, but also `None` if the row passes only because nothing is known against it.
    #[inline]
    pub(crate) fn holds(&self, row: usize) -> Option<bool> {
        let is_proven = self.has_conditions || self.failures.get(row)?.has(Failures::PROVEN);
        self.passes(row).filter(|&passes| !passes || is_proven)
    }

    /// A cell that cannot be compared is an error, unless another decides against its row.
    pub(crate) fn validate(&self, rows: Rows<'_>, index: usize) -> Result<(), Problem> {
        if self.passes(index).is_some() {
            return Ok(());
        }
        let row = rows.row(index);
        let mut columns = (self.equalities.iter().map(|it| it.column))
            .chain(self.comparisons.iter().map(|(check, _)| check.column));
        if let Some(column) = columns.find(|&column| row.cell(column).is_broken()) {
            return Err(row.broken(column));
        }
        for (check, comparison) in &self.comparisons {
            if comparison.standing(rows, index) == Standing::OtherKind {
                let day = comparison.unread_day(index);
                if let Some((message, help)) = day.map(|day| self.calendar.doubt(day)) {
                    return Err(row.problem(check.column, message).help(help));
                }
                let (cell, kind) = (row.quote(check.column), comparison.operand.kind());
                let message =
                    format!("{} needs {kind}, and {cell} is not plainly one", check.typed());
                return Err((row.problem(check.column, message))
                    .help("correct the value or the cell, or name a placeholder with --missing"));
            }
        }
        Ok(())
    }
}

#[test]
fn rows_fail_the_conditions_that_they_do_not_meet() {
    let table = crate::testing::Table::of(
        "Stage,Amount,Wait\nWon,5,1:00\npaid,$20,1:00\nLost,,0:10\nWon.,5,1:00\nWon,soon,1:00\n#N/A,1,1:00\n",
    );
    let conditions = ["Stage=Won", "Amount>=5", "Stage=Paid", "Wait>30", "Amount!="]
        .map(|it| it.parse().unwrap());
    let filter = Filter::new(&conditions, "--where", &table.header).unwrap();
    let (calendar, mut notes) = (Calendar::default(), Notes::default());
    let mut filtering = Filtering::new(&filter, &table.header, &calendar);
    filtering.run(table.rows(), &table.all(), &mut notes);
    let failed: Vec<_> = filtering.failures.iter().map(|it| it.0 & 0xff).collect();
    assert_eq!(failed, [0, 0, 0b11011, 0, 0, 0b10]);
    let errors: Vec<_> =
        (0..6).filter(|&row| filtering.validate(table.rows(), row).is_err()).collect();
    assert_eq!(errors, [4]);
}
