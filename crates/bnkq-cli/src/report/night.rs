//! The near-empty hours that charts and tables leave out.

use intake::text::grouped;

use super::contents::Report;
use super::figures::Figures;
use super::hours::HourFigures;
use crate::hours::Hour;

/// An hour is quiet if it has less than this share of the busiest one's customers.
const QUIET: f64 = 0.05;
/// The index of the hour that a night is taken to hold, if that hour is quiet.
const SMALL_HOUR: usize = 4;

/// One run of quiet hours, which may pass midnight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Night {
    first: usize,
    length: usize,
}

impl Night {
    /// For a place that is busy at night, this is its longest run of quiet hours.
    pub(super) fn of(volumes: [f64; 24]) -> Self {
        let most = volumes.into_iter().fold(0.0, f64::max);
        let is_quiet = |hour: &usize| volumes[hour % 24] < most * QUIET;
        let runs = (0..24)
            .map(|first| Self { first, length: (first..first + 24).take_while(is_quiet).count() });
        let best = runs.rev().max_by_key(|run| (run.holds(SMALL_HOUR), run.length));
        best.unwrap_or(Self { first: 0, length: 0 })
    }

    pub(super) fn holds(self, hour: usize) -> bool {
        (hour + 24 - self.first) % 24 < self.length
    }

    /// How many hours after the end of the night this one starts.
    pub(super) fn place(self, hour: usize) -> usize {
        (hour + 48 - self.first - self.length) % 24
    }

    /// The other hours, from the end of the night to its start.
    pub(super) fn day(self) -> Vec<Hour> {
        let mut hours: Vec<_> = Hour::all().filter(|hour| !self.holds(hour.index())).collect();
        hours.sort_by_key(|hour| self.place(hour.index()));
        hours
    }
}

impl Report<'_> {
    pub(super) fn night(&self) -> Night {
        let mut volumes = [0.0; 24];
        for row in &self.hours {
            volumes[row.hour.index()] = row.figures.arrived.max(row.figures.served) as f64;
        }
        Night::of(volumes)
    }

    /// The hours outside the night.
    pub(super) fn day_hours(&self) -> Vec<&HourFigures> {
        let row = |hour| self.hours.iter().find(|row| row.hour == hour);
        self.night().day().into_iter().filter_map(row).collect()
    }

    /// Owns up to the night, if anyone came or was served in it.
    pub(super) fn night_sentence(&self) -> Option<String> {
        let arrived = self.at_night(|figures| figures.arrived);
        let served = self.at_night(|figures| figures.served);
        (arrived + served > 0).then(|| {
            format!(
                "Near-empty hours are left out: {} arrived and {} served.",
                grouped(arrived),
                grouped(served)
            )
        })
    }

    pub(super) fn at_night(&self, count: fn(&Figures) -> u64) -> u64 {
        let night = self.night();
        let rows = self.hours.iter().filter(|row| night.holds(row.hour.index()));
        rows.map(|row| count(&row.figures)).sum()
    }
}

#[test]
fn the_day_is_what_the_night_leaves() {
    let day = |busy: &[usize]| {
        let volumes = std::array::from_fn(|hour| if busy.contains(&hour) { 100.0 } else { 2.0 });
        Night::of(volumes).day().into_iter().map(Hour::index).collect::<Vec<_>>()
    };
    assert_eq!(day(&[9, 11]), [9, 10, 11]);
    assert_eq!(day(&[0, 22, 23]), [22, 23, 0]);
    assert_eq!(day(&[23, 1, 4]), [23, 0, 1, 2, 3, 4]);
    assert_eq!(day(&[6, 22]), Vec::from_iter(6..=22));
    assert_eq!(day(&[]), Vec::from_iter(0..24));
}
