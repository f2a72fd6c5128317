//! The pass that places rows in the period, and the days that they cover.

use foldhash::HashMap;

use std::hint::select_unpredictable;

use record_parse::Time;

use super::export_days::ExportDays;
use super::fates::{Fate, Fates};
use crate::column::{Times, When};
use crate::layout::{Column, Rows};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::text::count;
use crate::time::{
    BusinessCalendar, Calendar, Date, Day, Moment, NamedSpan, Period, Span, days_between,
};
use crate::warning;

/// The days that rows have been seen on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// The first and the last.
    ends: Option<(Day, Day)>,
    /// A bit for each weekday, from Monday.
    weekdays: u8,
}

impl Coverage {
    pub fn add(&mut self, days: impl Iterator<Item = Day>) {
        let mut days = days.peekable();
        let Some((mut first, mut last)) = self.ends.or(days.peek().map(|&day| (day, day))) else {
            return;
        };
        for day in days {
            (first, last) = (first.min(day), last.max(day));
            if self.weekdays != 0x7f {
                self.weekdays |= 1 << day.weekday();
            }
        }
        self.ends = Some((first, last));
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.add(other.ends.into_iter().flat_map(<[Day; 2]>::from));
        self.weekdays |= other.weekdays;
    }

    pub fn span(self) -> Option<Span> {
        let (first, last) = self.ends?;
        Some(Span { from: first.date()?, to: last.date()? })
    }

