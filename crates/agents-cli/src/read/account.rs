//! What the rows that are left out are worth, and what was taken off those that count.

use intake::layout::{Column, Header};
use intake::text::{count, grouped, quote};
use intake::{Columns, Fates, Intake, Ledger, Question, Reason, Sum};
use record_parse::cell::Decimal;

use super::filters::Filters;
use super::worth::Worth;
use crate::bridge::{Adjusted, Adjustment, Cause, Step};
use crate::money::{difference, negated, sum};
use crate::warnings;

/// Some rows, and the sum of their amounts as far as those could be read.
#[derive(Clone, Copy, Debug, Default)]
struct RowSum {
    rows: u64,
    sum: Sum,
}

impl RowSum {
    #[inline]
    fn add(&mut self, amount: Option<Decimal>) {
        self.rows += 1;
        if let Some(amount) = amount {
            self.sum.add(amount);
        }
    }

    fn merge(&mut self, other: Self) {
        self.rows += other.rows;
        self.sum.merge(other.sum);
    }
}

#[derive(Debug, Default)]
pub struct Account {
    /// By reason. A filter's rows are here only if they are outside the period.
    left_out: [RowSum; Reason::ALL.len()],
    /// For each filter, its conditions and the rows of the period that it leaves out.
    filtered: Vec<(String, RowSum)>,
    lost: RowSum,
    adjustments: [Sum; Adjustment::ALL.len()],
    /// The line of the first row that names nobody.
    first_nameless: Option<u64>,
    /// Whether the table has money at all.
    has_amounts: bool,
    /// Only room to work in.
    rows: Vec<u32>,
}

impl Account {
    pub(super) fn new(filters: &Filters) -> Self {
        let filtered = filters.conditions.iter().map(|it| (it.clone(), RowSum::default()));
        Self { filtered: filtered.collect(), ..Self::default() }
    }

    /// Takes a block whose rows have their last fates.
    pub(super) fn add(
        &mut self,
        columns: &Columns<'_>,
        fates: &Fates,
        worth: &Worth<'_>,
        filters: &Filters,
    ) {
        self.has_amounts = worth.has_values();
        fates.list_left_out(&mut self.rows);
        for row in self.rows.iter().map(|&row| row as usize) {
            let Some(reason) = fates.of(row).reason().filter(|_| !columns.is_total(row)) else {
                continue;
            };
            let rows = match filters.of_period(columns, row) {
                Some(filter) => &mut self.filtered[filter].1,
                None => &mut self.left_out[reason as usize],
            };
            rows.add(worth.of(row).ok().flatten());
            if reason == Reason::NoName {
                self.first_nameless.get_or_insert_with(|| columns.rows.row(row).line());
            }
        }
    }

    pub fn filter_count(&self) -> usize {
        self.filtered.len()
    }

    pub(super) fn has_lost(&self) -> bool {
        self.lost.rows > 0
    }

    /// Takes a lost deal of the period.
    pub(super) fn add_lost(&mut self, amount: Option<Decimal>) {
        self.lost.add(amount);
    }

    /// Takes a row of the period that counts.
    pub(super) fn add_adjusted(&mut self, row: &Adjusted) {
        self.adjustments.iter_mut().zip(row.changes).for_each(|(sum, change)| sum.add(change));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.left_out.iter_mut().zip(other.left_out).for_each(|(ours, theirs)| ours.merge(theirs));
        for (conditions, theirs) in &other.filtered {
            match self.filtered.iter_mut().find(|(own, _)| own == conditions) {
                Some((_, ours)) => ours.merge(*theirs),
                None => self.filtered.push((conditions.clone(), *theirs)),
            }
        }
        self.lost.merge(other.lost);
        self.adjustments
            .iter_mut()
            .zip(other.adjustments)
            .for_each(|(ours, theirs)| ours.merge(theirs));
        self.has_amounts |= other.has_amounts;
        self.first_nameless = self.first_nameless.into_iter().chain(other.first_nameless).min();
    }

