//! One thread's tallies of a table, and the numbers that its names have in them.

use foldhash::HashMap;
use intake::Notes;
use intake::table::{Column, Entry, NAMES, PlainRow};
use intake::time::{Day, Moment};
use record_parse::Time;

use super::Visits;
use crate::tally::Tally;
use crate::visit::{Label, On, Outcome, Teller, Visit};

/// The places of the columns among a plan's names.
const TELLER: usize = 0;
pub(super) const BRANCH: usize = 1;
const TYPE: usize = 2;

/// How many visits go to the tally at a time.
const PENDING: usize = 256;

pub(super) struct Counter {
    now: Numbered,
    before: Numbered,
    undated: On,
    has_dates: bool,
}

struct Numbered {
    tally: Tally,
    /// Visits that are not yet in the tally.
    pending: Vec<Visit>,
    /// By the numbers of a row's names. Most tellers have one branch, so their last is at hand.
    all: HashMap<[u32; NAMES], Names>,
    last: Vec<Option<([u32; NAMES], Names)>>,
}

#[derive(Clone, Copy)]
struct Names {
    teller: Teller,
    branch: Label,
    kind: Label,
}

/// A visit, and whether it is in the period before.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub visit: Visit,
    is_previous: bool,
}

impl Counter {
    pub(super) fn new(visits: &Visits, undated: On) -> Self {
        let numbered = |tally: &Tally| Numbered {
            tally: tally.blank(),
            pending: Vec::new(),
            all: HashMap::default(),
            last: Vec::new(),
        };
        Self {
            now: numbered(&visits.now),
            before: numbered(&visits.before),
            undated,
            has_dates: false,
        }
    }

    /// The visit of a row, on this day.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        entry: &Entry<'_>,
        day: Option<Day>,
        joined: Option<Moment>,
        outcome: Outcome,
    ) -> Placed {
        let is_previous = entry.is_previous;
        let Names { teller, branch, kind } = self.period(is_previous).names(entry);
        self.has_dates |= day.is_some();
        let on = day.map_or(self.undated, On::Day);
        let joined = joined.map(|moment| moment.time);
        Placed { visit: Visit { teller, branch, kind, on, joined, outcome }, is_previous }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, placed: &Placed) {
        self.period(placed.is_previous).add(placed.visit);
    }

    /// Counts the visit of a plain row, if an earlier one had the same names.
    #[inline(always)]
    pub(super) fn add_if_known(
        &mut self,
        row: &PlainRow<'_>,
        day: Option<Day>,
        joined: Time,
        outcome: Outcome,
    ) -> Option<()> {
        let on = day.map_or(self.undated, On::Day);
        let (own, key) = (self.period(row.is_previous()), row.numbers());
        let Names { teller, branch, kind } =
            own.last(key).or_else(|| own.all.get(&key).copied())?;
        own.add(Visit { teller, branch, kind, on, joined: Some(joined), outcome });
        self.has_dates |= day.is_some();
        Some(())
    }

    /// Counts the day of a row that is of another kind of service than the one asked for.
    pub(super) fn add_day(
        &mut self,
        entry: &mut Entry<'_>,
        date: Option<Column>,
        times: &[Option<Column>],
    ) {
        let notes = &mut Notes::default();
        let dated = |&column| entry.moment(column, notes).ok()?.filter(|it| it.day.is_some());
        let moment = times.iter().filter(|_| date.is_none()).find_map(dated);
        let Some(day) = day_of(entry, date, moment, notes) else { return };
        self.has_dates = true;
        if let Some(details) = &mut self.period(entry.is_previous).tally.details {
            details.add_day(On::Day(day));
        }
    }

    #[inline(always)]
    fn period(&mut self, is_previous: bool) -> &mut Numbered {
        if is_previous { &mut self.before } else { &mut self.now }
    }

    pub(super) fn teller_name(&mut self, placed: &Placed) -> String {
        self.period(placed.is_previous).tally.tellers.name(placed.visit.teller)
    }

    /// Returns whether any visit had a date.
    pub(super) fn merge_into(self, visits: &mut Visits) -> bool {
        visits.now.merge(self.now.finish());
        visits.before.merge(self.before.finish());
        self.has_dates
    }
}

impl Numbered {
    #[inline(always)]
    fn add(&mut self, visit: Visit) {
        self.pending.push(visit);
        if self.pending.len() == PENDING {
            self.tally.add(&self.pending);
            self.pending.clear();
        }
    }

    fn finish(mut self) -> Tally {
        self.tally.add(&self.pending);
        self.tally
    }

    #[inline(always)]
    fn names(&mut self, entry: &Entry<'_>) -> Names {
        let key = entry.numbers();
        self.last(key).unwrap_or_else(|| self.other_names(entry, key))
    }

    #[inline(always)]
    fn last(&self, key: [u32; NAMES]) -> Option<Names> {
        let (last, names) = (*self.last.get(key[TELLER] as usize)?)?;
        (last == key).then_some(names)
    }

    #[inline(never)]
    fn other_names(&mut self, entry: &Entry<'_>, key: [u32; NAMES]) -> Names {
        let names = *self.all.entry(key).or_insert_with(|| {
            let teller = match (entry.name(BRANCH), entry.name(TELLER)) {
                (Some(branch), Some(teller)) => format!("{branch}/{teller}"),
                (_, teller) => teller.unwrap_or_default().to_owned(),
            };
            Names {
                teller: self.tally.tellers.number(teller),
                branch: self.tally.label(entry.name(BRANCH).unwrap_or_default()),
                kind: self.tally.label(entry.name(TYPE).unwrap_or_default()),
            }
        });
        let teller = key[TELLER] as usize;
        self.last.resize(self.last.len().max(teller + 1), None);
        self.last[teller] = Some((key, names));
        names
    }
}

/// The day of a row: that in its date column, or else that of its time.
#[inline(always)]
pub(super) fn day_of(
    entry: &mut Entry<'_>,
    date: Option<Column>,
    moment: Option<Moment>,
    notes: &mut Notes,
) -> Option<Day> {
    let day = entry.date.map(Day::Known).or_else(|| entry.day(date, notes));
    day.or(moment.and_then(|moment| moment.day))
}
