//! How to read tables, as the options say.

use std::fmt;
use std::str::FromStr;

use jiff::tz::TimeZone;
use record_parse::cell::DecimalMark;

use super::condition::Condition;
use super::header::{Column, Header};
use crate::open::Encoding;
use crate::time::{DateFormat, Period};
use crate::warning::Kind;

#[derive(Clone, Debug, Default)]
pub struct TableSpec {
    pub encoding: Option<&'static Encoding>,
    pub sheets: Vec<String>,
    pub header: Option<HeaderRow>,
    pub no_quotes: bool,
    pub columns: Vec<Assignment>,
    pub conditions: Vec<Condition>,
    pub period: Period,
    pub date_format: Option<DateFormat>,
    pub zone: Option<TimeZone>,
    pub decimal: Option<DecimalMark>,
    /// Placeholders, as `TEXT` or `HEADER=TEXT`.
    pub missing: Vec<String>,
    /// The headers under which an empty cell takes the value above.
    pub fill_down: Vec<String>,
    pub keep_totals: bool,
    pub drop_repeats: bool,
    /// The kinds of question and warning to which the answer is "as it is written".
    pub allowed: Vec<Kind>,
    /// By header, the values that saved settings have met in a column that decides which rows count.
    pub seen: Vec<(String, Vec<String>)>,
    /// Whether this run's values are to be saved likewise.
    pub saves_values: bool,
    pub same_id: Option<SameId>,
}

/// Which rows count, of those that have one id and disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SameId {
    First,
    Last,
    /// Each person has an equal part.
    Split,
}

impl TableSpec {
    /// An option in use that chooses rows, which a log cannot do.
    pub(crate) fn choosing_option(&self) -> Option<&'static str> {
        first_used(&[("--where", !self.conditions.is_empty()), ("a period", self.period.is_set())])
    }

    /// An option in use that says what cells mean, and so needs a table among the inputs.
    pub(crate) fn layout_option(&self) -> Option<&'static str> {
        first_used(&[
            ("--column", !self.columns.is_empty()),
            ("--missing", !self.missing.is_empty()),
            ("--sheet", !self.sheets.is_empty()),
            ("--fill-down", !self.fill_down.is_empty()),
            ("--drop-repeats", self.drop_repeats),
            ("--same-id", self.same_id.is_some()),
            ("--zone", self.zone.is_some()),
            ("--day-starts", self.period.calendar.day_starts.is_some()),
        ])
    }

    /// The options that choose rows, as they would be typed.
    pub fn filters(&self) -> Vec<String> {
        (self.conditions.iter().map(|condition| format!("--where {condition}")))
            .chain(self.period.from.map(|date| format!("--from {date}")))
            .chain(self.period.to.map(|date| format!("--to {date}")))
            .collect()
    }

    /// What is left for a table that describes those whom the others name.
    pub(crate) fn for_lookup(&self) -> Self {
        Self {
            columns: self.columns.clone(),
            decimal: self.decimal,
            missing: self.missing.clone(),
            keep_totals: self.keep_totals,
            allowed: self.allowed.clone(),
            ..Self::default()
        }
    }
}

fn first_used(options: &[(&'static str, bool)]) -> Option<&'static str> {
    options.iter().find_map(|&(name, is_used)| is_used.then_some(name))
}

/// Where the header is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderRow {
    At(u64),
    /// There is none, and columns are called by their numbers.
    Absent,
}

impl FromStr for HeaderRow {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(line @ 1..) => Ok(Self::At(line)),
            _ if text.eq_ignore_ascii_case("none") => Ok(Self::Absent),
            _ => Err("expected the number of a row, from 1, or `none`"),
        }
    }
}

impl fmt::Display for HeaderRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(line) => line.fmt(f),
            Self::Absent => f.write_str("none"),
        }
    }
}

/// `ROLE=HEADER`. An empty header turns the role off.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub role: String,
    pub header: String,
}

impl Assignment {
    pub(crate) fn columns(&self, header: &Header) -> Vec<Column> {
        if self.header.is_empty() { Vec::new() } else { header.positions(&self.header) }
    }
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (role, header) = text.split_once('=').ok_or("expected ROLE=HEADER")?;
        Ok(Self { role: role.trim().to_lowercase(), header: header.trim().into() })
    }
}
