//! Where a roster has its quotas, and which days each is for.

use intake::layout::{Column, Mapping, Row};
use intake::text::quote;
use intake::time::{BusinessCalendar, Length, NoPeriod, Span};
use intake::words::Heading;
use intake::{Problem, Table};

use crate::roles::{PERIOD, QUOTA};

const NAME_THE_YEAR: &str = "say when the year starts, as in --year-starts Apr";

pub(super) struct QuotaColumns {
    /// The columns of quotas, each with its days if its header gives them.
    pub columns: Vec<(Column, Option<Span>)>,
    /// The column that gives each row's days.
    period: Option<Column>,
    names: PeriodNames,
}

#[derive(Clone, Copy)]
struct PeriodNames {
    calendar: BusinessCalendar,
    /// A spreadsheet turns `Jan 2024` into the first of January.
    dates_are_months: bool,
}

impl PeriodNames {
    fn new<'a>(calendar: BusinessCalendar, texts: impl Iterator<Item = &'a str>) -> Self {
        let mut periods = texts.filter_map(|text| calendar.period(text).ok());
        let dates_are_months =
            periods.all(|(length, days)| length != Length::Day || days.from.day() == 1);
        Self { calendar, dates_are_months }
    }

    fn days(self, text: &str) -> Result<Span, NoPeriod> {
        Ok(match self.calendar.period(text)? {
            (Length::Day, days) if self.dates_are_months => Length::Month.around(days.from),
            (_, days) => days,
        })
    }
}

impl QuotaColumns {
    /// The columns that are headed by a period, unless one has the role `quota`.
    pub(super) fn by_header(
        table: &Table<'_>,
        calendar: BusinessCalendar,
        are_needed: bool,
    ) -> Result<Option<Self>, Problem> {
        let clues = table.clues();
        if clues.is_off(QUOTA) || !clues.candidates(QUOTA).is_empty() {
            return Ok(None);
        }
        let is_other = |word: &&str| !Heading::new(word).is_exactly(QUOTA.words);
        let without_quota =
            |name: &String| name.split_whitespace().filter(is_other).collect::<Vec<_>>().join(" ");
        let texts: Vec<_> = table.header.names.iter().map(without_quota).collect();
        let names = PeriodNames::new(calendar, texts.iter().map(String::as_str));
        let mut columns = Vec::new();
        for (at, text) in texts.iter().enumerate() {
            match names.days(text) {
                Ok(days) => columns.push((Column(at), Some(days))),
                Err(NoPeriod::NeedsYearStart) if are_needed => {
                    let problem = Problem::new(format!("{} is fiscal", quote(text)));
                    return Err(problem.on_line(table.header.line).help(NAME_THE_YEAR));
                }
                Err(_) => {}
            }
        }
        Ok((!columns.is_empty()).then_some(Self { columns, period: None, names }))
    }

    /// The column of the role `quota`, if there is one, and any of periods beside it.
    pub(super) fn by_role(
        table: &mut Table<'_>,
        roles: &Mapping,
        calendar: BusinessCalendar,
    ) -> Self {
        let quota = roles.get(QUOTA);
        let headed = [PERIOD.name, "month", "quarter"]
            .iter()
            .find_map(|name| table.header.positions(name).first().copied());
        let period = roles.get(PERIOD).or(headed.filter(|_| !table.clues().is_off(PERIOD)));
        let mut texts = Vec::new();
        if period.is_some() && quota.is_some() {
            table.look(|row| {
                texts.extend(row.text(period).map(String::from));
                true
            });
        }
        // A column that is merely called `period` may hold `monthly`.
        let has_names = texts.iter().any(|text| calendar.period(text) != Err(NoPeriod::Unknown));
        let period = period.filter(|_| has_names || roles.get(PERIOD).is_some());
        if let Some(column) = period.filter(|_| roles.get(PERIOD).is_none()) {
            table.take(PERIOD.name, column);
        }
        let names = PeriodNames::new(calendar, texts.iter().map(String::as_str));
        Self { columns: quota.map(|column| (column, None)).into_iter().collect(), period, names }
    }

    /// Whether a column holds quotas, or their periods.
    pub(super) fn has(&self, column: Column) -> bool {
        self.period == Some(column) || self.columns.iter().any(|&(own, _)| own == column)
    }

    /// The days that a row's quota is for, if a column gives them.
    pub(super) fn days_of(&self, row: &Row<'_>) -> Result<Option<Span>, Problem> {
        let Some(column) = self.period else { return Ok(None) };
        let (fault, help) = match self.names.days(&row.text(column).unwrap_or_default()) {
            Ok(days) => return Ok(Some(days)),
            Err(NoPeriod::NeedsYearStart) => ("is fiscal", NAME_THE_YEAR),
            Err(NoPeriod::Unknown) => {
                ("is no period", "write it as 2024-03, Jan 2024, 2024-Q1 or 2024")
            }
        };
        Err(row.problem(column, format!("{} {fault}", row.quote(column))).help(help))
    }
}
