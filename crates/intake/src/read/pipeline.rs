//! The one path of every table: from a block to its columns, to the fates of its rows, to a sink.

use std::cell::RefCell;

use super::columns::{Columns, Readers, Sink};
use super::history::History;
use super::plan::DateUse;
use super::setup::Setup;
use super::watch::Watch;
use crate::column::{Blanks, Name, Spellings, Times};
use crate::fold::{Halt, Turn};
use crate::layout::{Column, Holds, Mark, Rows};
use crate::ledger::{Ledger, Reason};
use crate::notes::Notes;
use crate::problem::Problem;
use crate::reading::Pivot;
use crate::select::{
    Above, Dating, Denomination, Failures, Fates, Filtering, Footer, LabelSearch, MoneyCheck,
    ShapeCheck, Sums, TotalClues, Totals,
};
use crate::source::{Block, BlockWorker, CellSearch};

/// What a block needs from those above it. Only this is serial.
#[derive(Default)]
pub(super) struct Carry {
    has_ended: bool,
    pub sums: Sums,
    above: Above,
    pub denomination: Denomination,
    pub footer: Footer,
    pub spellings: Spellings,
}

impl Carry {
    /// It starts from what the earlier tables showed.
    pub(super) fn new(history: &mut History, header_line: u64) -> Self {
        let mut denomination = history.denomination.clone();
        denomination.late_mark = None;
        let spellings = std::mem::take(&mut history.spellings);
        Self { denomination, spellings, footer: Footer::below(header_line), ..Self::default() }
    }
}

/// One thread's work on a table.
pub(super) struct Pipeline<'a, S> {
    setup: &'a Setup<'a>,
    pub readers: Readers,
    fates: Fates,
    shape: ShapeCheck<'a>,
    labels: LabelSearch,
    nameless: Blanks,
    totals: Totals,
    pub filter: Filtering<'a>,
    /// By the number of a person, whether the table to look up in leaves them out.
    is_excluded: Vec<bool>,
    pub dating: Dating,
    pub success: Filtering<'a>,
    pub undoing: Filtering<'a>,
    pub kinds: Vec<Filtering<'a>>,
    pub money: Option<MoneyCheck>,
    pub sink: S,
    pub ledger: Ledger,
    pub pivot: Pivot,
    pub watch: Watch<'a>,
}

impl<S: Sink> BlockWorker for Pipeline<'_, S> {
    type Shared = Carry;

    fn search(&self) -> &CellSearch {
        LabelSearch::words()
    }

    fn work(
        &mut self,
        block: &mut Block,
        turn: &mut Turn<'_, '_, Carry>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        let header = &self.setup.header;
        let halt = self.shape.run(block, &mut self.fates, notes);
        self.labels.run(block);
        self.read_numbers(Rows { block, header }, |_| true);
        if let Some(&person) =
            self.setup.totals.names.first().filter(|_| self.setup.totals.looks_at_nameless())
        {
            self.nameless.find(Rows { block, header }, person, self.fates.data(), true);
        }
        turn.carry(|carry| self.find_totals_and_fill(block, carry, halt.is_some(), notes))??;

        let rows = Rows { block, header };
        // Filling down has changed these cells.
        self.read_numbers(rows, |it| self.setup.totals.filled_down.contains(&it));
        self.select(rows, notes);
        turn.carry(|carry| {
            for (role, names) in &mut self.readers.names {
                names.settle(role.name, &mut carry.spellings);
            }
        })?;
        let validated = self.validate(rows, turn, notes);
        self.count(rows, turn, notes);
        if let Err(problem) = validated {
            notes.forget_below(problem.line.unwrap_or(u64::MAX));
            return Err(problem.into());
        }
        halt.map_or(Ok(()), Err)
    }
}

impl<'a, S: Sink> Pipeline<'a, S> {
    pub(super) fn new(setup: &'a Setup<'a>, sink: S) -> Self {
        let Setup { plan, header, spelling, spec, .. } = setup;
        let mark = setup.totals.money.map_or(Mark::Unknown, |column| spelling.mark(column));
        Self {
            setup,
            readers: Readers::new(
                plan,
                header,
                spelling,
                spec.allowed.contains(&crate::warning::PLACEHOLDER),
            ),
            fates: Fates::default(),
            shape: ShapeCheck::new(&setup.extent, header),
            labels: LabelSearch::default(),
            nameless: Blanks::default(),
            totals: Totals::default(),
            filter: Filtering::new(&setup.filter, header, &spelling.calendar),
            is_excluded: Vec::new(),
            dating: Dating::default(),
            success: Filtering::new(&plan.success, header, &spelling.calendar),
            undoing: Filtering::new(&plan.undoing, header, &spelling.calendar),
            kinds: (plan.kinds.iter())
                .map(|kind| Filtering::new(kind, header, &spelling.calendar))
                .collect(),
            money: setup.totals.money.map(|column| MoneyCheck::new(column, mark)),
            sink,
            ledger: Ledger::default(),
            pivot: Pivot::default(),
            watch: Watch::new(&setup.watched, spec.period),
        }
    }

