//! One thread's side of the index: the ids of a block, and the verdicts on its rows.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::cells::IdCells;
use super::gathered::Part;
use super::index::{Index, Stage};
use super::key::Numbers;
use super::marks::{Mark, PARTS, Seen, hash};
use super::restarts::are_lines;
use super::rule::{Group, IdRow, Quantity, Rule, Ruling};
use super::tables::{BETWEEN_CELLS, IndexedTable, Run};
use crate::column::{Name, Names, Times};
use crate::fold::lock;
use crate::layout::{Column, Rows, SameId};
use crate::read::Columns;
use crate::select::{Fates, on_rows};
use crate::source::Bounds;
use crate::text::outline;
use crate::time::{Calendar, Day};

/// A longer run is not handed from block to block, and is gathered instead.
const LONGEST_RUN: usize = 1000;

/// What a tool says of a row.
pub struct Facts<Detail> {
    /// From [`NameHashes`].
    pub person: u32,
    pub quantity: Quantity,
    pub is_undoing: bool,
    pub detail: Detail,
}

/// For each number of one column's names, a hash that is the same on all threads.
#[derive(Default)]
pub struct NameHashes(Vec<Option<u32>>);

impl NameHashes {
    #[inline]
    pub fn get<'a>(&mut self, name: Name, text: impl FnOnce() -> Option<&'a str>) -> u32 {
        let number = name.0 as usize;
        if number >= self.0.len() {
            self.0.resize(number + 1, None);
        }
        *self.0[number].get_or_insert_with(|| hash(text().map(outline)) as u32)
    }
}

/// A table in the index, for one reading.
pub struct TableIds<'a, R: Rule> {
    pub(super) index: &'a Index<R>,
    pub(super) table: &'a IndexedTable<R>,
    pub(super) has_others: bool,
    pub(super) is_copy: bool,
    pub(super) same_id: Option<SameId>,
    /// Whether a row may be left out for equalling another.
    pub(super) may_drop: bool,
}

impl<R: Rule> TableIds<'_, R> {
    pub fn reader(&self) -> IdReader<'_, R> {
        let key = &self.table.key;
        IdReader {
            ids: self,
            bounds: Bounds::default(),
            context: Context {
                places: Places::new(&key.places),
                regions: Places::new(&key.regions),
                dates: None,
                days: Vec::new(),
                day_hashes: HashMap::default(),
                last_day: None,
                has_others: self.has_others,
            },
            marked: Vec::new(),
            verdicts: Vec::new(),
            rows: Vec::new(),
            rulings: Vec::new(),
        }
    }
}

pub struct IdReader<'a, R: Rule> {
    ids: &'a TableIds<'a, R>,
    bounds: Bounds,
    context: Context,
    /// The rows of the block that pass the filters and have an id.
    marked: Vec<Marked>,
    /// For each row of the block. It is empty while all have the default.
    verdicts: Vec<R::Verdict>,
    /// Room for one run.
    rows: Vec<IdRow<R::Detail>>,
    rulings: Vec<Ruling<R::Verdict>>,
}

#[derive(Clone, Copy)]
struct Marked {
    mark: Mark,
    row: u32,
    /// Whether the one before it has the same id, and the ids number groups.
    follows: bool,
}

/// Where and when the rows of a block are.
struct Context {
    places: Places,
    regions: Places,
    /// The reader of the key's `dates`.
    dates: Option<Times>,
    days: Vec<Option<Day>>,
    day_hashes: HashMap<Day, u32>,
    last_day: Option<(Day, u32)>,
    has_others: bool,
}

/// A hash of each row's cells in some columns.
struct Places {
    columns: Vec<(Names, NameHashes)>,
    hashes: Vec<u32>,
}

impl Places {
    fn new(columns: &[Column]) -> Self {
        let columns = columns.iter().map(|&column| (Names::new(column), NameHashes::default()));
        Self { columns: columns.collect(), hashes: Vec::new() }
    }

