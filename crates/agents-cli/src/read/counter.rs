//! Turning the rows of a table into sales, and adding them up.

use foldhash::HashMap;
use intake::column::Combinations;
use intake::time::{Day, Length};
use intake::{Columns, KeptRow, Notes, Outcome, Problem, TimeColumn};
use record_parse::cell::Decimal;

use super::account::Account;
use super::adjustments::Adjuster;
use super::columns::{Layout, Who};
use super::grouper::{Grouper, Seller};
use super::orders::Verdict;
use super::worth::Worth;
use crate::bridge::Adjusted;
use crate::roles::TIME;
use crate::sale::{GroupKey, Period, PeriodId, Sale};
use crate::tally::Tally;

/// The columns of one block.
pub(super) struct SaleColumns<'a> {
    pub all: Columns<'a>,
    pub who: Who<'a>,
    pub worth: Worth<'a>,
    pub time: TimeColumn<'a>,
    pub adjuster: Option<Adjuster<'a>>,
}

impl SaleColumns<'_> {
    pub(super) fn seller(&self, layout: &Layout, index: usize) -> Seller<'_> {
        let timed = layout.starts.as_ref().zip(self.time.value(index).moment());
        let shift = timed.map(|(starts, moment)| starts.index_at(moment.time));
        Seller { who: &self.who, index, shift }
    }
}

/// One thread's sums.
pub(super) struct Counter<'a> {
    pub grouper: Grouper<'a>,
    pub tally: Tally,
    pub account: Account,
    keys: Combinations<GroupKey>,
    /// The rows of this block that were adjusted, in order.
    adjusted: Vec<(usize, Adjusted)>,
    /// Under `--each`, the period of each day.
    periods: HashMap<Day, PeriodId>,
    before: PeriodId,
    has_told_of_refunds: bool,
}

impl<'a> Counter<'a> {
    pub(super) fn new(grouper: Grouper<'a>) -> Self {
        let mut tally = Tally::new(grouper.settings.refunds_in(true));
        Self {
            grouper,
            before: tally.period(Period::Before),
            tally,
            account: Account::new(&grouper.layout.filters),
            keys: Combinations::default(),
            adjusted: Vec::new(),
            periods: HashMap::default(),
            has_told_of_refunds: grouper.settings.refunds.is_some(),
        }
    }

    /// What a row of this block came to, if it was adjusted.
    pub(super) fn adjusted(&self, row: usize) -> Option<Adjusted> {
        let at = self.adjusted.binary_search_by_key(&row, |(row, _)| *row).ok()?;
        Some(self.adjusted[at].1)
    }

    /// Starts a block, of which these rows will be added.
    pub(super) fn prepare(&mut self, columns: &SaleColumns<'_>, rows: &[u32]) {
        let starts = self.grouper.layout.starts.as_ref();
        let shift = |row| Some(starts?.index_at(columns.time.value(row).moment()?.time));
        self.keys.prepare(rows, |row| columns.who.names(row, shift(row)));
        self.tally.fetch(rows.iter().filter_map(|&row| self.keys.ready(row as usize)));
        self.adjusted.clear();
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        columns: &SaleColumns<'_>,
        row: KeptRow,
        verdict: Verdict,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let SaleColumns { worth, adjuster, .. } = columns;
        if row.succeeded == Some(false) {
            let sale = self.sale(columns, row, verdict, notes)?;
            self.tally.add(sale);
            if !row.is_previous {
                self.account.add_lost(worth.of(row.index).ok().flatten());
            }
            return Ok(Outcome::Bad);
        }
        if let Some(adjuster) =
            adjuster.as_ref().filter(|adjuster| adjuster.changes(row.index, verdict))
        {
            return self.add_adjusted(columns, adjuster, row, verdict, notes);
        }
        let value = worth.of_sale(row.index)?;
        let sale = self.sale(columns, row, verdict, notes)?;
        if value.units < 0 && !row.is_previous && !self.tally.refunds.is_sale(true) {
            self.account.add_refund(value);
        }
        Ok(self.add_sold(sale, value, worth, row.index, notes))
    }

