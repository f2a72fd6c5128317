//! Finding what becomes of each row of a batch, from what the memos already know.
//!
//! Each step takes one column of the rows that may still reach the tool. No branch depends on what
//! a look-up finds, so the processor works on several rows at once.

use std::hint::select_unpredictable as select;

use super::batch::{Batch, Fate, MOST_UNITS, Rows};
use crate::fast::clock::clock;
use crate::fast::glance::starts_with_digit;
use crate::fast::raw::Short;
use crate::fast::run::Run;
use crate::fast::usual::{self, Usual};
use crate::sift::dating::Place;
use crate::sift::filter::Verdict;
use crate::sift::names::Name;
use crate::sift::{REPORT_LINES, Sifter};

impl Batch {
    /// Takes the steps in the order of the rules that they stand for, and returns the rows that
    /// are not simply left out.
    pub(super) fn decide<R>(&mut self, run: Run<'_>, sifter: &mut Sifter<'_, R>) -> Rows {
        self.keep_data(run, sifter);
        self.read_amounts(run, sifter);
        self.apply_filter(run, sifter);
        let has_new_name = self.read_names(run, sifter);
        self.place_dates(run, sifter);
        self.keep_countable(run, has_new_name, sifter);
        self.rows_up_to(Fate::Unsure)
    }

    /// The rows that may still reach the tool.
    fn open(&self) -> Rows {
        self.rows_up_to(Fate::Previous)
    }

    /// A row of data is below the header, as wide as it, and has a number and no label.
    #[inline(never)]
    fn keep_data<R>(&mut self, run: Run<'_>, sifter: &Sifter<'_, R>) {
        let (layout, numeric) = (sifter.layout, sifter.glancer.numeric);
        let width = layout.header.names.len();
        let may_be_data = layout.lines.contains(&run.first_line) && numeric < width;
        self.fates.fill(Fate::Filtered);
        for ((fate, own), &is_notable) in self.fates.iter_mut().zip(run.widths()).zip(run.notable) {
            let is_data = may_be_data & (own as usize == width) & !is_notable;
            *fate = if is_data { Fate::Counted } else { Fate::Unsure };
        }
        // An amount is a number, and the next step reads it.
        if layout.plan.amount.is_none() {
            for (row, fate) in self.fates[..run.len()].iter_mut().enumerate() {
                if *fate == Fate::Counted && !has_number(run, row, numeric) {
                    *fate = Fate::Unsure;
                }
            }
        }
    }

    #[inline(never)]
    fn read_amounts<R>(&mut self, run: Run<'_>, sifter: &mut Sifter<'_, R>) {
        let Some(amounts) = &mut sifter.judge.amounts else { return };
        let (column, mark) = (amounts.column.0, amounts.mark());
        let mut scales = 0;
        for row in self.open() {
            let cell = run.written(row, column).unquoted();
            let mut keep = |usual: Usual| {
                self.cents[row] = usual.units * [100, 10, 1, 1][usize::from(usual.scale & 3)];
                self.scales[row] = 1 << usual.scale;
                scales |= usual.scale;
            };
            let fits = |usual: &Usual| usual.units < MOST_UNITS;
            if let Some(usual) = usual::amount(cell, mark).filter(fits) {
                keep(usual);
            } else if cell.start == cell.end && has_number(run, row, sifter.glancer.numeric) {
                (self.cents[row], self.scales[row]) = (0, 0);
            } else if let Some(usual) = self.forms.read(cell.bytes(), amounts).filter(fits) {
                keep(usual);
            } else {
                self.fates[row] = Fate::Unsure;
            }
        }
        amounts.shown |= scales > 0;
    }

    #[inline(never)]
    fn apply_filter<R>(&mut self, run: Run<'_>, sifter: &mut Sifter<'_, R>) {
        if sifter.layout.filter.is_empty() {
            return;
        }
        sifter.judge.filter.recall(run, self.open(), &mut self.verdicts);
        // Near the top, a row with a value of its own may be a total, and only its names tell.
        let has_other = if run.first_line > REPORT_LINES { Fate::Filtered } else { Fate::Failing };
        for (fate, &verdict) in self.fates.iter_mut().zip(&self.verdicts) {
            let own = select(verdict == Some(Verdict::Passes), Fate::Counted, Fate::Unsure);
            let own = select(verdict == Some(Verdict::Fails), Fate::Failing, own);
            let own = select(verdict == Some(Verdict::HasOtherValue), has_other, own);
            *fate = select(*fate == Fate::Counted, own, *fate);
        }
    }

