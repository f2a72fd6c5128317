//! The options that choose the days, those to compare them with, and the calendar.

use clap::Args;
use intake::Usage;
use intake::time::{
    self, BusinessCalendar, Date, Length, NoPeriod, Period, Span, Weekday, add_days,
};
use record_parse::Time;
use record_parse::cell::parse_timestamp;

#[derive(Args, Debug)]
#[command(next_help_heading = "Tables")]
pub struct PeriodOptions {
    /// Count only 2024, 2024-Q1, 2024-03, 2024-W10, a date, or last-month and the like
    #[arg(long, value_parser = period, conflicts_with_all = ["from", "to"])]
    period: Option<PeriodName>,

    /// The first day to count
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date, hide_short_help = true, help_heading = "Calendar")]
    from: Option<Date>,

    /// The last day to count
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date, hide_short_help = true, help_heading = "Calendar")]
    to: Option<Date>,

    /// Set the period against the one before it
    #[arg(long)]
    compare: bool,

    /// Set the period against year-before, another period, or DATE..DATE
    #[arg(long, value_name = "DAYS", value_parser = other_days, hide_short_help = true, help_heading = "Calendar")]
    compare_with: Option<OtherDays>,

    /// The first month of the fiscal year, which is named by the year in which it ends
    #[arg(long, value_name = "MONTH", value_parser = month, hide_short_help = true, help_heading = "Calendar")]
    year_starts: Option<i8>,

    /// The first day of the week [default: Mon]
    #[arg(long, value_name = "WEEKDAY", value_parser = weekday, hide_short_help = true, help_heading = "Calendar")]
    week_starts: Option<Weekday>,

    /// The time at which the business day starts; what is earlier counts to the day before
    #[arg(long, value_name = "HH:MM", value_parser = clock, hide_short_help = true, help_heading = "Calendar")]
    day_starts: Option<Time>,
}

/// A period as it was typed. Its days depend on the calendar, which other options give.
#[derive(Clone, Debug)]
struct PeriodName(String);

#[derive(Clone, Debug)]
enum OtherDays {
    YearBefore,
    Named(PeriodName),
    Dates(Span),
}

impl PeriodOptions {
    pub fn calendar(&self) -> BusinessCalendar {
        let Self { year_starts, week_starts, day_starts, .. } = *self;
        let day_starts = day_starts.filter(|&time| time != Time::MIDNIGHT);
        BusinessCalendar { year_starts, week_starts, day_starts }
    }

