//! The passes that leave rows out.

use super::validation::validate_conditions;
use crate::column::{Name, Times};
use crate::layout::{Column, Rows};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::read::columns::Readers;
use crate::read::plan::DateUse;
use crate::read::setup::Setup;
use crate::select::{Dating, Failures, Fates, Filtering, Totals};

pub(in crate::read) struct Selection<'a> {
    setup: &'a Setup<'a>,
    pub filter: Filtering<'a>,
    /// By the number of a person, whether the table to look up in leaves them out.
    is_excluded: Vec<bool>,
    pub dating: Dating,
}

impl<'a> Selection<'a> {
    pub(super) fn new(setup: &'a Setup<'a>) -> Self {
        let filter = setup.filtering(&setup.filter);
        Self { setup, filter, is_excluded: Vec::new(), dating: Dating::default() }
    }

    /// Leaves rows out, in the order of the reasons.
    pub(super) fn run(
        &mut self,
        rows: Rows<'_>,
        totals: &Totals,
        readers: &mut Readers,
        fates: &mut Fates,
        notes: &mut Notes,
    ) {
        self.apply_filter(rows, readers, fates, notes);
        fates.end_filters();
        self.apply_period(rows, readers, fates, notes);
        totals.leave_out(rows, fates, notes);
        let amended = self.setup.plan.from_ids.amendments(rows.block);
        let repeats = amended.filter_map(|(row, amendment)| amendment.is_repeat.then_some(row));
        fates.leave_out_among(repeats, Reason::Repeat, |_| true);
        let wanted = if self.setup.plan.shows_left_out { fates.data() } else { fates.kept() };
        readers.names.iter_mut().for_each(|(_, names)| names.read(rows, wanted));
        let is_nameless = |row: usize| readers.people()[row] == Name::NOBODY;
        if self.setup.plan.needs_name
            && readers.names.first().is_some_and(|(_, people)| people.has_met_nobody())
        {
            fates.leave_out_if(Reason::NoName, is_nameless);
        }
    }

    fn apply_filter(
        &mut self,
        rows: Rows<'_>,
        readers: &mut Readers,
        fates: &mut Fates,
        notes: &mut Notes,
    ) {
        self.filter.run(rows, fates.data(), notes);
        let failures = &mut self.filter.failures[..];
        if let Some((excluded, (_, people))) =
            self.setup.excluded.as_ref().zip(readers.names.first_mut())
        {
            people.read(rows, fates.data());
            let new_people = people.outlines().iter().skip(self.is_excluded.len());
            self.is_excluded.extend(new_people.map(|name| excluded.contains(name)));
            for (failures, person) in failures.iter_mut().zip(&people.values) {
                failures.add_if(self.is_excluded[person.0 as usize], Failures::OF_PERSON);
            }
        } else if self.setup.filter.is_empty() {
            return;
        }
        fates.leave_out_if(Reason::Filter, |row| failures[row].any());
    }

    fn apply_period(
        &mut self,
        rows: Rows<'_>,
        readers: &mut Readers,
        fates: &mut Fates,
        notes: &mut Notes,
    ) {
        let Setup { dates, plan, spec, .. } = self.setup;
        for (_, times) in
            readers.times.iter_mut().filter(|(_, times)| dates.reads(times.rule.column))
        {
            times.read(rows, fates.data());
            if plan.dates != DateUse::Shown && dates.sources().contains(&times.rule.column) {
                times.warn_of_zones(rows, fates.kept(), notes);
            }
        }
        let reader = |column: &Column| -> Option<&Times> {
            readers.times.iter().map(|(_, times)| times).find(|times| times.rule.column == *column)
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
                fates.kept().iter().filter_map(|&row| *self.dating.days.get(row as usize)?);
            self.dating.filtered.add(days);
        }
        for (row, amendment) in plan.from_ids.amendments(rows.block) {
            if let Some(day @ Some(_)) = self.dating.days.get_mut(row) {
                *day = amendment.day;
            }
        }
        if plan.dates == DateUse::Needed && !plan.from_ids.is_survey {
            self.dating.place(dates, spec.period, rows, fates);
        }
    }

    /// A cell that a filter or the period cannot read is an error only in a row that is still kept.
    pub(super) fn validate(&self, rows: Rows<'_>, fates: &mut Fates, notes: &mut Notes) {
        validate_conditions(&self.filter, rows, fates, notes);
        let Setup { dates, spelling, .. } = self.setup;
        self.dating.validate(dates, &spelling.calendar, rows, fates, notes);
    }
}
