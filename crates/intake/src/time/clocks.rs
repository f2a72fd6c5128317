//! The nights on which the clocks of a zone change.

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::day::{DAY, Day, Moment};

/// Changes are known from 1970 until this year.
const LAST_YEAR: i16 = 2100;

/// The default has none.
#[derive(Clone, Debug, Default)]
pub struct ClockChanges(Arc<[Change]>);

#[derive(Debug)]
struct Change {
    /// What the clock shows as it is changed.
    from: Moment,
    /// Seconds ahead of UTC.
    old_offset: i32,
    new_offset: i32,
}

/// The seconds that a clock has counted since the calendar began. With no date, since midnight.
fn on_clock(moment: Moment) -> i64 {
    let days = moment.day.map_or(0, Day::number);
    i64::from(days) * i64::from(DAY) + i64::from(moment.time.seconds())
}

impl ClockChanges {
    pub fn of(zone: &TimeZone) -> Self {
        let mut offset = zone.to_offset(Timestamp::UNIX_EPOCH);
        let changes = zone.following(Timestamp::UNIX_EPOCH).map_while(|change| {
            let old = std::mem::replace(&mut offset, change.offset());
            let shown = old.to_datetime(change.timestamp());
            (shown.year() <= LAST_YEAR).then(|| Change {
                from: Moment::of(shown, None),
                old_offset: old.seconds(),
                new_offset: offset.seconds(),
            })
        });
        Self(changes.collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The offsets that a moment may have, if they are known. The two differ only in the hour that
    /// comes twice, or that is skipped.
    #[inline(always)]
    pub fn offsets(&self, moment: Moment) -> Option<[i32; 2]> {
        if moment.offset.is_some() || self.is_empty() {
            return moment.offset.map(|offset| [offset; 2]);
        }
        moment.day.filter(|day| day.is_known())?;
        Some(self.offsets_when_showing(on_clock(moment)))
    }

    fn offsets_when_showing(&self, shown: i64) -> [i32; 2] {
        let next = self.0.partition_point(|change| change.unclear().end <= shown);
        match self.0.get(next) {
            Some(change) if change.unclear().contains(&shown) => {
                [change.old_offset, change.new_offset]
            }
            _ => [self.offset_before(next); 2],
        }
    }

    /// Seconds on a scale that no change of clocks disturbs.
    pub fn instant(&self, moment: Moment) -> i64 {
        on_clock(moment) - self.offsets(moment).map_or(0, |[offset, _]| i64::from(offset))
    }

    /// What the clock shows so many seconds later, or earlier if negative.
    #[inline]
    pub fn later(&self, moment: Moment, seconds: i64) -> Moment {
        let known = self.offsets(moment).filter(|_| !self.is_empty() && moment.day.is_some());
        let Some([old, _]) = known else { return moment.later(seconds) };
        let instant = on_clock(moment) - i64::from(old) + seconds;
        let new = self.offset_before(self.0.partition_point(|change| change.instant() <= instant));
        Moment { offset: Some(new), ..moment.later(seconds + i64::from(new - old)) }
    }

    /// Each day on which the clocks go back, and its seconds that come twice.
    pub fn repeated_hours(&self) -> impl Iterator<Item = (Day, Range<u32>)> {
        self.0.iter().filter_map(|change| {
            let length = u32::try_from(change.old_offset - change.new_offset).ok()?;
            let start = change.from.later(-i64::from(length));
            Some((start.day?, start.time.seconds()..start.time.seconds() + length))
        })
    }

    /// The offset in force before the change that has this place, or after the last.
    fn offset_before(&self, place: usize) -> i32 {
        let after_last = self.0.last().map_or(0, |last| last.new_offset);
        self.0.get(place).map_or(after_last, |change| change.old_offset)
    }
}

impl Change {
    fn instant(&self) -> i64 {
        on_clock(self.from) - i64::from(self.old_offset)
    }

    /// What the clock shows twice, or never.
    fn unclear(&self) -> Range<i64> {
        let from = on_clock(self.from);
        let to = self.instant() + i64::from(self.new_offset);
        from.min(to)..from.max(to)
    }
}

#[test]
fn a_later_moment_is_what_the_zone_shows() {
    for name in ["America/Chicago", "America/Santiago", "Australia/Lord_Howe", "Asia/Tokyo"] {
        let zone = TimeZone::get(name).unwrap();
        let changes = ClockChanges::of(&zone);
        let shown = |second: i64| {
            let instant = Timestamp::from_second(second).unwrap();
            Moment::of(zone.to_datetime(instant), Some(zone.to_offset(instant).seconds()))
        };
        // All of 2024, in steps of under half an hour.
        for second in (1_704_067_200..1_735_689_600).step_by(1777) {
            let now = shown(second);
            assert_eq!(changes.later(now, 5400), shown(second + 5400), "{name} {second}");
            let offsets = changes.offsets(Moment { offset: None, ..now });
            assert_eq!(offsets.is_none(), name == "Asia/Tokyo");
            assert!(offsets.is_none_or(|offsets| offsets.contains(&now.offset.unwrap())));
        }
    }
}
