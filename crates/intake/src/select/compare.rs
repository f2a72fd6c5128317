//! Comparing a column with the value of `<`, `<=`, `>` or `>=`.

use std::cmp::Ordering;

use record_parse::Time;
use record_parse::cell::{DateOrder, Decimal, Unit, parse_date, parse_timestamp};

use crate::column::{Amounts, Lengths, Seconds, Times, number_in, seconds};
use crate::layout::{Column, Header, Mark, Rows};
use crate::source::Cell;
use crate::text::fold;
use crate::time::{Calendar, Day, named_unit, reading};
use crate::words::DURATIONS;

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    Number(Decimal),
    Date(Day),
    Moment(Day, Time),
    Time(Time),
    Seconds(u64),
}

impl Operand {
    /// The value as it is typed: a date year first, a number with a decimal point.
    pub(super) fn parse(text: &str, header: &str) -> Option<Self> {
        let date = |text| {
            let dates =
                parse_date(text).ok().map(|it| DateOrder::ALL.map(|order| reading(it, order)))?;
            dates[0].filter(|_| dates.iter().all(|date| *date == dates[0])).map(Day::of)
        };
        if record_parse::cell::parse_amount(text).is_ok() {
            return number_in(text).map(Self::Number);
        }
        match parse_timestamp(text).ok().filter(|it| it.date.is_some() || !is_length(header)) {
            Some(stamp) => match stamp.date {
                Some(day) => Some(Self::Moment(date(day)?, stamp.time)),
                None => Some(Self::Time(stamp.time)),
            },
            None => date(text)
                .map(Self::Date)
                .or_else(|| seconds(Cell::Text(text), unit(header)).map(Self::Seconds)),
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
}

/// How a cell stands to an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Empty,
    Is(Ordering),
    OtherKind,
}

/// One thread's reader of a column, as an operand needs it read.
pub(super) struct Comparison {
    pub operand: Operand,
    amounts: Amounts,
    lengths: Lengths,
    pub times: Times,
    /// Against a length of time, a number is one in the column's unit.
    seconds: Option<u64>,
    is_length: bool,
}

impl Comparison {
    pub(super) fn new(
        operand: Operand,
        column: Column,
        mark: Mark,
        header: &Header,
        calendar: &Calendar,
    ) -> Self {
        let name = header.name(column);
        Self {
            operand,
            amounts: Amounts::new(column, mark),
            lengths: Lengths::new(column, unit(name), mark),
            times: Times::new(column, calendar.clone()),
            seconds: match operand {
                Operand::Number(number) => seconds(Cell::Text(&number.to_string()), unit(name)),
                Operand::Seconds(length) => Some(length),
                _ => None,
            },
            is_length: is_length(name),
        }
    }

    pub(super) fn read(&mut self, rows: Rows<'_>, selection: &[u32]) {
        match self.operand {
            Operand::Number(_) => {
                self.amounts.read(rows, selection);
                let amount = |row: u32| self.amounts.values[row as usize];
                let is_other =
                    |&row: &u32| amount(row).value().is_none() && !amount(row).is_empty();
                let others: Vec<_> = selection.iter().copied().filter(is_other).collect();
                if !others.is_empty() {
                    self.lengths.read(rows, &others);
                }
            }
            Operand::Seconds(_) => self.lengths.read(rows, selection),
            Operand::Date(_) | Operand::Moment(..) | Operand::Time(_) => {
                self.times.read(rows, selection)
            }
        }
    }

    /// How the cell of a row that has been read stands to the operand.
    #[inline]
    pub(super) fn standing(&self, rows: Rows<'_>, row: usize) -> Standing {
        let known = |day: Option<Day>| day.filter(|day| day.is_known());
        let when = || self.times.values[row];
        let order = match self.operand {
            Operand::Number(number) => return self.standing_to_number(number, rows, row),
            Operand::Seconds(_) => return self.standing_to_length(row),
            _ if when().is_empty() => return Standing::Empty,
            Operand::Date(day) => known(when().day()).map(|own| own.cmp(&day)),
            Operand::Time(time) => when().moment().map(|own| own.time.cmp(&time)),
            Operand::Moment(day, time) => {
                when().moment().and_then(|own| Some((known(own.day)?, own.time).cmp(&(day, time))))
            }
        };
        order.map_or(Standing::OtherKind, Standing::Is)
    }

    #[inline]
    fn standing_to_number(&self, number: Decimal, rows: Rows<'_>, row: usize) -> Standing {
        let amount = self.amounts.values[row];
        let has_colon = || rows.row(row).cell(self.lengths.column).text().contains(':');
        match amount.value() {
            Some(own) => Standing::Is(match number.units_at(own.scale) {
                Some(units) => own.units.cmp(&units),
                None => own.cmp_value(&number),
            }),
            None if amount.is_empty() => Standing::Empty,
            // `Joined>9` is no question of nine seconds.
            None if !self.is_length && has_colon() => Standing::OtherKind,
            None => self.standing_to_length(row),
        }
    }

    fn standing_to_length(&self, row: usize) -> Standing {
        match (self.lengths.values[row], self.seconds) {
            (Seconds::Empty, _) => Standing::Empty,
            (Seconds::Unreadable | Seconds::Ambiguous, _) | (_, None) => Standing::OtherKind,
            (Seconds::Some(own), Some(length)) => Standing::Is(u64::from(own).cmp(&length)),
            (Seconds::TooMany, _) => Standing::Is(Ordering::Greater),
        }
    }

    /// The date of a row that has been read, if the operand needs it and it is not known.
    pub(super) fn unread_day(&self, row: usize) -> Option<Day> {
        let day = self.times.values.get(row)?.day().filter(|day| !day.is_known());
        day.filter(|_| !matches!(self.operand, Operand::Time(_)))
    }
}

/// Whether `1:30` under this header is a length of time, and no time of day.
fn is_length(header: &str) -> bool {
    named_unit(header).is_some() || DURATIONS.iter().any(|word| fold(header).contains(word))
}

fn unit(header: &str) -> Unit {
    named_unit(header).unwrap_or(Unit::Seconds)
}
