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

impl Question {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), answers: Vec::new(), file: None, line: None }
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

    /// Offers to take the input as it is written, which `--allow KIND` says.
    #[must_use]
    pub fn or_allow(self, meaning: impl Into<String>) -> Self {
        let kind = self.kind.name();
        self.answer(meaning, ["--allow", kind])
    }

    /// Whether `--allow` with these kinds has answered it.
    pub fn is_allowed_by(&self, allowed: &[Kind]) -> bool {
        let allows = |answer: &Answer| answer.options == ["--allow", self.kind.name()];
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
