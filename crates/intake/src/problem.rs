//! An error in the input, with its place and its remedy.

use std::fmt;
use std::ops::Range;

use record_parse::{ErrorKind, Lines};

use crate::question::Question;
use crate::text::quote;

/// Boxed, so that the results that carry one stay small on the hot path.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Default)]
pub struct Details {
    pub file: Option<String>,
    pub line: Option<u64>,
    pub column: Option<usize>,
    /// The line, and the bytes of it to mark.
    pub excerpt: Option<(String, Range<usize>)>,
    pub message: String,
    pub help: Option<String>,
    /// It puts the whole file in doubt, so `--skip-invalid` does not pass over it.
    pub fatal: bool,
    /// It is no fault of the input: reading cannot go on until this is answered.
    pub question: Option<Question>,
}

impl std::ops::Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    #[must_use]
    pub fn fatal(mut self) -> Self {
        self.0.fatal = true;
        self
    }

    #[must_use]
    pub(crate) fn in_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    #[must_use]
    pub fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Points at the bytes `span` of a line.
    #[must_use]
    pub fn at(mut self, line: u64, text: &str, span: Range<usize>) -> Self {
        self.0.column = text.get(..span.start).map(|before| before.chars().count() + 1);
        self.0.excerpt = (!text.is_empty()).then(|| (text.to_owned(), span));
        self.on_line(line)
    }

    /// Points at the first line of `text` that is not blank.
    #[must_use]
    pub fn at_start_of(self, text: &str) -> Self {
        let mut lines = Lines::new(text);
        let first = lines.next().unwrap_or_default();
        self.at(lines.line(), first, 0..first.len())
    }

    /// Ignoring the option would give an answer to another question.
    pub fn not_a_table(option: &str) -> Self {
        Self::new(format!("{option} needs a table with a header, and this input is a log"))
            .help(format!("leave out {option}, or if this is a table add --input-format table"))
    }

    #[must_use]
    pub fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn unreadable(error: &impl fmt::Display) -> Self {
        Self::new(format!("cannot be read: {error}"))
    }
}

impl From<Question> for Problem {
    fn from(question: Question) -> Self {
        let (message, line) = (question.text.clone(), question.line);
        Self(Box::new(Details {
            message,
            line,
            fatal: true,
            question: Some(question),
            ..Details::default()
        }))
    }
}

impl From<record_parse::Error> for Problem {
    fn from(error: record_parse::Error) -> Self {
        let kind = error.kind();
        let message = match (kind, &error.text()[error.span()]) {
            (ErrorKind::Io(cause), _) => return Self::unreadable(cause),
            (ErrorKind::Expected(_), "") => format!("{kind}, but the line ends"),
            (ErrorKind::Expected(_), found) => format!("{kind}, found {}", quote(found)),
            _ => kind.to_string(),
        };
        let help = match kind {
            ErrorKind::LineTooLong => {
                "check that this is the right file, and that it has line ends"
            }
            ErrorKind::ExtraLine => "correct the counts on the first line, or remove the line",
            ErrorKind::MissingLines { .. } => {
                "check that the file is complete, and that its first line has the right counts"
            }
            _ => "correct the line, or leave bad lines out with --skip-invalid",
        };
        Self::new(message).help(help).at(error.line(), error.text(), error.span())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, column, message, .. } = &*self.0;
        if let Some(file) = file {
            f.write_str(file)?;
            line.map_or(Ok(()), |line| write!(f, ":{line}"))?;
            column.map_or(Ok(()), |column| write!(f, ":{column}"))?;
            f.write_str(": ")?;
        }
        f.write_str(message)
    }
}

impl std::error::Error for Problem {}

/// Options that cannot work, whatever the input holds. The exit status is 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}
