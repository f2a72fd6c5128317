//! The figures of a report. Its field names are those of the JSON form.

mod page;
mod sheets;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ranking::{Ranked, Ranking, by, highest};
use report_io::format;
use report_io::sheet::Sheet;
use serde::Serialize;

use crate::args::{Args, By};
use crate::hours::{Hour, Opening};
use crate::tally::{Counts, Tally};
use crate::waits::Summary;

#[derive(Debug, Serialize)]
pub struct Report {
    branch: Figures,
    tellers: Vec<Teller>,
    hours: Vec<HourFigures>,
    #[serde(skip)]
    by: By,
    #[serde(skip)]
    target: u32,
    #[serde(skip)]
    days: usize,
}

#[derive(Debug, Serialize)]
struct Teller {
    rank: usize,
    teller: String,
    peak: Option<Hour>,
    #[serde(flatten)]
    figures: Figures,
    /// Services in each hour that had any.
    hours: BTreeMap<Hour, u64>,
}

#[derive(Debug, Serialize)]
struct HourFigures {
    hour: Hour,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Debug, Serialize)]
struct Figures {
    arrived: u64,
    served: u64,
    left: u64,
    waiting: u64,
    wait: Summary,
    service_level: Option<f64>,
}

impl Figures {
    fn of(parts: &[&Counts], target: u32) -> Self {
        let sum = |field: fn(&Counts) -> u64| parts.iter().map(|part| field(part)).sum::<u64>();
        let (served, left, waiting) = (sum(|c| c.served), sum(|c| c.left), sum(|c| c.waiting));
        let wait = Summary::of(parts.iter().map(|part| &part.waits), target);
        let judged = wait.known + left;
        let service_level = (judged > 0).then(|| wait.within_target as f64 / judged as f64);
        Self { arrived: served + left + waiting, served, left, waiting, wait, service_level }
    }
}

struct Candidate {
    name: String,
    number: usize,
    served: u64,
}

impl Report {
    /// Unless the tally is detailed, a teller who served nobody is left out.
    pub fn new(tally: &Tally, opening: Opening, args: &Args) -> Self {
        let candidates = tally.tellers().map(|(name, number)| {
            let served = Hour::all().map(|hour| tally.served_by(number, hour)).sum();
            Candidate { name, number, served }
        });
        let ranked = Ranking::new(args.options.top, highest(|teller: &Candidate| teller.served))
            .order_ties(by(|a: &Candidate, b| a.name.cmp(&b.name)))
            .keep_ties(args.options.ties)
            .rank(candidates.filter(|teller| tally.detailed || teller.served > 0));
        let teller = |Ranked { rank, item: Candidate { name, number, served } }| {
            let hours = Hour::all().map(|hour| (hour, tally.served_by(number, hour)));
            let hours: BTreeMap<_, _> = hours.filter(|&(_, served)| served > 0).collect();
            let figures =
                Figures { served, ..Figures::of(&[&tally.by_teller[number]], args.target) };
            Teller { rank, teller: name, peak: peak(&hours, opening), figures, hours }
        };

        let everyone: Vec<_> = tally.by_hour.iter().chain([&tally.untimed]).collect();
        Self {
            branch: Figures::of(&everyone, args.target),
            tellers: ranked.into_iter().map(teller).collect(),
            hours: active_hours(tally, args.target),
            by: args.by,
            target: args.target,
            days: tally.days.count(),
        }
    }
}

/// The busiest open hour, or failing that the busiest of any; the earliest among equals.
fn peak(hours: &BTreeMap<Hour, u64>, opening: Opening) -> Option<Hour> {
    let best = hours
        .iter()
        .max_by_key(|&(&hour, &served)| (opening.overlaps(hour), served, Reverse(hour)));
    best.map(|(&hour, _)| hour)
}

/// From the first hour in which anyone joined or was served, to the last.
fn active_hours(tally: &Tally, target: u32) -> Vec<HourFigures> {
    let figures = |hour: Hour| {
        let joined = Figures::of(&[&tally.by_hour[hour.index()]], target);
        HourFigures { hour, figures: Figures { served: tally.served_in(hour), ..joined } }
    };
    let is_idle = |hour: &HourFigures| hour.figures.arrived + hour.figures.served == 0;
    let mut hours: Vec<_> = Hour::all().map(figures).skip_while(is_idle).collect();
    hours.truncate(hours.iter().rposition(|hour| !is_idle(hour)).map_or(0, |last| last + 1));
    hours
}

impl format::Report for Report {
    fn title(&self) -> String {
        "Queue report".into()
    }

    fn plain(&self) -> Vec<String> {
        let line =
            |row: &Teller| Some(format!("{} {} {}", row.teller, row.figures.served, row.peak?));
        self.tellers.iter().filter_map(line).collect()
    }

    fn sheets(&self) -> Vec<Sheet<'_>> {
        vec![self.branch_sheet(), self.teller_sheet(), self.hour_sheet()]
    }

    fn csv(&self) -> Sheet<'_> {
        match self.by {
            By::Teller => self.teller_sheet(),
            By::Hour => self.hour_sheet(),
        }
    }

    fn page(&self) -> maud::Markup {
        self.body()
    }
}
