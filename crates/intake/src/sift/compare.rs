//! Comparing a cell with the value of `<`, `<=`, `>` or `>=`.

use std::cmp::Ordering;

use record_parse::Time;
use record_parse::cell::{DateOrder, Decimal, Unit, parse_amount, parse_date, parse_timestamp};

use super::numbers::Reading;
use crate::survey::Mark;
use crate::table::{Column, Row};
use crate::text::fold;
use crate::time::{self, Date, Dates, named_unit, reading};
use crate::words::DURATIONS;
use crate::{Cell, Notes, Sum};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Number(Decimal),
    Date(Date),
    Moment(Date, Time),
    Time(Time),
    Seconds(u64),
}

impl Operand {
    /// The value as it is typed: a date year first, a number with a decimal point.
    pub(super) fn parse(text: &str, header: &str) -> Option<Self> {
        let date = |text| {
            let dates =
                parse_date(text).ok().map(|it| DateOrder::ALL.map(|order| reading(it, order)))?;
            dates[0].filter(|_| dates.iter().all(|date| *date == dates[0]))
        };
        if let Ok(amount) = parse_amount(text) {
            return Reading::Written(amount).value(Mark::Assumed.get()).map(Self::Number);
        }
        match parse_timestamp(text).ok().filter(|it| it.date.is_some() || !is_length(header)) {
            Some(stamp) => match stamp.date {
                Some(day) => Some(Self::Moment(date(day)?, stamp.time)),
                None => Some(Self::Time(stamp.time)),
            },
            None => date(text)
                .map(Self::Date)
                .or_else(|| time::seconds(Cell::Text(text), unit(header)).map(Self::Seconds)),
        }
    }

    /// What a cell must be to be compared with it.
    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Date(_) => "a date",
            Self::Moment(..) => "a date and time",
            Self::Time(_) => "a time of day",
            Self::Seconds(_) => "a length of time",
        }
    }

    /// How a cell that is not empty stands to it, or `None` if the cell is of another kind.
    pub(super) fn compare(
        self,
        row: &Row<'_>,
        column: Column,
        mark: Mark,
        dates: &mut Dates,
        notes: &mut Notes,
    ) -> Option<Ordering> {
        let cell = row.cell(column);
        let unit = || unit(row.header.name(column));
        let seconds = |cell| time::seconds(cell, unit());
        Some(match self {
            Self::Number(number) => match Reading::of(cell).value(mark.get()) {
                Some(own) => Sum::from(own).less(number)?.units.cmp(&0),
                // `Joined>9` is no question of nine seconds.
                None if cell.text().contains(':') && !is_length(row.header.name(column)) => {
                    return None;
                }
                None => {
                    let bare = time::seconds(Cell::Text(&number.to_string()), unit())?;
                    seconds(cell)?.cmp(&bare)
                }
            },
            Self::Seconds(length) => seconds(cell)?.cmp(&length),
            Self::Date(date) => dates.day(row, column, notes)?.date()?.cmp(&date),
            Self::Time(time) => dates.moment(row, column, notes).ok()??.time.cmp(&time),
            Self::Moment(date, time) => {
                let own = dates.moment(row, column, notes).ok()??;
                (own.day?.date()?, own.time).cmp(&(date, time))
            }
        })
    }
}

/// Whether `1:30` under this header is a length of time, and no time of day.
fn is_length(header: &str) -> bool {
    named_unit(header).is_some() || DURATIONS.iter().any(|word| fold(header).contains(word))
}

fn unit(header: &str) -> Unit {
    named_unit(header).unwrap_or(Unit::Seconds)
}
