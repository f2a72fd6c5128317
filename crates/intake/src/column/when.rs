//! The rule for a cell that holds a date, a time or both.

use jiff::Timestamp as Instant;
use jiff::tz::{Offset, TimeZone};
use record_parse::Time;
use record_parse::cell::{Zone, parse_timestamp, parse_unix_time};

use crate::notes::Notes;
use crate::question::Question;
use crate::source::Cell;
use crate::text::quote;
use crate::time::{Calendar, DAY, Day, Moment};
use crate::warning;
use crate::words::is_no_value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum When {
    #[default]
    Empty,
    At(Moment, Option<Doubt>),
    /// A workbook's date with no time. A workbook cannot tell that from midnight.
    Midnight(Day),
    /// Any other cell. If it is no date either, the day is not known.
    On(Day),
}

impl When {
    #[inline]
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Empty)
    }

    #[inline]
    pub fn day(self) -> Option<Day> {
        match self {
            Self::Empty => None,
            Self::At(moment, _) => moment.day,
            Self::Midnight(day) | Self::On(day) => Some(day),
        }
    }

    #[inline]
    pub fn moment(self) -> Option<Moment> {
        match self {
            Self::At(moment, _) => Some(moment),
            Self::Midnight(day) => Some(Moment { day: Some(day), ..Moment::bare(Time::MIDNIGHT) }),
            Self::Empty | Self::On(_) => None,
        }
    }
}

/// Why a time may not be the local one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Utc,
    Abbreviation,
    NoDate,
}

impl Doubt {
    pub(super) fn warn(self, text: &str, line: u64, notes: &mut Notes) {
        let text = quote(text);
        let reason = match self {
            Self::Abbreviation => "an abbreviation may stand for several zones",
            Self::NoDate => "that takes a date that can be read",
            Self::Utc => {
                let text =
                    format!("{text} is in UTC; in which zone are days and hours to be counted?");
                let mut question = Question::new(warning::UTC, text);
                let own = TimeZone::try_system().ok();
                let own =
                    own.as_ref().and_then(TimeZone::iana_name).filter(|name| !name.contains("UTC"));
                question = match own {
                    Some(name) => question.answer("this computer's", ["--zone", name]),
                    None => {
                        question.answer("or any other by its name", ["--zone", "America/Chicago"])
                    }
                };
                return notes.ask(line, question.answer("as written", ["--zone", "UTC"]));
            }
        };
        notes.warn(warning::ZONE_IGNORED, line, || {
            format!("{text} is taken as written: --zone cannot convert it, since {reason}")
        });
    }
}

pub(super) fn parse(cell: Cell<&str>, calendar: &Calendar) -> When {
    match cell {
        Cell::Empty => When::Empty,
        Cell::Text(text) if is_no_value(text) => When::Empty,
        // A spreadsheet shows such a time as it is written, so only `--zone` looks at its offset.
        Cell::Date(at, offset @ Some(_)) if calendar.zone.is_some() => {
            let (moment, doubt) = in_zone(Moment::of(at, offset), calendar);
            When::At(moment, doubt)
        }
        Cell::Date(at, _) if at.time() == jiff::civil::Time::MIN => {
            When::Midnight(Day::of(at.date()))
        }
        Cell::Date(at, _) => When::At(Moment::of(at, None), None),
        Cell::Clock(seconds @ ..DAY) => {
            When::At(Moment::bare(Time::MIDNIGHT.wrapping_add(seconds.into())), None)
        }
        cell => {
            let text = cell.text();
            match moment(&text, calendar) {
                Some((moment, doubt)) => When::At(moment, doubt),
                None => When::On(calendar.day(&text, &text)),
            }
        }
    }
}

/// The time in a text, with its date if it has one.
pub(super) fn moment(text: &str, calendar: &Calendar) -> Option<(Moment, Option<Doubt>)> {
    if is_no_value(text) {
        return None;
    }
    let stamp = parse_timestamp(text).ok();
    // The user's format knows better, as when `pm` stands before the hour.
    match calendar.format.as_ref().and_then(|format| format.moment(text)) {
        Some(moment) if moment.offset.is_some() => return Some(in_zone(moment, calendar)),
        Some(moment) if stamp.is_none_or(|it| it.zone.is_none()) => return Some((moment, None)),
        _ => {}
    }
    let Some(stamp) = stamp else {
        let instant = Instant::from_second(parse_unix_time(text).ok()?).ok()?;
        return Some(in_zone(Moment::of(Offset::UTC.to_datetime(instant), Some(0)), calendar));
    };
    let day = stamp.date.map(|date| calendar.day(date, text));
    let moment = Moment { day, time: stamp.time, offset: None };
    Some(match stamp.zone {
        Some(Zone::Offset(offset)) => in_zone(Moment { offset: Some(offset), ..moment }, calendar),
        Some(Zone::Named(_)) if calendar.zone.is_some() => (moment, Some(Doubt::Abbreviation)),
        _ => (moment, None),
    })
}

/// A moment that has an offset, in the zone of `--zone`.
fn in_zone(moment: Moment, calendar: &Calendar) -> (Moment, Option<Doubt>) {
    match calendar.zone.as_ref().map(|zone| converted(moment, zone)) {
        None => (moment, (moment.offset == Some(0)).then_some(Doubt::Utc)),
        Some(None) => (moment, Some(Doubt::NoDate)),
        Some(Some(converted)) => (converted, None),
    }
}

fn converted(moment: Moment, zone: &TimeZone) -> Option<Moment> {
    let time = moment.time;
    let at = moment.day?.date()?.at(time.hour() as i8, time.minute() as i8, time.second() as i8, 0);
    let instant = Offset::from_seconds(moment.offset?).ok()?.to_timestamp(at).ok()?;
    let offset = zone.to_offset(instant);
    Some(Moment::of(offset.to_datetime(instant), Some(offset.seconds())))
}