    fn read(&mut self, rows: Rows<'_>, selection: &[u32]) {
        self.hashes.clear();
        for (names, hashes) in &mut self.columns {
            self.hashes.resize(rows.block.len(), 0);
            names.read(rows, selection);
            for row in selection.iter().map(|&row| row as usize) {
                let name = names.values[row];
                let own = hashes.get(name, || Some(&names.texts()[name.0 as usize]));
                self.hashes[row] = self.hashes[row].wrapping_mul(31).wrapping_add(own);
            }
        }
    }

    #[inline]
    fn get(&self, row: usize) -> u32 {
        self.hashes.get(row).copied().unwrap_or(0)
    }
}

impl Context {
    fn read_days(&mut self, columns: &Columns<'_>, dates: Option<Column>, selection: &[u32]) {
        self.days.clear();
        self.days.extend((0..columns.rows.block.len()).map(|row| columns.day(row)));
        let Some(column) = dates else { return };
        let dates = self.dates.get_or_insert_with(|| Times::new(column, columns.calendar.clone()));
        dates.read(columns.rows, selection);
        self.days.iter_mut().zip(&dates.values).for_each(|(day, own)| *day = day.or(own.day()));
    }

    #[inline]
    fn day(&self, row: usize) -> Option<Day> {
        *self.days.get(row)?
    }

    /// One file may show that `01/04/2024` is in April, while another leaves it open. So among
    /// several files, a day's hash is that of its numbers in any order.
    #[inline]
    fn day_hash(&mut self, row: usize, calendar: &Calendar) -> u32 {
        let Some(day) = self.day(row) else { return 0 };
        if !self.has_others {
            return day.number();
        }
        if self.last_day.is_none_or(|(last, _)| last != day) {
            let numbers = || {
                let text = calendar.text(day);
                let numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
                numbers.fold(0, |sum: u32, number| sum.wrapping_add(hash(number % 100) as u32))
            };
            self.last_day = Some((day, *self.day_hashes.entry(day).or_insert_with(numbers)));
        }
        self.last_day.map_or(0, |(_, hash)| hash)
    }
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
        let without_id = self.mark(&block);
        if index.stage == Stage::Gathering {
            self.gather(&mut block, &without_id);
        } else {
            let mut seen = lock(&index.seen).pop().unwrap_or_default();
            if table.key.numbers(Numbers::Groups) {
                self.judge_runs(&mut block, &mut seen);
            }
            if index.stage == Stage::Marking {
                self.note(&mut block, &without_id, &mut seen);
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
        let (key, BlockIds { columns, fates, cells, .. }) = (&table.key, block);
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
            let id = cells.map(|cells| cells.get(row as usize)).unwrap_or_default();
            if id.is_empty() {
                without_id.extend((has_others && fates.of(row as usize).is_kept()).then_some(row));
                continue;
            }
            let mark = Mark::of_id(&id, self.scope(row as usize, columns.calendar));
            let follows = has_groups
                && self
                    .marked
                    .last()
                    .is_some_and(|above| above.mark == mark && block.id(above.row as usize) == id);
            self.marked.push(Marked { mark, row, follows });
        }
        if !has_days && !without_id.is_empty() {
            self.context.read_days(columns, key.dates, &without_id);
        }
        without_id
    }

    /// A hash of what rows with one id must also agree in.
    #[inline(always)]
    fn scope(&mut self, row: usize, calendar: &Calendar) -> u32 {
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
    fn contents<F: Describe<R>>(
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
    fn row<F: Describe<R>>(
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
            is_undoing: facts.is_undoing,
            detail: facts.detail,
            region: self.context.regions.get(row),
            table: self.ids.table.number,
            line: 0,
            follows,
        })
    }

