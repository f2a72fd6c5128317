//! Noticing an export that starts late in its period, or stops early.

use std::collections::BTreeSet;

use crate::notes::Notes;
use crate::text::count;
use crate::time::{Date, Day, NamedSpan};
use crate::warning;

/// With fewer days in the period, there is no telling how far apart they usually are.
const LEAST_DAYS: usize = 5;
/// A long weekend is no gap, even where every day has rows.
const LONG_WEEKEND: i64 = 3;
const RECENT: usize = 2048;

/// The days on which there is a row.
#[derive(Debug, Default)]
pub struct ExportDays {
    all: BTreeSet<Day>,
    /// Most of them again, each at the place that its number gives it, where it is sooner found.
    recent: Vec<Option<Day>>,
}

impl ExportDays {
    pub(crate) fn add(&mut self, days: impl Iterator<Item = Day>) {
        self.recent.resize(RECENT, None);
        let recent = &mut self.recent[..RECENT];
        for day in days {
            let place = &mut recent[day.number() as usize % RECENT];
            if *place != Some(day) {
                *place = Some(day);
                self.all.extend(Some(day).filter(|day| day.is_known()));
            }
        }
    }

    /// In order.
    pub fn dates(&self) -> Vec<Date> {
        self.all.iter().filter_map(|day| day.date()).collect()
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.all.extend(other.all);
    }

    /// Warns if either end of the period is bare for far longer than any stretch within it.
    pub(crate) fn warn_of_gap(&self, period: NamedSpan, notes: &mut Notes) {
        let (from, to) = (Day::of(period.span.from), Day::of(period.span.to));
        let within: Vec<_> = self.all.range(from..=to).copied().collect();
        let (Some(&first), Some(&last)) = (self.all.first(), self.all.last()) else { return };
        let days = |from: Day, to: Day| to.since(from).unwrap_or(0);
        let longest = within.windows(2).map(|pair| days(pair[0], pair[1]) - 1).max().unwrap_or(0);
        let most_allowed = (3 * longest).max(LONG_WEEKEND).max(days(from, to) / 20);
        for (gap, day, edge, side) in [
            (days(from, first), first, "start", "after the start"),
            (days(last, to), last, "stop", "before the end"),
        ] {
            if let Some(date) =
                day.date().filter(|_| gap > most_allowed && within.len() >= LEAST_DAYS)
            {
                notes.warn(warning::PARTIAL_PERIOD, None, || {
                    format!(
                        "the rows {edge} on {date}, {} {side} of {period}; export the whole \
                         period, or choose the days with --from and --to",
                        count(gap as u64, "day")
                    )
                });
            }
        }
    }
}

#[test]
fn only_a_gap_far_longer_than_the_others_draws_a_warning() {
    let march = crate::time::Length::Month.around(jiff::civil::date(2024, 3, 1));
    let warns = |from: i64, to: i64, weekdays: u32| {
        let days = (from..=to).map(|day| Day::of(march.from).later(day - 1));
        let (mut export, mut notes) = (ExportDays::default(), Notes::default());
        export.add(days.filter(|day| day.weekday() < weekdays));
        export.warn_of_gap(crate::time::BusinessCalendar::default().name(march), &mut notes);
        !notes.is_empty()
    };
    assert!(warns(1, 10, 7) && warns(11, 31, 7) && warns(-30, 22, 5));
    // Easter, a shop that opens on Mondays, and too few days to tell.
    assert!(!warns(1, 28, 5) && !warns(1, 31, 1) && !warns(1, 3, 7));
}
