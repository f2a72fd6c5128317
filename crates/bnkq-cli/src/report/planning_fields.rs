//! The plan, the model and the rotas in the JSON form.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::Planning;
use crate::planning::forecast::{self, Day, Forecast, Source};
use crate::planning::model::{Drift, Fit};
use crate::planning::rota::Rota;
use crate::planning::staffing::Staffing;
use crate::settings::Settings;
use crate::week::stretches;

#[derive(Debug, Serialize)]
pub(super) struct PlanningFields<'a> {
    staffing: StaffingFields<'a>,
    model: Option<ModelFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_forecast: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rota: Option<RotaFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given_rota: Option<RotaFields<'a>>,
}

#[derive(Debug, Serialize)]
struct StaffingFields<'a> {
    #[serde(flatten)]
    plan: &'a Staffing,
    forecast_level: Option<f64>,
    forecast_range: Option<[f64; 2]>,
}

#[derive(Debug, Serialize)]
struct ModelFields {
    #[serde(flatten)]
    fit: Fit,
    worked_hours: f64,
    drift: Option<DriftFields>,
}

#[derive(Debug, Serialize)]
struct DriftFields {
    change: f64,
    from: String,
    demand: f64,
}

#[derive(Debug, Serialize)]
struct RotaFields<'a> {
    shifts: Vec<ShiftFields<'a>>,
    hours: f64,
    forecast_level: f64,
    forecast_range: [f64; 2],
    rostered_hours: f64,
    margin_hours: Option<f64>,
    tellers_needed: Option<usize>,
    weekdays: Vec<DayFields<'a>>,
    missing_weekdays: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
struct ShiftFields<'a> {
    weekday: &'static str,
    #[serde(flatten)]
    time: TimeFields,
    tellers: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<&'a str>,
    breaks: Vec<TimeFields>,
}

#[derive(Debug, Serialize)]
struct TimeFields {
    start: String,
    end: String,
}

#[derive(Debug, Serialize)]
struct DayFields<'a> {
    branch: Option<&'a str>,
    weekday: &'static str,
    open: String,
    days: usize,
    demand: f64,
    worked_hours: f64,
    hours: f64,
    forecast_level: f64,
    level_with_fewer: Option<f64>,
    level_with_more: Option<f64>,
    tellers_needed: Option<usize>,
}

impl<'a> PlanningFields<'a> {
    pub(super) fn of(planning: &'a Planning, settings: &Settings) -> Self {
        let forecast = planning.forecast.as_ref().ok();
        let rota = |source| RotaFields::of(forecast?, source, settings);
        let drift =
            |Drift { change, from, demand }| DriftFields { change, from: from.to_string(), demand };
        Self {
            staffing: StaffingFields {
                plan: &planning.staffing,
                forecast_level: forecast.and_then(|forecast| forecast.level(Source::Plan)),
                forecast_range: forecast.and_then(|forecast| forecast.range(Source::Plan)),
            },
            model: forecast.map(|forecast| ModelFields {
                fit: forecast.fit,
                worked_hours: forecast::worked_hours(&forecast.days),
                drift: forecast.drift.map(drift),
            }),
            no_forecast: planning.forecast.as_ref().err().map(|why| why.reason.as_str()),
            rota: rota(Source::Found),
            given_rota: rota(Source::Given),
        }
    }
}

impl<'a> RotaFields<'a> {
    fn of(forecast: &'a Forecast, source: Source, settings: &Settings) -> Option<Self> {
        let hours = forecast::hours(&forecast.days, source)?;
        let rotas = || forecast::rotas(&forecast.days, source);
        let missing: BTreeSet<_> =
            forecast.missing_weekdays.iter().flat_map(|(_, own)| own).collect();
        Some(Self {
            shifts: rotas().flat_map(|(day, rota)| shifts(day, rota)).collect(),
            hours,
            forecast_level: forecast.level(source)?,
            forecast_range: forecast.range(source)?,
            rostered_hours: settings.with_shrinkage(hours).unwrap_or(hours),
            margin_hours: (source == Source::Found).then_some(forecast.margin_hours),
            tellers_needed: rotas().filter_map(|(_, rota)| rota.people_needed).max(),
            weekdays: rotas().map(|(day, rota)| DayFields::of(day, rota)).collect(),
            missing_weekdays: missing.into_iter().map(|&weekday| weekday_name(weekday)).collect(),
        })
    }
}

fn shifts<'a>(day: &'a Day, rota: &'a Rota) -> impl Iterator<Item = ShiftFields<'a>> {
    let fields = |time: Stretch| TimeFields { start: time.start_clock(), end: time.end_clock() };
    rota.shifts.iter().map(move |(shift, tellers)| ShiftFields {
        weekday: day.demand.weekday_at(shift.whole().start),
        time: fields(shift.whole()),
        tellers: *tellers,
        branch: day.branch.as_deref(),
        breaks: shift.breaks().map(fields).collect(),
    })
}

impl<'a> DayFields<'a> {
    fn of(day: &'a Day, rota: &Rota) -> Self {
        Self {
            branch: day.branch.as_deref(),
            weekday: weekday_name(day.demand.weekday),
            open: stretches(&day.demand.open),
            days: day.demand.days,
            demand: day.demand.customers(),
            worked_hours: day.demand.worked_hours,
            hours: rota.hours(),
            forecast_level: rota.level.mean,
            level_with_fewer: rota.with_fewer,
            level_with_more: rota.with_more,
            tellers_needed: rota.people_needed,
        }
    }
}
