//! What `--hours` means for the visits of a table.
//!
//! | A customer who | Has |
//! |---|---|
//! | came and left in closed time | left closed, which counts against neither rate |
//! | is served in closed time | waited in that stretch of it too, unless it is a whole night |
//! | is any other | waited only while the branch was open |

use std::ops::Range;

use intake::time::{BusinessCalendar, DAY};

use crate::clock::{HOUR, Stretch};
use crate::visit::{On, Outcome, Visit};
use crate::week::Week;

const WEEK: i64 = 7 * DAY as i64;
/// One who is served after more closed time than this went home in between.
const LONGEST_SERVED_OUT: i64 = 6 * HOUR as i64;

#[derive(Clone, Debug)]
pub struct OpenTime {
    pub week: Week,
    calendar: BusinessCalendar,
    dated: Cycle,
    /// With no date to give the weekday, the hours of any weekday are open.
    undated: Cycle,
}

/// The open stretches of a week, in seconds from Monday's midnight. It repeats without end.
#[derive(Clone, Debug)]
struct Cycle(Vec<Range<i64>>);

/// From joining until service or leaving, in the seconds of a cycle.
struct Stay<'a> {
    cycle: &'a Cycle,
    start: i64,
    end: i64,
}

impl OpenTime {
    pub fn new(week: Week, calendar: BusinessCalendar) -> Self {
        let any_day = Stretch::union((0..7).flat_map(|weekday| week.on(weekday).to_vec()));
        let dated = Cycle::new(|weekday| week.on(weekday));
        Self { undated: Cycle::new(|_| &any_day), dated, week, calendar }
    }

    /// The same hours, on only those weekdays that are marked.
    pub fn only_on(&self, weekdays: [bool; 7]) -> Self {
        let hours = |day: i8| if weekdays[day as usize] { self.week.on(day) } else { &[] };
        Self { dated: Cycle::new(hours), ..self.clone() }
    }

    /// What became of a visit, once closed time is taken out.
    pub fn outcome(&self, visit: &Visit) -> Outcome {
        let Some(Stay { cycle, start, end }) = self.stay(visit) else { return visit.outcome };
        let open = cycle.open_before(end) - cycle.open_before(start);
        // A length that closed time has no part in stands as it is, even if the clocks changed.
        let shortened = |length: u32, running: i64| {
            if running == end - start { length } else { length.min(running as u32) }
        };
        match visit.outcome {
            Outcome::Served { at, wait, handle } => {
                let served_out = cycle.closed_for(end).min(end - start);
                let running = open + if served_out <= LONGEST_SERVED_OUT { served_out } else { 0 };
                Outcome::Served { at, wait: wait.map(|wait| shortened(wait, running)), handle }
            }
            Outcome::Left { .. } if open == 0 && cycle.closed_for(start + 1) > 0 => {
                Outcome::LeftClosed
            }
            Outcome::Left { waited } => {
                Outcome::Left { waited: waited.map(|waited| shortened(waited, open)) }
            }
            other => other,
        }
    }

    /// Closing time itself is open.
    pub fn is_closed_at_both_ends(&self, visit: Visit) -> bool {
        self.stay(&visit).is_some_and(|Stay { cycle, start, end }| {
            [start, end]
                .into_iter()
                .all(|at| cycle.closed_for(at).min(cycle.closed_for(at + 1)) > 0)
        })
    }

    /// The days of a visit's start and end, from 0 for the Monday of its week, if it has a date.
    pub fn days(&self, visit: &Visit) -> Option<[usize; 2]> {
        let stay = self.stay(visit).filter(|_| weekday(visit.on).is_some())?;
        Some([stay.start, stay.end].map(|at| (at / i64::from(DAY)) as usize))
    }

