//! What kind of thing a column holds.

use std::collections::BTreeMap;

use record_parse::cell::{
    Unit, parse_amount, parse_date, parse_duration, parse_timestamp, parse_unix_time,
};

use crate::layout::{Holds, Role};
use crate::time::date_part;
use crate::words::{DATES, Heading, LENGTHS, MOMENTS, TIMES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Text,
    Number,
    Date,
    /// A time of day, with or without its date.
    Time,
    Duration,
    Empty,
}

impl Content {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "number",
            Self::Date => "date",
            Self::Time => "time",
            Self::Duration => "duration",
            Self::Empty => "empty",
        }
    }

    /// What nine in ten of some different values are. The roles' words tell a time from a length.
    pub(super) fn of(values: &[&str], heading: &Heading, roles: &[Role]) -> Self {
        let mut counts = BTreeMap::<Self, usize>::new();
        values.iter().for_each(|value| *counts.entry(Self::of_one(value)).or_default() += 1);
        let share = |kinds: &[Self]| {
            kinds.iter().filter_map(|kind| counts.get(kind)).sum::<usize>() * 10 / values.len()
        };
        let all = |is_so: fn(&str) -> bool| values.iter().all(|value| is_so(value));
        if values.is_empty() {
            Self::Empty
        } else if share(&[Self::Number]) >= 9 {
            match () {
                () if heading.has(TIMES) && !heading.is_id() && all(is_unix_time) => Self::Time,
                () if heading.has(DATES) && all(is_date_number) => Self::Date,
                () => Self::Number,
            }
        } else if share(&[Self::Date]) >= 9 || all(is_date_at_midnight) {
            Self::Date
        } else if share(&[Self::Time, Self::Date]) >= 9 && !are_lengths(values, heading, roles) {
            Self::Time
        } else if share(&[Self::Time, Self::Duration, Self::Number]) >= 9 {
            Self::Duration
        } else {
            Self::Text
        }
    }

    fn of_one(text: &str) -> Self {
        if text.contains(':') && parse_timestamp(text).is_ok() {
            Self::Time
        } else if parse_date(text).is_ok() && text.replace(',', ".").parse::<f64>().is_err() {
            Self::Date
        } else if text.contains([':', 'm', 's', 'h', 'P'])
            && parse_duration(text, Unit::Seconds).is_ok()
        {
            Self::Duration
        } else if is_number(text) {
            Self::Number
        } else {
            Self::Text
        }
    }
}

/// `INV001` is a code, though `CHF 40` and `Rs40.50` are amounts.
fn is_number(text: &str) -> bool {
    parse_amount(text).is_ok_and(|amount| {
        let is_lettered = amount.currency().is_some_and(|it| it.chars().all(char::is_alphabetic));
        !is_lettered || text.contains([' ', '\u{a0}', '.', ','])
    })
}

/// In the years 2001 to 2033.
fn is_unix_time(text: &str) -> bool {
    parse_unix_time(text).is_ok_and(|seconds| (1_000_000_000..2_000_000_000).contains(&seconds))
}

/// Databases write a bare date so.
fn is_date_at_midnight(text: &str) -> bool {
    date_part(text).is_some() && parse_timestamp(text).is_ok_and(|it| it.time.seconds() == 0)
}

/// `990101` is one too, though it takes `--date-format` to read it.
fn is_date_number(text: &str) -> bool {
    parse_date(text).is_ok() || text.len() == 6 && parse_date(&format!("20{text}")).is_ok()
}

/// Whether values such as `0:04:30` are lengths of time, and not times of day.
fn are_lengths(values: &[&str], heading: &Heading, roles: &[Role]) -> bool {
    let lengths = values.iter().filter_map(|value| parse_duration(value, Unit::Seconds).ok());
    let mut seconds: Vec<_> = lengths.map(|length| length.as_secs()).collect();
    seconds.sort_unstable();
    let Some(&median) = seconds.get(values.len() / 2) else { return false };
    let words_for = |holds| roles.iter().filter(move |it| it.holds == holds).map(|it| it.words);
    let is_named_a_length = words_for(Holds::Lengths).chain([LENGTHS]).any(|it| heading.has(it));
    let is_named_a_time = heading.has(MOMENTS) || words_for(Holds::Times).any(|it| heading.is(it));
    if values.iter().any(|value| value.matches(':').count() == 2) {
        let is_below = |hours: u64| median < hours * 3600;
        is_below(1) && (values.len() > 20 || !is_named_a_time)
            || is_named_a_length && is_below(if is_named_a_time { 4 } else { 7 })
            || heading.has(LENGTHS) && !is_named_a_time
    } else {
        // `9:30` reads either way, and only the header can tell.
        is_named_a_length && !is_named_a_time
    }
}

#[test]
fn values_and_header_together_show_the_content() {
    let wait =
        Role { words: crate::words::terms("wait*"), holds: Holds::Lengths, ..crate::layout::DATE };
    for (header, values, content) in [
        ("Amount", "$5,320|12.50|(40)", Content::Number),
        ("Invoice", "INV001|INV002", Content::Text),
        ("date", "990101|990102", Content::Date),
        ("call_id", "990101|990102", Content::Number),
        ("Closed", "04-Jan-22|7-jul-22", Content::Date),
        ("Opened", "2024-03-01 00:00:00.000|2024-03-02 00:00:00.000", Content::Date),
        ("Arrival", "9:12|2:05 PM", Content::Time),
        ("Created", "2024-03-01|2024-03-01 09:00:00", Content::Time),
        ("start_epoch", "1709283600|1709283601", Content::Time),
        ("AvgTalkDuration", "00:02:23|00:04:02", Content::Duration),
        ("Wait", "4:30|12:00", Content::Duration),
        ("Wait start", "9:30|12:00", Content::Time),
        ("Queue entry", "09:30:00|12:00:00", Content::Time),
        ("First reply", "00:03:20|00:12:00", Content::Duration),
        ("Duration", "09:30:00|12:00:00", Content::Duration),
        ("Held", "5 min|90s", Content::Duration),
    ] {
        let values: Vec<_> = values.split('|').collect();
        assert_eq!(Content::of(&values, &Heading::new(header), &[wait]), content, "{header}");
    }
}
