//! What the rows that are left out are worth, and what was taken off those that count.

use intake::layout::{Column, Header};
use intake::text::{count, grouped, quote};
use intake::{Columns, Fates, Intake, Ledger, Question, Reason, Sum};
use record_parse::cell::Decimal;

use super::filters::Filters;
use super::worth::Worth;
use crate::bridge::{Adjusted, Adjustment, Cause, Step};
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

    /// `None` if the sum overflows.
    fn taken_off(self, cause: Cause) -> Option<Step> {
        Some(Step::new(cause, self.rows, -self.sum.value()?))
    }

    fn merge(&mut self, other: Self) {
        self.rows += other.rows;
        self.sum.merge(other.sum);
    }
}

/// A filter that leaves out more different values than this has one line for them all.
const MOST_VALUES: usize = 12;

/// The rows of the period that one filter leaves out.
#[derive(Clone, Debug, Default)]
struct Filtered {
    conditions: String,
    all: RowSum,
    /// By the header and value of the deciding cell, for up to one more than [`MOST_VALUES`].
    by_value: Vec<(String, Option<String>, RowSum)>,
}

impl Filtered {
    fn of_value(&mut self, header: &str, value: Option<&str>) -> Option<&mut RowSum> {
        if self.by_value.len() > MOST_VALUES {
            return None;
        }
        let known = self.by_value.iter().position(|(_, own, _)| own.as_deref() == value);
        let at = known.unwrap_or_else(|| {
            self.by_value.push((header.to_owned(), value.map(String::from), RowSum::default()));
            self.by_value.len() - 1
        });
        Some(&mut self.by_value[at].2)
    }

    fn merge(&mut self, other: &Self) {
        self.all.merge(other.all);
        for (header, value, rows) in &other.by_value {
            if let Some(ours) = self.of_value(header, value.as_deref()) {
                ours.merge(*rows);
            }
        }
    }

    /// The most rows first. `None` if a sum overflows.
    fn step(&self) -> Option<Step> {
        let listed = if self.by_value.len() > MOST_VALUES { &[][..] } else { &self.by_value };
        let mut listed: Vec<_> = listed.iter().collect();
        listed.sort_by_key(|(_, value, rows)| (std::cmp::Reverse(rows.rows), value));
        let values = listed.into_iter().map(|(header, value, rows)| {
            rows.taken_off(Cause::Value { header: header.clone(), value: value.clone() })
        });
        let step = self.all.taken_off(Cause::Filter(self.conditions.clone()))?;
        Some(Step { parts: values.collect::<Option<_>>()?, ..step })
    }
}

#[derive(Debug, Default)]
pub struct Account {
    /// By reason. A filter's rows are here only if they are outside the period.
    left_out: [RowSum; Reason::ALL.len()],
    filtered: Vec<Filtered>,
    lost: RowSum,
    /// The rows that count, and are no sales.
    refunds: RowSum,
    adjustments: [Sum; Adjustment::ALL.len()],
    /// The line of the first row that names nobody.
    first_nameless: Option<u64>,
    /// Whether the table has money at all.
    has_amounts: bool,
    /// A scratch buffer, kept so that it is allocated once.
    rows: Vec<u32>,
}

impl Account {
    pub(super) fn new(filters: &Filters) -> Self {
        let filtered = filters
            .conditions
            .iter()
            .map(|conditions| Filtered { conditions: conditions.clone(), ..Filtered::default() });
        Self { filtered: filtered.collect(), ..Self::default() }
    }

