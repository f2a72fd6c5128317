//! The ranked tellers, with their figures.

use std::collections::BTreeMap;

use foldhash::HashMap;
use ranking::Ranked;
use serde::Serialize;

use super::figures::{Figures, ratio};
use super::pace::Pace;
use crate::hours::Hour;
use crate::rank::{self, Candidate, PeakAmong};
use crate::read::Visits;
use crate::settings::Settings;
use crate::tally::{Details, VisitCounts};
use crate::visit::Teller;

#[derive(Debug, Serialize)]
pub(super) struct TellerFigures {
    pub rank: usize,
    pub teller: String,
    pub peak: Option<Hour>,
    #[serde(flatten)]
    pub figures: Figures,
    /// Services in each hour that had any.
    pub hours: BTreeMap<Hour, u64>,
    pub days: u64,
    pub per_hour: Option<f64>,
    #[serde(flatten)]
    pub pace: Pace,
    /// Present under `--compare`, and then `None` if they had no visit in the period before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Option<PreviousStanding>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct PreviousStanding {
    pub rank: usize,
    pub served: u64,
}

pub(super) fn rows(
    visits: &Visits,
    busiest: Vec<Ranked<Candidate>>,
    paces: &HashMap<Teller, Pace>,
    settings: &Settings,
    target: Option<u32>,
) -> Vec<TellerFigures> {
    let tally = &visits.now;
    let details = tally.details.as_deref();
    let presence = details.map(Details::presence).unwrap_or_default();
    let before: HashMap<_, _> = (rank::busiest(&visits.before, usize::MAX, false).into_iter())
        .map(|Ranked { rank, item }| (item.name, PreviousStanding { rank, served: item.served }))
        .collect();
    let among = match (settings.hours, visits.opening) {
        (Some(given), _) => PeakAmong::OpenHours(given),
        (None, Some(_)) => PeakAmong::AllButClosingTime,
        (None, None) => PeakAmong::All,
    };
    let none = VisitCounts::default();
    let teller = |Ranked { rank, item: Candidate { name, teller, served } }| {
        let hours = Hour::all().map(|hour| (hour, tally.served_by(teller, hour)));
        let counts = details.and_then(|details| details.of(teller)).unwrap_or(&none);
        let presence = presence.get(teller.0 as usize).copied().unwrap_or_default();
        TellerFigures {
            rank,
            peak: rank::peak(tally, teller, among),
            figures: Figures { served, ..Figures::of(counts, target) },
            hours: hours.filter(|&(_, served)| served > 0).collect(),
            days: presence.days,
            per_hour: ratio(served, presence.hours),
            pace: paces.get(&teller).cloned().unwrap_or_default(),
            previous: settings.is_compared.then(|| before.get(&name).copied()),
            teller: name,
        }
    };
    busiest.into_iter().map(teller).collect()
}
