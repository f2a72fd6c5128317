//! The figures of a report. Its field names are those of the JSON form.

mod breakdown;
mod figures;
mod page;
mod sheets;

use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::HashMap;
use intake::text::{count, grouped};
use intake::time::{Date, Span};
use intake::{Kind, Notes};
use ranking::Ranked;
use report_io::Session;
use report_io::format::{self, Settings};
use report_io::sheet::{Sheet, duration};
use serde::{Serialize, Serializer};

use crate::args::Args;
use crate::hours::{Hour, Opening};
use crate::rank::{self, Candidate};
use crate::read::{BY_DAY, BY_WEEKDAY_AND_HOUR, Visits};
use crate::staffing::Staffing;
use crate::tally::{By, Counts, Details, Tally};
use figures::{Figures, ratio};

#[derive(Debug, Serialize)]
pub struct Report<'a> {
    branch: Figures,
    tellers: Vec<Teller>,
    hours: Vec<HourFigures>,
    #[serde(serialize_with = "dates")]
    missing_days: Vec<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breakdown: Option<Vec<breakdown::Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<Previous>,
    #[serde(skip_serializing_if = "Option::is_none")]
    staffing: Option<Staffing>,
    /// What only the page draws.
    #[serde(skip)]
    by_day: Vec<breakdown::Row>,
    #[serde(skip)]
    by_weekday_and_hour: Vec<breakdown::Row>,
    #[serde(skip)]
    days: usize,
    #[serde(skip)]
    args: &'a Args,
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
    days: u64,
    per_hour: Option<f64>,
    /// Present under `--compare`, and then `None` if they had no visit in the period before.
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<Option<Standing>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Standing {
    rank: usize,
    served: u64,
}

#[derive(Debug, Serialize)]
struct HourFigures {
    hour: Hour,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Debug, Serialize)]
struct Previous {
    #[serde(skip)]
    span: Span,
    from: String,
    to: String,
    branch: Figures,
}

fn dates<S: Serializer>(dates: &[Date], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(dates.iter().map(Date::to_string))
}

/// From 0 for Monday.
pub fn weekday_name(weekday: i8) -> &'static str {
    ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][weekday.rem_euclid(7) as usize]
}

impl<'a> Report<'a> {
    pub fn new(
        visits: &Visits,
        busiest: Vec<Ranked<Candidate>>,
        args: &'a Args,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let tally = &visits.now;
        let details = tally.details.as_deref();
        let everyone = |details: Option<&Details>| {
            Figures::of(&details.map(Details::everyone).unwrap_or_default(), args.target)
        };
        let rows = |by: &[By]| {
            let breakdown = details?.breakdowns.iter().find(|breakdown| breakdown.by == by)?;
            Some(breakdown::rows(breakdown, tally, details?, args.target))
        };
        let previous = session.intake.spec.period.previous.map(|span| Previous {
            span,
            from: span.from.to_string(),
            to: span.to.to_string(),
            branch: everyone(visits.before.details.as_deref()),
        });
        let staffing =
            details.zip(args.staff).map(|(it, goal)| Staffing::plan(tally, it, goal, args));
        let report = Self {
            branch: everyone(details),
            tellers: tellers(visits, busiest, args),
            hours: details
                .map(|details| active_hours(tally, details, args.target))
                .unwrap_or_default(),
            missing_days: details.map(Details::missing_dates).unwrap_or_default(),
            breakdown: args.breakdown().and_then(rows),
            previous,
            staffing: staffing.transpose()?,
            by_day: rows(BY_DAY).unwrap_or_default(),
            by_weekday_and_hour: rows(BY_WEEKDAY_AND_HOUR).unwrap_or_default(),
            days: details.map_or(0, Details::day_count),
            args,
        };
        let dates = details.map(Details::dates).unwrap_or_default();
        dates.into_iter().for_each(|date| session.intake.history.coverage.add(date));
        if visits.can_know_waits {
            report.warn_of_unknown_waits(&mut session.intake.notes);
        }
        report.describe(visits.opening, &mut session.settings);
        Ok(report)
    }

    fn warn_of_unknown_waits(&self, notes: &mut Notes) {
        let unknown = self.branch.served - self.branch.wait.known;
        if unknown * 20 > self.branch.served {
            notes.warn(Kind::UnknownWaits, None, || {
                format!(
                    "the wait is unknown for {} of {} served; the figures of waits and the share \
                     in target leave them out",
                    grouped(unknown),
                    count(self.branch.served, "customer")
                )
            });
        }
    }

