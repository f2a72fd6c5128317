//! The ids of a block, and the verdicts on its rows.

use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;

use super::undone::UndoneSearch;
use crate::fold::lock;
use crate::ids::cells::IdCells;
use crate::ids::context::Context;
use crate::ids::index::{Stage, TableIds};
use crate::ids::key::Numbers;
use crate::ids::marks::{Mark, Seen};
use crate::ids::rule::{IdRow, Quantity, Rule, Ruling};
use crate::layout::Rows;
use crate::read::Columns;
use crate::select::{Fates, on_rows};
use crate::source::Bounds;
use crate::time::Calendar;

/// What a tool says of a row.
pub struct Facts<Detail> {
    /// From [`NameHashes`](crate::ids::NameHashes).
    pub person: u32,
    pub quantity: Quantity,
    pub is_refund: bool,
    pub detail: Detail,
}

impl<R: Rule> TableIds<'_, R> {
    pub fn reader(&self) -> IdReader<'_, R> {
        IdReader {
            ids: self,
            bounds: Bounds::default(),
            undone: UndoneSearch::default(),
            context: Context::new(&self.table.key, self.has_others),
            marked: Vec::new(),
            verdicts: Vec::new(),
            rows: Vec::new(),
            rulings: Vec::new(),
        }
    }
}

pub struct IdReader<'a, R: Rule> {
    pub(super) ids: &'a TableIds<'a, R>,
    bounds: Bounds,
    undone: UndoneSearch,
    pub(super) context: Context,
    /// The rows of the block that pass the filters and have an id.
    pub(super) marked: Vec<Marked>,
    /// For each row of the block. It is empty while all have the default.
    pub(super) verdicts: Vec<R::Verdict>,
    /// Room for one run.
    pub(super) rows: Vec<IdRow<R::Detail>>,
    pub(super) rulings: Vec<Ruling<R::Verdict>>,
}

#[derive(Clone, Copy)]
pub(super) struct Marked {
    pub(super) mark: Mark,
    pub(super) row: u32,
    /// Whether the one before it has the same id, and the ids number groups.
    pub(super) follows: bool,
}