    /// Totals are known by the money, and the account of the rows adds up what they are worth.
    fn read_numbers(&mut self, rows: Rows<'_>, is_wanted: impl Fn(Column) -> bool) {
        for (_, numbers) in
            self.readers.amounts.iter_mut().filter(|(_, it)| is_wanted(it.rule.column))
        {
            numbers.read(rows, self.fates.data());
        }
    }

    /// Finds the totals and fills cells down, which both depend on the rows above.
    fn find_totals_and_fill(
        &mut self,
        block: &mut Block,
        carry: &mut Carry,
        is_last: bool,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        if carry.has_ended {
            return Err(Halt::Done);
        }
        carry.has_ended = is_last;
        let rows = Rows { block, header: &self.setup.header };
        self.shape.leave_out_footer(rows, &mut carry.footer, &mut self.fates, notes);
        let (rules, data) = (&self.setup.totals, self.fates.data());
        let clues = TotalClues {
            rows,
            data,
            labelled: &self.labels.rows,
            nameless: &self.nameless.rows,
            amounts: self.readers.money(),
        };
        self.totals.find(rules, clues, &mut carry.sums);
        if !rules.filled_down.is_empty() {
            carry.above.fill(block, &self.setup.header, rules, data, &self.totals);
            self.labels.add_filled_rows(block);
        }
        Ok(())
    }

    /// Leaves rows out, in the order of the reasons.
    fn select(&mut self, rows: Rows<'_>, notes: &mut Notes) {
        self.apply_filter(rows, notes);
        self.fates.end_filters();
        self.apply_period(rows, notes);
        self.totals.leave_out(rows, &mut self.fates, notes);
        let amended = self.setup.plan.from_ids.amendments(rows.block);
        let repeats = amended.filter_map(|(row, amendment)| amendment.is_repeat.then_some(row));
        self.fates.leave_out_among(repeats, Reason::Repeat, |_| true);
        let wanted =
            if self.setup.plan.shows_left_out { self.fates.data() } else { self.fates.kept() };
        self.readers.names.iter_mut().for_each(|(_, names)| names.read(rows, wanted));
        let is_nameless = |row: usize| self.readers.people()[row] == Name::NOBODY;
        if self.setup.plan.needs_name
            && self.readers.names.first().is_some_and(|(_, it)| it.has_met_nobody())
        {
            self.fates.leave_out_if(Reason::NoName, is_nameless);
        }
    }

    fn apply_filter(&mut self, rows: Rows<'_>, notes: &mut Notes) {
        self.filter.run(rows, self.fates.data(), notes);
        let failures = &mut self.filter.failures[..];
        if let Some((excluded, (_, people))) =
            self.setup.excluded.as_ref().zip(self.readers.names.first_mut())
        {
            people.read(rows, self.fates.data());
            let new_people = people.outlines().iter().skip(self.is_excluded.len());
            self.is_excluded.extend(new_people.map(|name| excluded.contains(name)));
            for (failures, person) in failures.iter_mut().zip(&people.values) {
                failures.add_if(self.is_excluded[person.0 as usize], Failures::OF_PERSON);
            }
        } else if self.setup.filter.is_empty() {
            return;
        }
        self.fates.leave_out_if(Reason::Filter, |row| failures[row].any());
    }

    fn apply_period(&mut self, rows: Rows<'_>, notes: &mut Notes) {
        let Setup { dates, plan, spec, .. } = self.setup;
        for (_, times) in
            self.readers.times.iter_mut().filter(|(_, it)| dates.reads(it.rule.column))
        {
            times.read(rows, self.fates.data());
            if plan.dates != DateUse::Shown && dates.sources().contains(&times.rule.column) {
                times.warn_of_zones(rows, self.fates.kept(), notes);
            }
        }
        let reader = |column: &Column| -> Option<&Times> {
            self.readers.times.iter().map(|(_, times)| times).find(|it| it.rule.column == *column)
        };
        self.dating.read(dates.sources().iter().filter_map(reader));
        if dates.is_shifted {
            let clocks = Vec::from_iter(dates.times.iter().chain(&dates.date).filter_map(reader));
            self.dating.shift(spec.period.calendar, &clocks);
        }
        if spec.period.is_named || plan.notes_days {
            self.dating.export.add(self.dating.days.iter().flatten().copied());
        }
        if plan.notes_days {
            let days =
                self.fates.kept().iter().filter_map(|&row| *self.dating.days.get(row as usize)?);
            self.dating.filtered.add(days);
        }
        for (row, amendment) in plan.from_ids.amendments(rows.block) {
            if let Some(day @ Some(_)) = self.dating.days.get_mut(row) {
                *day = amendment.day;
            }
        }
        if plan.dates == DateUse::Needed && !plan.from_ids.is_survey {
            self.dating.place(dates, spec.period, rows, &mut self.fates);
        }
    }