    /// Takes a block, once it is settled which of its rows count.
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
            let amount = worth.of(row).ok().flatten();
            match filters.of_period(columns, row) {
                Some(filter) => {
                    let filtered = &mut self.filtered[filter];
                    filtered.all.add(amount);
                    if let Some(column) = filters.split_by[filter] {
                        let (header, value) =
                            (columns.rows.header.name(column), columns.rows.row(row).text(column));
                        if let Some(rows) = filtered.of_value(header, value.as_deref()) {
                            rows.add(amount);
                        }
                    }
                }
                None => self.left_out[reason as usize].add(amount),
            }
            if reason == Reason::NoName {
                self.first_nameless.get_or_insert_with(|| columns.rows.row(row).line());
            }
        }
    }

    /// Takes a refund of the period that is no sale.
    #[cold]
    pub(super) fn add_refund(&mut self, amount: Decimal) {
        self.refunds.add(Some(amount));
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
        let changes = self.adjustments.iter_mut().zip(row.changes);
        changes.filter(|(_, change)| change.units != 0).for_each(|(sum, change)| sum.add(change));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.left_out.iter_mut().zip(other.left_out).for_each(|(ours, theirs)| ours.merge(theirs));
        for theirs in &other.filtered {
            match self.filtered.iter_mut().find(|ours| ours.conditions == theirs.conditions) {
                Some(ours) => ours.merge(theirs),
                None => self.filtered.push(theirs.clone()),
            }
        }
        self.refunds.merge(other.refunds);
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
            self.filtered.iter().for_each(|filtered| all.merge(filtered.all));
        }
        let has_amounts = !matches!(reason, Reason::Header | Reason::Total);
        all.sum.value().filter(|_| has_amounts && rows.left_out(reason) > 0)
    }

    /// The steps to the report's `total`. `counted` is that with the periods that are not ranked.
    /// `None` if a sum overflows.
    pub fn bridge(&self, ledger: &Ledger, counted: Decimal, total: Decimal) -> Option<Vec<Step>> {
        let mut steps = self.filtered.iter().map(Filtered::step).collect::<Option<Vec<_>>>()?;
        for reason in [Reason::Repeat, Reason::NoName, Reason::Invalid] {
            // The ledger also has the rows whose cells could not be told apart.
            let rows = RowSum { rows: ledger.left_out(reason), ..self.left_out[reason as usize] };
            steps.push(rows.taken_off(Cause::LeftOut(reason))?);
        }
        steps.push(self.lost.taken_off(Cause::Lost)?);
        for (adjustment, change) in Adjustment::ALL.into_iter().zip(self.adjustments) {
            steps.push(Step::new(Cause::Adjusted(adjustment), 0, change.value()?));
        }
        let unranked = total.checked_sub(counted)?;
        steps.push(Step::new(Cause::Unranked, 0, unranked));
        steps.retain(|step| {
            step.rows > 0 || step.amount.units != 0 || matches!(step.cause, Cause::Filter(_))
        });

        let mut last = Step::new(Cause::Counted, ledger.counted - self.lost.rows, total);
        if self.refunds.rows > 0 {
            // What is in a period with no ranking is all refunds, and has a step of its own.
            let refunds = self.refunds.sum.value()?.checked_add(unranked)?;
            let sold = total.checked_sub(refunds)?;
            last.parts = vec![
                Step::new(Cause::Sales, last.rows.saturating_sub(self.refunds.rows), sold),
                Step::new(Cause::Refunds, self.refunds.rows, refunds),
            ];
        }
        let first = Step::new(
            Cause::Period,
            last.rows + steps.iter().map(|step| step.rows).sum::<u64>(),
            total.checked_sub(Decimal::checked_sum(steps.iter().map(|step| step.amount))?)?,
        );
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
        let worth = nameless.sum.value().filter(|_| self.has_amounts);
        // Such as the heading of a section, or an order's further line.
        if worth.is_some_and(|sum| sum.units == 0) {
            let rows = count(nameless.rows, "row");
            return notes.decide(format!("left out {rows} with no name, worth nothing"));
        }
        notes.warn_of(nameless.rows, warnings::NO_AGENT, line, || {
            let worth = worth.map(|sum| format!("; such rows hold {} in all", grouped(sum)));
            let advice = match is_filled {
                true => "--fill-down starts at a name and stops at a total, so fill in the name if the row should count",
                false => "fill in the name if the row should count",
            };
            format!("left out a row with nobody under `{name}`{}; {advice}", worth.unwrap_or_default())
        });
    }
}
