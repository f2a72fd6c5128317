//! Counts for each combination of some keys. Everything goes by the time of joining.

use foldhash::HashSet;
use intake::time::{Date, Length};

use super::buckets::Buckets;
use super::counts::VisitCounts;
use super::renumbering::Renumbering;
use crate::hours::Hour;
use crate::settings::By;
use crate::visit::{Label, Outcome, Teller, Visit};

/// A visit's value for each key in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BreakdownKey {
    pub days: DayKey,
    pub hour: Option<Hour>,
    /// The second of the day at which it starts.
    pub interval: Option<u32>,
    pub branch: Label,
    pub kind: Label,
    pub teller: Option<Teller>,
}

/// The part of a key that follows from the date. The order of the fields is that of the calendar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DayKey {
    /// The first day of the month, and of the week.
    pub month: Option<Date>,
    pub week: Option<Date>,
    pub day: Option<Date>,
    /// From 0 for Monday.
    pub weekday: Option<i8>,
}

#[derive(Debug, Default)]
pub struct RowCounts {
    pub visits: VisitCounts,
    /// The tellers who served any of these visits.
    pub tellers: HashSet<Teller>,
}

#[derive(Debug)]
pub struct Breakdown {
    pub by: Vec<By>,
    /// A bit for each of those.
    used: u16,
    week: Length,
    pub rows: Buckets<BreakdownKey, RowCounts>,
    last_date: (Option<Date>, DayKey),
}

impl RowCounts {
    #[inline]
    fn add_teller(&mut self, visit: &Visit) {
        if matches!(visit.outcome, Outcome::Served { .. }) {
            self.tellers.insert(visit.teller);
        }
    }
}

impl Breakdown {
    pub(super) fn new(by: Vec<By>, week: Length) -> Self {
        let used = by.iter().fold(0, |used, &key| used | 1 << key as u8);
        Self { by, used, week, rows: Buckets::default(), last_date: Default::default() }
    }

    #[inline]
    fn has(&self, key: By) -> bool {
        self.used & 1 << key as u8 != 0
    }

    pub fn day_key(&self, date: Option<Date>) -> DayKey {
        let start = |key, length: Length| Some(length.around(date.filter(|_| self.has(key))?).from);
        DayKey {
            month: start(By::Month, Length::Month),
            week: start(By::Week, self.week),
            day: start(By::Day, Length::Day),
            weekday: date
                .filter(|_| self.has(By::Weekday))
                .map(|date| date.weekday().to_monday_zero_offset()),
        }
    }

    /// Takes visits that joined in one hour of one day.
    pub(super) fn add(&mut self, visits: &[Visit], interval: u32, short_leave: u32) {
        let Some(first) = visits.first() else { return };
        let date = first.on.date();
        if self.last_date.0 != date {
            self.last_date = (date, self.day_key(date));
        }
        if ![By::Interval, By::Branch, By::Type, By::Teller].iter().any(|&key| self.has(key)) {
            let row = self.rows.at(self.key(first, interval));
            row.visits.add_all(visits, short_leave);
            return visits.iter().for_each(|visit| row.add_teller(visit));
        }
        for visit in visits {
            let row = self.rows.at(self.key(visit, interval));
            row.visits.add(visit.outcome, short_leave);
            row.add_teller(visit);
        }
    }

    /// The key of a visit on the last date.
    #[inline]
    fn key(&self, visit: &Visit, interval: u32) -> BreakdownKey {
        let joined = |key| visit.joined.filter(|_| self.has(key));
        let label = |key, label| if self.has(key) { label } else { Label::default() };
        BreakdownKey {
            days: self.last_date.1,
            hour: joined(By::Hour).map(Hour::of),
            interval: joined(By::Interval).map(|time| time.seconds() / interval * interval),
            branch: label(By::Branch, visit.branch),
            kind: label(By::Type, visit.kind),
            teller: self.has(By::Teller).then_some(visit.teller),
        }
    }

    pub(super) fn merge(&mut self, other: Self, numbers: &Renumbering) {
        for (key, counts) in other.rows.all {
            let key = BreakdownKey {
                branch: numbers.label(key.branch),
                kind: numbers.label(key.kind),
                teller: key.teller.map(|teller| numbers.teller(teller)),
                ..key
            };
            let row = self.rows.at(key);
            row.visits.merge(counts.visits);
            row.tellers.extend(counts.tellers.into_iter().map(|teller| numbers.teller(teller)));
        }
    }
}
