//! The errors and warnings of a run, in bounded memory.
//!
//! Only the earliest are kept, whatever order they are noted in, so that the messages do not
//! depend on threads or block boundaries.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::problem::Problem;
use crate::question::Question;
use crate::text::count;
use crate::warning::{self, Kind, Warning};

/// What a bad line does to the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnError {
    #[default]
    Stop,
    Skip,
    List,
}

/// How many problems `--check` shows in full.
pub const LISTED: usize = 100;
/// How many places `--skip-invalid` names.
const NAMED: usize = 10;

#[derive(Debug, Default)]
pub struct Notes {
    on_error: OnError,
    /// The number and name of the file being read.
    file_number: usize,
    file: Option<Arc<str>>,
    pub errors: Earliest,
    pub warnings: BTreeMap<Kind, Earliest>,
    /// The earliest question of each kind and subject.
    questions: BTreeMap<(Kind, String), (Position, Question)>,
    decisions: Vec<String>,
}

/// Where a problem stands among all the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    file: usize,
    line: u64,
}

/// A count of problems, and the first few.
#[derive(Debug, Default)]
pub struct Earliest {
    pub count: u64,
    pub kept: Vec<(Position, Problem)>,
}

impl Earliest {
    fn offer(&mut self, limit: usize, position: Position, problem: impl FnOnce() -> Problem) {
        let index = self.kept.partition_point(|(kept, _)| *kept <= position);
        if index < limit {
            self.kept.insert(index, (position, problem()));
            self.kept.truncate(limit);
        }
    }

    fn forget_below(&mut self, line: u64) {
        let above = self.kept.partition_point(|(position, _)| position.line <= line);
        if above < self.kept.len() {
            self.kept.truncate(above);
            self.count = above as u64;
        }
    }

    fn merge(&mut self, limit: usize, other: Self) {
        self.count += other.count;
        for (position, problem) in other.kept {
            self.offer(limit, position, || problem);
        }
    }
}

impl Notes {
    pub fn new(on_error: OnError) -> Self {
        Self { on_error, ..Self::default() }
    }

    /// What follows is about this file, or with `None` about the run as a whole.
    pub(crate) fn begin(&mut self, file: Option<&str>) {
        self.file_number += 1;
        self.file = file.map(Arc::from);
    }

    /// Empty notes about the same file, to be absorbed later.
    pub fn blank(&self) -> Self {
        Self { file_number: self.file_number, file: self.file.clone(), ..Self::new(self.on_error) }
    }

    pub fn is_empty(&self) -> bool {
        self.errors.count == 0
            && self.warnings.is_empty()
            && self.questions.is_empty()
            && self.decisions.is_empty()
    }

    /// Notes a bad line, which the caller leaves out.
    #[cold]
    pub fn error(&mut self, problem: impl Into<Problem>) {
        let problem = problem.into();
        let position = self.position(problem.line);
        self.errors.count += 1;
        self.errors.offer(LISTED, position, || placed(problem, self.file.as_deref(), None));
    }

    /// Notes a doubt. The message is made only if it will be shown.
    #[cold]
    pub fn warn(
        &mut self,
        kind: Kind,
        line: impl Into<Option<u64>>,
        message: impl FnOnce() -> String,
    ) {
        self.warn_of(1, kind, line, message);
    }

    /// Notes a doubt about `count` lines, of which `line` is the first.
    pub fn warn_of(
        &mut self,
        count: u64,
        kind: Kind,
        line: impl Into<Option<u64>>,
        message: impl FnOnce() -> String,
    ) {
        let line = line.into();
        let position = self.position(line);
        let limit = self.limit(kind);
        let noted = self.warnings.entry(kind).or_default();
        noted.count = if kind.is_said_once() { 1 } else { noted.count + count };
        let problem = || placed(Problem::new(message()), self.file.as_deref(), line);
        noted.offer(limit, position, problem);
    }

    /// Notes an open question. Of several of one kind, the earliest is asked.
    #[cold]
    pub fn ask(&mut self, line: impl Into<Option<u64>>, question: Question) {
        self.ask_about("", line, question);
    }

    /// Notes a question whose kind is asked once for each `subject`, such as a column.
    #[cold]
    pub fn ask_about(
        &mut self,
        subject: &str,
        line: impl Into<Option<u64>>,
        mut question: Question,
    ) {
        let line = line.into();
        question.line = question.line.or(line);
        question.file = question.file.or_else(|| self.file.as_deref().map(str::to_owned));
        self.keep_question((question.kind, subject.to_owned()), self.position(line), question);
    }

    fn keep_question(&mut self, key: (Kind, String), position: Position, question: Question) {
        if self.questions.get(&key).is_none_or(|(kept, _)| position < *kept) {
            self.questions.insert(key, (position, question));
        }
    }

