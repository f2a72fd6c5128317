//! What must be settled before rows are shared out: the order of dates, and decimal marks.

use record_parse::cell::DateOrder;

use super::plan::Plan;
use super::table::Table;
use crate::layout::{Column, DATE, DateEvidence, Holds, Mark, MarkEvidence};
use crate::limits::SAMPLE_ROWS;
use crate::select::{DateColumns, Filter, Filtering};
use crate::time::Calendar;

pub(super) struct Spelling {
    pub calendar: Calendar,
    /// The one order that fits, if the dates have one that needed settling.
    pub order: Option<DateOrder>,
    /// For each column of money, other numbers or lengths.
    marks: Vec<(Column, Mark)>,
}

impl Spelling {
    /// Also settles the columns that `filter` and the plan's own conditions compare.
    pub(super) fn settle(
        table: &mut Table<'_>,
        plan: &mut Plan,
        dates: &DateColumns,
        filter: &mut Filter,
    ) -> Self {
        let mut calendar = table.calendar();
        let mut dated: Vec<_> = dates.date.iter().chain(&dates.times).copied().collect();
        for filter in
            [&mut *filter, &mut plan.success, &mut plan.refunds].into_iter().chain(&mut plan.kinds)
        {
            dated.extend(filter.dated_columns());
            filter.settle_marks(|column| mark(table, column, &Filter::default(), &calendar));
        }
        if dated.is_empty() && table.intake.has_several_tables() {
            dated = table.clues().candidates(DATE);
        }
        if calendar.format.is_none() && !dated.is_empty() {
            let mut evidence = DateEvidence::default();
            table.look(|row| evidence.see(dated.iter().map(|&column| row.cell(column))));
            calendar.ruled_out = evidence.ruled_out();
        }
        let order = calendar.orders().next().filter(|_| calendar.orders().count() == 1);

        let money =
            plan.roles.first(Holds::Money).map(|it| (it, mark(table, it, filter, &calendar)));
        let numbers = plan
            .roles
            .0
            .iter()
            .filter(|(role, _)| matches!(role.holds, Holds::Numbers | Holds::Lengths));
        let numbers =
            numbers.map(|&(_, column)| match (mark(table, column, filter, &calendar), money) {
                (Mark::Assumed | Mark::Unknown, Some((_, of_money))) => (column, of_money),
                (own, _) => (column, own),
            });
        Self { marks: money.into_iter().chain(numbers).collect(), calendar, order }
    }

    pub(super) fn mark(&self, column: Column) -> Mark {
        self.marks.iter().find(|(own, _)| *own == column).map_or(Mark::Unknown, |&(_, mark)| mark)
    }
}

/// The mark that a column shows in the first rows that pass a filter.
fn mark(table: &mut Table<'_>, column: Column, filter: &Filter, calendar: &Calendar) -> Mark {
    if let Some(mark) = table.spec().decimal {
        return Mark::Known(mark);
    }
    let mut filtering = Filtering::new(filter, &table.header, calendar);
    let mut evidence = MarkEvidence::default();
    let mut searched = 0..SAMPLE_ROWS;
    table.look_at_blocks(|rows, own| {
        filtering.run_on_all(rows);
        own.into_iter().all(|row| {
            let is_left_out = filtering.passes(row) != Some(true);
            searched.next().is_some() && (is_left_out || evidence.see(rows.row(row).cell(column)))
        })
    });
    evidence.mark(&table.header)
}
