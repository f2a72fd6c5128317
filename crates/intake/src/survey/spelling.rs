//! What must be settled before rows are shared out: the order of dates, and decimal marks.

use record_parse::cell::{DateOrder, Decimal, DecimalMark, parse_amount, parse_date};
use record_parse::delimited::Delimiter;

use crate::sift::{Filter, Filtering, Numbers, Operand};
use crate::table::{Column, Plan, Row, Table};
use crate::time::{Calendar, Dates, date_part};
use crate::{Cell, Notes};

/// How many cells get to show how a column is written.
const EVIDENCE: u64 = 1000;
/// How many rows are searched for those cells.
const SEARCHED: u64 = 100_000;

/// The decimal mark of a column.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    /// By `--decimal`, or by a cell that has only one reading.
    Known(DecimalMark),
    /// A point, since the file is comma-separated or a workbook.
    Assumed,
    Unknown,
}

impl Mark {
    #[inline(always)]
    pub(crate) fn get(self) -> Option<DecimalMark> {
        match self {
            Self::Known(mark) => Some(mark),
            Self::Assumed => Some(DecimalMark::Point),
            Self::Unknown => None,
        }
    }

    /// The mark that a cell shows, from its values under each.
    pub(crate) fn shown_by(
        point: Option<Decimal>,
        comma: Option<Decimal>,
        currency: Option<&str>,
    ) -> Option<DecimalMark> {
        match (point, comma) {
            (None, Some(_)) => Some(DecimalMark::Comma),
            (Some(_), None) => Some(DecimalMark::Point),
            _ => currency.filter(|currency| implies_point(currency)).map(|_| DecimalMark::Point),
        }
    }
}

/// Brazil writes R$ with a decimal comma.
pub(crate) fn implies_point(currency: &str) -> bool {
    currency.ends_with(['$', '£']) && currency != "R$"
}

pub(crate) struct Spelling {
    pub calendar: Calendar,
    /// The one order that fits, if the dates have one that needed settling.
    pub order: Option<DateOrder>,
    pub amounts: Mark,
    pub quantities: Option<Numbers>,
}

impl Spelling {
    /// Also settles the columns that `filter` and the plan's `success` compare.
    pub(crate) fn settle(table: &mut Table<'_>, plan: &mut Plan, filter: &mut Filter) -> Self {
        let mut dated: Vec<_> = plan.date.into_iter().chain(plan.times.iter().copied()).collect();
        for test in filter.tests.iter_mut().chain(&mut plan.success.tests) {
            if test.operands().any(|it| matches!(it, Operand::Date(_) | Operand::Moment(..))) {
                dated.push(test.column);
            }
            if test.operands().any(|it| matches!(it, Operand::Number(_))) {
                test.mark = mark(table, test.column, &Filter::default(), &Calendar::default());
            }
        }

        let mut calendar = table.calendar();
        if calendar.format.is_none() && !dated.is_empty() {
            calendar.ruled_out = orders_ruled_out(table, &dated);
        }
        let order = calendar.orders().next().filter(|_| calendar.orders().count() == 1);

        let mut mark_of = |column: Option<Column>| {
            column.map_or(Mark::Unknown, |column| mark(table, column, filter, &calendar))
        };
        let amounts = mark_of(plan.amount);
        let mark = match (mark_of(plan.quantity), amounts) {
            (own @ Mark::Known(_), _) => own,
            (_, amounts) => amounts,
        };
        let quantities = plan.quantity.map(|column| Numbers { column, mark });
        Self { calendar, order, amounts, quantities }
    }
}

impl Table<'_> {
    /// Settles how a column of numbers is written.
    pub fn numbers(&mut self, column: Column) -> Numbers {
        Numbers { column, mark: mark(self, column, &Filter::default(), &Calendar::default()) }
    }
}

/// A sorted export may show only days up to 12 for a long time, so the look goes on while there
/// is doubt.
fn orders_ruled_out(table: &mut Table<'_>, columns: &[Column]) -> Vec<DateOrder> {
    let mut fitting = DateOrder::ALL.to_vec();
    let mut is_in_doubt = false;
    let mut rows = 0;
    let mut last = String::new();
    table.look(|row| {
        for &column in columns {
            let Cell::Text(text) = row.cell(column) else { continue };
            if text.split(' ').next() == Some(&last) {
                continue;
            }
            let Some(date) = date_part(text) else { continue };
            date.clone_into(&mut last);
            if let Ok(written) = parse_date(date) {
                fitting.retain(|&order| written.value(order).is_some());
                is_in_doubt |=
                    fitting.iter().any(|&it| written.value(it) != written.value(fitting[0]));
            }
        }
        rows += 1;
        !fitting.is_empty() && (rows < EVIDENCE || is_in_doubt && fitting.len() > 1)
    });
    // Dates that contradict each other rule out nothing, and each is read only if it is clear.
    let is_ruled_out = |order: &DateOrder| !fitting.is_empty() && !fitting.contains(order);
    DateOrder::ALL.into_iter().filter(is_ruled_out).collect()
}

fn mark(table: &mut Table<'_>, column: Column, filter: &Filter, calendar: &Calendar) -> Mark {
    if let Some(mark) = table.spec().decimal {
        return Mark::Known(mark);
    }
    let mut filtering = Filtering::new(filter);
    let mut dates = Dates::new(calendar.clone());
    let mut passes = |row: &Row<'_>| filtering.passes(row, &mut dates, &mut Notes::default());
    let (mut rows, mut cells) = (0, 0);
    let (mut shown, mut implied) = (None, None);
    table.look(|row| {
        rows += 1;
        match row.cell(column) {
            Cell::Empty => {}
            _ if !passes(row).unwrap_or(false) => {}
            Cell::Text(text) => {
                cells += 1;
                if let Ok(amount) = parse_amount(text) {
                    let (point, comma) =
                        (amount.value(DecimalMark::Point), amount.value(DecimalMark::Comma));
                    shown = Mark::shown_by(point, comma, None);
                    implied = implied.or(Mark::shown_by(None, None, amount.currency()));
                }
            }
            _ => cells += 1,
        }
        shown.is_none() && cells < EVIDENCE && rows < SEARCHED
    });
    match (shown.or(implied), table.header.dialect.map(|dialect| dialect.delimiter)) {
        (Some(mark), _) => Mark::Known(mark),
        (None, None | Some(Delimiter::Comma)) => Mark::Assumed,
        (None, _) => Mark::Unknown,
    }
}
