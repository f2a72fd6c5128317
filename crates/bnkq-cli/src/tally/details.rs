//! All that is counted beyond the plain ranking.

use std::collections::BTreeSet;
use std::hint::black_box;

use foldhash::HashSet;
use intake::time::{BusinessCalendar, Date, Day, Span};

use super::breakdown::Breakdown;
use super::buckets::Buckets;
use super::closed::ClosedTime;
use super::counts::VisitCounts;
use super::customers::Customers;
use super::renumbering::Renumbering;
use super::timeline::Timeline;
use super::work::Workloads;
use crate::closed::OpenTime;
use crate::hours::Hour;
use crate::settings::By;
use crate::visit::{On, Outcome, Teller, Visit};

/// What a report asks for.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub short_leave: u32,
    pub interval: u32,
    pub target: u32,
    pub calendar: BusinessCalendar,
    /// The hours outside which no wait runs.
    pub open: Option<OpenTime>,
    pub breakdowns: Vec<Vec<By>>,
    /// Whether it shows each teller's own figures.
    pub has_tellers: bool,
    pub has_timeline: bool,
    pub has_staffing: bool,
}

#[derive(Debug)]
pub struct Details {
    pub wanted: Wanted,
    by_teller: Vec<OfTeller>,
    /// By hour of joining.
    pub by_hour: [VisitCounts; 24],
    /// Those who left with no time of joining.
    untimed: VisitCounts,
    /// For each day with a row or a service: what happened on it.
    days: Buckets<On, DayActivity>,
    /// The files that have no dates, which are a day each even if nobody came.
    pub undated_files: usize,
    pub breakdowns: Vec<Breakdown>,
    closed: ClosedTime,
    pub timeline: Timeline,
    pub work: Workloads,
    pub customers: Option<Customers>,
}

#[derive(Debug, Default)]
#[repr(C, align(64))]
struct OfTeller {
    /// The place of one day, and hours that it is known to have for them. It spares a look-up.
    noted: (u32, u32),
    counts: VisitCounts,
}

#[derive(Debug, Default)]
struct DayActivity {
    has_visit: bool,
    /// It has a visit that `--where` left out, and not for its branch or its date.
    has_filtered_visit: bool,
    /// For each teller who served, a bit for each hour in which they did.
    hours: foldhash::HashMap<Teller, u32>,
    load: [HourLoad; 24],
}

/// The visits that joined in one hour of one day.
#[derive(Clone, Copy, Debug, Default)]
pub struct HourLoad {
    pub arrived: u64,
    /// How many have a known handle time, and the sum of those.
    pub timed: u64,
    pub seconds: u64,
}

impl HourLoad {
    pub fn merge(&mut self, other: Self) {
        self.arrived += other.arrived;
        self.timed += other.timed;
        self.seconds = self.seconds.saturating_add(other.seconds);
    }
}

/// Most inputs are in order of time, so neighbours share what is looked up for them.
#[inline]
fn share_an_hour(first: &Visit, second: &Visit) -> bool {
    first.on == second.on && first.joined.map(Hour::of) == second.joined.map(Hour::of)
}

/// How much a teller was at work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    pub days: u64,
    pub hours: u64,
}

impl Details {
    pub fn new(wanted: Wanted) -> Self {
        Self {
            by_teller: Vec::new(),
            by_hour: Default::default(),
            untimed: VisitCounts::default(),
            days: Buckets::default(),
            undated_files: 0,
            closed: ClosedTime::default(),
            timeline: Timeline::default(),
            work: Workloads::default(),
            breakdowns: wanted
                .breakdowns
                .iter()
                .map(|by| Breakdown::new(by.clone(), wanted.calendar.week()))
                .collect(),
            customers: wanted.has_staffing.then(Customers::default),
            wanted,
        }
    }