    /// Hands the last run to the next block. Returns the run above, if this block goes on with it.
    fn carry<F: Describe<R>>(&mut self, block: &mut BlockIds<'_, F>) -> Option<Run<R::Detail>> {
        let last_run = &self.ids.table.last_run;
        let Some(start) = self.marked.iter().rposition(|marked| !marked.follows) else {
            block.columns.in_order(|| ());
            return None;
        };
        let (first, last) = (self.marked[0], self.marked[start]);
        let rows = self.marked[start..].iter().take(LONGEST_RUN);
        let mut own = Run {
            id: block.id(last.row as usize).into(),
            mark: last.mark,
            day: self.context.day(last.row as usize),
            rows: rows.filter_map(|it| self.row(block, it.row as usize, it.follows)).collect(),
        };
        let first_id = block.id(first.row as usize);
        let above = block.columns.in_order(|| {
            let mut last_run = lock(last_run);
            let goes_on = last_run.mark == first.mark && last_run.id == *first_id;
            if goes_on && start == 0 {
                own.rows.splice(..0, last_run.rows.iter().copied());
                own.rows.truncate(LONGEST_RUN);
            }
            Some(std::mem::replace(&mut *last_run, own)).filter(|_| goes_on)
        })??;
        self.marked[0].follows = true;
        Some(above)
    }

    /// Judges each run as if it were all the rows of its id. One that raises any doubt is a suspect.
    fn judge_runs<F: Describe<R>>(&mut self, block: &mut BlockIds<'_, F>, seen: &mut Seen) {
        let TableIds { index, table, .. } = *self.ids;
        let mut above = self.carry(block);
        let mut start = 0;
        while let Some(first) = self.marked.get(start).copied() {
            let length = 1 + self.marked[start + 1..].iter().take_while(|it| it.follows).count();
            let (run, above) = (start..start + length, above.take());
            start += length;
            let is_alone = length == 1 && above.is_none() && !table.key.judges_lone_rows;
            if is_alone || index.suspects.has(first.mark) {
                continue;
            }
            if !self.judge_run(block, run, above) {
                seen.suspect(first.mark);
            } else if table.key.rows_add_up && !index.has_lines.load(Relaxed) {
                seen.alike.push(first.mark);
            }
        }
    }

    /// Returns whether the verdicts stand, whatever the rest of the input shows of how ids are used.
    fn judge_run<F: Describe<R>>(
        &mut self,
        block: &mut BlockIds<'_, F>,
        run: Range<usize>,
        above: Option<Run<R::Detail>>,
    ) -> bool {
        let TableIds { index, table, .. } = *self.ids;
        let marked = &self.marked[run.clone()];
        let day = above.as_ref().map_or(self.context.day(marked[0].row as usize), |run| run.day);
        if marked.iter().any(|marked| self.context.day(marked.row as usize) != day) {
            return false;
        }
        let mut rows = std::mem::take(&mut self.rows);
        rows.clear();
        rows.extend(above.into_iter().flat_map(|run| run.rows));
        let from_above = rows.len();
        for marked in marked {
            // In a run, the place of the line is free for the row's position in its block.
            let row = self.row(block, marked.row as usize, marked.follows);
            rows.extend(row.map(|row| IdRow { line: marked.row, ..row }));
        }
        if !index.has_lines.load(Relaxed) && are_lines(&rows) {
            index.has_lines.store(true, Relaxed);
        }

        let given = (from_above > 0).then(|| {
            self.judge(&rows[..from_above]);
            self.rulings.clone()
        });
        let stands = rows.len() < LONGEST_RUN
            && self.judge(&rows)
            && given.is_none_or(|given| self.rulings.starts_with(&given));
        if stands {
            self.verdicts.resize(block.columns.rows.block.len(), R::Verdict::default());
            for (row, ruling) in rows.iter().zip(&self.rulings).skip(from_above) {
                self.verdicts[row.line as usize] = ruling.verdict;
            }
        }
        // The rows of two people may be two orders, if each person numbers their own.
        let may_be_two = !table.key.is_daily
            && !table.key.is_shared
            && rows.iter().any(|row| row.person != rows[0].person);
        self.rows = rows;
        stands && !may_be_two
    }

