//! Placing rows in the period, and noting which days they cover.

use crate::table::{Plan, Row};
use crate::text::count;
use crate::time::{Date, Dates, Day, Moment, Period, Span, days_between};
use crate::{Kind, Notes, Problem};

/// The days that rows have been seen on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub span: Option<Span>,
    /// A bit for each weekday, from Monday.
    weekdays: u8,
}

impl Coverage {
    #[inline]
    pub fn add(&mut self, date: Date) {
        let span = self.span.get_or_insert(Span { from: date, to: date });
        *span = Span { from: span.from.min(date), to: span.to.max(date) };
        if self.weekdays != 0x7f {
            self.weekdays |= weekday_bit(date);
        }
    }

    pub fn merge(&mut self, other: Self) {
        other
            .span
            .iter()
            .for_each(|span| [span.from, span.to].into_iter().for_each(|it| self.add(it)));
        self.weekdays |= other.weekdays;
    }

    /// Warns if the rows start or end well inside a period that is compared with another.
    pub fn warn_unless_covering(self, period: Span, notes: &mut Notes) {
        let Some(seen) = self.span else { return };
        // A weekend is no gap, nor is a holiday at the start of a month.
        let is_gap = |date: &Date| !seen.contains(*date) && self.weekdays & weekday_bit(*date) != 0;
        let gap = period.dates().filter(is_gap).count() as i64;
        if gap > (days_between(period.from, period.to) + 1) / 20 {
            notes.warn(Kind::PartialPeriod, None, || {
                format!(
                    "the rows run from {} to {}, and so miss {} of {period}; the comparison is \
                     not like for like",
                    seen.from,
                    seen.to,
                    count(gap as u64, "working day")
                )
            });
        }
    }
}

fn weekday_bit(date: Date) -> u8 {
    1 << date.weekday().to_monday_zero_offset()
}

/// Where a date falls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Within,
    Previous,
    Outside,
}

impl Place {
    #[inline(always)]
    pub(super) fn of(date: Date, period: &Period) -> Self {
        if period.contains(date) {
            Self::Within
        } else if period.previous.is_some_and(|previous| previous.contains(date)) {
            Self::Previous
        } else {
            Self::Outside
        }
    }
}

/// The date of a row: in the date column, or else in the first time that is filled.
/// `above` stands for that of a row that has neither.
#[inline(always)]
pub(super) fn date_of(
    row: &Row<'_>,
    plan: &Plan,
    above: Option<Date>,
    dates: &mut Dates,
    notes: &mut Notes,
) -> Result<Date, Problem> {
    let filled = || {
        plan.times.iter().copied().find(|&column| {
            row.raw(column).is_some_and(|raw| raw.bytes().last().is_some_and(u8::is_ascii_graphic))
                || !row.is_empty(column)
        })
    };
    let column = plan.date.or_else(filled).or(plan.times.first().copied());
    let Some(column) = column else { return Err(Problem::new("no column holds dates").fatal()) };
    if let Some(Some(Moment { day: Some(Day::Known(date)), .. })) =
        plan.date.is_none().then(|| dates.usual_moment(row, column)).flatten()
    {
        return Ok(date);
    }
    match (dates.day(row, column, notes), above) {
        (Some(Day::Known(date)), _) => Ok(date),
        (Some(_), _) if row.cell(column).is_broken() => Err(row.broken(column)),
        (Some(day), _) => {
            let (message, help) = dates.calendar.doubt(day);
            Err(row.problem(column, message).help(help))
        }
        (None, Some(above)) if filled().is_none() => Ok(above),
        (None, _) => Err(row
            .problem(column, "there is no date, and this report goes by the calendar")
            .help("name the dates with --column date=HEADER, or leave such rows out with --where")),
    }
}

/// Whether a row for which [`date_of`] fails would have had the date above, had there been one.
#[cold]
pub(super) fn lacks_date_to_inherit(row: &Row<'_>, plan: &Plan) -> bool {
    plan.inherits_dates && plan.date.iter().chain(&plan.times).all(|&it| row.cell(it).is_empty())
}