    /// What is left out for a reason on any day, or `None` if no row is. Totals and headers have no
    /// amount.
    pub fn amount(&self, reason: Reason, rows: &Ledger) -> Option<Decimal> {
        let mut all = self.left_out[reason as usize];
        if reason == Reason::Filter {
            self.filtered.iter().for_each(|(_, rows)| all.merge(*rows));
        }
        let has_amounts = !matches!(reason, Reason::Header | Reason::Total);
        all.sum.value().filter(|_| has_amounts && rows.left_out(reason) > 0)
    }

    /// The steps to the report's `total`. `counted` is that with the periods that are not ranked.
    /// `None` if a sum overflows.
    pub fn bridge(&self, ledger: &Ledger, counted: Decimal, total: Decimal) -> Option<Vec<Step>> {
        let less =
            |cause, RowSum { rows, sum }| Some(Step { cause, rows, amount: negated(sum.value()?) });
        let mut steps = Vec::new();
        for (conditions, rows) in &self.filtered {
            steps.push(less(Cause::Filter(conditions.clone()), *rows)?);
        }
        for reason in [Reason::Repeat, Reason::NoName, Reason::Invalid] {
            // The ledger also has the rows whose cells could not be told apart.
            let rows = RowSum { rows: ledger.left_out(reason), ..self.left_out[reason as usize] };
            steps.push(less(Cause::LeftOut(reason), rows)?);
        }
        steps.push(less(Cause::Lost, self.lost)?);
        for (adjustment, change) in Adjustment::ALL.into_iter().zip(self.adjustments) {
            steps.push(Step {
                cause: Cause::Adjusted(adjustment),
                rows: 0,
                amount: change.value()?,
            });
        }
        steps.push(Step { cause: Cause::Unranked, rows: 0, amount: difference(total, counted)? });
        steps.retain(|it| {
            it.rows > 0 || it.amount.units != 0 || matches!(it.cause, Cause::Filter(_))
        });

        let last =
            Step { cause: Cause::Counted, rows: ledger.counted - self.lost.rows, amount: total };
        let first = Step {
            cause: Cause::Period,
            rows: last.rows + steps.iter().map(|step| step.rows).sum::<u64>(),
            amount: difference(total, sum(steps.iter().map(|step| step.amount))?)?,
        };
        Some([vec![first], steps, vec![last]].concat())
    }

    /// This is the account of one table, whose people are in `column`.
    pub(super) fn warn_of_nameless(&self, header: &Header, column: Column, intake: &mut Intake) {
        let Some(line) = self.first_nameless else { return };
        let Intake { spec, history, notes, .. } = intake;
        // Filling down would give another's sale to whoever stands above it.
        let may_be_grouped = history.tables.last().is_some_and(|table| table.has_each_name_once);
        let nameless = self.left_out[Reason::NoName as usize];
        let name = header.typed(column);
        let is_filled = spec.fill_down.iter().any(|filled| header.positions(filled) == [column]);
        if may_be_grouped && nameless.rows > 1 && !is_filled && self.has_amounts {
            let text = format!(
                "each name under {} is given once, and {} have none; whose are they?",
                quote(&name),
                count(nameless.rows, "row")
            );
            let question = Question::new(warnings::NO_AGENT, text)
                .answer("the name above", ["--fill-down", &name])
                .or_allow("nobody's");
            notes.ask(line, question);
        }
        notes.warn_of(nameless.rows, warnings::NO_AGENT, line, || {
            let worth = nameless.sum.value().filter(|_| self.has_amounts);
            let worth = worth.map(|sum| format!("; such rows hold {} in all", grouped(sum)));
            let advice = match is_filled {
                true => "--fill-down starts at a name and stops at a total, so name the row if it should count",
                false => "name the row if it should count",
            };
            format!("left out a row with nobody under `{name}`{}; {advice}", worth.unwrap_or_default())
        });
    }
}