    /// Sets the rulings. Returns whether they are verdicts and no more.
    fn judge(&mut self, rows: &[IdRow<R::Detail>]) -> bool {
        let TableIds { table, same_id, .. } = *self.ids;
        self.rulings.clear();
        self.rulings.extend(rows.iter().map(Ruling::alone));
        if rows.len() < 2 - usize::from(table.key.judges_lone_rows) {
            return true;
        }
        // If no id has lines in the end, the run is judged again as a suspect.
        let mut group =
            Group { rows, rulings: &mut self.rulings, same_id, has_lines: true, doubt: None };
        table.rule.judge(&mut group);
        group.doubt.is_none() && self.rulings.iter().all(|ruling| !ruling.is_repeat)
    }

    fn gather<F: Describe<R>>(&mut self, block: &mut BlockIds<'_, F>, without_id: &[u32]) {
        let TableIds { index, table, is_copy, .. } = *self.ids;
        let columns = block.columns;
        table.spelling.get_or_init(|| (columns.calendar.clone(), columns.mark));
        if table.key.numbers(Numbers::Groups) {
            self.carry(block);
        }
        let parts = lock(&index.gathered).pop();
        let mut parts = parts.unwrap_or_else(|| vec![Part::default(); PARTS]);
        let line = |row| u32::try_from(columns.rows.row(row).line()).unwrap_or(u32::MAX);
        let mut cells = Vec::new();
        let mut marked = std::mem::take(&mut self.marked);
        marked.retain(|marked| index.suspects.has(marked.mark));
        for &Marked { mark, row: at, follows } in &marked {
            let at = at as usize;
            let Some(row) = self.row(block, at, follows) else { continue };
            self.write_cells(columns.rows, at, &mut cells);
            let (row, scope) = (IdRow { line: line(at), ..row }, self.scope(at, columns.calendar));
            parts[mark.part()].push_id(row, &block.id(at), scope, &cells);
        }
        self.marked = marked;
        for at in without_id.iter().map(|&row| row as usize) {
            let Some((row, mark)) = self.contents(block, at) else { continue };
            if if row.day.is_some() { index.suspects.has(mark) } else { is_copy } {
                self.write_cells(columns.rows, at, &mut cells);
                parts[mark.part()].push_contents(
                    IdRow { line: line(at), ..row },
                    mark.bits(),
                    &cells,
                );
            }
        }
        lock(&index.gathered).push(parts);
    }

    /// A row is left out only if all its cells are equal to another's. To ask, a hash is enough.
    fn write_cells(&self, rows: Rows<'_>, row: usize, bytes: &mut Vec<u8>) {
        let TableIds { table, may_drop, .. } = *self.ids;
        bytes.clear();
        if !may_drop && !table.key.rows_add_up {
            return;
        }
        let cells = rows.block.row(row);
        for position in 0..rows.header.names.len() {
            bytes.extend(cells.get(position).text().as_bytes());
            bytes.push(BETWEEN_CELLS);
        }
        if !may_drop {
            let hash = hash(&bytes[..]);
            bytes.clear();
            bytes.extend(hash.to_le_bytes());
        }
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
trait Describe<R: Rule>: FnMut(usize) -> Option<Facts<R::Detail>> {}
impl<R: Rule, F: FnMut(usize) -> Option<Facts<R::Detail>>> Describe<R> for F {}

struct BlockIds<'a, F> {
    columns: &'a Columns<'a>,
    fates: &'a Fates,
    cells: Option<IdCells<'a>>,
    facts: F,
}

impl<'a, F> BlockIds<'a, F> {
    #[inline(always)]
    fn id(&self, row: usize) -> std::borrow::Cow<'a, [u8]> {
        self.cells.map(|cells| cells.get(row)).unwrap_or_default()
    }
}