    pub(super) fn add(&mut self, visits: &[Visit]) {
        match self.wanted.open.as_ref().map(|open| self.closed.take_out(open, visits)) {
            Some(in_open_time) => self.add_outcomes(&in_open_time),
            None => self.add_outcomes(visits),
        }
        // Who worked when goes by the clock, whatever the opening hours.
        let Wanted { short_leave, interval, .. } = self.wanted;
        if self.wanted.has_tellers {
            self.work.add(visits);
        }
        for visits in visits.chunk_by(share_an_hour) {
            self.add_presence(visits[0].on, visits);
            if let Some(customers) = &mut self.customers {
                customers.add(visits, interval, short_leave);
            }
        }
    }

    fn add_outcomes(&mut self, visits: &[Visit]) {
        let Wanted { short_leave, interval, .. } = self.wanted;
        if self.wanted.has_tellers {
            // Reading each teller's counts first lets the waits for memory overlap.
            let counts = visits.iter().filter_map(|visit| self.of(visit.teller));
            black_box(counts.fold(0, |all, counts| all ^ counts.served));
            for visit in visits {
                self.teller(visit.teller).counts.add(visit.outcome, short_leave);
            }
        }
        if self.wanted.has_timeline {
            self.timeline.add(visits, self.wanted.calendar, self.wanted.target, short_leave);
        }
        for visits in visits.chunk_by(share_an_hour) {
            let by_hour = visits[0].joined.map(|time| &mut self.by_hour[Hour::of(time).index()]);
            by_hour.unwrap_or(&mut self.untimed).add_all(visits, short_leave);
            for breakdown in &mut self.breakdowns {
                breakdown.add(visits, interval, short_leave);
            }
        }
    }

    /// Counts the visits that had to wait for all the others. Returns the weekdays that no visit
    /// falls on, and that their waits are taken not to run on.
    pub fn finish(&mut self) -> Vec<i8> {
        let Some(open) = &self.wanted.open else { return Vec::new() };
        let (visits, closed_weekdays) = self.closed.release(open);
        self.add_outcomes(&visits);
        closed_weekdays
    }

    /// A service may begin on a later day than the one `on` which its customer joined.
    fn add_presence(&mut self, on: On, visits: &[Visit]) {
        let today = self.days.index(on);
        self.days.all[today].has_visit = true;
        if !self.wanted.has_tellers {
            return;
        }
        let mut load = HourLoad { arrived: visits.len() as u64, ..HourLoad::default() };
        for visit in visits {
            let Outcome::Served { at, handle, .. } = visit.outcome else { continue };
            load.timed += u64::from(handle.is_some());
            load.seconds += u64::from(handle.unwrap_or(0));
            let day = match visit.days_waited(self.wanted.calendar) {
                0 => today,
                days => self.days.index(on.later(days.into())),
            };
            let noted = self.teller(visit.teller).noted;
            if noted.0 as usize != day || noted.1 & 1 << at.hour() == 0 {
                let hours = self.days.all[day].hours.entry(visit.teller).or_default();
                *hours |= 1 << at.hour();
                self.by_teller[visit.teller.0 as usize].noted = (day as u32, *hours);
            }
        }
        if let Some(joined) = visits.first().and_then(|visit| visit.joined) {
            self.days.all[today].load[Hour::of(joined).index()].merge(load);
        }
    }

    /// Counts a day for a visit that a filter left out.
    pub fn add_day(&mut self, on: On) {
        self.days.at(on).has_filtered_visit = true;
    }

    #[inline]
    fn teller(&mut self, Teller(number): Teller) -> &mut OfTeller {
        let number = number as usize;
        if self.by_teller.len() <= number {
            self.by_teller.resize_with(number + 1, OfTeller::default);
        }
        &mut self.by_teller[number]
    }

