//! Reading a table's rows by a tool's plan: setting up, running the pipelines, and finishing.

use super::columns::{Columns, Sink};
use super::finish::{ask_of_merged_cells, describing_columns, finish};
use super::lookup::Lookup;
use super::pipeline::{Carry, Pipeline};
use super::plan::{DateUse, Plan};
use super::run::Intake;
use super::setup::Setup;
use super::spelling::Spelling;
use super::table::Table;

use crate::layout::{Column, DATE, Holds};
use crate::notes::Notes;
use crate::problem::Problem;
use crate::select::{DateColumns, Extent, Fate, Fates, Filter, MergedLines, TotalRules};
use crate::source::{Batch, Block};

impl<'a> Table<'a> {
    /// Reads the rows with a sink for each thread, and returns the sinks and the intake.
    pub fn read<S: Sink>(
        mut self,
        mut plan: Plan,
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(Vec<S>, &'a mut Intake), Problem> {
        let spec = self.spec.clone();
        if spec.period.is_set() {
            plan.dates = DateUse::Needed;
        }
        let own = spec.conditions.iter().filter(|condition| !self.is_for_lookup(condition));
        let mut filter = self.filter(&own.cloned().collect::<Vec<_>>(), "--where")?;
        self.settle_watch(&plan, &filter);
        let doubted = self.doubted_values();
        let mut totals = self.total_rules(&plan)?;
        totals.merged = self.merged_cells(&plan, &filter, &totals.filled_down)?;
        totals.filled_down.extend(totals.merged.iter().map(|&(column, _)| column));
        totals.filled_down.sort_unstable();
        let excluded = self.excluded()?;
        let dates = DateColumns {
            date: plan.roles.get(DATE),
            times: plan.dated_by.iter().filter_map(|&role| plan.roles.get(role)).collect(),
            is_inherited: plan.inherits_dates,
            is_shifted: spec.period.calendar.day_starts.is_some(),
        };
        let spelling = Spelling::settle(&mut self, &mut plan, &dates, &mut filter);

        let Self {
            file, header, watched, source, mut shape, lines, is_lookup, taken, intake, ..
        } = self;
        let Intake { history, notes, reading, .. } = intake;
        history.meet(&file, &header, &taken, spelling.order, is_lookup, notes);
        shape.marker = plan.marker;
        let may_omit_last = plan.optional_last.is_some_and(|last| last.0 + 1 == header.named());
        let widths = header.named() - usize::from(may_omit_last)..=header.width;
        let columns = |is_guess| {
            taken.iter().filter(|it| it.is_guess == is_guess).map(|it| it.column).collect()
        };
        let threads = if plan.is_in_order { 1 } else { reading.threads };
        let setup = Setup {
            file: &file,
            spec: &spec,
            plan,
            header,
            extent: Extent {
                shape,
                lines,
                widths,
                ends_at_header: spec.header.is_some(),
                has_group_rows: !spec.fill_down.is_empty(),
            },
            spelling,
            totals,
            dates,
            filter,
            excluded,
            used: columns(false),
            guessed: columns(true),
            watched,
        };

        let new_pipeline = || Pipeline::new(&setup, new_sink());
        let mut carry = Carry::new(history, setup.header.line);
        let read = source.fold(threads, reading.block_size, new_pipeline, &mut carry, notes);
        // An error may stand in a row that an answer leaves out.
        let (pipelines, merged) = read.inspect_err(|_| {
            doubted.iter().for_each(|(sorting, values)| sorting.judge(values, false, notes));
        })?;
        ask_of_merged_cells(&merged, &setup, notes);
        let finished = finish(&setup, pipelines, carry, history, notes);
        if !is_lookup {
            intake.rows.merge(&finished.ledger);
        }
        Ok((finished.sinks, intake))
    }

    fn total_rules(&self, plan: &Plan) -> Result<TotalRules, Problem> {
        let is_guess = |column| self.taken.iter().any(|it| it.column == column && it.is_guess);
        let names = (plan.roles.0.iter())
            .filter(|&&(role, column)| role.holds == Holds::Names && !is_guess(column));
        let filled =
            self.spec.fill_down.iter().map(|name| self.header.position(name, "--fill-down"));
        let mut filled_down: Vec<_> = filled.collect::<Result<_, _>>()?;
        filled_down.sort_unstable();
        filled_down.dedup();
        Ok(TotalRules {
            names: names.map(|&(_, column)| column).collect(),
            money: plan.roles.first(Holds::Money),
            filled_down,
            needs_name: plan.needs_name,
            is_off: self.spec.keep_totals,
            merged: Vec::new(),
        })
    }

    /// The lines that merged cells cover, in each column that names or dates the rows. Finding them
    /// takes a pass over the sheet, so it is made only if the first rows have gaps.
    fn merged_cells(
        &mut self,
        plan: &Plan,
        filter: &Filter,
        filled_down: &[Column],
    ) -> Result<Vec<(Column, MergedLines)>, Problem> {
        let mut columns = describing_columns(plan, filter);
        columns.retain(|column| !filled_down.contains(column));
        if columns.iter().all(|&column| self.sample.of(column).filled == self.sample.rows) {
            return Ok(Vec::new());
        }
        let mut merged = self.source.merged()?;
        merged.retain(|cell| self.lines.contains(cell.lines.start()));
        let lines_in = |column: Column| {
            let own = merged.iter().filter(|cell| cell.positions.contains(&column.0));
            Some((column, MergedLines::of(own.map(|cell| cell.lines.clone()))?))
        };
        let found: Vec<_> = columns.into_iter().filter_map(lines_in).collect();
        if !found.is_empty() {
            self.notes().decide("a merged cell counts in all its rows".into());
        }
        Ok(found)
    }

    /// Reads a table to look things up in, in order. Filters on other tables may use its columns.
    pub fn read_lookup<S: Sink>(
        self,
        plan: Plan,
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(S, &'a mut Intake), Problem> {
        let (file, header) = (self.file.clone(), self.header.clone());
        let person = self.total_rules(&plan)?.names.first().copied().unwrap_or(Column(0));
        let new_keeper = || Keeper { sink: new_sink(), rows: Batch::default() };
        let (mut keepers, intake) = self.read(Plan { is_in_order: true, ..plan }, new_keeper)?;
        let Keeper { sink, rows } = keepers.pop().unwrap_or_else(new_keeper);
        let block = Block::of(rows);
        intake.history.lookup =
            Some(Lookup { file, header, person, block, excluded: Default::default() });
        Ok((sink, intake))
    }
}

/// Keeps the rows that a sink counts.
struct Keeper<S> {
    sink: S,
    rows: Batch,
}

impl<S: Sink> Sink for Keeper<S> {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        self.sink.add(columns, fates, notes);
        for (row, cells) in columns.rows.block.rows().enumerate() {
            if fates.of(row) == Fate::Counted {
                self.rows.push_row(cells);
            }
        }
    }
}
