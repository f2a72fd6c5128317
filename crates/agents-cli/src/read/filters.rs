//! Which `--where` left a row out.

use std::ops::RangeInclusive;

use intake::layout::{Column, Condition, Operator};
use intake::time::Day;
use intake::{Columns, Failures, Filter, Problem, Table};

/// A table's filters. Several `=` on one column are one, and so are all those on the roster.
#[derive(Default)]
pub(super) struct Filters {
    /// The conditions of each filter, as they were typed.
    pub conditions: Vec<String>,
    /// For each filter, the column by whose values the rows that it leaves out are added up.
    pub split_by: Vec<Option<Column>>,
    /// The filter that each condition belongs to, by the condition's number.
    by_number: Vec<usize>,
    /// The days of the period, if there is one.
    days: Option<RangeInclusive<Day>>,
}

impl Filters {
    pub(super) fn of(table: &Table<'_>, splits_values: bool) -> Result<Self, Problem> {
        let spec = table.spec();
        let (on_roster, own): (Vec<_>, Vec<_>) =
            spec.conditions.iter().cloned().partition(|condition| table.is_for_lookup(condition));
        let mut filters = Self {
            conditions: Vec::new(),
            split_by: Vec::new(),
            by_number: vec![0; Failures::NUMBERS],
            days: spec.period.is_set().then(|| spec.period.days()),
        };
        let is_compared = |column: &Column| {
            own.iter().filter_map(|condition| condition.under(&table.header)).any(|parts| {
                !matches!(parts.operator, Operator::Is | Operator::IsNot)
                    && table.header.positions(parts.header).contains(column)
            })
        };
        let own = table.filter(&own, "--where")?;
        let mut numbers: Vec<_> = own.conditions().map(|(_, failure)| failure.first()).collect();
        numbers.sort_unstable();
        numbers.dedup();
        for number in numbers {
            let alternatives = own.conditions().filter(|(_, failure)| failure.first() == number);
            let (texts, failures): (Vec<_>, Vec<_>) = alternatives.unzip();
            let column =
                column_of(&own, failures[0]).filter(|column| splits_values && !is_compared(column));
            filters.add(number, texts.join(" or "), column);
        }
        if !on_roster.is_empty() {
            let texts: Vec<_> = on_roster.iter().map(Condition::to_string).collect();
            filters.add(Failures::OF_PERSON.first(), texts.join(", "), None);
        }
        Ok(filters)
    }

    fn add(&mut self, number: usize, conditions: String, split_by: Option<Column>) {
        self.split_by.push(split_by);
        self.by_number[number] = self.conditions.len();
        self.conditions.push(conditions);
    }

    /// The first filter that a row of data fails.
    #[inline]
    pub(super) fn first_failed(&self, columns: &Columns<'_>, row: usize) -> Option<usize> {
        self.by_number.get(columns.failures.get(row)?.first()).copied()
    }

    /// The first filter that a row of data fails, if the row is in the period.
    #[inline]
    pub(super) fn of_period(&self, columns: &Columns<'_>, row: usize) -> Option<usize> {
        self.first_failed(columns, row).filter(|_| self.is_in_period(columns, row))
    }

    #[inline]
    pub(super) fn is_in_period(&self, columns: &Columns<'_>, row: usize) -> bool {
        self.days.as_ref().is_none_or(|days| columns.is_within(days, row))
    }
}

/// The first column in which a row fails a filter. It has none if only the roster leaves it out.
pub(super) fn deciding_column(columns: &Columns<'_>, row: usize) -> Option<Column> {
    column_of(columns.filter, *columns.failures.get(row)?)
}

fn column_of(filter: &Filter, failures: Failures) -> Option<Column> {
    filter
        .columns()
        .into_iter()
        .find(|&column| failures.has(filter.failures_on(|other| other == column)))
}