    /// Notes the question that a problem stands for, and returns whether there is one.
    pub fn ask_instead(&mut self, problem: &Problem) -> bool {
        let Some(question) = problem.question.clone() else { return false };
        self.ask(problem.line, Question { file: problem.file.clone(), ..question });
        true
    }

    /// Forgets the questions of these kinds, whose answers cannot change what the run prints.
    pub fn withdraw(&mut self, kinds: &[Kind]) {
        self.questions.retain(|(kind, _), _| !kinds.contains(kind));
    }

    /// The open questions, in the order of the input.
    pub fn questions(&self) -> Vec<Question> {
        let mut asked: Vec<_> = self.questions.values().collect();
        asked.sort_by_key(|(position, _)| *position);
        asked.into_iter().map(|(_, question)| question.clone()).collect()
    }

    /// Notes what was evident and has been done unasked, as a clause of the run's one note.
    pub fn decide(&mut self, clause: String) {
        if !self.decisions.contains(&clause) {
            self.decisions.push(clause);
        }
    }

    pub fn decisions(&self) -> &[String] {
        &self.decisions
    }

    fn position(&self, line: Option<u64>) -> Position {
        Position { file: self.file_number, line: line.unwrap_or(u64::MAX) }
    }

    fn limit(&self, kind: Kind) -> usize {
        if self.on_error == OnError::List && !kind.is_said_once() { LISTED } else { 1 }
    }

    /// Takes the errors and questions of another reading of the same inputs, and nothing else.
    pub fn absorb_doubts(&mut self, other: Self) {
        self.absorb(Self { errors: other.errors, questions: other.questions, ..Self::default() });
    }

    pub fn absorb(&mut self, other: Self) {
        self.errors.merge(LISTED, other.errors);
        for (key, (position, question)) in other.questions {
            self.keep_question(key, position, question);
        }
        other.decisions.into_iter().for_each(|clause| self.decide(clause));
        for (kind, theirs) in other.warnings {
            let limit = self.limit(kind);
            let ours = self.warnings.entry(kind).or_default();
            ours.merge(limit, theirs);
            if kind.is_said_once() {
                ours.count = 1;
            }
        }
    }

    pub(crate) fn forget_questions_from(&mut self, line: u64) {
        self.questions.retain(|_, (position, _)| position.line < line);
    }

    /// Forgets what a block's passes noted below the line at which reading fails.
    pub(crate) fn forget_below(&mut self, line: u64) {
        self.errors.forget_below(line);
        self.questions.retain(|_, (position, _)| position.line <= line);
        self.warnings.values_mut().for_each(|noted| noted.forget_below(line));
        self.warnings.retain(|_, noted| noted.count > 0);
    }

    /// Fails with the first error, unless the options say to go on.
    pub(crate) fn may_go_on(&self) -> Result<(), Problem> {
        match self.errors.kept.first() {
            Some((_, first)) if self.on_error == OnError::Stop => Err(first.clone()),
            _ => Ok(()),
        }
    }

    /// Each kind of warning once, in the order of the input. Skipped lines are one kind.
    pub fn summary(&self) -> Vec<Warning> {
        let mut kinds: Vec<_> = (self.warnings.iter())
            .filter_map(|(kind, noted)| Some((noted.kept.first()?, *kind, noted.count)))
            .collect();
        kinds.sort_by_key(|((position, _), ..)| *position);
        let kinds = kinds.into_iter().map(|((_, first), kind, count)| warning(kind, first, count));
        self.skipped().into_iter().chain(kinds).collect()
    }

    fn skipped(&self) -> Option<Warning> {
        let (start, first) = self.errors.kept.first()?;
        let place = |(Position { file, line }, problem): &(Position, Problem)| match &problem.file {
            Some(name) if *file != start.file => format!("{name}:{line}"),
            _ => line.to_string(),
        };
        let places: Vec<_> = self.errors.kept.iter().take(NAMED).map(place).collect();
        let places = places.join(", ");
        let more =
            if self.errors.kept.len() > NAMED { " and more, which --check lists" } else { "" };
        let lines = count(self.errors.count, "bad line");
        let message = format!("skipped {lines} ({places}{more}); this one: {}", first.message);
        Some(Warning { message, ..warning(warning::SKIPPED, first, self.errors.count) })
    }
}

fn warning(kind: Kind, first: &Problem, count: u64) -> Warning {
    Warning {
        kind,
        message: first.message.clone(),
        count,
        file: first.file.clone(),
        line: first.line,
    }
}

fn placed(mut problem: Problem, file: Option<&str>, line: Option<u64>) -> Problem {
    if let Some(line) = line {
        problem = problem.on_line(line);
    }
    match file {
        Some(file) => problem.in_file(file),
        None => problem,
    }
}