    fn describe(&self, opening: Option<Opening>, settings: &mut Settings) {
        let args = self.args;
        let length = |seconds: u32| duration(seconds.into());
        settings.list("served_if", &args.served_if);
        settings.text("unit", args.unit().map(|unit| format!("{unit:?}").to_lowercase()));
        settings.add("days", self.days, Some(self.days.to_string()));
        settings.text("hours", opening);
        settings.add(
            "target",
            args.target,
            Some(length(args.target) + "; leaving counts as a miss"),
        );
        settings.add(
            "short_leave",
            args.short_leave,
            (args.short_leave > 0).then(|| length(args.short_leave)),
        );
        settings.list("by", args.breakdown().into_iter().flatten().map(|by| by.name()));
        if args.staff.is_some() || args.is_by(By::Interval) {
            settings.add("interval", args.interval, Some(length(args.interval)));
        }
        if let Some(goal) = args.staff {
            let shares = [
                ("staff", goal),
                ("max_occupancy", args.max_occupancy),
                ("shrinkage", args.shrinkage),
            ];
            for (key, share) in shares {
                settings.add(key, share.fraction(), Some(share.to_string()));
            }
            settings.add("handle", args.handle, args.handle.map(length));
        }
        settings.list("rank_by", ["served", "name"]);
    }
}

fn tellers(visits: &Visits, busiest: Vec<Ranked<Candidate>>, args: &Args) -> Vec<Teller> {
    let tally = &visits.now;
    let details = tally.details.as_deref();
    let presence = details.map(Details::presence).unwrap_or_default();
    let before: HashMap<_, _> = (rank::busiest(&visits.before, usize::MAX, false).into_iter())
        .map(|Ranked { rank, item }| (item.name, Standing { rank, served: item.served }))
        .collect();
    let none = Counts::default();
    let teller = |Ranked { rank, item: Candidate { name, teller, served } }| {
        let hours = Hour::all().map(|hour| (hour, tally.served_by(teller, hour)));
        let counts = details.and_then(|details| details.of(teller)).unwrap_or(&none);
        let presence = presence.get(teller.0 as usize).copied().unwrap_or_default();
        Teller {
            rank,
            peak: rank::peak(tally, teller, visits.opening.unwrap_or(Opening::ALWAYS)),
            figures: Figures { served, ..Figures::of(counts, args.target) },
            hours: hours.filter(|&(_, served)| served > 0).collect(),
            days: presence.days,
            per_hour: ratio(served, presence.hours),
            previous: args.options.table.compare.then(|| before.get(&name).copied()),
            teller: name,
        }
    };
    busiest.into_iter().map(teller).collect()
}

/// From the first hour in which anyone joined or was served, to the last.
fn active_hours(tally: &Tally, details: &Details, target: u32) -> Vec<HourFigures> {
    let figures = |hour: Hour| {
        let joined = Figures::of(&details.by_hour[hour.index()], target);
        HourFigures { hour, figures: Figures { served: tally.served_in(hour), ..joined } }
    };
    let is_idle = |hour: &HourFigures| hour.figures.arrived + hour.figures.served == 0;
    let mut hours: Vec<_> = Hour::all().map(figures).skip_while(is_idle).collect();
    hours.truncate(hours.iter().rposition(|hour| !is_idle(hour)).map_or(0, |last| last + 1));
    hours
}

impl format::Report for Report<'_> {
    fn title(&self) -> String {
        "Queue report".into()
    }

    fn plain(&self) -> Vec<String> {
        let line =
            |row: &Teller| Some(format!("{} {} {}", row.teller, row.figures.served, row.peak?));
        self.tellers.iter().filter_map(line).collect()
    }

    fn sheets(&self) -> Vec<Sheet<'_>> {
        let main = self.breakdown_sheet().unwrap_or_else(|| self.hour_sheet());
        [self.branch_sheet(), self.teller_sheet(), main]
            .into_iter()
            .chain(self.staffing_sheet())
            .collect()
    }

    fn csv(&self) -> Sheet<'_> {
        let by_hour = || self.args.is_by(By::Hour).then(|| self.hour_sheet());
        let staffing = || self.staffing_sheet().filter(|_| !self.args.is_by(By::Teller));
        self.breakdown_sheet()
            .or_else(by_hour)
            .or_else(staffing)
            .unwrap_or_else(|| self.teller_sheet())
    }

    fn page(&self) -> maud::Markup {
        self.body()
    }
}