    /// Warns if the rows start or end well inside a period that is compared with another.
    pub fn warn_unless_covering(self, period: NamedSpan, notes: &mut Notes) {
        let (Some(seen), days) = (self.span(), period.span) else { return };
        // A weekend is no gap, nor is a holiday at the start of a month.
        let is_gap = |date: &Date| {
            !seen.contains(*date) && self.weekdays & 1 << Day::of(*date).weekday() != 0
        };
        let gap = days.dates().filter(is_gap).count() as i64;
        if gap > (days_between(days.from, days.to) + 1) / 20 {
            notes.warn(warning::PARTIAL_PERIOD, None, || {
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

/// Where a table's rows have their dates.
#[derive(Clone, Default)]
pub(crate) struct DateColumns {
    pub date: Option<Column>,
    /// Without that, the first of these that is filled gives the date.
    pub times: Vec<Column>,
    /// A row with no date or time has the date above. With none above, it is in no period.
    pub is_inherited: bool,
    /// The day does not start at midnight, so the times count even beside a column of dates.
    pub is_shifted: bool,
}

impl DateColumns {
    /// The columns that are read for the dates, in their order.
    pub(crate) fn sources(&self) -> &[Column] {
        if self.date.is_some() { self.date.as_slice() } else { &self.times }
    }

    /// Whether a column is read before the rows are placed.
    pub(crate) fn reads(&self, column: Column) -> bool {
        self.sources().contains(&column) || self.is_shifted && self.times.contains(&column)
    }
}

/// One thread's dating of rows.
#[derive(Default)]
pub(crate) struct Dating {
    /// For each row of the last block, its date as far as its own cells give one. Once the rows are
    /// placed, a kept row's is known.
    pub days: Vec<Option<Day>>,
    /// The kept rows that could not be placed.
    undated: Vec<usize>,
    above: Option<Day>,
    pub coverage: Coverage,
    pub export: ExportDays,
    /// The days of the rows that pass the filters.
    pub filtered: ExportDays,
    /// Whether a row that was shifted had a time of day.
    pub has_met_time: bool,
}

impl Dating {
    /// Takes the days from the readers of the columns that give them, in their order.
    pub(crate) fn read<'a>(&mut self, mut sources: impl DoubleEndedIterator<Item = &'a Times>) {
        self.days.clear();
        let Some(last) = sources.next_back() else { return };
        self.days.extend(last.values.iter().map(|when| when.day()));
        for earlier in sources.rev() {
            for (day, &when) in self.days.iter_mut().zip(&earlier.values) {
                *day = select_unpredictable(when.is_empty(), *day, when.day());
            }
        }
    }

    /// Moves a row whose time is before the start of the business day to the day before. Its time is
    /// that of the first of these columns that has one.
    pub(crate) fn shift(&mut self, calendar: BusinessCalendar, clocks: &[&Times]) {
        for (row, day) in self.days.iter_mut().enumerate() {
            let time = clocks.iter().find_map(|times| match times.values[row] {
                When::At(moment, _) => Some(moment.time),
                _ => None,
            });
            self.has_met_time |= time.is_some_and(|time| time != Time::MIDNIGHT);
            if let Some(time) = time {
                *day = calendar.day_of(Moment { day: *day, ..Moment::bare(time) });
            }
        }
    }

    /// Notes the days of these rows as covered.
    pub(crate) fn cover(&mut self, rows: &[u32]) {
        let day = |row: &u32| self.days.get(*row as usize)?.filter(|day| day.is_known());
        self.coverage.add(rows.iter().filter_map(day));
    }

    /// Leaves out the kept rows that are neither in the period nor in the one before.
    pub(crate) fn place(
        &mut self,
        columns: &DateColumns,
        period: Period,
        rows: Rows<'_>,
        fates: &mut Fates,
    ) {
        if columns.is_inherited {
            self.inherit(columns, period, rows, fates);
        }
        self.cover(fates.kept());
        let within = period.days().into_inner();
        let before = period.previous.map(|span| (Day::of(span.from), Day::of(span.to)));
        let holds = |(first, last): (Day, Day), day: Day| (first <= day) & (day <= last);
        self.undated.clear();
        fates.decide(|row, fate| {
            match self.days.get(row).copied().flatten().filter(|day| day.is_known()) {
                Some(day) => {
                    let is_before = before.is_some_and(|before| holds(before, day));
                    let other = select_unpredictable(
                        is_before,
                        Fate::Previous,
                        Fate::LeftOut(Reason::Period),
                    );
                    select_unpredictable(holds(within, day), fate, other)
                }
                None => {
                    self.undated.push(row);
                    fate
                }
            }
        });
    }

    fn inherit(
        &mut self,
        columns: &DateColumns,
        period: Period,
        rows: Rows<'_>,
        fates: &mut Fates,
    ) {
        fates.leave_out_if(Reason::Period, |index| {
            let is_empty = |column: &Column| rows.row(index).cell(*column).is_empty();
            let is_bare = self.days[index].is_none()
                && columns.date.iter().chain(&columns.times).all(is_empty);
            if is_bare {
                self.days[index] = self.above;
            }
            self.above = self.days[index].filter(|day| day.is_known()).or(self.above);
            is_bare && self.above.is_none() && period.is_set()
        });
    }

    /// A date that cannot be read is an error only if no reason has left its row out.
    pub(crate) fn validate(
        &self,
        columns: &DateColumns,
        calendar: &Calendar,
        rows: Rows<'_>,
        fates: &mut Fates,
        notes: &mut Notes,
    ) {
        let mut questions = HashMap::default();
        fates.leave_out_among(self.undated.iter().copied(), Reason::Invalid, |index| {
            let Some(day) = self.days[index] else { return false };
            let ask = || {
                calendar.question(day).map(|question| notes.ask(rows.row(index).line(), question))
            };
            questions.entry(day).or_insert_with(ask).is_some()
        });
        fates.validate_among(self.undated.iter().copied(), notes, |index| {
            let row = rows.row(index);
            let filled = columns.times.iter().find(|&&column| !row.cell(column).is_empty());
            let Some(column) = columns.date.or(filled.or(columns.times.first()).copied()) else {
                return Err(Problem::new("no column holds dates"));
            };
            Err(match self.days[index].map(|day| calendar.doubt(day)) {
                Some(_) if row.cell(column).is_broken() => row.broken(column),
                Some((message, help)) => row.problem(column, message).help(help),
                None => (row
                    .problem(column, "there is no date, and this report goes by the calendar"))
                .help(
                    "name the dates with --column date=HEADER, or leave such rows out with --where",
                ),
            })
        });
    }
}

#[test]
fn rows_are_placed_by_the_first_time_that_they_have() {
    let table = crate::testing::Table::of(
        "a,b\n2024-03-01 9:00,2024-04-01 9:00\n,2024-02-29 9:00\n2024-01-31 9:00,\n9:00,2024-03-05 9:00\n",
    );
    let columns = DateColumns { times: vec![Column(0), Column(1)], ..Default::default() };
    let mut sources = [0, 1].map(|position| Times::new(Column(position), Calendar::default()));
    sources.iter_mut().for_each(|times| times.read(table.rows(), &table.all()));
    let month = |month| crate::time::Length::Month.around(jiff::civil::date(2024, month, 1));
    let period = Period {
        from: Some(month(3).from),
        to: Some(month(3).to),
        previous: Some(month(2)),
        ..Period::default()
    };

    let (mut dating, mut fates, mut notes) =
        (Dating::default(), Fates::default(), Notes::default());
    fates.start(4, &[]);
    dating.read(sources.iter());
    dating.place(&columns, period, table.rows(), &mut fates);
    dating.validate(&columns, &Calendar::default(), table.rows(), &mut fates, &mut notes);
    let [outside, invalid] = [Reason::Period, Reason::Invalid].map(Fate::LeftOut);
    assert_eq!(
        [0, 1, 2, 3].map(|row| fates.of(row)),
        [Fate::Counted, Fate::Previous, outside, invalid]
    );
    assert_eq!(
        Period::default().words(dating.coverage.span()).unwrap(),
        "31 January to 1 March 2024"
    );
}
