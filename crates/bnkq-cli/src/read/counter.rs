//! One thread's tallies of a table, and the numbers that its names have in them.

use foldhash::HashSet;
use intake::column::{Combinations, Name};
use intake::layout::Column;
use intake::time::{Day, Period};
use intake::{Columns, Fate, Fates, KeptRow, NameColumn, Reason};
use record_parse::Time;

use super::evident::is_machine;
use super::visits::Visits;

use crate::roles::{BRANCH, TELLER, TYPE};
use crate::tally::Tally;
use crate::visit::{Label, On, Outcome, Teller, Visit};

pub(super) struct Counter {
    now: Numbered,
    before: Numbered,
    undated: On,
    has_dates: bool,
    /// The columns on which a filter leaves a day a day, and the days of the rows that it left out.
    day_keeping: Vec<Column>,
    other_days: HashSet<Day>,
}

struct Numbered {
    tally: Tally,
    /// The visits of the block, which are counted sooner together.
    pending: Vec<Visit>,
    numbers: Combinations<Numbers>,
}

/// What a row's names are in a tally.
#[derive(Clone, Copy)]
struct Numbers {
    teller: Teller,
    branch: Label,
    kind: Label,
}

/// The columns of one block that hold names.
pub(super) struct Who<'a> {
    pub teller: NameColumn<'a>,
    pub branch: NameColumn<'a>,
    kind: NameColumn<'a>,
    ranks_machines: bool,
}

impl<'a> Who<'a> {
    pub(super) fn new(columns: &Columns<'a>, ranks_machines: bool) -> Self {
        let [teller, branch, kind] = [TELLER, BRANCH, TYPE].map(|role| columns.names(role));
        Self { teller, branch, kind, ranks_machines }
    }

    #[inline]
    fn names(&self, row: usize) -> [Name; 4] {
        [self.teller.get(row), self.branch.get(row), self.kind.get(row), Name::NOBODY]
    }
}

/// A visit, and whether it is in the period before.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub visit: Visit,
    is_previous: bool,
}

impl Counter {
    /// `undated` is the day of visits that have no date.
    pub(super) fn new(visits: &Visits, undated: On, day_keeping: &[Column]) -> Self {
        let numbered = |tally: &Tally| Numbered {
            tally: tally.blank(),
            pending: Vec::new(),
            numbers: Combinations::default(),
        };
        Self {
            now: numbered(&visits.now),
            before: numbered(&visits.before),
            undated,
            has_dates: false,
            day_keeping: day_keeping
                .iter()
                .copied()
                .filter(|_| visits.now.details.is_some())
                .collect(),
            other_days: HashSet::default(),
        }
    }

    /// Starts a block, of which these rows will be counted.
    pub(super) fn prepare(&mut self, who: &Who<'_>, rows: &[u32]) {
        for period in [&mut self.now, &mut self.before] {
            period.numbers.prepare(rows, |row| who.names(row));
        }
    }

    /// The visit of a row, on this day.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        who: &Who<'_>,
        row: KeptRow,
        day: Option<Day>,
        joined: Option<Time>,
        outcome: Outcome,
    ) -> Placed {
        let Numbers { teller, branch, kind } = self.period(row.is_previous).numbers(who, row.index);
        self.has_dates |= day.is_some();
        let on = day.map_or(self.undated, On::Day);
        Placed {
            visit: Visit { teller, branch, kind, on, joined, outcome },
            is_previous: row.is_previous,
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, placed: &Placed) {
        self.period(placed.is_previous).pending.push(placed.visit);
    }

    /// Counts the block's visits, and the days of the rows that a filter leaves days.
    pub(super) fn end_block(&mut self, columns: &Columns<'_>, fates: &Fates) {
        self.now.count_pending();
        self.before.count_pending();
        if !columns.filter.failures_on(|column| self.is_day_keeping(columns, column)).any() {
            return;
        }
        let others = columns.filter.failures_on(|column| !self.is_day_keeping(columns, column));
        let keeps_day = |&row: &usize| {
            fates.of(row) == Fate::LeftOut(Reason::Filter)
                && !columns.failures[row].has(others)
                && !columns.is_total(row)
        };
        let rows = fates.data().iter().map(|&row| row as usize).filter(keeps_day);
        let mut above = None;
        self.other_days.extend(
            rows.filter_map(|row| columns.day(row)).filter(|&day| above.replace(day) != Some(day)),
        );
    }

    fn is_day_keeping(&self, columns: &Columns<'_>, column: Column) -> bool {
        self.day_keeping.contains(&column)
            && columns.filter.dated_columns().all(|dated| dated != column)
    }

    #[inline]
    fn period(&mut self, is_previous: bool) -> &mut Numbered {
        if is_previous { &mut self.before } else { &mut self.now }
    }

    pub(super) fn teller_name(&mut self, placed: &Placed) -> String {
        self.period(placed.is_previous).tally.tellers.name(placed.visit.teller)
    }

    /// Returns whether any visit had a date.
    pub(super) fn merge_into(mut self, visits: &mut Visits, period: Period) -> bool {
        for day in std::mem::take(&mut self.other_days) {
            let is_previous =
                day.date().zip(period.previous).is_some_and(|(date, span)| span.contains(date));
            let is_within = !period.is_set() || period.days().contains(&day);
            self.has_dates |= is_previous || is_within;
            if let Some(details) =
                self.period(is_previous).tally.details.as_mut().filter(|_| is_previous || is_within)
            {
                details.add_day(On::Day(day));
            }
        }
        for (mut own, all) in [(self.now, &mut visits.now), (self.before, &mut visits.before)] {
            own.count_pending();
            all.merge(own.tally);
        }
        self.has_dates
    }
}

impl Numbered {
    fn count_pending(&mut self) {
        self.tally.add(&self.pending);
        self.pending.clear();
    }

    #[inline(always)]
    fn numbers(&mut self, who: &Who<'_>, row: usize) -> Numbers {
        self.numbers.ready(row).unwrap_or_else(|| self.number(who, row))
    }

    #[cold]
    fn number(&mut self, who: &Who<'_>, row: usize) -> Numbers {
        let names = who.names(row);
        if let Some(numbers) = self.numbers.get(names) {
            return numbers;
        }
        let teller = who.teller.text(row).filter(|name| who.ranks_machines || !is_machine(name));
        let teller = match (who.branch.text(row), teller) {
            (Some(branch), Some(teller)) => format!("{branch}/{teller}"),
            (_, teller) => teller.unwrap_or_default().to_owned(),
        };
        let numbers = Numbers {
            teller: self.tally.tellers.number(teller),
            branch: self.tally.label(who.branch.text(row).unwrap_or_default()),
            kind: self.tally.label(who.kind.text(row).unwrap_or_default()),
        };

        self.numbers.keep(names, numbers)
    }
}
