//! The tables of a plan and of a rota.

use intake::text::listed;
use report_io::sheet::{Sheet, Value};

use super::rota;
use super::summary::{StaffingReport, hours, title};
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Source, worked_hours};
use crate::planning::staffing::Interval;
use crate::week::stretches;

/// One day, or all of them as a total.
#[derive(Clone, Copy)]
struct DayRow<'a> {
    days: &'a [Day],
    day: Option<&'a Day>,
}

impl<'a> StaffingReport<'a> {
    /// With a rota of their own, the user has its shifts already, and wants their forecast.
    pub fn csv(self) -> Sheet<'a> {
        if self.settings.finds_rota() {
            return shift_sheet(self.days());
        }
        if self.settings.rota.is_none() {
            return self.interval_sheet();
        }
        let mut sheet =
            Sheet::of(title(Source::Given), forecast::rotas(self.days(), Source::Given));
        sheet.for_csv("branch", |(day, _)| day.branch.as_ref().map(Value::text));
        sheet.for_csv("weekday", |(day, _)| Value::text(weekday_name(day.demand.weekday)));
        sheet.for_csv("hours", |(_, rota)| Value::number(rota.hours(), 2));
        sheet.for_csv("forecast_level", |(_, rota)| Value::Share(rota.level.mean));
        sheet.finish()
    }

    pub fn total_sheet(self) -> Sheet<'a> {
        let mut sheet = Sheet::of("Hours and service", self.totals());
        sheet.names("Staffing", |total| Value::text(total.title()));
        sheet.for_people(&format!("Hours {}", self.cycle()), |total| hours(total.hours)).deciding();
        sheet.for_people("With shrinkage", |total| total.rostered.map(hours));
        sheet.for_people("In target", |total| total.level.map(Value::Share)).usefulness(9);
        sheet.for_people("8 weeks in 10", |total| total.range_text().map(Value::Text));
        sheet.finish()
    }

    /// Each weekday's hours and forecast, for both rotas if there are two.
    pub fn weekday_sheet(self) -> Sheet<'a> {
        let all = self.days();
        let rows = all.chunks(1).map(|days| DayRow { days, day: days.first() });
        let week = (all.len() > 1).then_some(DayRow { days: all, day: None });
        let mut sheet = Sheet::of("By weekday", rows.chain(week));
        let of_day = |value: fn(&Day) -> Value| {
            move |row: &DayRow<'_>| row.day.map_or(Value::text(""), value)
        };
        sheet.names("Branch", of_day(|day| day.branch.as_ref().map(Value::text).into()));
        let name = |day: &Day| weekday_name(day.demand.weekday);
        sheet.names("Weekday", move |row| Value::text(row.day.map_or("Week", name)));
        sheet.for_people("Open", of_day(|day| Value::Text(stretches(&day.demand.open))));
        sheet.for_people("Days", of_day(|day| Value::Count(day.demand.days as u64))).usefulness(3);
        let customers = |row: &DayRow<'_>| row.days.iter().map(|day| day.demand.customers()).sum();
        sheet.for_people("Customers", move |row| Value::number(customers(row), 0)).usefulness(4);
        sheet.for_people("Worked", |row| Value::number(worked_hours(row.days), 1)).usefulness(8);
        for source in self.sources() {
            let sum = move |row: &DayRow<'_>| forecast::hours(row.days, source).map(hours);
            let level = move |row: &DayRow<'_>| {
                forecast::level(row.days, source, |rota| Some(rota.level.mean)).map(Value::Share)
            };
            sheet.for_people(title(source), sum).usefulness(9);
            if source == Source::Found {
                let people = |day: &Day| {
                    day.rota(Source::Found).map(|rota| Value::Count(rota.people())).into()
                };
                sheet.for_people("People", of_day(people));
            }
            let heading = if source == Source::Given { "Your forecast" } else { "Forecast" };
            sheet.for_people(heading, level).usefulness(9);
        }
        let staffings = self.totals().into_iter().map(|total| total.title().to_owned());
        sheet.note(format!("{} are in hours.", listed(staffings, 3)));
        sheet.finish()
    }

    pub fn interval_sheet(self) -> Sheet<'a> {
        let mut sheet = Sheet::of("Staffing", &self.planning.staffing.intervals);
        sheet.column("branch", "Branch", |row| row.branch.as_ref().map(Value::text)).name();
        sheet.column("weekday", "Weekday", |row| row.weekday.map(Value::text)).name();
        sheet.column("interval", "Interval", |row| Value::text(&row.interval)).name();
        sheet.column("days", "Days", |row| Value::Count(row.days));
        sheet.column("demand", "Demand", |row| Value::number(row.demand, 2));
        sheet.column("handle", "Handle", |row| Value::mean_seconds(row.handle));
        sheet.column("needed", "Needed", |row| Value::Count(row.needed.into())).deciding();
        sheet.column("expected_level", "By Erlang C", |row| row.expected_level.map(Value::Share));
        let rostered = |row: &&Interval| Value::Count(row.rostered);
        if self.total(Source::Plan).rostered.is_some() {
            sheet.column("rostered", "With shrinkage", rostered);
        } else {
            sheet.for_csv("rostered", rostered);
        }
        sheet.column("seen", "Seen", |row| Value::number(row.seen, 2));
        sheet.finish()
    }
}

/// The shifts that were found, as `--rota` reads them.
fn shift_sheet(days: &[Day]) -> Sheet<'_> {
    let rotas = forecast::rotas(days, Source::Found);
    let rows = rotas.flat_map(|(day, rota)| {
        rota.shifts.iter().map(move |(shift, tellers)| (day, shift, *tellers))
    });
    let mut sheet = Sheet::of("Shifts", rows);
    sheet.for_csv("weekday", |(day, shift, _)| {
        Value::text(day.demand.weekday_at(shift.whole().start))
    });
    sheet.for_csv("start", |(_, shift, _)| Value::Text(shift.whole().start_clock()));
    sheet.for_csv("end", |(_, shift, _)| Value::Text(shift.whole().end_clock()));
    sheet.for_csv("tellers", |&(.., tellers)| Value::Count(tellers.into()));
    if days.iter().any(|day| day.branch.is_some()) {
        sheet.for_csv("branch", |(day, ..)| day.branch.as_ref().map(Value::text));
    }
    sheet.for_csv("breaks", |(_, shift, _)| Value::Text(rota::breaks(shift)));
    sheet.finish()
}
