//! The columns that say which rows count, and what is evident or open once all their values are known.
//!
//! A filter applies each value's verdict wherever it stands. It keeps the rows whose value is unknown
//! and drops those that are pending, which is right wherever no question follows.

use super::choices::tick;
use super::content::Content;
use super::sample::{Profile, Sample};
use super::values::{Value, Values, named};
use super::vocabulary::{Effect, Verdict, Vocabulary};
use crate::layout::{Column, Condition, Header, Operator, TableSpec};
use crate::notes::Notes;
use crate::question::{Question, Tick};
use crate::text::{count, listed, look_alike, quote};
use crate::warning;
use crate::words::{ASIDES, Heading, NEGATIONS, STATES, terms};

/// The most different values, in the first rows, of a column that says which rows count.
const MOST_VALUES: usize = 50;
/// The most values that a question offers one by one.
const MOST_OFFERED: usize = 100;

/// A column whose values sort its rows.
#[derive(Clone, Debug)]
pub(crate) struct Sorting {
    pub column: Column,
    pub name: String,
    heading: Heading,
    pub vocabulary: &'static Vocabulary,
    /// Whether its header leaves no doubt that it says which rows count.
    is_plain: bool,
    pub told_by: Option<Column>,
    may_mislead: bool,
    /// Whether another column says `Won`, so that only a bad value here is a doubt.
    is_second: bool,
    /// Whether the user has left its bad rows, and its refunds, for us to find.
    pub finds_bad: bool,
    pub finds_refunds: bool,
    /// The values that the user calls refunds.
    refunds: Vec<String>,
}

/// What a tool's own options say of the rows.
#[derive(Clone, Copy, Default)]
pub struct Given<'a> {
    pub successes: &'a [Condition],
    pub refunds: &'a [Condition],
    /// A column that is empty where a row is not good, so that an unknown word there is no doubt.
    pub told_by: Option<Column>,
    /// Whether a row that is not good may have a cell there all the same, as a no-show was called.
    pub may_mislead: bool,
}

impl Sorting {
    /// A table's columns in a vocabulary, with what the options leave for us to find in each.
    pub(crate) fn all(
        vocabulary: &'static Vocabulary,
        sample: &Sample,
        header: &Header,
        spec: &TableSpec,
        given: Given<'_>,
    ) -> Vec<Self> {
        let nameable = sample.columns.iter().filter(|profile| header.can_name(profile.column));
        let mut all: Vec<_> =
            nameable.filter_map(|profile| Self::of(profile, vocabulary)).collect();
        let values = |conditions: &[Condition], column, operator| -> Vec<_> {
            let parts = conditions.iter().filter_map(|condition| condition.under(header));
            let own = parts.filter(|parts| header.positions(parts.header) == [column]);
            own.filter(|parts| parts.operator == operator)
                .map(|parts| parts.value.to_owned())
                .collect()
        };
        // `--where` does not say who was served.
        let filters = if vocabulary.effect == Effect::LeftOut { &spec.conditions[..] } else { &[] };
        let mut leaves_all = !given.successes.is_empty() || spec.allowed.contains(&vocabulary.kind);
        let is_sure = |sorting: &Self| {
            sample.of(sorting.column).texts().any(|text| sorting.verdict(text) == Verdict::Sure)
        };
        let has_sure = all.iter().any(is_sure);
        for sorting in &mut all {
            (sorting.told_by, sorting.may_mislead) = (given.told_by, given.may_mislead);
            sorting.refunds = values(given.refunds, sorting.column, Operator::Is);
            let [wanted, unwanted] = [Operator::Is, Operator::IsNot].map(|operator| {
                let texts = values(filters, sorting.column, operator);
                texts
                    .iter()
                    .filter(|text| operator == Operator::Is || !text.is_empty())
                    .map(|text| sorting.verdict(text))
                    .collect::<Vec<_>>()
            });
            // Whoever asks for lost deals does not want another column to drop them.
            let wants_failures = if is_sure(sorting) {
                wanted.iter().any(|verdict| verdict.fails())
            } else {
                !has_sure
                    && !wanted.is_empty()
                    && wanted.iter().all(|&verdict| verdict == Verdict::Bad)
            };
            leaves_all |= wants_failures || unwanted.contains(&Verdict::Sure);
            sorting.finds_bad =
                wanted.is_empty() && !unwanted.iter().any(|verdict| verdict.is_good());
            // A filter that lets no refund through spares a search for them in every row.
            let may_have_refunds = wanted.is_empty()
                || wanted.contains(&Verdict::Refund)
                || sample
                    .of(sorting.column)
                    .texts()
                    .any(|it| sorting.verdict(it) == Verdict::Refund);
            sorting.finds_refunds = !vocabulary.refund.any.is_empty()
                && may_have_refunds
                && given.refunds.is_empty()
                && !spec.allowed.contains(&warning::REFUND_ROWS)
                && (wanted.is_empty() || wanted.iter().any(|&verdict| verdict != Verdict::Refund));
        }
        // Beside the column that surely decides, another matters only if its header says so.
        let decides = |sorting: &Self| !sorting.finds_bad || is_sure(sorting);
        if all.iter().any(decides) {
            all.retain(|sorting| sorting.is_plain || decides(sorting));
        }
        let first = all.iter().position(is_sure);
        for (index, sorting) in all.iter_mut().enumerate() {
            sorting.finds_bad &= !leaves_all;
            sorting.is_second = first.is_some_and(|first| first != index)
                && vocabulary.is_decisive
                && !sample.of(sorting.column).is_flag();
        }
        all
    }

