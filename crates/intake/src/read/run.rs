//! One run of a tool: its inputs in turn, and what is learnt about them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use record_parse::delimited::Delimiter;

use super::history::History;
use crate::layout::search::Known;
use crate::layout::{Role, TableSpec, key};
use crate::ledger::{Ledger, Reason};
use crate::notes::{Notes, OnError};
use crate::problem::{Problem, Usage};
use crate::select::Fingerprints;
use crate::text::quote;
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
    pub(crate) calendar: Calendar,
    /// The rows of the tables read so far.
    pub(crate) earlier: Fingerprints,
    /// The name of the input being read, and the real paths of those before it.
    pub(super) current: String,
    pub(super) paths: HashSet<PathBuf>,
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
        let named = (spec.columns.iter().map(|choice| &*choice.header))
            .chain(conditions.map(|parts| parts.header))
            .map(key)
            .filter(|key| !key.is_empty());
        Ok(Self {
            inputs,
            roles,
            notes: Notes::new(reading.on_error),
            rows: Ledger::default(),
            history: History::default(),
            known: roles.iter().flat_map(|role| role.keys()).chain(named).collect(),
            calendar: Calendar::new(spec.date_format.clone(), spec.zone.clone()),
            earlier: Fingerprints::new(spec.drop_repeats || reading.on_error == OnError::List),
            current: String::new(),
            paths: HashSet::new(),
            spec: spec.into(),
            reading,
        })
    }

    /// Ends the reading of an input. Under `--check`, a failure is noted and the run goes on.
    pub fn close(&mut self, outcome: Result<(), Problem>) -> Result<(), Problem> {
        match self.notes.may_go_on().and(outcome) {
            Ok(()) => {}
            Err(problem) if self.reading.on_error == OnError::List => self.notes.error(problem),
            Err(problem) => return Err(problem.in_file(&self.current)),
        }
        self.notes.begin(None);
        Ok(())
    }

    /// Reports options that had no effect, or left nothing.
    pub fn finish(&mut self) -> Result<(), Problem> {
        let Self { spec, history, notes, rows, .. } = self;
        if let (0, 0, Some(option)) =
            (history.opened_tables, notes.errors.count, spec.layout_option())
        {
            return Err(Problem::not_a_table(option));
        }
        if spec.sheet.is_some() && history.opened_workbooks == 0 {
            let message = || "--sheet has no effect: no input is a workbook".into();
            notes.warn(warning::UNUSED_OPTION, None, message);
        }
        for (name, _) in spec.missing.iter().filter_map(|text| text.split_once('=')) {
            if history.tables.iter().all(|table| table.header.positions(name.trim()).is_empty()) {
                let message = || format!("--missing names {}, which is not a header", quote(name));
                notes.warn(warning::UNUSED_OPTION, None, message);
            }
        }
        history.slips.warn(notes);
        if rows.counted == 0 && rows.left_out(Reason::Filter) + rows.left_out(Reason::Period) > 0 {
            let filters = spec.filters().join(", ");
            notes.warn(warning::NO_ROWS, None, || {
                let seen = history.coverage.span().filter(|_| rows.left_out(Reason::Period) > 0);
                match seen.zip(spec.period.words(None)) {
                    Some((seen, period)) => format!(
                        "no row is in the period ({period}); the rows run from {} to {}, so \
                         choose other days or another export",
                        seen.from, seen.to
                    ),
                    None => format!("no row is left after {filters}; check the values"),
                }
            });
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
