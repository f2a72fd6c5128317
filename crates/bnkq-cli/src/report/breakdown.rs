//! The rows of a breakdown, in the order of the calendar.

use foldhash::HashMap;
use intake::time::{Length, Weekday};
use report_io::sheet::Value;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::figures::Figures;
use crate::clock::clock;
use crate::hours::{Hour, weekday_name};
use crate::settings::By;
use crate::tally::{Breakdown, BreakdownKey, DayKey, Details, RowCounts, Tally};

#[derive(Debug, Serialize)]
pub(super) struct BreakdownRow {
    #[serde(skip)]
    pub key: BreakdownKey,
    #[serde(flatten)]
    pub names: KeyValues,
    /// How many of the input's days the row could hold, such as all its Mondays.
    pub days: usize,
    #[serde(flatten)]
    pub figures: Figures,
    pub tellers_seen: usize,
}

impl BreakdownRow {
    pub(super) fn daily_arrivals(&self) -> f64 {
        self.figures.arrived as f64 / self.days.max(1) as f64
    }
}

/// A row's value for each key, in the order of `--by`.
#[derive(Debug)]
pub(super) struct KeyValues(pub Vec<(By, Value)>);

impl Serialize for KeyValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (by, value) in &self.0 {
            map.serialize_entry(&by.name(), &(*value != Value::None).then(|| value.to_string()))?;
        }
        map.end()
    }
}

pub(super) fn rows(
    breakdown: &Breakdown,
    tally: &Tally,
    details: &Details,
    target: Option<u32>,
) -> Vec<BreakdownRow> {
    let (dates, calendar) = (details.dates(), details.wanted.calendar);
    let mut days = HashMap::default();
    days.insert(breakdown.day_key(None), details.day_count() - dates.len());
    dates.into_iter().for_each(|date| *days.entry(breakdown.day_key(Some(date))).or_default() += 1);

    let teller = |key: &BreakdownKey| {
        key.teller.map(|teller| tally.tellers.name(teller)).filter(|name| !name.is_empty())
    };
    let name = |key: &BreakdownKey, by: By| match by {
        By::Month => key.days.month.map(|date| Value::Text(Length::Month.label(date))),
        By::Week => key.days.week.map(|date| Value::Text(calendar.week().label(date))),
        By::Day => key.days.day.map(Value::Date),
        By::Weekday => key.days.weekday.map(weekday_name).map(Value::text),
        By::Hour => key.hour.map(Value::text),
        By::Interval => key.interval.map(clock).map(Value::Text),
        By::Branch => tally.label_name(key.branch).map(Value::text),
        By::Type => tally.label_name(key.kind).map(Value::text),
        By::Teller => teller(key).map(Value::Text),
    };
    let nobody = tally.nobody();
    let row = |(key, counts): (&BreakdownKey, &RowCounts)| BreakdownRow {
        key: *key,
        names: KeyValues(breakdown.by.iter().map(|&by| (by, name(key, by).into())).collect()),
        days: days.get(&key.days).copied().unwrap_or(0),
        figures: Figures::of(&counts.visits, target),
        tellers_seen: counts.tellers.iter().filter(|&&teller| Some(teller) != nobody).count(),
    };
    let mut rows: Vec<_> = breakdown.rows.all.iter().map(row).collect();
    rows.sort_by_cached_key(|BreakdownRow { key, .. }| {
        let labels = [key.branch, key.kind].map(|label| tally.label_name(label));
        let first_weekday = calendar.week_starts.map_or(0, Weekday::to_monday_zero_offset);
        let weekday = key.days.weekday.map(|day| (day - first_weekday).rem_euclid(7));
        // An hour or an interval that the day starts in comes first.
        let hour = key.hour.map(Hour::last_second);
        let interval = key.interval.map(|start| start + details.wanted.interval - 1);
        let times = [hour, interval].map(|end| end.map(|end| calendar.seconds_into_day(end)));
        (DayKey { weekday, ..key.days }, times, labels, teller(key))
    });
    rows
}
