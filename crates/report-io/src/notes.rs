//! The errors and warnings of a run, in bounded memory.
//!
//! Only the earliest are kept, whatever order they are noted in, so that the messages do not
//! depend on threads or block boundaries.

use std::sync::Arc;

use serde::Serialize;

use crate::Problem;
use crate::text::count;

/// What a bad line does to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnError {
    Stop,
    Skip,
    List,
}

/// How many problems `--check` shows in full.
pub(crate) const LISTED: usize = 100;
/// How many places `--skip-invalid` names.
const NAMED: usize = 10;
/// The kind of the warning that stands for all skipped lines.
pub(crate) const SKIPPED: &str = "skipped";

#[derive(Debug)]
pub struct Notes {
    on_error: OnError,
    /// The number and name of the file being read.
    file: (usize, Option<Arc<str>>),
    pub(crate) errors: Earliest,
    pub(crate) warnings: Vec<(&'static str, Earliest)>,
}

/// The number of a file and of a line in it.
pub(crate) type Position = (usize, u64);

/// A count of problems, and the first few.
#[derive(Debug, Default)]
pub(crate) struct Earliest {
    pub count: u64,
    pub kept: Vec<(Position, Problem)>,
}

/// One kind of warning, as reports carry it.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    pub(crate) kind: &'static str,
    pub(crate) message: String,
    pub(crate) count: u64,
    pub(crate) file: Option<String>,
    pub(crate) line: Option<u64>,
}

impl Earliest {
    fn offer(&mut self, limit: usize, position: Position, problem: impl FnOnce() -> Problem) {
        let index = self.kept.partition_point(|(kept, _)| *kept <= position);
        if index < limit {
            self.kept.insert(index, (position, problem()));
            self.kept.truncate(limit);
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
    pub(crate) fn new(on_error: OnError) -> Self {
        Self { on_error, file: (0, None), errors: Earliest::default(), warnings: Vec::new() }
    }

    /// What follows is about this file, or with `None` about the run as a whole.
    pub(crate) fn begin(&mut self, file: Option<&str>) {
        self.file = (self.file.0 + 1, file.map(Arc::from));
    }

    /// Empty notes about the same file, to be absorbed later.
    pub fn blank(&self) -> Self {
        Self { file: self.file.clone(), ..Self::new(self.on_error) }
    }

    /// Notes a bad line, which the caller leaves out.
    #[cold]
    pub fn error(&mut self, problem: impl Into<Problem>) {
        let (problem, (number, file)) = (problem.into(), &self.file);
        let position = (*number, problem.0.line.unwrap_or(u64::MAX));
        self.errors.count += 1;
        self.errors.offer(LISTED, position, || name(problem, file.as_deref()));
    }

    /// Notes a doubt. The message is made only if it will be shown.
    pub fn warn(
        &mut self,
        kind: &'static str,
        line: impl Into<Option<u64>>,
        message: impl FnOnce() -> String,
    ) {
        let (line, (number, file), limit) = (line.into(), self.file.clone(), self.warning_limit());
        let noted = self.of_kind(kind);
        noted.count += 1;
        noted.offer(limit, (number, line.unwrap_or(u64::MAX)), || {
            let mut problem = Problem::new(message());
            problem.0.line = line;
            name(problem, file.as_deref())
        });
    }

    fn warning_limit(&self) -> usize {
        if self.on_error == OnError::List { LISTED } else { 1 }
    }

    fn of_kind(&mut self, kind: &'static str) -> &mut Earliest {
        let index = self.warnings.iter().position(|(known, _)| *known == kind);
        let index = index.unwrap_or_else(|| {
            self.warnings.push((kind, Earliest::default()));
            self.warnings.len() - 1
        });
        &mut self.warnings[index].1
    }

    pub fn absorb(&mut self, block: Self) {
        self.errors.merge(LISTED, block.errors);
        let limit = self.warning_limit();
        for (kind, noted) in block.warnings {
            self.of_kind(kind).merge(limit, noted);
        }
    }

    /// Fails with the first error, unless the options say to go on.
    pub(crate) fn may_go_on(&self) -> Result<(), Problem> {
        match self.errors.kept.first() {
            Some((_, first)) if self.on_error == OnError::Stop => Err(first.clone()),
            _ => Ok(()),
        }
    }

    /// Each kind of warning once, in the order of the input. Skipped lines are one kind.
    pub(crate) fn summary(&self) -> Vec<Warning> {
        let mut kinds: Vec<_> = (self.warnings.iter())
            .filter_map(|(kind, noted)| Some((noted.kept.first()?, *kind, noted.count)))
            .collect();
        kinds.sort_by_key(|((position, _), kind, _)| (*position, *kind));
        let kinds = kinds.into_iter().map(|((_, first), kind, n)| Warning::new(kind, first, n));
        self.skipped().into_iter().chain(kinds).collect()
    }

    fn skipped(&self) -> Option<Warning> {
        let ((first_file, _), first) = self.errors.kept.first()?;
        let place = |((file, line), problem): &(Position, Problem)| match &problem.0.file {
            Some(name) if file != first_file => format!("{name}:{line}"),
            _ => line.to_string(),
        };
        let places: Vec<_> = self.errors.kept.iter().take(NAMED).map(place).collect();
        let more =
            if self.errors.kept.len() > NAMED { " and more, which --check lists" } else { "" };
        let (lines, places) = (count(self.errors.count, "bad line"), places.join(", "));
        let message = format!("skipped {lines} ({places}{more}); this one: {}", first.0.message);
        Some(Warning { message, ..Warning::new(SKIPPED, first, self.errors.count) })
    }
}

impl Warning {
    fn new(kind: &'static str, first: &Problem, count: u64) -> Self {
        let first = &first.0;
        let (message, file) = (first.message.clone(), first.file.clone());
        Self { kind, message, count, file, line: first.line }
    }
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)?;
        if self.count > 1 && self.kind != SKIPPED {
            write!(f, " (first of {})", self.count)?;
        }
        Ok(())
    }
}

fn name(problem: Problem, file: Option<&str>) -> Problem {
    match file {
        Some(file) => problem.in_file(file),
        None => problem,
    }
}
