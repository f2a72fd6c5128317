//! The rest of a proposed command: conditions, placeholders, grouped names and dates.

use super::{Draft, Step};
use crate::sift::{Filter, Filtering};
use crate::survey::evidence::{Finding, sure_outcomes};
use crate::survey::{Content, Profile, Watch, Watching, date_order};
use crate::table::{Column, Condition, Named, Outcome, Plan};
use crate::text::{count, listed, quote};
use crate::time::{Dates, date_part};
use crate::words::STATES;
use crate::{Kind, Notes};

impl Draft<'_> {
    /// Takes only the rows that meet the conditions for successes. Those on another table's columns
    /// are passed over.
    pub fn respect(&mut self, conditions: &[Condition]) {
        let header = &self.sample.header;
        let own = conditions.iter().filter(|condition| condition.under(header).is_some());
        let Ok(filter) = Filter::new(own, "", header) else { return };
        let mut filtering = Filtering::new(&filter);
        let mut dates = Dates::new(self.sample.calendar.clone());
        let mut notes = Notes::default();
        let passes = self.sample.map(|row| filtering.passes(row, &mut dates, &mut notes));
        for (kept, passes) in self.kept.iter_mut().zip(passes) {
            *kept &= passes.unwrap_or(true);
        }
        self.settled.extend(filter.flags());
    }

    /// Proposes conditions, and respects them from here on.
    pub fn narrow(&mut self, option: &'static str, conditions: &[String], reason: &str) {
        for (index, condition) in conditions.iter().enumerate() {
            let reason = if index == 0 { reason } else { "" };
            self.add(Step::new(option, condition).because(reason));
        }
        self.respect(&conditions.iter().filter_map(|it| it.parse().ok()).collect::<Vec<_>>());
    }

    /// How many of the successes have no value in a column.
    pub fn successes_without(&self, column: &Profile) -> u64 {
        if self.filled_down.contains(&column.column) {
            return 0;
        }
        let filled = self.sample.map(|row| column.is_filled_in(row));
        filled.iter().zip(&self.kept).filter(|&(is_filled, &kept)| kept && !is_filled).count()
            as u64
    }

    /// Takes the rows without a value in this column for failures, and says nothing of it.
    pub fn fail_without(&mut self, column: &Profile) {
        let filled = self.sample.map(|row| column.is_filled_in(row));
        self.kept.iter_mut().zip(filled).for_each(|(kept, is_filled)| *kept &= is_filled);
    }

    /// Proposes what a run would name in its warnings about unused columns. `plan` needs only its
    /// amount and date.
    pub fn heed(&mut self, watching: Watching, mut plan: Plan, person: Option<&Profile>) {
        plan.watching = Some(watching);
        plan.names[0] = person.map(|it| Named { column: it.column, plural: None });
        let header = &self.sample.header;
        let sure = sure_outcomes(&self.sample.columns, &watching.subject.outcomes);
        // A condition on one column may leave nothing to say of the next.
        while let Some(mut watch) = self.watch(&plan) {
            let findings = watch.findings(header);
            let is_sure =
                |it: &&Finding| it.kind == Kind::MixedOutcomes && sure.contains(&it.column);
            if let Some(mixed) = findings.iter().find(is_sure) {
                self.ask_of_unknown_outcomes(&watch, watching, |it| it == mixed.column);
                self.narrow(mixed.option, &mixed.values, &format!("or else {}", mixed.evidence));
                self.settled.push(mixed.column);
                continue;
            }
            self.ask_of_unknown_outcomes(&watch, watching, |_| true);
            findings.into_iter().for_each(|finding| self.follow(finding, watching));
            break;
        }
    }

    fn watch(&self, plan: &Plan) -> Option<Watch> {
        let roles = self.proposal.roles.iter().map(|&(_, column)| column);
        let in_use: Vec<_> = roles.chain(self.settled.iter().copied()).collect();
        let mut watch = Watch::new(&self.sample.header, plan, &in_use, true)?;
        for column in self.free(|it| !in_use.contains(&it.column) && it.distinct <= 10) {
            watch.add_if_outcomes(column.column, &column.values);
        }
        let mut kept = self.kept.iter();
        self.sample.map(|row| {
            let is_kept = kept.next() == Some(&true);
            watch.offer(row, if is_kept { Outcome::Good } else { Outcome::Bad });
        });
        Some(watch)
    }

    fn follow(&mut self, finding: Finding, Watching { subject, .. }: Watching) {
        let column = &self.sample.columns[finding.column.0];
        let role = match finding.kind {
            Kind::SharedName => subject.person_role,
            Kind::RepeatedId => subject.id_role,
            Kind::MixedOutcomes => {
                let question = format!("Does it matter that {}?", finding.evidence);
                let answers = finding.values.iter().map(|it| Step::new(finding.option, it));
                return self.proposal.ask(question, answers);
            }
            _ => {
                let only = |it: &String| Step::new(finding.option, format!("{}={it}", column.name));
                let question = format!("Are the amounts in one currency? {}.", finding.evidence);
                return self.proposal.ask(question, column.values.iter().take(8).map(only));
            }
        };
        if self.sample.spec.columns.iter().any(|choice| choice.role == role) {
            let answers = finding.values.iter().map(|it| Step::new(finding.option, it));
            return self.proposal.ask(format!("Is this meant? {}.", finding.evidence), answers);
        }
        self.proposal.roles.retain(|(name, _)| *name != role);
        self.proposal.roles.push((role, finding.column));
    }

    fn ask_of_unknown_outcomes(
        &mut self,
        watch: &Watch,
        Watching { subject, .. }: Watching,
        is_asked: impl Fn(Column) -> bool,
    ) {
        for (column, mut unknown) in watch.unknown_outcomes(&self.sample.header) {
            let profile = &self.sample.columns[column.0];
            unknown.retain(|value| !value.is_empty());
            let are_places = profile.heading.has(STATES) && profile.distinct > 4;
            if is_asked(column)
                && !are_places
                && (1..=8).contains(&unknown.len())
                && profile.distinct > 1
            {
                let values = listed(unknown.iter().map(|value| quote(value)), usize::MAX);
                let (name, success) = (quote(&profile.name), subject.success);
                let without = |it: &String| {
                    Step::new(subject.success_option, format!("{}!={it}", profile.name))
                };
                self.proposal.ask(
                    format!("Rows with {values} under {name} count as {success}. Should any not?"),
                    unknown.iter().map(without),
                );
            }
        }
    }

    /// Proposes `--missing` for the placeholders in the columns that have a role.
    pub fn name_placeholders(&mut self) {
        let used = |it: &&Profile| self.proposal.role_of(it.column).is_some();
        for column in self.sample.columns.iter().filter(used).collect::<Vec<_>>() {
            for text in &column.placeholders {
                let step = Step::new("--missing", format!("{}={text}", column.name));
                self.add(step.because(format!("{} stands for no value", quote(text))));
            }
        }
    }

    /// Proposes `--fill-down` if each name is given once, above rows that have none but are filled
    /// in under `beside`.
    pub fn fill_down(&mut self, names: &Profile, beside: &Profile) {
        let rows =
            self.sample.map(|row| (row.text(names.column).is_some(), beside.is_filled_in(row)));
        let below = rows.iter().filter(|&&(is_named, is_filled)| !is_named && is_filled).count();
        let is_grouped = rows.first().is_some_and(|&(is_named, _)| is_named)
            && names.distinct == names.filled
            && below >= names.filled.max(2);
        if is_grouped && !self.filled_down.contains(&names.column) {
            self.filled_down.push(names.column);
            let rows = count(below as u64, "row");
            let reason = format!("each name is given once, with {rows} below that have none");
            self.add(Step::new("--fill-down", &names.name).because(reason));
        }
    }

    /// Proposes `--date-format` for the columns that have a role, or asks for it.
    pub fn settle_dates(&mut self) {
        let is_dated = |it: &&Profile| {
            matches!(it.content, Content::Date | Content::Time)
                && self.proposal.role_of(it.column).is_some()
        };
        let dated: Vec<_> = self.sample.columns.iter().filter(is_dated).collect();
        let texts = self.sample.map(|row| {
            let filled = dated.iter().filter(|it| it.is_filled_in(row));
            filled.filter_map(|it| Some(row.text(it.column)?.into_owned())).collect::<Vec<_>>()
        });
        let formats = date_order::formats(texts.iter().flatten().map(String::as_str));
        let step = |format: &String| Step::new("--date-format", format);
        let example = texts.iter().flatten().find(|it| date_part(it).is_some());
        let example = example.map(|text| quote(text)).unwrap_or_default();
        match &formats[..] {
            _ if self.sample.spec.date_format.is_some() => {}
            [] => {}
            [only] => self.add(
                step(only).because(format!("dates like {example} make sense in no other order")),
            ),
            several => self.proposal.ask(
                format!("Which number of {example} is the day (%d), and which the month (%m)?"),
                several.iter().map(step),
            ),
        }
    }
}
