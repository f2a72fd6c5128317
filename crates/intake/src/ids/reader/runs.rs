//! Judging the rows of one id that follow each other, while they are counted.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::block::{BlockIds, Describe, IdReader};
use crate::fold::lock;
use crate::ids::index::TableIds;
use crate::ids::marks::Seen;
use crate::ids::restarts::are_lines;
use crate::ids::rule::{Group, IdRow, Rule, Ruling};
use crate::ids::tables::Run;

/// A longer run is not handed from block to block, and is gathered instead.
const LONGEST_RUN: usize = 1000;

impl<R: Rule> IdReader<'_, R> {
    /// Hands the last run to the next block. Returns the run above, if this block goes on with it.
    pub(super) fn carry<F: Describe<R>>(
        &mut self,
        block: &mut BlockIds<'_, F>,
    ) -> Option<Run<R::Detail>> {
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
    pub(super) fn judge_runs<F: Describe<R>>(
        &mut self,
        block: &mut BlockIds<'_, F>,
        seen: &mut Seen,
    ) {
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
            if !self.judge_run(block, run.clone(), above) {
                seen.suspect(first.mark);
                if table.key.judges_lone_rows {
                    self.put_off(block, run);
                }
            } else if table.key.rows_add_up && !index.has_lines.load(Relaxed) {
                seen.alike.push(first.mark);
            }
        }
    }

    /// Keeps a suspect's rows from being errors for what its other rows may yet supply.
    fn put_off<F: Describe<R>>(&mut self, block: &mut BlockIds<'_, F>, run: Range<usize>) {
        self.verdicts.resize(block.columns.rows.block.len(), R::Verdict::default());
        for at in run {
            let index = self.marked[at].row as usize;
            if let Some(row) = self.row(block, index, false) {
                self.verdicts[index] = R::for_now(&row);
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
        let mut rows = std::mem::take(&mut self.rows);
        rows.clear();
        if let Some(run) = above {
            rows.extend(run.rows);
        }
        let from_above = rows.len();
        for marked in marked {
            if self.context.day(marked.row as usize) != day {
                return false;
            }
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
}
