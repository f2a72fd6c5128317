//! A branch's week in a workbook: a grid of shifts to print, and a chart of tellers over demand.

use std::collections::BTreeSet;

use report_io::sheet::{Drawn, Sheet, Value};

use super::summary::RotaSummary;
use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::forecast::{Day, Worked};

impl<'a> RotaSummary<'a> {
    /// The tellers on each shift, with a column for each weekday.
    pub(super) fn grid_sheet(&self, days: &'a [Day]) -> Sheet<'a> {
        let shifts = self.on(days).flat_map(|(_, worked)| &worked.shifts);
        let times: BTreeSet<_> = shifts.map(|shift| shift.time).collect();
        let mut sheet = Sheet::of(self.title_of(days), times);
        sheet.for_people("Shift", |time| Value::text(time)).name();
        for (day, worked) in self.on(days) {
            sheet.for_people(weekday_name(day.demand.weekday), |&time| {
                let shift = worked.shifts.iter().find(|shift| shift.time == time);
                shift.map(|shift| Value::Count(shift.tellers.into()))
            });
        }
        sheet.finish()
    }

    /// Each period of the week, with its demand and the tellers who are on.
    pub(super) fn cover_sheet(&self, days: &'a [Day]) -> Sheet<'a> {
        let periods = self.on(days).flat_map(|(day, worked)| {
            day.demand.periods.iter().map(move |period| (day, worked, period))
        });
        let mut sheet = Sheet::of(format!("Cover of {}", self.title_of(days)), periods);
        sheet
            .for_people("When", |(day, _, period)| {
                Value::Text(format!(
                    "{} {}",
                    day.demand.weekday_at(period.time.start),
                    period.time.start_clock()
                ))
            })
            .name();
        sheet.for_people("Demand", |(.., period)| Value::number(period.customers, 1));
        sheet.for_people("Work", |(.., period)| {
            Value::number(period.customers * period.handle / f64::from(period.time.seconds()), 1)
        });
        sheet.for_people("Tellers", |(_, worked, period)| {
            Value::number(tellers(worked, period.time), 1)
        });
        sheet.note("Work: how many tellers the demand would keep serving without a pause.");
        let series = [("Tellers", Drawn::Columns), ("Work", Drawn::Line)];
        sheet.finish().with_chart(self.title_of(days), &series)
    }
}

/// How many are on during this time, on average.
fn tellers(worked: &Worked, time: Stretch) -> f64 {
    let shifts = worked.shifts.iter();
    let hours = shifts.filter_map(|it| Some(it.time.within(time)?.hours() * f64::from(it.tellers)));
    hours.sum::<f64>() / time.hours()
}
