//! What only the user knows. A run with an open question prints no result.

use std::fmt;

use crate::warning::Kind;

#[derive(Clone, Debug)]
pub struct Question {
    pub kind: Kind,
    /// What was found, and then the question itself.
    pub text: String,
    /// With none, only a change to the input helps, and the text says which.
    pub answers: Vec<Answer>,
    /// Where several values may count, a terminal offers these in place of the answers.
    pub ticks: Vec<Tick>,
    pub file: Option<String>,
    pub line: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// What the user would say, such as "count the later row".
    pub meaning: String,
    /// The words of a command line that say it.
    pub options: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Tick {
    pub label: String,
    pub options: Vec<String>,
    /// Whether it is ticked from the start.
    pub is_set: bool,
}

impl Question {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self {
            kind,
            text: text.into(),
            answers: Vec::new(),
            ticks: Vec::new(),
            file: None,
            line: None,
        }
    }

    #[must_use]
    pub fn answer(
        mut self,
        meaning: impl Into<String>,
        options: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        self.answers.push(Answer { meaning: meaning.into(), options });
        self
    }

    /// Asks which of two tables in one file is meant, given the lines of their headers.
    pub(crate) fn between_tables(first: u64, second: u64) -> Self {
        let text = format!(
            "one table starts at row {first}, and another at row {second}; which is meant?"
        );
        Self::new(crate::warning::OTHER_TABLE, text)
            .answer("the upper", ["--header".to_owned(), first.to_string()])
            .answer("the lower", ["--header".to_owned(), second.to_string()])
    }

    /// Offers to take the input as it is written, which `--allow KIND` says.
    #[must_use]
    pub fn or_allow(self, meaning: impl Into<String>) -> Self {
        let kind = self.kind.name();
        self.answer(meaning, ["--allow", kind])
    }

    /// Whether `--allow` with these kinds has answered it.
    pub fn is_allowed_by(&self, allowed: &[Kind]) -> bool {
        // `--zone UTC` is the plainer way to take those times as they are written.
        let allows = |answer: &Answer| {
            answer.options == ["--allow", self.kind.name()] || answer.options == ["--zone", "UTC"]
        };
        allowed.contains(&self.kind) && self.answers.iter().any(allows)
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.text)
    }
}