    /// The option that asks for a comparison, if one does.
    pub fn comparison(&self) -> Option<&'static str> {
        let other = self.compare_with.as_ref().map(|_| "--compare-with");
        other.or(self.compare.then_some("--compare"))
    }

    pub fn is_against_year_before(&self) -> bool {
        matches!(self.compare_with, Some(OtherDays::YearBefore))
    }

    /// `each` is the kind of period that the report is cut into, if it is.
    pub(crate) fn period(&self, each: Option<Length>) -> Result<Period, Usage> {
        let calendar = self.calendar();
        let named = self.period.as_ref().map(|name| name.days(calendar)).transpose()?;
        let from = self.from.or(named.map(|(_, span)| span.from));
        let to = self.to.or(named.map(|(_, span)| span.to));
        let period = Period { from, to, previous: None, is_named: named.is_some(), calendar };
        if period.span().is_some_and(|span| span.from > span.to) {
            return Err(Usage("--from is later than --to; swap them".into()));
        }
        let previous = match (self.comparison(), each, period.span()) {
            (None, ..) => None,
            (Some(_), Some(each), _) => self.before_each(each, period)?,
            (Some(_), None, Some(span)) => Some(self.before(span, named.map(|named| named.0))?),
            (Some(option), None, None) => {
                return Err(Usage(format!("{option} needs --period, or both --from and --to")));
            }
        };
        Ok(Period { previous, ..period })
    }

    /// The days to compare these with. They are of a kind, if `--period` named them.
    fn before(&self, span: Span, kind: Option<Length>) -> Result<Span, Usage> {
        let calendar = self.calendar();
        let other = match (&self.compare_with, kind) {
            (None, Some(kind)) => kind.before(span.from),
            (None, None) => span.before(),
            (Some(OtherDays::YearBefore), Some(kind)) => kind.year_before(span.from),
            (Some(OtherDays::YearBefore), None) => span.year_before(),
            (Some(OtherDays::Named(name)), _) => name.days(calendar)?.1,
            (Some(OtherDays::Dates(dates)), _) => *dates,
        };
        if other.overlaps(span) {
            return Err(Usage(format!(
                "--compare-with names {}, which overlaps {}; choose days outside the period",
                calendar.name(other),
                calendar.name(span)
            )));
        }
        Ok(other)
    }

    /// The days before the first of a report's periods that its comparisons need.
    fn before_each(&self, each: Length, period: Period) -> Result<Option<Span>, Usage> {
        match self.compare_with {
            None => Ok(period.from.map(|from| each.before(from))),
            Some(OtherDays::YearBefore) => Ok(period.from.map(|first| {
                let eve = add_days(each.around(first).from, -1);
                let to = period.to.map_or(eve, |last| each.year_before(last).to.min(eve));
                Span { from: each.year_before(first).from, to }
            })),
            Some(_) => Err(Usage(
                "--each sets every period against its own earlier one; use --compare or \
                 --compare-with year-before"
                    .into(),
            )),
        }
    }
}

impl PeriodName {
    fn days(&self, calendar: BusinessCalendar) -> Result<(Length, Span), Usage> {
        let today = jiff::ZonedDateTime::now().date();
        calendar.past(&self.0, today).or(calendar.period(&self.0).ok()).ok_or_else(|| {
            Usage(format!(
                "{} is fiscal; say when the year starts, as in --year-starts Apr",
                self.0
            ))
        })
    }
}

fn date(text: &str) -> Result<Date, &'static str> {
    time::iso(text).ok_or("expected a date such as 2024-03-31")
}

fn period(text: &str) -> Result<PeriodName, &'static str> {
    let any = BusinessCalendar::default();
    let is_known =
        any.past(text, Date::ZERO).is_some() || any.period(text) != Err(NoPeriod::Unknown);
    is_known.then(|| PeriodName(text.into())).ok_or(
        "expected 2024, 2024-Q1, 2024-03, 2024-W10, 2024-03-31, yesterday, last-week, last-month, \
         last-quarter or last-year",
    )
}

fn other_days(text: &str) -> Result<OtherDays, &'static str> {
    match text.split_once("..") {
        Some((from, to)) => Some(Span { from: date(from)?, to: date(to)? })
            .filter(|span| span.from <= span.to)
            .map(OtherDays::Dates)
            .ok_or("the first date is later than the second; swap them"),
        None if text.eq_ignore_ascii_case("year-before") => Ok(OtherDays::YearBefore),
        None => period(text).map(OtherDays::Named).map_err(
            |_| "expected year-before, a period such as 2024-03, or 2024-01-01..2024-02-29",
        ),
    }
}

fn month(text: &str) -> Result<i8, &'static str> {
    let number = text.parse().ok().filter(|number| (1..=12).contains(number));
    number.or(time::month_number(text)).ok_or("expected a month such as Apr")
}

fn weekday(text: &str) -> Result<Weekday, &'static str> {
    let read = |format| jiff::fmt::strtime::parse(format, text).ok()?.weekday();
    read("%A").or_else(|| read("%a")).ok_or("expected a weekday such as Sun")
}

fn clock(text: &str) -> Result<Time, &'static str> {
    let stamp =
        parse_timestamp(text).ok().filter(|stamp| stamp.date.is_none() && stamp.zone.is_none());
    stamp.map(|stamp| stamp.time).ok_or("expected a time such as 04:00")
}