impl<R: Rule> IdReader<'_, R> {
    /// Takes a block before its rows are counted, and returns whether they should be. `facts` is
    /// asked about some of the rows that are kept, and gives `None` if one cannot be read.
    pub fn read(
        &mut self,
        columns: &Columns<'_>,
        fates: &Fates,
        mut facts: impl FnMut(usize) -> Option<Facts<R::Detail>>,
    ) -> bool {
        let TableIds { index, table, has_others, .. } = *self.ids;
        self.verdicts.clear();
        if table.key.id.is_none() && !has_others {
            return true;
        }
        let mut bounds = std::mem::take(&mut self.bounds);
        let cells = table.key.id.map(|id| IdCells::new(columns.rows, id.column, &mut bounds));
        let mut block = BlockIds { columns, fates, cells, facts: &mut facts };
        if index.stage == Stage::Gathering {
            let without_id = self.mark(&block);
            self.gather(&mut block, &without_id);
        } else if index.stage == Stage::Counting
            && (index.suspects.are_all() || !table.key.numbers(Numbers::Groups))
        {
            self.fetch_verdicts(columns.rows);
        } else {
            let without_id = self.mark(&block);
            let mut seen = lock(&index.seen).pop().unwrap_or_default();
            if table.key.numbers(Numbers::Groups) {
                self.judge_runs(&mut block, &mut seen);
            }
            if index.stage == Stage::Marking {
                self.note(&mut block, &without_id, &mut seen);
                self.mark_undone(&block).into_iter().for_each(|(_, mark)| seen.add_id(mark));
            } else {
                self.fetch_verdicts(columns.rows);
            }
            lock(&index.seen).push(seen);
        }
        self.bounds = bounds;
        let is_joined = |&row: &u32| self.verdict(row as usize) != R::Verdict::default();
        if !index.has_joined.load(Relaxed)
            && !self.verdicts.is_empty()
            && fates.kept().iter().any(is_joined)
        {
            index.has_joined.store(true, Relaxed);
        }
        index.stage != Stage::Gathering
    }

    /// The verdict on a row of the last block.
    #[inline]
    pub fn verdict(&self, row: usize) -> R::Verdict {
        self.verdicts.get(row).copied().unwrap_or_default()
    }

    /// Lists the rows that have an id, and returns those that have none and must be compared.
    fn mark<F>(&mut self, block: &BlockIds<'_, F>) -> Vec<u32> {
        let TableIds { index, table, has_others, .. } = *self.ids;
        let (key, BlockIds { columns, fates, .. }) = (&table.key, block);
        let (rows, selection) = (columns.rows, fates.filtered());
        let has_groups = key.numbers(Numbers::Groups);
        let is_gathering = index.stage == Stage::Gathering;
        let has_days = has_groups || is_gathering || key.is_daily;
        if has_days {
            self.context.read_days(columns, key.dates, selection);
        }
        self.context.places.read(rows, selection);
        if is_gathering {
            self.context.regions.read(rows, selection);
        }

        self.marked.clear();
        let mut without_id = Vec::new();

        for &row in selection {
            let id = block.id(row as usize);
            if id.is_empty() {
                without_id.extend((has_others && fates.of(row as usize).is_kept()).then_some(row));
                continue;
            }
            let scope = self.scope(row as usize, columns.calendar);
            let mark = Mark::of_id(&id, scope);
            let is_same = |above: &Marked| above.mark == mark && block.id(above.row as usize) == id;
            let follows = has_groups && self.marked.last().is_some_and(is_same);
            self.marked.push(Marked { mark, row, follows });
        }
        if !has_days && !without_id.is_empty() {
            self.context.read_days(columns, key.dates, &without_id);
        }
        without_id
    }

    /// The rows that may undo those of another table, with their marks. It reads their places.
    pub(super) fn mark_undone<F>(&mut self, block: &BlockIds<'_, F>) -> Vec<(usize, Mark)> {
        let TableIds { table, has_others, .. } = *self.ids;
        let columns = block.columns;
        let outcomes = table.key.outcomes.filter(|_| has_others && table.key.id.is_some());
        let Some(outcomes) = outcomes else { return Vec::new() };
        let rows = self.undone.rows(outcomes, columns, block.fates);
        self.context.places.read(columns.rows, &rows);
        let marked = rows.into_iter().map(|row| row as usize).filter_map(|row| {
            let id = Some(block.id(row)).filter(|id| !id.is_empty())?;
            Some((row, Mark::of_id(&id, self.scope(row, columns.calendar))))
        });
        marked.collect()
    }

    /// A hash of what rows with one id must also agree in.
    #[inline(always)]
    pub(super) fn scope(&mut self, row: usize, calendar: &Calendar) -> u32 {
        let is_daily = self.ids.table.key.is_daily;
        self.context.places.get(row)
            ^ if is_daily { self.context.day_hash(row, calendar) } else { 0 }
    }

    /// Notes the marks, to find out whether any is seen again.
    fn note<F: Describe<R>>(
        &mut self,
        block: &mut BlockIds<'_, F>,
        without_id: &[u32],
        seen: &mut Seen,
    ) {
        let table = self.ids.table;
        let mut runs = 0;
        for marked in self.marked.iter().filter(|marked| !marked.follows) {
            seen.add_id(marked.mark);
            runs += 1;
        }
        table.runs.fetch_add(runs, Relaxed);
        let mut undated = 0_u64;
        for &row in without_id {
            match self.contents(block, row as usize) {
                Some((row, mark)) if row.day.is_some() => seen.add_contents(mark, table.number),
                Some((_, mark)) => undated = undated.wrapping_add(mark.bits()),
                None => {}
            }
        }
        table.undated.fetch_add(undated, Relaxed);
    }

    /// A row that has no id, and the mark that stands for one.
    pub(super) fn contents<F: Describe<R>>(
        &mut self,
        block: &mut BlockIds<'_, F>,
        index: usize,
    ) -> Option<(IdRow<R::Detail>, Mark)> {
        let row = self.row(block, index, false)?;
        let day = self.context.day_hash(index, block.columns.calendar);
        Some((row, Mark::of_contents((row.person, row.quantity, day))))
    }

    /// `None` if the row is not kept, or cannot be read. Only a gathered row needs its line.
    #[inline]
    pub(super) fn row<F: Describe<R>>(
        &self,
        block: &mut BlockIds<'_, F>,
        row: usize,
        follows: bool,
    ) -> Option<IdRow<R::Detail>> {
        let facts = block.fates.of(row).is_kept().then(|| (block.facts)(row))??;
        Some(IdRow {
            quantity: facts.quantity,
            person: facts.person,
            day: self.context.day(row),
            is_refund: facts.is_refund,
            detail: facts.detail,
            region: self.context.regions.get(row),
            table: self.ids.table.number,
            line: 0,
            follows,
            is_undone: false,
        })
    }

    fn fetch_verdicts(&mut self, rows: Rows<'_>) {
        let TableIds { index, table, .. } = *self.ids;
        for rulings in index.rulings.iter().filter_map(|tables| tables.get(table.number as usize)) {
            for (row, &(_, verdict)) in on_rows(&rulings.verdicts, |&(line, _)| line, rows.block) {
                self.verdicts.resize(rows.block.len(), R::Verdict::default());
                self.verdicts[row] = verdict;
            }
        }
    }
}

/// A tool's account of a block's rows.
pub(super) trait Describe<R: Rule>: FnMut(usize) -> Option<Facts<R::Detail>> {}
impl<R: Rule, F: FnMut(usize) -> Option<Facts<R::Detail>>> Describe<R> for F {}

pub(super) struct BlockIds<'a, F> {
    pub(super) columns: &'a Columns<'a>,
    pub(super) fates: &'a Fates,
    pub(super) cells: Option<IdCells<'a>>,
    pub(super) facts: F,
}

impl<'a, F> BlockIds<'a, F> {
    #[inline(always)]
    pub(super) fn id(&self, row: usize) -> Cow<'a, [u8]> {
        self.cells.as_ref().map(|cells| cells.get(row)).unwrap_or_default()
    }
}