    #[inline(never)]
    fn add_adjusted(
        &mut self,
        columns: &SaleColumns<'_>,
        adjuster: &Adjuster<'_>,
        row: KeptRow,
        verdict: Verdict,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let sale = self.sale(columns, row, verdict, notes)?;
        let adjusted = adjuster.adjust(row.index, &columns.worth, verdict, notes)?;
        let outcome = match adjusted.sold {
            Some(value) => self.add_sold(sale, value, &columns.worth, row.index, notes),
            None if adjusted.worth.units < 0 => Outcome::Refund,
            None => Outcome::Good,
        };
        self.tally.revalue(sale, adjusted.sold, adjusted.worth);
        if !row.is_previous {
            self.account.add_adjusted(&adjusted);
            let is_sale =
                adjusted.sold.is_some_and(|value| self.tally.refunds.is_sale(value.units < 0));
            if !is_sale && adjusted.worth.units < 0 {
                self.account.add_refund(adjusted.worth);
            }
        }
        self.adjusted.push((row.index, adjusted));
        Ok(outcome)
    }

    #[inline(always)]
    fn add_sold(
        &mut self,
        sale: Sale,
        value: Decimal,
        worth: &Worth<'_>,
        row: usize,
        notes: &mut Notes,
    ) -> Outcome {
        self.tally.add(Sale { value: Some(value), ..sale });
        if value.units > 0 {
            return Outcome::Good;
        }
        if !sale.is_counted_elsewhere && self.tally.refunds.is_sale(value.units < 0) {
            worth.warn_not_positive(row, notes);
        }
        if value.units < 0 && !std::mem::replace(&mut self.has_told_of_refunds, true) {
            notes.decide("took negative rows for refunds".into());
        }
        if value.units < 0 { Outcome::Refund } else { Outcome::Good }
    }

    /// A row's sale, as yet with no value.
    #[inline(always)]
    fn sale(
        &mut self,
        columns: &SaleColumns<'_>,
        row: KeptRow,
        verdict: Verdict,
        notes: &mut Notes,
    ) -> Result<Sale, Problem> {
        let shift = self.derived_shift(columns, row.index, notes)?;
        let key = match self.keys.ready(row.index) {
            Some(key) => key,
            None => self.key(columns, row.index, shift)?,
        };
        Ok(Sale {
            key,
            period: self.period(&columns.all, row),
            value: None,
            is_counted_elsewhere: verdict.is_counted_elsewhere,
        })
    }

    #[cold]
    fn key(
        &mut self,
        SaleColumns { all, who, .. }: &SaleColumns<'_>,
        index: usize,
        shift: Option<usize>,
    ) -> Result<GroupKey, Problem> {
        let names = who.names(index, shift);
        if let Some(key) = self.keys.get(names) {
            return Ok(key);
        }
        let seller = Seller { who, index, shift };
        let key = self.grouper.key(seller, &all.rows.row(index), &mut self.tally)?;
        Ok(self.keys.keep(names, key))
    }

    /// The position among `--shifts` of the row's time, if shifts come from that.
    #[inline(always)]
    fn derived_shift(
        &self,
        columns: &SaleColumns<'_>,
        row: usize,
        notes: &mut Notes,
    ) -> Result<Option<usize>, Problem> {
        let Layout { starts: Some(starts), roles, .. } = self.grouper.layout else {
            return Ok(None);
        };
        match columns.time.get(row, notes)? {
            Some(moment) => Ok(Some(starts.index_at(moment.time))),
            None => Err(columns.all.rows.row(row).empty(roles.needed(TIME)?, "time")),
        }
    }

    #[inline(always)]
    fn period(&mut self, columns: &Columns<'_>, row: KeptRow) -> PeriodId {
        let Some(each) = self.grouper.settings.each else {
            return if row.is_previous { self.before } else { Tally::WHOLE };
        };
        columns.day(row.index).map_or(Tally::WHOLE, |day| self.period_of(day, each))
    }

    fn period_of(&mut self, day: Day, each: Length) -> PeriodId {
        *self.periods.entry(day).or_insert_with(|| {
            self.tally.period(Period::of(Some(day), Some(each)).unwrap_or(Period::Whole))
        })
    }
}
