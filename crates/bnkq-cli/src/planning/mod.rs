//! Everything behind `--staff`.
//!
//! A `model` is fitted to each branch. The `forecast` uses it to find the `staffing` of each
//! interval, and any `rota` of shifts. With no model, Erlang C gives the staffing.

mod door;
pub mod forecast;
pub mod model;
pub mod rota;
pub mod staffing;

use intake::{Intake, Problem};

use crate::settings::Settings;
use crate::share::Share;
use crate::tally::Tally;
use forecast::Forecast;
use model::Unsupported;
use rota::GivenShift;
use staffing::{Need, Staffing};

#[derive(Debug)]
pub struct Planning {
    pub goal: Share,
    pub staffing: Staffing,
    /// Or why there is none.
    pub forecast: Result<Forecast, Unsupported>,
}

impl Planning {
    /// Fails if a rota is asked for and there is no forecast.
    pub fn new(
        tally: &Tally,
        given: &[GivenShift],
        goal: Share,
        settings: &Settings,
        intake: &mut Intake,
    ) -> Result<Self, Problem> {
        let observed = staffing::observe(tally, settings)?;
        let (staffing, forecast) = match forecast::models(tally, settings, intake.threads()) {
            Ok(models) => {
                let forecast = Forecast::new(models, given, goal, settings, intake)?;
                let needs = forecast.days.iter().flat_map(|day| {
                    day.plan.shifts.iter().map(|(slot, tellers)| Need {
                        branch: day.branch.as_deref(),
                        weekday: day.demand.weekday,
                        time: slot.whole(),
                        tellers: *tellers,
                    })
                });
                (Staffing::from_needs(&observed, needs, settings), Ok(forecast))
            }
            Err(Unsupported { reason, help }) if settings.has_rota() => {
                let message = format!("a rota needs a forecast, but {reason}");
                return Err(Problem::new(message).help(help));
            }
            Err(unsupported) => (Staffing::by_erlang(&observed, goal, settings)?, Err(unsupported)),
        };
        Ok(Self { goal, staffing, forecast })
    }
}