    pub(super) fn merge(&mut self, other: Self, numbers: &Renumbering) {
        for (OfTeller { counts, .. }, number) in other.by_teller.into_iter().zip(0..) {
            self.teller(numbers.teller(Teller(number))).counts.merge(counts);
        }
        self.by_hour.iter_mut().zip(other.by_hour).for_each(|(ours, theirs)| ours.merge(theirs));
        self.untimed.merge(other.untimed);
        self.closed.merge(other.closed, numbers);
        self.timeline.merge(other.timeline);
        self.work.merge(other.work, numbers);
        for (on, theirs) in other.days.all {
            let ours = self.days.at(on);
            ours.has_visit |= theirs.has_visit;
            ours.has_filtered_visit |= theirs.has_filtered_visit;
            ours.load.iter_mut().zip(theirs.load).for_each(|(ours, theirs)| ours.merge(theirs));
            for (teller, hours) in theirs.hours {
                *ours.hours.entry(numbers.teller(teller)).or_default() |= hours;
            }
        }
        for (ours, theirs) in self.breakdowns.iter_mut().zip(other.breakdowns) {
            ours.merge(theirs, numbers);
        }
        if let Some((ours, theirs)) = self.customers.as_mut().zip(other.customers) {
            ours.merge(theirs, numbers);
        }
    }

    pub fn of(&self, Teller(number): Teller) -> Option<&VisitCounts> {
        Some(&self.by_teller.get(number as usize)?.counts)
    }

    pub fn everyone(&self) -> VisitCounts {
        let mut all = self.untimed.clone();
        self.by_hour.iter().for_each(|hour| all.merge(hour.clone()));
        all
    }

    /// How long each teller was present, by the teller's number.
    pub fn presence(&self) -> Vec<Presence> {
        let mut all = vec![Presence::default(); self.by_teller.len()];
        for (&Teller(number), hours) in self.days.all.values().flat_map(|day| &day.hours) {
            all[number as usize].days += 1;
            all[number as usize].hours += u64::from(hours.count_ones());
        }
        all
    }

    /// An hour's load on a date, and those who began a service in it.
    pub fn hour(&self, date: Date, hour: Hour) -> (HourLoad, impl Iterator<Item = Teller>) {
        let day = self.days.all.get(&On::Day(Day::of(date)));
        let tellers = day.into_iter().flat_map(|day| &day.hours);
        let seen = tellers.filter(move |(_, hours)| *hours & 1 << hour.index() != 0);
        (day.map(|day| day.load[hour.index()]).unwrap_or_default(), seen.map(|(&teller, _)| teller))
    }

    /// The days that have a visit, counted or not.
    fn visited(&self) -> impl Iterator<Item = On> {
        self.days
            .all
            .iter()
            .filter(|(_, day)| day.has_visit || day.has_filtered_visit)
            .map(|(&on, _)| on)
    }

    /// The number of days that the input covers.
    pub fn day_count(&self) -> usize {
        self.visited().filter(|on| matches!(on, On::Day(_))).count() + self.undated_files
    }

    /// How many of them have only visits that are left out.
    pub fn empty_day_count(&self) -> usize {
        self.days.all.values().filter(|day| day.has_filtered_visit && !day.has_visit).count()
    }

    /// The dates of the days that have one.
    pub fn dates(&self) -> BTreeSet<Date> {
        self.visited().filter_map(On::date).collect()
    }

    /// The dates with no visit between the first and the last, on weekdays that otherwise have
    /// some. Nothing can be said if a date could not be read.
    pub fn missing_dates(&self) -> Vec<Date> {
        let dates = self.dates();
        let is_unread = |on: On| matches!(on, On::Day(day) if day.date().is_none());
        let (Some(&from), Some(&to), false) =
            (dates.first(), dates.last(), self.visited().any(is_unread))
        else {
            return Vec::new();
        };
        let weekdays: HashSet<_> = dates.iter().map(|date| date.weekday()).collect();
        let is_missing = |date: &Date| !dates.contains(date) && weekdays.contains(&date.weekday());
        Span { from, to }.dates().filter(is_missing).collect()
    }
}