    /// A stay of unknown length is taken to end as it starts.
    fn stay(&self, visit: &Visit) -> Option<Stay<'_>> {
        let joined = visit.joined?;
        let is_next_date = self.calendar.day_starts.is_some_and(|start| joined < start);
        let days = weekday(visit.on).unwrap_or(0) + u32::from(is_next_date);
        let start = i64::from(days * DAY + joined.seconds());
        let end = match visit.outcome {
            Outcome::Served { at, wait: Some(wait), .. } => {
                // Hours go by the clock, which a change may have put an hour on or back.
                let end = start + i64::from(wait);
                let shows_service =
                    |end: &i64| end.rem_euclid(DAY.into()) == i64::from(at.seconds());
                let shifted = [end + i64::from(HOUR), end - i64::from(HOUR)];
                shifted.into_iter().find(shows_service).filter(|&end| end >= start).unwrap_or(end)
            }
            Outcome::Left { waited: Some(waited) } => start + i64::from(waited),
            _ => start,
        };
        let cycle = if weekday(visit.on).is_some() { &self.dated } else { &self.undated };
        Some(Stay { cycle, start, end })
    }
}

fn weekday(on: On) -> Option<u32> {
    if let On::Day(day) = on { day.is_known().then(|| day.weekday()) } else { None }
}

impl Cycle {
    fn new<'a>(hours_on: impl Fn(i8) -> &'a [Stretch]) -> Self {
        // Sunday's hours may run into Monday, so the Sunday before is taken too.
        let stretches = (0..8).flat_map(|day: u32| {
            let shifted = move |open: &Stretch| Stretch {
                start: day * DAY + open.start,
                end: day * DAY + open.end,
            };
            hours_on((day as i8 + 6) % 7).iter().map(shifted)
        });
        let week = Stretch { start: DAY, end: 8 * DAY };
        let within = Stretch::union(stretches).into_iter().filter_map(|open| open.within(week));
        Self(within.map(|open| i64::from(open.start - DAY)..i64::from(open.end - DAY)).collect())
    }

    /// The open seconds from the first Monday until a moment.
    fn open_before(&self, at: i64) -> i64 {
        let open_until = |end: i64| -> i64 {
            self.0.iter().map(|open| end.clamp(open.start, open.end) - open.start).sum()
        };
        at / WEEK * open_until(WEEK) + open_until(at % WEEK)
    }

    /// For how long the branch has been closed, up to a moment.
    fn closed_for(&self, at: i64) -> i64 {
        let at = at % WEEK;
        let last_week = self.0.last().map_or(-WEEK, |open| open.end - WEEK);
        let begun = self.0.iter().rfind(|open| open.start < at);
        (at - begun.map_or(last_week, |open| open.end)).max(0)
    }
}

#[test]
fn a_wait_runs_while_the_branch_is_open() {
    use intake::time::{Date, Day};

    use crate::visit::{Label, Teller};

    let hours =
        ["Mon-Fri 08:00-12:00,13:00-16:00", "Sun 22:00-02:00"].map(|text| text.parse().unwrap());
    let open = OpenTime::new(Week::given(&hours).unwrap(), BusinessCalendar::default());
    // A day of March 2024, in which the 8th is a Friday, and the minutes on the clock and counted.
    for (day, joined, minutes, was_served, counted) in [
        (8, "15:30", 3875, true, Some(35 + 240)),
        (7, "15:30", 995, true, Some(35)),
        (7, "15:30", 985, true, Some(30)),
        (7, "15:50", 25, true, Some(25)),
        (7, "07:40", 25, true, Some(5)),
        (7, "11:55", 70, true, Some(10)),
        (7, "10:00", 20, true, Some(20)),
        (7, "15:50", 25, false, Some(10)),
        (7, "07:40", 25, false, Some(5)),
        (7, "08:00", 0, false, Some(0)),
        (11, "01:00", 3, false, Some(3)),
        (7, "16:00", 0, false, None),
        (7, "12:10", 30, false, None),
        (9, "10:00", 5, false, None),
    ] {
        let joined: record_parse::Time = joined.parse().unwrap();
        let at = joined.wrapping_add(minutes * 60);
        let after = |minutes: i64| match Some(minutes as u32 * 60) {
            wait if was_served => Outcome::Served { at, wait, handle: None },
            waited => Outcome::Left { waited },
        };
        let visit = Visit {
            teller: Teller::default(),
            branch: Label::default(),
            kind: Label::default(),
            on: On::Day(Day::of(Date::new(2024, 3, day).unwrap())),
            joined: Some(joined),
            outcome: after(minutes),
        };
        assert_eq!(open.outcome(&visit), counted.map_or(Outcome::LeftClosed, after), "{visit:?}");
    }
}
