//! One run of a tool: its inputs in turn, and what is learnt about them.

use std::path::PathBuf;
use std::sync::Arc;

use record_parse::delimited::Delimiter;

use super::history::History;
use super::once::each_once;
use crate::layout::search::Known;
use crate::layout::{Role, TableSpec, key};
use crate::ledger::{Ledger, Reason};
use crate::notes::{Notes, OnError};
use crate::open::Replays;
use crate::problem::{Problem, Usage};
use crate::question::Question;
use crate::text::{count, quote};
use crate::time::Calendar;
use crate::warning;

/// How to go about the reading.
#[derive(Clone, Debug)]
pub struct Reading {
    pub threads: usize,
    pub block_size: usize,
    pub on_error: OnError,
    /// What every text input is, whatever it looks like.
    pub forced: Option<Form>,
    /// Stands for standard input, if that was read from a terminal.
    pub typed: Option<Vec<u8>>,
}

/// What a text input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Log,
    /// A log with this between its fields, as a spreadsheet saves it.
    SeparatedLog(Delimiter),
    Table,
    /// A table that has no header, since its format names the columns. Its rows may end early.
    Fixed(Delimiter, &'static [&'static str]),
}

pub struct Intake {
    pub inputs: Vec<PathBuf>,
    pub spec: Arc<TableSpec>,
    pub notes: Notes,
    pub rows: Ledger,
    pub history: History,
    pub(crate) reading: Reading,
    pub(super) roles: &'static [Role],
    pub(crate) known: Known,
    pub calendar: Calendar,
    /// The inputs as the user named them.
    pub(super) named: Vec<PathBuf>,
    pub(super) replays: Replays,
    /// Whether the tool will read the inputs again, whatever their ids.
    pub(super) keeps_inputs: bool,
    /// The name of the input being read.
    pub(super) current: String,
    /// The sheets that `--sheet` names and that are yet to be read, by input.
    pub(super) sheets: Vec<(PathBuf, Option<String>)>,
}

impl Intake {
    /// How many threads the run may use.
    pub fn threads(&self) -> usize {
        self.reading.threads
    }

    pub fn new(
        inputs: Vec<PathBuf>,
        spec: TableSpec,
        reading: Reading,
        roles: &'static [Role],
    ) -> Result<Self, Usage> {
        let names: Vec<_> = roles.iter().map(|role| role.name).collect();
        if let Some(choice) = spec.columns.iter().find(|choice| !names.contains(&&*choice.role)) {
            let (role, names) = (quote(&choice.role), names.join(", "));
            let help = format!("write ROLE=HEADER with one of {names}");
            return Err(Usage(format!("--column has no role {role}; {help}")));
        }
        let conditions = spec.conditions.iter().flat_map(|condition| condition.readings());
        let headers = (spec.columns.iter().map(|choice| &*choice.header))
            .chain(conditions.map(|parts| parts.header));
        crate::open::start_clock();
        let mut notes = Notes::new(reading.on_error);
        let sheets = each_once(inputs.clone(), &spec, &mut notes)?;
        Ok(Self {
            named: inputs,
            inputs: sheets.iter().map(|(path, _)| path.clone()).collect(),
            sheets,
            roles,
            notes,
            rows: Ledger::default(),
            history: History::default(),
            known: Known::new(roles, headers),
            calendar: Calendar::new(spec.date_format.clone(), spec.zone.clone()),
            replays: Replays::default(),
            keeps_inputs: false,
            current: String::new(),

            spec: spec.into(),
            reading,
        })
    }

    /// Ends the reading of an input. Under `--check`, a failure is noted and the run goes on.
    pub fn close(&mut self, outcome: Result<(), Problem>) -> Result<(), Problem> {
        match self.notes.may_go_on().and(outcome) {
            Ok(()) => {}
            Err(problem)
                if self.reading.on_error == OnError::List && problem.question.is_none() =>
            {
                self.notes.error(problem)
            }
            Err(problem) => return Err(problem.in_file(&self.current)),
        }
        self.notes.begin(None);
        Ok(())
    }

