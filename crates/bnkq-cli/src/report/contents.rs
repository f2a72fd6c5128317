//! What a report holds. Field names are those of the JSON form.

use intake::time::{Date, NamedSpan};
use serde::{Serialize, Serializer};

use super::breakdown;
use super::figures::Figures;
use super::hours::HourFigures;
use super::planning_fields::PlanningFields;
use super::tellers::TellerFigures;
use crate::planning::Planning;
use crate::settings::Settings;

#[derive(Debug, Serialize)]
pub struct Report<'a> {
    pub(super) branch: Figures,
    pub(super) tellers: Vec<TellerFigures>,
    pub(super) hours: Vec<HourFigures>,
    #[serde(serialize_with = "dates")]
    pub(super) missing_days: Vec<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) breakdown: Option<Vec<breakdown::BreakdownRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) previous: Option<Previous>,
    #[serde(flatten)]
    pub(super) planning_fields: Option<PlanningFields<'a>>,
    #[serde(skip)]
    pub(super) planning: Option<&'a Planning>,
    /// This field and those below are shown to people, and are not in JSON.
    #[serde(skip)]
    pub(super) by_day: Vec<breakdown::BreakdownRow>,
    #[serde(skip)]
    pub(super) by_weekday_and_hour: Vec<breakdown::BreakdownRow>,
    #[serde(skip)]
    pub(super) odd_days: Vec<String>,
    /// Whether any service with a handle time is of a named kind.
    #[serde(skip)]
    pub(super) has_types: bool,
    /// The header of an unused column that could name those kinds.
    #[serde(skip)]
    pub(super) possible_type: Option<String>,
    #[serde(skip)]
    pub(super) is_filtered: bool,
    /// How many tellers stand out for their pace, shown or not.
    #[serde(skip)]
    pub(super) marked_tellers: usize,
    #[serde(skip)]
    pub(super) days: usize,
    /// Those of the `days` on which `--where` keeps no visit.
    #[serde(skip)]
    pub(super) empty_days: usize,
    #[serde(skip)]
    pub(super) settings: &'a Settings,
}

#[derive(Debug, Serialize)]
pub(super) struct Previous {
    #[serde(skip)]
    pub span: NamedSpan,
    #[serde(skip)]
    pub days: usize,
    pub from: String,
    pub to: String,
    pub branch: Figures,
}

fn dates<S: Serializer>(dates: &[Date], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(dates.iter().map(Date::to_string))
}