    /// `None` if neither the header nor the first values are in the vocabulary.
    fn of(profile: &Profile, vocabulary: &'static Vocabulary) -> Option<Self> {
        let Profile { column, heading, .. } = profile;
        // Under `Sale`, a 0 and a 1 may be ids.
        let is_flag = profile.is_flag()
            && (profile.content == Content::Text
                || profile.filled > 2
                || !heading.is(terms("sale")));
        let is_yes_or_no = heading.is(vocabulary.good_if_yes) || heading.is(vocabulary.bad_if_yes);
        let is_mark = profile.content == Content::Text && heading.is(vocabulary.bad_if_yes);
        let is_plain = is_flag && is_yes_or_no
            || is_mark
            || heading.is_about(vocabulary.headers, vocabulary.subjects) && !heading.has(STATES);
        let sorting = Self {
            column: *column,
            name: profile.name.clone(),
            heading: heading.clone(),
            vocabulary,
            is_plain,
            told_by: None,
            may_mislead: false,
            is_second: false,
            finds_bad: true,
            finds_refunds: false,
            refunds: Vec::new(),
        };
        if profile.distinct > MOST_VALUES {
            return None;
        }
        let verdicts = || profile.texts().map(|text| sorting.verdict(text));
        let has = |wanted| verdicts().any(|verdict| verdict == wanted);
        let is_sorting = if is_plain {
            true
        } else if profile.content != Content::Text || heading.has(ASIDES) {
            false
        } else if heading.has(vocabulary.headers) {
            let is_asked = vocabulary.is_decisive
                && !heading.has(STATES)
                && profile.has_few_values(MOST_VALUES);
            is_asked || verdicts().any(|verdict| verdict.is_known() && verdict != Verdict::Pending)
        } else {
            let is_telling = has(Verdict::Bad) || has(Verdict::Refund);
            verdicts().all(Verdict::is_known)
                && (has(Verdict::Sure) || has(Verdict::Good) && is_telling)
        };
        is_sorting.then_some(sorting)
    }

    pub(crate) fn verdict(&self, text: &str) -> Verdict {
        if self.refunds.iter().any(|refund| look_alike(refund, text)) {
            return Verdict::Refund;
        }
        match self.vocabulary.verdict(&self.heading, text) {
            Verdict::Pending if self.is_second => Verdict::Unknown,
            Verdict::Bad if self.is_second && Heading::new(text).has(self.vocabulary.early) => {
                Verdict::Unknown
            }
            Verdict::Bad if self.is_second => Verdict::Pending,
            verdict => verdict,
        }
    }

