//! Reading the dates and times in cells. Each distinct date is worked out once.

use jiff::Timestamp as Instant;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use record_parse::cell::{Zone, parse_timestamp, parse_unix_time};
use record_parse::{Expected, Time};

use super::{Calendar, Day, Moment};
use crate::fast::clock::clock;
use crate::fast::memo::{Key, Memo};
use crate::fast::raw::{Raw, Short};
use crate::table::{Column, Row};
use crate::text::quote;
use crate::{Cell, Kind, Notes, Problem};

pub(crate) struct Dates {
    pub calendar: Calendar,
    /// By what stands before a time.
    before_time: Memo<Option<Day>>,
    /// The last of those, which in a sorted table is nearly always the next.
    last: Option<(Short, Option<Day>)>,
    /// By a whole cell that has no time.
    alone: Memo<Day>,
}

impl Dates {
    pub(crate) fn new(calendar: Calendar) -> Self {
        Self { calendar, before_time: Memo::default(), last: None, alone: Memo::default() }
    }

    /// The date in a cell, with or without a time.
    #[inline(always)]
    pub(crate) fn day(&mut self, row: &Row<'_>, column: Column, notes: &mut Notes) -> Option<Day> {
        self.alone.get(row.cells.key(column.0)).or_else(|| self.new_day(row, column, notes))
    }

    #[inline(never)]
    fn new_day(&mut self, row: &Row<'_>, column: Column, notes: &mut Notes) -> Option<Day> {
        if let Some(moment) = self.usual_moment(row, column) {
            return moment?.day;
        }
        let text = match row.cell(column) {
            Cell::Empty | Cell::Clock(_) => return None,
            Cell::Date(at) => return Some(Day::Known(at.date())),
            cell => cell.text(),
        };
        if (text.contains(':') || text.len() > 8 || text.starts_with("0."))
            && let Ok(moment) = self.moment(row, column, notes)
        {
            return moment?.day;
        }
        Some(self.alone.keep(row.cells.key(column.0), self.calendar.day(&text, &text)))
    }

    /// What [`Self::moment`] gives, if the cell is empty or has a usual time after a date that has
    /// been met. A caller that keeps this case apart keeps the moment in registers.
    #[inline(always)]
    pub(crate) fn usual_moment(&mut self, row: &Row<'_>, column: Column) -> Option<Option<Moment>> {
        self.known_moment(row.raw(column)?)
    }

    /// What [`Self::day`] gives for the cell of a usual row, if its date has been met.
    #[inline(always)]
    pub(crate) fn known_day(&mut self, written: Raw<'_>) -> Option<Day> {
        self.alone.get(written.key()).or_else(|| self.known_moment(written.unquoted())??.day)
    }

    #[inline(always)]
    pub(crate) fn known_moment(&mut self, raw: Raw<'_>) -> Option<Option<Moment>> {
        if raw.start == raw.end {
            return Some(None);
        }
        let (before, time) = clock(raw)?;
        let day = match &self.last {
            Some((last, day)) if last.is(before) => *day,
            _ => {
                let day = self.before_time.get(before.key())?;
                self.last = Short::of(before).map(|last| (last, day));
                day
            }
        };
        Some(Some(Moment { day, time, offset: None }))
    }

    /// The time in a cell, with its date if it has one.
    #[inline(never)]
    pub(crate) fn moment(
        &mut self,
        row: &Row<'_>,
        column: Column,
        notes: &mut Notes,
    ) -> Result<Option<Moment>, Problem> {
        if let Some(moment) = self.usual_moment(row, column) {
            return Ok(moment);
        }
        let moment = self.any_moment(row, column, notes)?;
        if let (Some(Moment { day, time, offset: None }), Some((before, usual))) =
            (moment, row.raw(column).and_then(clock))
            && usual == time
            && self.leaves_time_alone(before.bytes())
        {
            self.before_time.keep(before.key(), day);
        }
        Ok(moment)
    }

    /// Whether what stands `before` the time in a cell gives the same date with any other time, and
    /// does not change that time.
    fn leaves_time_alone(&self, before: &[u8]) -> bool {
        let Ok(before) = str::from_utf8(before) else { return false };
        let keeps = |hour: u8| {
            parse_timestamp(&format!("{before}{hour}:00")).is_ok_and(|it| it.time.hour() == hour)
        };
        let has_no_half = || ["am", "pm"].iter().all(|half| !before.to_lowercase().contains(half));
        !before.contains(':')
            && !before.ends_with(|c: char| c.is_ascii_digit())
            && [1, 12].into_iter().all(keeps)
            && (self.calendar.format.is_none() || has_no_half())
    }

