//! The model and the rotas in the JSON form.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Forecast, Shift, Source, Worked};
use crate::planning::model::{Fit, Unsupported};
use crate::settings::Settings;
use crate::week::stretches;

#[derive(Debug, Serialize)]
pub(super) struct ForecastFields {
    model: Option<Fit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_forecast: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rota: Option<RotaFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given_rota: Option<RotaFields>,
}

#[derive(Debug, Serialize)]
struct RotaFields {
    shifts: Vec<ShiftFields>,
    hours: f64,
    forecast_level: f64,
    rostered_hours: f64,
    margin_hours: Option<f64>,
    weekdays: Vec<DayFields>,
    missing_weekdays: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
pub(super) struct ShiftFields {
    pub weekday: &'static str,
    pub start: String,
    pub end: String,
    pub tellers: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
}

#[derive(Debug, Serialize)]
struct DayFields {
    branch: Option<String>,
    weekday: &'static str,
    open: String,
    days: usize,
    demand: f64,
    worked_hours: f64,
    hours: f64,
    forecast_level: f64,
    level_with_fewer: Option<f64>,
    level_with_more: Option<f64>,
}

impl ForecastFields {
    pub(super) fn of(outcome: &Result<Forecast, Unsupported>, settings: &Settings) -> Self {
        let forecast = outcome.as_ref().ok();
        let rota = |source| RotaFields::of(forecast?, source, settings);
        Self {
            model: forecast.map(|forecast| forecast.fit),
            no_forecast: outcome.as_ref().err().map(|it| it.reason.clone()),
            rota: rota(Source::Found),
            given_rota: rota(Source::Given),
        }
    }
}

pub(super) fn shifts(days: &[Day], source: Source) -> Vec<ShiftFields> {
    let fields = |day: &Day, shift: &Shift| ShiftFields {
        weekday: day.demand.weekday_at(shift.time.start),
        start: shift.time.start_clock(),
        end: shift.time.end_clock(),
        tellers: shift.tellers,
        branch: day.branch.clone(),
    };
    let days = forecast::rotas(days, source);
    days.flat_map(|(day, worked)| worked.shifts.iter().map(move |it| fields(day, it))).collect()
}

impl RotaFields {
    fn of(forecast: &Forecast, source: Source, settings: &Settings) -> Option<Self> {
        let days = &forecast.days;
        let hours = forecast::hours(days, source)?;
        let fields = |(day, worked): (&Day, &Worked)| DayFields {
            branch: day.branch.clone(),
            weekday: weekday_name(day.demand.weekday),
            open: stretches(&day.demand.open),
            days: day.demand.days,
            demand: day.demand.customers(),
            worked_hours: day.demand.worked_hours,
            hours: worked.hours(),
            forecast_level: worked.level,
            level_with_fewer: worked.with_fewer,
            level_with_more: worked.with_more,
        };
        let missing: BTreeSet<_> = forecast.missing_weekdays.iter().flat_map(|it| &it.1).collect();
        Some(Self {
            shifts: shifts(days, source),
            hours,
            forecast_level: forecast::level(days, |day| Some(day.rota(source)?.level))?,
            rostered_hours: settings.with_shrinkage(hours).unwrap_or(hours),
            margin_hours: (source == Source::Found).then(|| forecast.margin_hours()),
            weekdays: forecast::rotas(days, source).map(fields).collect(),
            missing_weekdays: missing.into_iter().map(|&weekday| weekday_name(weekday)).collect(),
        })
    }
}
