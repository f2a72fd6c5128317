//! How a tool settles a table's reading: its roles, the columns that sort its rows, and its probes.

use std::cmp::Reverse;

use super::history::Taken;
use super::plan::Plan;
use super::table::Table;
use crate::column::Names;
use crate::layout::{Column, Condition, Holds, Mapping, Role, key};
use crate::problem::Problem;
use crate::question::{Answer, Question};
use crate::reading::{
    BareRows, Clues, Content, Given, MOST_REMEMBERED, Need, Probe, Profile, Sorting, Vocabulary,
    WatchedColumn, which_rows,
};
use crate::reading::{Value, Values, is_data};
use crate::select::Filter;
use crate::text::quote;
use crate::warning::{self, Kind};
use crate::words::{ASIDES, THINGS};

/// The most values of a column that may say which rows count, in words that we do not know.
const MOST_OUTCOMES: usize = 8;
/// A column with more values than this holds free text, and is not searched for more.
const MOST_LISTED: usize = 1000;

impl Table<'_> {
    pub fn clues(&self) -> Clues<'_> {
        Clues {
            header: &self.header,
            sample: &self.sample,
            choices: &self.spec.columns,
            evident: &self.evident,
            lookup: self.intake.history.lookup.as_ref().map(|lookup| &lookup.header),
            is_lookup: self.is_lookup,
        }
    }

    /// Gives a role a column by a rule of the tool's own, unless `--column` says otherwise.
    pub fn find_evident(&mut self, role: Role, column: Column) {
        self.evident.set(role, column);
    }

    /// Has the columns that speak in a vocabulary sort the rows. It comes before [`Self::map`].
    /// Returns whether there are any.
    pub fn sort_rows(&mut self, vocabulary: &'static Vocabulary, given: Given<'_>) -> bool {
        let mut found = Sorting::all(vocabulary, &self.sample, &self.header, &self.spec, given);
        // One column has one say in which rows count.
        found.retain(|new| {
            let is_rival = |old: &Sorting| {
                old.column == new.column && old.vocabulary.effect == vocabulary.effect
            };
            !self.sortings.iter().any(is_rival)
        });
        let has_any = !found.is_empty();
        let is_said = has_any || !given.successes.is_empty() || self.allows(vocabulary.kind);
        if vocabulary.kind == warning::MIXED_OUTCOMES && vocabulary.is_decisive && !is_said {
            self.unsaid = Some(vocabulary);
        }
        self.sortings.extend(found);
        has_any
    }

    /// Whether no column or option says which rows count.
    pub fn lacks_outcomes(&self) -> bool {
        self.unsaid.is_some()
    }

    pub fn allows(&self, kind: Kind) -> bool {
        self.spec.allowed.contains(&kind)
    }

    /// Finds the columns of these roles, which from now on count as used.
    pub fn map(&mut self, wanted: &[(Role, Need)]) -> Result<Mapping, Problem> {
        let roles = self.clues().map(wanted)?;
        let mut found = Vec::new();
        for &(role, column) in &roles.mapping.0 {
            let is_chosen = self.clues().is_chosen(role);
            let is_guess = wanted.contains(&(role, Need::IfClear)) && !is_chosen;
            self.take_as(Taken { role: role.name, column, is_guess });
            let name = self.header.name(column);
            if !is_chosen && !matches!(key(name).strip_prefix(role.name), Some("" | "id" | "name"))
            {
                found.push(format!("{} is {}", role.name, quote(name)));
            }
        }
        if roles.is_incomplete && self.header.is_data() && !self.is_lookup {
            let question =
                Question::new(warning::NO_HEADER, "the table seems to have no header; has it?")
                    .answer("no: call its columns by number", ["--header", "none"]);
            return Err(Question { line: Some(self.header.line), ..question }.into());
        }
        let line = self.header.line.max(1);
        for question in &roles.questions {
            self.intake.notes.ask(line, question.clone());
        }
        if let Some(first) = roles.questions.first().cloned().filter(|_| roles.is_incomplete) {
            for (sorting, values) in self.doubted_values() {
                sorting.judge(&values, false, &mut self.intake.notes);
            }
            if roles.is_foreign && self.spec.conditions.is_empty() {
                // The only column that could name the people does not say which rows count.
                let named = |answer: &Answer| {
                    answer.options.last()?.split_once('=').map(|(_, name)| name.to_owned())
                };
                let sole = roles.questions.iter().filter(|question| question.answers.len() == 1);
                let sole: Vec<_> =
                    sole.filter_map(|question| named(&question.answers[0])).collect();
                self.ask_which_rows(&sole);
            }
            return Err(Question { line: Some(line), ..first }.into());
        }
        // The table to look up in may have said the same.
        found.retain(|clause| {
            !self.intake.notes.decisions().iter().any(|said| said.contains(clause))
        });
        if !found.is_empty() {
            self.intake.notes.decide(found.join(", "));
        }
        Ok(roles.mapping)
    }

    /// Counts a column as used, in a role that an option of the tool gives it.
    pub fn take(&mut self, role: &'static str, column: Column) {
        self.take_as(Taken { role, column, is_guess: false });
    }

    fn take_as(&mut self, taken: Taken) {
        self.taken.push(taken);
        if let Some(first) = self.intake.history.first.as_mut().filter(|_| self.is_first) {
            first.roles.push((taken.role, taken.column));
        }
    }

    /// The columns that have no role, and on which the user has put no condition.
    pub fn unused(&self, is_wanted: impl Fn(&Profile) -> bool) -> Vec<Profile> {
        let is_unused = |profile: &&Profile| {
            let is_on_it = |condition: &Condition| {
                let parts = condition.under(&self.header);
                parts.is_some_and(|parts| self.header.positions(parts.header) == [profile.column])
            };
            is_wanted(profile)
                && self.header.can_name(profile.column)
                && self.taken.iter().all(|taken| taken.column != profile.column)
                && !self.spec.conditions.iter().any(is_on_it)
        };
        self.sample.columns.iter().filter(is_unused).cloned().collect()
    }

    /// Asks which rows count, if nothing says so and some unused column but those `named` may.
    pub fn ask_which_rows(&mut self, named: &[String]) {
        let Some(vocabulary) = self.unsaid.filter(|_| !self.allows(warning::UNKNOWN_OUTCOMES))
        else {
            return;
        };
        let mut columns = self.unused(|column| {
            let values = column.values.iter().count();
            matches!(column.content, Content::Text | Content::Number)
                && (column.content == Content::Text || column.is_flag())
                && values > 1
                && !named.contains(&column.name)
                && column.has_few_values(MOST_OUTCOMES)
                && !column.heading.is_id()
                && ![THINGS, ASIDES].into_iter().any(|terms| column.heading.has(terms))
                && self.sortings.iter().all(|sorting| sorting.column != column.column)
        });
        if !columns.is_empty() {
            let all = self.all_values(columns.iter().map(|profile| profile.column));
            columns.iter_mut().zip(all).for_each(|(profile, values)| profile.values = values);
            let question = which_rows(vocabulary.counted, vocabulary.effect.option(), &columns);
            // With no line, it follows the questions about the columns.
            self.intake.notes.ask(None, question);
        }
    }

    /// The columns whose first rows leave open which rows count, with all their values. They serve
    /// where the rows cannot be read through.
    pub(super) fn doubted_values(&mut self) -> Vec<(Sorting, Values)> {
        let mut doubted = self.sortings.clone();
        doubted.retain(|sorting| sorting.doubts(&self.sample.of(sorting.column).values));
        let values = self.all_values(doubted.iter().map(|sorting| sorting.column));
        doubted.into_iter().zip(values).collect()
    }

    /// A question must offer every value, since an answer leaves out those that it does not name.
    fn all_values(&mut self, columns: impl Iterator<Item = Column>) -> Vec<Values> {
        let mut readers: Vec<_> =
            columns.map(|column| (Names::new(column), Vec::<Value>::new())).collect();
        if readers.is_empty() {
            return Vec::new();
        }
        let file = self.file.clone();
        self.look_at_blocks(|rows, own| {
            let own = own.into_iter().filter(|&row| is_data(rows.block.row(row), rows.header));
            let own: Vec<_> = own.map(|row| row as u32).collect();
            for (names, values) in &mut readers {
                names.read(rows, &own);
                let new = names.texts()[values.len()..].iter();
                values.extend(new.map(|text| Value {
                    text: text.to_string(),
                    file: file.clone(),
                    ..Value::default()
                }));
                for row in own.iter().map(|&row| row as usize) {
                    let value = &mut values[names.values[row].0 as usize];
                    value.line = if value.rows == 0 { rows.row(row).line() } else { value.line };
                    value.rows += 1;
                }
            }
            readers.iter().any(|(_, values)| values.len() < MOST_LISTED)
        });
        readers
            .into_iter()
            .map(|(_, values)| values.into_iter().filter(|value| value.rows > 0).collect())
            .collect()
    }

    /// Asks a question if any counted row has a cell for which it matters.
    pub fn probe(&mut self, probe: Probe) {
        if !self.allows(probe.question.kind) {
            self.watched.probes.push(probe);
        }
    }

    /// Has a column's values counted, for [`History::values`](super::History::values).
    pub fn count_values(&mut self, column: Column) {
        self.watched_column(column);
    }

    fn watched_column(&mut self, column: Column) -> &mut WatchedColumn {
        if !self.watched.counted.contains(&column) {
            self.watched.counted.push(column);
        }
        let name = self.header.typed(column);
        let watched = self.intake.history.watched.entry(key(&name));
        watched.or_insert_with(|| WatchedColumn { name, ..WatchedColumn::default() })
    }

    /// An option's conditions, with what the table's own columns add to them.
    pub fn filter(
        &self,
        conditions: &[Condition],
        option: &'static str,
    ) -> Result<Filter, Problem> {
        let mut filter = Filter::new(conditions, option, &self.header)?;
        for sorting in &self.sortings {
            if sorting.finds_bad && sorting.vocabulary.effect.option() == option {
                filter.drop_bad(sorting.clone());
            } else if sorting.finds_refunds && option == "--refund-if" {
                filter.seek_refunds(sorting.clone());
            }
        }
        Ok(filter)
    }

    /// Whether the first rows have a refund that is known by its kind.
    pub fn shows_refunds(&self) -> bool {
        self.sortings.iter().any(|sorting| sorting.shows_refunds(self.sample.of(sorting.column)))
    }

    /// Completes the list of what to watch, once the plan and the filter are known.
    pub(super) fn settle_watch(&mut self, plan: &Plan, filter: &Filter) {
        if self.is_lookup || self.header.is_fixed {
            return;
        }
        let person = plan.roles.0.iter().find(|(role, _)| role.holds == Holds::Names);
        let person = person.map(|&(_, column)| column);
        let spec = self.spec.clone();
        let is_saved = |table: &Self, column: Column| {
            let profile = table.sample.of(column);
            let may_be_saved = spec.saves_values
                && profile.has_few_values(MOST_REMEMBERED)
                && !matches!(profile.content, Content::Date | Content::Time)
                && Some(column) != person;
            may_be_saved || spec.seen.iter().any(|(name, _)| key(name) == key(&profile.name))
        };
        for (column, chooser) in
            [filter, &plan.success, &plan.refunds].into_iter().flat_map(Filter::choosers)
        {
            if is_saved(self, column) {
                let watched = self.watched_column(column);
                watched.is_remembered = true;
                watched.choosers.push(chooser);
            }
        }
        for sorting in self.sortings.clone() {
            let is_remembered =
                self.allows(sorting.vocabulary.kind) && is_saved(self, sorting.column);
            let is_in_use = sorting.finds_bad || sorting.finds_refunds;
            if is_in_use || is_remembered || self.watched.counted.contains(&sorting.column) {
                self.watched.told_by = self.watched.told_by.or(sorting.told_by);
                let watched = self.watched_column(sorting.column);
                watched.is_remembered |= is_remembered;
                watched.sortings.retain(|old| old.vocabulary.kind != sorting.vocabulary.kind);
                watched.sortings.push(sorting);
            }
        }
        self.watched.bare_rows = self.bare_rows(plan);
        if let Some(person) = person.filter(|_| !self.allows(warning::SHARED_NAME)) {
            let names = &self.sample.of(person).heading;
            let ids = self.unused(|column| column.heading.is_id_for(names));
            self.watched.person_ids = ids.first().map(|profile| profile.column);
        }
    }

    /// `None` unless most rows have two details or more, beside their names and their money.
    fn bare_rows(&self, plan: &Plan) -> Option<BareRows> {
        plan.roles.first(Holds::Money).filter(|_| !self.spec.keep_totals)?;
        let is_essential = |role: Role| matches!(role.holds, Holds::Names | Holds::Money);
        let essentials = plan.roles.0.iter().filter(|&&(role, _)| is_essential(role));
        let essentials = Vec::from_iter(essentials.map(|&(_, column)| column));
        let details = self.sample.columns.iter().filter(|column| {
            !essentials.contains(&column.column)
                && self.header.can_name(column.column)
                && 2 * column.filled > self.sample.rows
        });
        let fullest = details.clone().min_by_key(|column| Reverse(column.filled))?;
        let people = self.sample.of(*essentials.first()?).values.filled();
        let loners = people.filter(|name| name.rows == 1).map(|name| name.text.clone()).collect();
        (details.count() >= 2).then_some(BareRows { detail: fullest.column, essentials, loners })
    }
}
