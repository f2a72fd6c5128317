//! How the dates of one table are read. The order of day and month is never guessed.

use std::sync::{Arc, Mutex};

use indexmap::IndexSet;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use record_parse::cell::{DateOrder, WrittenDate, parse_date, parse_timestamp};

use super::clocks::ClockChanges;
use super::day::{Day, days_between};
use super::format::DateFormat;
use crate::fold::lock;
use crate::question::Question;
use crate::text::{quote, shell};
use crate::warning;

#[derive(Clone, Debug, Default)]
pub struct Calendar {
    pub(crate) format: Option<DateFormat>,
    pub(crate) zone: Option<TimeZone>,
    pub clock_changes: ClockChanges,
    /// The orders that the table's dates do not fit.
    pub(crate) ruled_out: Vec<DateOrder>,
    /// The dates that could not be read, shared by all the tables of a run.
    written: Arc<Mutex<IndexSet<Box<str>>>>,
}

impl Calendar {
    pub(crate) fn new(format: Option<DateFormat>, zone: Option<TimeZone>) -> Self {
        let clock_changes = zone.as_ref().map(ClockChanges::of).unwrap_or_default();
        Self { format, zone, clock_changes, ..Self::default() }
    }

    pub(crate) fn orders(&self) -> impl Iterator<Item = DateOrder> {
        DateOrder::ALL.into_iter().filter(|order| !self.ruled_out.contains(order))
    }

    /// The day of a date with no time. `whole` is its cell, which a format may describe instead.
    pub(crate) fn day(&self, text: &str, whole: &str) -> Day {
        let formatted = self.format.as_ref().and_then(|it| it.date(text).or(it.date(whole)));
        match formatted.or_else(|| self.only_reading(text)) {
            Some(date) => Day::of(date),
            None => Day::unread(lock(&self.written).insert_full(text.into()).0),
        }
    }

    fn only_reading(&self, text: &str) -> Option<Date> {
        let written = parse_date(text).ok()?;
        // Numbers that contradict the user's format are not read another way.
        if self.format.is_some() && has_order(written) {
            return None;
        }
        let mut dates = self.orders().filter_map(|order| reading(written, order));
        dates.next().filter(|&first| dates.all(|other| other == first))
    }

    pub fn text(&self, day: Day) -> String {
        let written = |place| Some(lock(&self.written).get_index(place)?.to_string());
        let known = day.date().map(|date| date.to_string());
        known.or_else(|| written(day.place_among_unread()?)).unwrap_or_default()
    }

    /// Whether an order that fits the table makes `second` the day after `first`.
    pub fn may_follow(&self, first: Day, second: Day) -> bool {
        let under = |day: Day, order| {
            day.date().or_else(|| reading(parse_date(&self.text(day)).ok()?, order))
        };
        let mut dates = self.orders().filter_map(|it| under(first, it).zip(under(second, it)));
        dates.any(|(first, second)| days_between(first, second) == 1)
    }

    /// The question to ask if a day is not known only because its numbers fit several orders.
    pub fn question(&self, day: Day) -> Option<Question> {
        let text = self.text(day);

        let ask =
            format!("no date shows which number of {} is the day; which date is it?", quote(&text));
        let mut question = Question::new(warning::DATE_ORDER, ask);
        for order in self.orders() {
            if let Some((format, date)) = format_of(&text, order) {
                let date = date.strftime("%-d %B %Y").to_string();
                question = question.answer(date, ["--date-format".to_owned(), format]);
            }
        }
        // `990101` has no reading of its own, so even one order needs saying.
        let least = if parse_date(&text).is_ok() { 2 } else { 1 };
        (self.format.is_none() && question.answers.len() >= least).then_some(question)
    }

    /// Why a day is not known, and what to do about it.
    pub fn doubt(&self, day: Day) -> (String, String) {
        let text = self.text(day);
        let cell = quote(&text);
        let example = |order| {
            let first = match order {
                DateOrder::DayFirst => "day",
                DateOrder::MonthFirst => "month",
                DateOrder::YearFirst => "year",
            };
            Some(format!("{} if the {first} is first", shell(&format_of(&text, order)?.0)))
        };
        let written = parse_date(&text).ok();
        let fits = |order: &DateOrder| written.is_some_and(|it| it.value(*order).is_some());
        let mut orders: Vec<_> = self.orders().filter(fits).collect();
        let message = match &self.format {
            Some(format) => format!("{cell} is not a date in the format `{format}`"),
            None if orders.len() > 1 => {
                format!("the table's dates do not show which number of {cell} is the day")
            }
            None if written.is_some() => format!("{cell} is not written like the other dates"),
            None => format!("{cell} cannot be read as a date"),
        };
        if orders.len() < 2 {
            orders = DateOrder::ALL.into();
        }
        let examples: Vec<_> = orders.into_iter().filter_map(example).collect();
        if examples.is_empty() {
            let example = shell("%d %B %Y");
            let help =
                format!("correct it, or say how it is written, as in --date-format {example}");
            return (message, help);
        }
        (message, format!("say how it is written with --date-format: {}", examples.join(", or ")))
    }
}

/// The `--date-format` that reads a date of numbers in this order, and the date.
fn format_of(text: &str, order: DateOrder) -> Option<(String, Date)> {
    let mark = text.chars().find(|c| "-/.".contains(*c)).map(String::from).unwrap_or_default();
    let is_long =
        text.split(|c: char| !c.is_ascii_digit()).any(|number| matches!(number.len(), 4 | 8));
    let year = if is_long { "%Y" } else { "%y" };
    let format = match order {
        DateOrder::DayFirst => format!("%d{mark}%m{mark}{year}"),
        DateOrder::MonthFirst => format!("%m{mark}%d{mark}{year}"),
        DateOrder::YearFirst => format!("{year}{mark}%m{mark}%d"),
    };
    format.parse::<DateFormat>().ok()?.date(text).map(|date| (format, date))
}

/// The date in a cell's text, without any time after it.
pub(crate) fn date_part(text: &str) -> Option<&str> {
    if text.contains(':') { parse_timestamp(text).ok()?.date } else { Some(text) }
}

pub(crate) fn reading(written: WrittenDate, order: DateOrder) -> Option<Date> {
    let date = written.value(order)?;
    Date::new(date.year.try_into().ok()?, date.month as i8, date.day as i8).ok()
}

/// Whether its meaning depends on the order.
fn has_order(written: WrittenDate) -> bool {
    DateOrder::ALL.iter().any(|&order| written.value(order) != written.value(DateOrder::DayFirst))
}