    /// Returns whether some name has never been counted.
    #[inline(never)]
    fn read_names<R>(&mut self, run: Run<'_>, sifter: &mut Sifter<'_, R>) -> bool {
        let open = self.open();
        let (mut marks, mut has_empty) = (Name::NOBODY, false);
        for (index, known) in sifter.names.iter_mut().enumerate() {
            let Some(known) = known else { continue };
            known.recall(run, open.clone(), |row, name| {
                self.names[row][index] = name;
                marks = marks.with_marks_of(name);
                has_empty |= name.is_empty();
            });
        }
        // With no amount to add up, a row with no name is a total only by a label.
        let plan = &sifter.layout.plan;
        let needs_name = plan.needs_name || plan.amount.is_some();
        if marks.has_label() || marks.is_excluded() || has_empty && needs_name {
            for row in open {
                let names = self.names[row];
                if Name::marks_of(names).has_label() || needs_name && names[0].is_empty() {
                    self.fates[row] = Fate::Unsure;
                } else if names[0].is_excluded() {
                    self.fates[row] = Fate::Filtered;
                }
            }
        }
        for fate in &mut self.fates {
            *fate = select(*fate == Fate::Failing, Fate::Filtered, *fate);
        }
        marks.is_uncounted()
    }

    #[inline(never)]
    fn place_dates<R>(&mut self, run: Run<'_>, sifter: &mut Sifter<'_, R>) {
        let layout = sifter.layout;
        if !layout.is_dated {
            return;
        }
        let Some(column) = layout.plan.date.or(layout.plan.times.first().copied()) else {
            return self.fates[..run.len()].fill(Fate::Unsure);
        };
        // In a table that is in order of time, it is nearly always the next.
        let mut above: Option<(Short, _)> = None;
        for row in self.open() {
            let written = run.written(row, column.0);
            let cell = written.unquoted();
            let before_time = clock(cell).map(|(before, _)| before);
            if let (Some(text), Some((text_above, (date, fate)))) = (before_time, &above)
                && text_above.is(text)
            {
                (self.dates[row], self.fates[row]) = (Some(*date), *fate);
                continue;
            }
            let key = before_time.unwrap_or(cell).key();
            let key = key.map(|key| key.tagged(before_time.is_some().into()));
            let known = self.places.get(key).or_else(|| {
                let date = match before_time {
                    Some(_) => sifter.dates.known_moment(cell)??.day?.date()?,
                    None => sifter.dates.known_day(written)?.date()?,
                };
                sifter.judge.coverage.add(date);
                let fate = match Place::of(date, &layout.spec.period) {
                    Place::Within => Fate::Counted,
                    Place::Previous => Fate::Previous,
                    Place::Outside => Fate::Outside,
                };
                Some(self.places.keep(key, (date, fate)))
            });
            above = before_time.and_then(Short::of).zip(known);
            self.dates[row] = known.map(|(date, _)| date);
            self.fates[row] = known.map_or(Fate::Unsure, |(_, fate)| fate);
        }
    }

    /// Leaves a name's first counted row, and a run's first amount, to the rules, which note them.
    /// It also finds which rows meet the plan's `success`.
    #[inline(never)]
    fn keep_countable<R>(&mut self, run: Run<'_>, has_new_name: bool, sifter: &mut Sifter<'_, R>) {
        let judge = &mut sifter.judge;
        let is_settled = judge.amounts.as_ref().is_none_or(|amounts| amounts.takes_usual());
        if has_new_name || !is_settled {
            for row in self.open() {
                let is_new = Name::marks_of(self.names[row]).is_uncounted();
                if is_new & (self.fates[row] == Fate::Counted) || !is_settled {
                    self.fates[row] = Fate::Unsure;
                }
            }
        }
        let Some(success) = &mut judge.success else { return };
        success.recall(run, self.open(), &mut self.verdicts);
        for row in self.open() {
            match self.verdicts[row] {
                None | Some(Verdict::Unreadable) => self.fates[row] = Fate::Unsure,
                Some(verdict) => self.succeeded[row] = Some(verdict == Verdict::Passes),
            }
        }
    }
}

#[inline(always)]
fn has_number(run: Run<'_>, row: usize, position: usize) -> bool {
    starts_with_digit(run.text.as_bytes(), run.written(row, position).start as u32)
}
