//! The tables of a rota.

use report_io::sheet::{Sheet, SheetBuilder, Value};

use super::summary::{RotaSummary, worked_hours};
use super::timeline::{Timeline, span};
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Shift, Source, Worked};
use crate::report::contents::Report;
use crate::report::forecast_fields::shifts;
use crate::report::plan::hours;
use crate::report::sheets::Room;
use crate::week::stretches;

/// One day, or all of them as a total.
#[derive(Clone, Copy)]
struct DayRow<'a> {
    days: &'a [Day],
    day: Option<&'a Day>,
}

impl Report<'_> {
    pub(in crate::report) fn rota_sheets(&self, room: Room) -> Vec<Sheet<'_>> {
        let mut sheets = Vec::from_iter(self.rotas().next().map(|rota| rota.weekday_sheet()));
        for rota in self.rotas() {
            for days in rota.branches() {
                match room {
                    Room::File => sheets.extend([rota.grid_sheet(days), rota.cover_sheet(days)]),
                    Room::Page | Room::Terminal => sheets.push(rota.week_sheet(days)),
                }
            }
        }
        sheets
    }
}

impl<'a> RotaSummary<'a> {
    /// The shifts that were found. The user has their own already, and wants its forecast.
    pub(in crate::report) fn csv(&self) -> Sheet<'a> {
        if self.source == Source::Found {
            return self.shift_sheet();
        }
        let mut sheet = Sheet::of(self.title(), self.on(&self.forecast.days));
        sheet.for_csv("branch", |(day, _)| day.branch.as_ref().map(Value::text));
        sheet.for_csv("weekday", |(day, _)| Value::text(weekday_name(day.demand.weekday)));
        sheet.for_csv("hours", |(_, worked)| Value::number(worked.hours(), 2));
        sheet.for_csv("forecast_level", |(_, worked)| Value::Share(worked.level));
        sheet.finish()
    }

    /// The shifts as `--rota` reads them.
    fn shift_sheet(&self) -> Sheet<'a> {
        let shifts = shifts(&self.forecast.days, self.source);
        let has_branches = shifts.iter().any(|shift| shift.branch.is_some());
        let mut sheet = Sheet::of("Shifts", shifts);
        sheet.for_csv("weekday", |row| Value::text(row.weekday));
        sheet.for_csv("start", |row| Value::text(&row.start));
        sheet.for_csv("end", |row| Value::text(&row.end));
        sheet.for_csv("tellers", |row| Value::Count(row.tellers.into()));
        if has_branches {
            sheet.for_csv("branch", |row| row.branch.as_ref().map(Value::text));
        }
        sheet.finish()
    }

    /// Each weekday's hours and forecast, for both rotas if there are two.
    pub(in crate::report) fn weekday_sheet(&self) -> Sheet<'a> {
        let all = &self.forecast.days[..];
        let rows = all.chunks(1).map(|days| DayRow { days, day: days.first() });
        let mut sheet =
            Sheet::of("Hours and forecast", rows.chain([DayRow { days: all, day: None }]));
        let of_day = |value: fn(&Day) -> Value| {
            move |row: &DayRow<'_>| row.day.map_or(Value::text(""), value)
        };
        sheet
            .for_people("Branch", of_day(|day| day.branch.as_ref().map(Value::text).into()))
            .name();
        let name = |day: &Day| weekday_name(day.demand.weekday);
        sheet.for_people("Weekday", move |row| Value::text(row.day.map_or("Week", name))).name();
        sheet.for_people("Open", of_day(|day| Value::Text(stretches(&day.demand.open))));
        sheet.for_people("Days", of_day(|day| Value::Count(day.demand.days as u64))).usefulness(3);
        let customers = |row: &DayRow<'_>| row.days.iter().map(|day| day.demand.customers()).sum();
        sheet.for_people("Demand", move |row| Value::number(customers(row), 0)).usefulness(4);
        sheet.for_people("Worked", |row| worked_hours(row.days)).usefulness(8);

        add_rota(&mut sheet, Source::Found, ["Hours", "Forecast"]);
        let margin = hours(self.forecast.margin_hours());
        sheet.for_people(&format!("{margin}h fewer"), |row| {
            row.level(Source::Found, |it| it.with_fewer)
        });
        sheet.for_people(&format!("{margin}h more"), |row| {
            row.level(Source::Found, |it| it.with_more)
        });
        add_rota(&mut sheet, Source::Given, ["Your hours", "Your forecast"]);
        if self.source == Source::Found {
            sheet.note(format!(
                "Fewer and more: the forecast with {margin} hours fewer or more on each day."
            ));
        }
        sheet.finish()
    }

    /// One branch's shifts as bars, under the demand of each weekday.
    fn week_sheet(&self, days: &'a [Day]) -> Sheet<'a> {
        let timeline = Timeline::new(span(self.on(days)), forecast::peak(days));
        let rows = self.on(days).flat_map(|(day, worked)| {
            let shifts = worked.shifts.iter().copied().map(Some);
            [None].into_iter().chain(shifts).map(move |shift| (day, shift))
        });
        let mut sheet = Sheet::of(self.title_of(days), rows);
        let weekday = |(day, shift): &(&Day, Option<Shift>)| {
            Value::text(if shift.is_some() { "" } else { weekday_name(day.demand.weekday) })
        };
        sheet.for_people("Weekday", weekday).name();
        sheet
            .for_people("Shift", |row| {
                row.1.map_or(Value::text("demand"), |it| Value::text(it.time))
            })
            .name();
        let tellers = |shift: Shift| Value::Count(shift.tellers.into());
        sheet.for_people("Tellers", move |row| row.1.map_or(Value::text(""), tellers)).deciding();
        sheet.for_people(&timeline.scale(), move |&(day, shift)| {
            Value::Text(
                shift.map_or_else(|| timeline.demand(&day.demand), |it| timeline.shift(it.time)),
            )
        });
        sheet.note(format!(
            "The full height is {} customers an hour.",
            Value::number(timeline.peak, 0)
        ));
        sheet.finish()
    }
}

impl DayRow<'_> {
    fn level(&self, source: Source, of: fn(&Worked) -> Option<f64>) -> Option<Value> {
        forecast::level(self.days, |day| of(day.rota(source)?)).map(Value::Share)
    }
}

fn add_rota<'a>(sheet: &mut SheetBuilder<'a, DayRow<'a>>, source: Source, headings: [&str; 2]) {
    let sum = move |row: &DayRow<'_>| forecast::hours(row.days, source).map(hours);
    sheet.for_people(headings[0], sum).usefulness(9);
    sheet.for_people(headings[1], move |row| row.level(source, |it| Some(it.level))).usefulness(9);
}