    pub(crate) fn shows_refunds(&self, profile: &Profile) -> bool {
        self.finds_refunds && profile.texts().any(|text| self.verdict(text) == Verdict::Refund)
    }

    /// Whether these values would draw a question.
    pub(crate) fn doubts(&self, values: &Values) -> bool {
        let rated: Vec<_> = values.iter().map(|value| (value, self.verdict(&value.text))).collect();
        self.finds_bad && !self.in_doubt(&rated, false).is_empty()
    }

    pub(crate) fn has_refunds(&self, values: &Values) -> bool {
        values
            .in_play()
            .any(|value| value.has_negative || self.verdict(&value.text) == Verdict::Refund)
    }

    /// Says what the column's values have decided, or asks about those that are in doubt.
    /// `has_refunds` is whether any column shows rows that are refunds.
    pub(crate) fn judge(&self, values: &Values, has_refunds: bool, notes: &mut Notes) {
        let rated: Vec<_> =
            values.in_play().map(|value| (value, self.verdict(&value.text))).collect();
        let with = |is_wanted: fn(Verdict) -> bool| -> Vec<_> {
            rated
                .iter()
                .filter(|(_, verdict)| is_wanted(*verdict))
                .map(|&(value, _)| value)
                .collect()
        };
        let refunds = with(|verdict| verdict == Verdict::Refund);
        if self.finds_refunds && !refunds.is_empty() {
            notes.decide(format!(
                "under {}, took {} for refunds",
                quote(&self.name),
                named(refunds)
            ));
        }
        if !self.finds_bad {
            return;
        }
        let in_doubt = self.in_doubt(&rated, has_refunds);
        if let Some(first) = in_doubt.first() {
            first.ask(&self.name, self.question(&rated, &in_doubt), notes);
        } else if rated.iter().any(|(_, verdict)| verdict.fails()) {
            let mut kept = with(|verdict| !verdict.fails() && verdict != Verdict::Refund);
            kept.retain(|value| self.told_by.is_none() || self.verdict(&value.text).is_good());
            notes.decide(self.decision(&kept, &with(Verdict::fails)));
        }
    }