    /// A cell that cannot be read is an error only in a row that is still kept. It fails on an error
    /// that no option passes over.
    fn validate(
        &mut self,
        rows: Rows<'_>,
        turn: &mut Turn<'_, '_, Carry>,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let Self { setup, fates, filter, success, undoing, .. } = self;
        fates.validate_among(filter.unreadable.iter().copied(), notes, |row| {
            filter.validate(rows, row)
        });
        self.dating.validate(&setup.dates, &setup.spelling.calendar, rows, fates, notes);
        // The search for labels has also found the rows with a value such as `#N/A`.
        fates.validate_among(self.labels.rows.iter().copied(), notes, |row| {
            let row = rows.row(row);
            let broken = setup.used.iter().find(|&&column| row.cell(column).is_broken());
            broken.map_or(Ok(()), |&column| Err(row.broken(column)))
        });
        if !setup.plan.success.is_empty() {
            success.run(rows, fates.kept(), notes);
            fates.succeeded.extend((0..rows.block.len()).map(|row| success.holds(row)));
            fates.validate_among(success.unreadable.iter().copied(), notes, |row| {
                success.validate(rows, row)
            });
        }
        if !setup.plan.undoing.is_empty() {
            undoing.run(rows, fates.kept(), notes);
            fates.validate_among(undoing.unreadable.iter().copied(), notes, |row| {
                undoing.validate(rows, row)
            });
            for (row, succeeded) in fates.succeeded.iter_mut().enumerate() {
                succeeded.take_if(|_| undoing.holds(row) == Some(true));
            }
        }
        for kind in &mut self.kinds {
            // A value that only other periods have is then known to be no typo.
            kind.run(rows, fates.data(), notes);
            fates.validate_among(kind.unreadable.iter().copied(), notes, |row| {
                kind.validate(rows, row)
            });
        }
        let money = self.readers.amounts.iter_mut().find(|(role, _)| role.holds == Holds::Money);
        let check = self.money.as_mut().filter(|_| !setup.plan.from_ids.is_survey);
        let Some((check, (_, amounts))) = check.zip(money) else { return Ok(()) };
        let settle = |step: &mut dyn FnMut(&mut Denomination)| {
            // If an earlier block has ended the run, nothing of this one is used.
            if let Ok(carry) = turn.shared() {
                step(&mut carry.denomination);
            }
        };
        check.run(amounts, rows, fates, settle, notes)
    }

    /// Reads the other columns of the rows that are left, and hands them to the tool.
    fn count(&mut self, rows: Rows<'_>, turn: &mut Turn<'_, '_, Carry>, notes: &mut Notes) {
        let Self { setup, readers, fates, .. } = self;
        let kept = fates.kept();
        let wanted = if setup.plan.shows_left_out { fates.data() } else { kept };
        readers.lengths.iter_mut().for_each(|(_, lengths)| lengths.read(rows, wanted));
        for (role, times) in &mut readers.times {
            if !setup.dates.reads(times.rule.column) {
                times.read(rows, wanted);
            }
            if role.holds == Holds::Times && !setup.guessed.contains(&times.rule.column) {
                times.warn_of_zones(rows, kept, notes);
            }
        }
        let turn = RefCell::new(turn);
        let columns = Columns {
            in_order: &|step| _ = turn.borrow_mut().carry(|_| step()),
            mark: setup.totals.money.map_or(Mark::Unknown, |column| setup.spelling.mark(column)),
            rows,
            calendar: &setup.spelling.calendar,
            filter: &setup.filter,
            failures: &self.filter.failures,
            undoing: &self.undoing,
            kinds: &self.kinds,
            days: &self.dating.days,
            totals: &self.totals,
            readers,
        };
        self.sink.add(columns, fates, notes);
        self.watch.add(&columns, fates, notes);

        fates.close(&mut self.ledger);
        let counted = fates.kept();
        readers.names.iter_mut().for_each(|(_, names)| names.count(rows, counted));
        if setup.plan.dates == DateUse::Shown && setup.dates.date.is_some() {
            self.dating.cover(counted);
        }
        if self.money.is_some() {
            self.pivot.add(rows, counted, readers.money());
        }
    }
}