    /// The questions that `--allow` has not answered.
    pub fn open_questions(&self) -> Vec<Question> {
        let mut questions = self.notes.questions();
        questions.retain(|question| !question.is_allowed_by(&self.spec.allowed));
        questions
    }

    /// Settles what only all the inputs show, and reports options that had no effect.
    pub fn finish(&mut self) -> Result<(), Problem> {
        let Self { spec, history, notes, rows, .. } = self;
        if let (0, 0, Some(option)) =
            (history.opened_tables, notes.errors.count, spec.layout_option())
        {
            return Err(Problem::not_a_table(option));
        }
        if !spec.sheets.is_empty() && history.opened_workbooks == 0 {
            let message = || "--sheet has no effect: no input is a workbook".into();
            notes.warn(warning::UNUSED_OPTION, None, message);
        }
        for (name, _) in spec.missing.iter().filter_map(|text| text.split_once('=')) {
            if history.tables.iter().all(|table| table.header.positions(name.trim()).is_empty()) {
                let message = || format!("--missing names {}, which is not a header", quote(name));
                notes.warn(warning::UNUSED_OPTION, None, message);
            }
        }
        let has_refunds = history.watched.values().any(|column| {
            column.sortings.iter().any(|sorting| sorting.has_refunds(&column.values))
        });
        for column in history.watched.values() {
            column
                .sortings
                .iter()
                .for_each(|sorting| sorting.judge(&column.values, has_refunds, notes));
            if let Some((_, seen)) =
                spec.seen.iter().find(|(name, _)| key(name) == key(&column.name))
            {
                column.ask_of_new_values(seen, notes);
            }
        }
        history.spellings.tell(notes);
        if rows.left_out(Reason::Total) > 0 {
            notes.decide(format!("left out {}", count(rows.left_out(Reason::Total), "total row")));
        }
        history.typos.ask(notes);
        let is_open =
            notes.questions().iter().any(|question| !question.is_allowed_by(&spec.allowed));
        if rows.counted == 0 && history.has_rows_table() && notes.errors.count == 0 && !is_open {
            notes.warnings.remove(&warning::NO_ROWS);
            let question = nothing_left(spec, history, rows, notes.decisions());
            notes.ask(None, question);
        }
        let period = spec.period.span().map(|span| spec.period.calendar.name(span));
        if let Some((previous, period)) = spec.period.previous_named().zip(period) {
            history.coverage.warn_unless_covering(previous, notes);
            history.coverage.warn_unless_covering(period, notes);
        }
        if let Some(period) = period
            && !notes.warnings.contains_key(&warning::PARTIAL_PERIOD)
        {
            history.export_days.warn_of_gap(period, notes);
        }
        Ok(())
    }
}

fn nothing_left(
    spec: &TableSpec,
    history: &History,
    rows: &Ledger,
    decisions: &[String],
) -> Question {
    let seen = history.coverage.span().filter(|_| rows.left_out(Reason::Period) > 0);
    let text = match seen.zip(spec.period.words(None)) {
        Some((seen, period)) => format!(
            "no row is in the period ({period}); the rows run from {} to {}, so choose other days \
             or another export",
            seen.from, seen.to
        ),
        None if rows.read == 0 => {
            "there are no rows below the header; export the table again".into()
        }
        None if spec.conditions.is_empty() => {
            format!(
                "no row is left to count: {}; check the export",
                [&[rows.to_string()], decisions].concat().join("; ")
            )
        }
        None => format!("no row is left after {}; check the values", spec.filters().join(", ")),
    };
    let mut question = Question::new(warning::NO_ROWS, text);
    let sortings = history.watched.values().flat_map(|column| &column.sortings);
    for sorting in sortings
        .filter(|sorting| sorting.finds_bad && rows.left_out(Reason::Filter) > 0 && seen.is_none())
        .take(1)
    {
        question = question.answer(
            "count the rows as they are written",
            ["--allow", sorting.vocabulary.kind.name()],
        );
    }
    question.or_allow("an empty report is right")
}