    fn in_doubt<'v>(&self, rated: &[(&'v Value, Verdict)], has_refunds: bool) -> Vec<&'v Value> {
        let with = |wanted| rated.iter().filter(|(_, verdict)| *verdict == wanted).count();
        let (has_sure, goods) = (with(Verdict::Sure) > 0, with(Verdict::Good));
        let has_good = has_sure || goods > 0;
        let is_decisive = self.vocabulary.is_decisive;
        // An order and its invoice may be one sale.
        let may_repeat = !self.vocabulary.refund.any.is_empty() && !is_decisive && goods > 1;
        let is_refunded = |value: &Value| {
            [&self.heading, &Heading::new(&value.text)]
                .iter()
                .any(|words| words.has(self.vocabulary.refunded))
        };
        let is_in_doubt = |&&(value, verdict): &&(&Value, Verdict)| match verdict {
            _ if self.is_second => verdict == Verdict::Pending,
            Verdict::Sure | Verdict::Refund => false,
            Verdict::Good => has_sure || may_repeat,
            Verdict::Pending => !has_sure,
            // A sale and its refund must count both or neither.
            Verdict::Bad => value.has_negative || has_refunds && is_refunded(value),
            Verdict::Empty if self.told_by.is_some() => false,
            Verdict::Unknown if self.told_by.is_some() => {
                self.may_mislead
                    && value.seems_good
                    && (has_good || Heading::new(&value.text).has(NEGATIONS))
            }
            Verdict::Unknown => has_good || is_decisive && rated.len() > 1,
            Verdict::Empty => is_decisive && rated.len() > 1,
        };
        rated.iter().filter(is_in_doubt).map(|&(value, _)| value).collect()
    }

    fn decision(&self, kept: &[&Value], failed: &[&Value]) -> String {
        let rows = count(kept.iter().map(|value| value.rows).sum(), "row");
        let texts: Vec<_> = kept.iter().take(8).map(|value| &*value.text).collect();
        let kept = match &*texts.join(" or ") {
            "" if kept.is_empty() => format!("no row under {}", quote(&self.name)),
            "" => format!("{rows} with nothing under {}", self.name),
            texts => format!("{rows} with {}={texts}", self.name),
        };
        let failed = named(failed.iter().copied());
        match self.vocabulary.effect {
            Effect::Unserved if texts.is_empty() => {
                format!("under {}, {failed} was not served", quote(&self.name))
            }
            Effect::LeftOut => format!("counted {kept}, and left out {failed}"),
            Effect::Unserved => format!("took {kept} as served, and not {failed}"),
        }
    }

    /// Every answer keeps the rows that surely count, and the refunds.
    fn question(&self, rated: &[(&Value, Verdict)], in_doubt: &[&Value]) -> Question {
        let Vocabulary { kind, effect, counted, .. } = self.vocabulary;
        let (name, doubts) = (quote(&self.name), named(in_doubt.iter().copied()));
        let text = format!("{name} holds {doubts}; which rows {counted}?");
        let mut question = Question::new(*kind, text);

        let is_doubted = |value: &Value| in_doubt.iter().any(|other| other.text == value.text);
        let fails = |value: &Value, verdict: Verdict| {
            verdict.fails() || self.told_by.is_some() && !verdict.is_known() && !value.seems_good
        };
        let settled =
            rated.iter().filter(|&&(value, verdict)| !is_doubted(value) && !fails(value, verdict));
        let settled: Vec<_> = settled.collect();
        let tick = |value, is_set| tick(effect.option(), &self.name, value, is_set);
        let sure: Vec<_> = settled.iter().map(|&&(value, _)| tick(value, true)).collect();
        let mut open: Vec<_> =
            in_doubt.iter().take(MOST_OFFERED).map(|value| tick(value, false)).collect();

        let base: Vec<_> = sure.iter().flat_map(|tick| tick.options.clone()).collect();
        let has_good = settled.iter().any(|(_, verdict)| *verdict != Verdict::Refund);
        if has_good {
            let texts = listed(settled.iter().map(|(value, _)| value.text.clone()), 8);
            question = question.answer(format!("only {texts}"), base.clone());
        }
        for (tick, &value) in open.iter().zip(in_doubt) {
            let meaning = format!("{}{}", if has_good { "also " } else { "" }, named([value]));
            question = question.answer(meaning, [base.clone(), tick.options.clone()].concat());
        }
        // `--allow` would also keep the rows that another column rules out.
        let all = Vec::from_iter(sure.iter().chain(&open).flat_map(|tick| tick.options.clone()));
        if (2..=MOST_OFFERED).contains(&in_doubt.len()) {
            question = question.answer("all of these", all.clone());
        }
        for &value in in_doubt.iter().take(MOST_OFFERED) {
            let Some(options) = self.as_refund(value, rated) else { continue };
            let meaning = format!("all, with {} as refunds", named([value]));
            question = question.answer(meaning, all.iter().chain(&options));
            let Tick { label, options: counted, .. } = tick(value, false);
            let (label, options) = (label + ", as refunds", [counted, options].concat());
            open.push(Tick { label, options, is_set: false });
        }
        let bad =
            rated.iter().filter(|&&(value, verdict)| !is_doubted(value) && fails(value, verdict));
        question.ticks =
            sure.into_iter().chain(open).chain(bad.map(|&(value, _)| tick(value, false))).collect();
        question
    }

    /// The options that make refunds of a kind of document, if it could be one. `--refund-if` takes
    /// the place of what is evident, so they name those refunds too.
    fn as_refund(&self, value: &Value, rated: &[(&Value, Verdict)]) -> Option<Vec<String>> {
        let may_be_refund = !self.vocabulary.is_decisive && !self.verdict(&value.text).is_good();
        let evident = rated.iter().filter(|(_, verdict)| *verdict == Verdict::Refund);
        let refunds = evident.map(|&(value, _)| value).chain([value]);
        let options =
            refunds.flat_map(|value| tick("--refund-if", &self.name, value, true).options);
        (self.finds_refunds && may_be_refund).then(|| options.collect())
    }
}
