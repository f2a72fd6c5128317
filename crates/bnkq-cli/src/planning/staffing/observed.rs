//! What the input shows of each interval of each weekday.

use std::collections::BTreeMap;

use intake::Problem;
use intake::text::quote;
use intake::time::{DAY, Date};

use crate::clock::Stretch;
use crate::planning::door;
use crate::settings::Settings;
use crate::tally::{Days, Tally, UNKNOWN};

/// An interval's own mean handle time is trusted from this many services.
const ENOUGH_HANDLES: u64 = 10;

/// By branch.
pub type Observed<'a> = BTreeMap<Option<&'a str>, Week>;

/// By weekday, which is `None` for visits with no date, and then by interval.
pub type Week = BTreeMap<Option<i8>, Vec<Figures>>;

/// An interval on a mean day, with `--demand` and `--handle` applied.
#[derive(Clone, Copy)]
pub struct Figures {
    pub days: u64,
    pub demand: f64,
    pub handle: f64,
    /// The tellers who began a service.
    pub seen: f64,
}

/// An interval on all its days.
#[derive(Clone, Copy, Default)]
struct Sums {
    arrivals: u64,
    handles: u64,
    handle_seconds: u64,
    tellers: u64,
}

/// Fails if it is not known how long a service takes.
pub fn observe<'a>(tally: &'a Tally, settings: &Settings) -> Result<Observed<'a>, Problem> {
    let Some(details) = &tally.details else { return Ok(Observed::new()) };
    let dates = details.dates();
    let day_count = |day: Option<i8>| match day {
        Some(_) => dates.iter().filter(|&&date| weekday(Some(date)) == day).count(),
        None => details.day_count() - dates.len(),
    };
    let mean = |seconds: u64, count: u64| (seconds > 0).then(|| seconds as f64 / count as f64);

    let mut observed = Observed::new();
    for (branch, days) in tally.branches() {
        let sums = sums(tally, &days, settings);
        let total = |part: fn(&Sums) -> u64| sums.values().flatten().map(part).sum();
        let given = settings.handle.map(f64::from);
        let usual = given.or(mean(total(|sums| sums.handle_seconds), total(|sums| sums.handles)));
        let usual = usual.ok_or_else(|| no_handle(branch))?;
        let week = sums.iter().map(|(&weekday, intervals)| {
            let days = day_count(weekday).max(1) as u64;
            let figures = |sums: &Sums| {
                let own = mean(sums.handle_seconds, sums.handles);
                Figures {
                    days,
                    demand: sums.arrivals as f64 / days as f64 * settings.demand.fraction(),
                    handle: given
                        .or(own.filter(|_| sums.handles >= ENOUGH_HANDLES))
                        .unwrap_or(usual),
                    seen: sums.tellers as f64 / days as f64,
                }
            };
            (weekday, intervals.iter().map(figures).collect())
        });
        observed.insert(branch, week.collect());
    }
    Ok(observed)
}

/// Every weekday is there, whether or not anyone came.
fn sums(tally: &Tally, days: &Days<'_>, settings: &Settings) -> BTreeMap<Option<i8>, Vec<Sums>> {
    let length = settings.interval;
    let blank = vec![Sums::default(); (DAY / length) as usize];
    let nobody = tally.tellers.nameless();
    let mut sums: BTreeMap<_, _> = (0..7).map(|weekday| (Some(weekday), blank.clone())).collect();
    for &(on, day) in days {
        let intervals = sums.entry(weekday(on.date())).or_insert_with(|| blank.clone());
        let open = open_on(weekday(on.date()), settings).unwrap_or_default();
        for customer in day.customers() {
            let joined = door::let_in(customer, &open).joined;
            let interval = &mut intervals[(joined / length) as usize];
            interval.arrivals += 1;
            let is_known = u64::from(customer.handle != UNKNOWN);
            interval.handles += is_known;
            interval.handle_seconds += is_known * u64::from(customer.handle);
        }
        for (&(teller, word), &bits) in &day.began {
            let mut bits = if Some(teller) == nobody { 0 } else { bits };
            while bits != 0 {
                intervals[(word * 64 + bits.trailing_zeros()) as usize].tellers += 1;
                bits &= bits - 1;
            }
        }
    }
    sums
}

/// When `--hours` opens the branch on a weekday's own clock, or with no weekday on any.
pub(super) fn open_on(weekday: Option<i8>, settings: &Settings) -> Option<Vec<Stretch>> {
    let week = settings.week.as_ref()?;
    let mut open = Vec::new();
    for day in weekday.map_or(0..=6, |day| day..=day) {
        open.extend(
            week.on(day).iter().filter_map(|time| time.within(Stretch { start: 0, end: DAY })),
        );
        let night = week.on(day - 1).iter().filter(|time| time.end > DAY);
        open.extend(
            night
                .map(|time| Stretch { start: time.start.saturating_sub(DAY), end: time.end - DAY }),
        );
    }
    Some(Stretch::union(open))
}

/// From 0 for Monday, or `None` with no date.
fn weekday(date: Option<Date>) -> Option<i8> {
    date.map(|date| date.weekday().to_monday_zero_offset())
}

fn no_handle(branch: Option<&str>) -> Problem {
    let place = branch.map(|branch| format!(" in {}", quote(branch))).unwrap_or_default();
    Problem::new(format!("--staff needs to know how long a service takes{place}, and the input does not say"))
        .help("give the mean, as in --handle 3m, or name a column with --column handle=HEADER or --column ended=HEADER")
}