    fn any_moment(
        &mut self,
        row: &Row<'_>,
        column: Column,
        notes: &mut Notes,
    ) -> Result<Option<Moment>, Problem> {
        let moment = match row.cell(column) {
            Cell::Empty => return Ok(None),
            Cell::Date(at) => {
                // A workbook cannot tell midnight from a date with no time.
                if at.time() == jiff::civil::Time::MIN {
                    notes.warn(Kind::NoTime, row.line(), || {
                        format!("`{}` has no time of day, and is taken as midnight", at.date())
                    });
                }
                Some(moment_of(at, None))
            }
            Cell::Clock(seconds @ ..86_400) => {
                let time = Time::MIDNIGHT.wrapping_add(seconds.into());
                Some(Moment { day: None, time, offset: None })
            }
            cell => self.written(&cell.text(), row.line(), notes),
        };
        moment.map(Some).ok_or_else(|| row.unexpected(column, Expected::Time))
    }

    fn written(&mut self, text: &str, line: u64, notes: &mut Notes) -> Option<Moment> {
        let stamp = parse_timestamp(text).ok();
        // The user's format knows better, as when `pm` stands before the hour.
        let format =
            self.calendar.format.as_ref().filter(|_| stamp.is_none_or(|it| it.zone.is_none()));
        if let Some(at) = format.and_then(|it| it.date_and_time(text)) {
            return Some(moment_of(at, None));
        }
        let Some(stamp) = stamp else {
            let instant = Instant::from_second(parse_unix_time(text).ok()?).ok()?;
            let moment = moment_of(Offset::UTC.to_datetime(instant), Some(0));
            return Some(self.in_zone(moment, text, line, notes));
        };
        let day = stamp.date.map(|date| {
            let key = Key::of(date.as_bytes()).map(|key| key.tagged(3));
            let known = self.alone.get(key);
            known.unwrap_or_else(|| self.alone.keep(key, self.calendar.day(date, text)))
        });
        let moment = Moment { day, time: stamp.time, offset: None };
        Some(match stamp.zone {
            Some(Zone::Offset(offset)) => {
                self.in_zone(Moment { offset: Some(offset), ..moment }, text, line, notes)
            }
            Some(Zone::Named(_)) if self.calendar.zone.is_some() => {
                warn_not_converted(
                    text,
                    "an abbreviation may stand for several zones",
                    line,
                    notes,
                );
                moment
            }
            _ => moment,
        })
    }

    /// A moment that has an offset, in the zone of `--zone`.
    fn in_zone(&self, moment: Moment, text: &str, line: u64, notes: &mut Notes) -> Moment {
        let Some(zone) = &self.calendar.zone else {
            if moment.offset == Some(0) {
                notes.warn(Kind::Utc, line, || {
                    format!(
                        "{} is in UTC, and its day and hour are taken as written; for local ones, \
                         name the zone, as in --zone America/Chicago or --zone UTC",
                        quote(text)
                    )
                });
            }
            return moment;
        };
        converted(moment, zone).unwrap_or_else(|| {
            warn_not_converted(text, "that takes a date that can be read", line, notes);
            moment
        })
    }
}

fn converted(moment: Moment, zone: &TimeZone) -> Option<Moment> {
    let time = moment.time;
    let at = moment.day?.date()?.at(time.hour() as i8, time.minute() as i8, time.second() as i8, 0);
    let instant = Offset::from_seconds(moment.offset?).ok()?.to_timestamp(at).ok()?;
    let offset = zone.to_offset(instant);
    Some(moment_of(offset.to_datetime(instant), Some(offset.seconds())))
}

fn moment_of(at: DateTime, offset: Option<i32>) -> Moment {
    let seconds = at.time().duration_since(jiff::civil::Time::MIN).as_secs();
    Moment { day: Some(Day::Known(at.date())), time: Time::MIDNIGHT.wrapping_add(seconds), offset }
}

fn warn_not_converted(text: &str, reason: &str, line: u64, notes: &mut Notes) {
    notes.warn(Kind::ZoneIgnored, line, || {
        format!("{} is taken as written: --zone cannot convert it, since {reason}", quote(text))
    });
}
