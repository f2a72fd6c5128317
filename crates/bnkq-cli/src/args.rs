//! The command line.

use std::path::{Path, PathBuf};

use clap::{Parser, ValueHint};
use intake::Usage;
use intake::layout::{Condition, Role};
use intake::time::DAY;
use record_parse::cell::{Unit, parse_duration};
use record_parse::queue::{Line, parse_line};
use report_io::{Options, Tool};

use crate::settings::{By, Settings};
use crate::share::Share;
use crate::shift::Shift;
use crate::unit::GivenUnit;
use crate::week::{DayHours, Week};
use crate::{roles, warnings};

const ABOUT: &str = "\
Print the busiest tellers of a bank's queue log, with their peak hours

Examples:
  bnkq day.log                       the three busiest: TELLER COUNT PEAK
  bnkq day.log -f table              waits, walk-outs and the day hour by hour
  bnkq calls.csv                     the same from an export; it asks what is unclear
  bnkq calls.csv --staff 80% --target 20s -o plan.html";

const INPUT: &str = "\
A log has TELLER CUSTOMER [TIME] on each line, then ENDOFINPUT. A customer's first line joins the
queue and the second is served; with no time, they left.

A table's columns have roles, found by header or set with --column:
  a row per visit   teller, joined or served or both; optionally wait, handle, ended, and
                    visit (its rows are one visit)
  a row per event   teller, customer, time
  either            optionally date, branch, type

Exit status: 0 done, 1 an open question, bad input or a failed write, 2 wrong usage.";

#[derive(Debug, Parser)]
#[command(name = "bnkq", version, about = ABOUT, after_long_help = INPUT, max_term_width = 100)]
#[command(mut_arg("top", |top| top.default_value("3")))]
#[command(mut_arg("allow", report_io::allowing(warnings::KINDS)))]
pub struct Args {
    #[command(flatten)]
    options: Options,

    /// The longest wait that is good service, such as 90s or 1m30s
    #[arg(long, value_name = "WAIT", default_value = "5m", value_parser = seconds, help_heading = "Report")]
    target: u32,

    /// Figures by day, week, month, weekday, hour, interval, branch, type or teller
    #[arg(
        long,
        value_name = "KEYS",
        value_delimiter = ',',
        hide_possible_values = true,
        help_heading = "Report"
    )]
    by: Vec<By>,

    /// The length of an interval, for --by interval and --staff
    #[arg(long, value_name = "LENGTH", default_value = "30m", value_parser = interval, hide_short_help = true, help_heading = "Report")]
    interval: u32,

    /// Do not hold it against the service if someone leaves sooner than this
    #[arg(long, value_name = "WAIT", default_value = "0", value_parser = seconds, hide_short_help = true, help_heading = "Report")]
    short_leave: u32,

    /// Opening hours, as 09:00-17:00 or 'Mon-Fri 09:00-17:00'; repeatable [default for a log: 08:00-16:00]
    #[arg(long, value_name = "[DAYS] FROM-TO", hide_short_help = true, help_heading = "Report")]
    hours: Vec<DayHours>,

    /// Plan the tellers to serve this share within --target, such as 80%
    #[arg(long, value_name = "SHARE", value_parser = goal, help_heading = "Report")]
    staff: Option<Share>,

    /// Find a rota from shifts of these lengths, such as 4h,6h,8h
    #[arg(long, value_name = "LENGTHS", value_delimiter = ',', value_parser = shift_length, group = "shifts", requires = "staff", hide_short_help = true, help_heading = "Staffing")]
    shift_length: Vec<u32>,

    /// Find a rota from the branch's own shifts, such as 09:00-12:00,12:30-17:00; repeatable
    #[arg(
        long,
        value_name = "FROM-TO",
        group = "shifts",
        requires = "staff",
        hide_short_help = true,
        help_heading = "Staffing"
    )]
    shift: Vec<Shift>,

    /// The most people that a rota may have on one day
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), requires = "shifts", hide_short_help = true, help_heading = "Staffing")]
    max_tellers: Option<u32>,

    /// Forecast a rota of your own: a table of weekday, start, end, tellers and any breaks
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "staff", hide_short_help = true, help_heading = "Staffing")]
    rota: Option<PathBuf>,

    /// Plan for this share of the input's customers, such as 110%
    #[arg(long, value_name = "SHARE", value_parser = demand, requires = "staff", hide_short_help = true, help_heading = "Staffing")]
    demand: Option<Share>,

    /// How long a service takes [default: as the input shows]
    #[arg(long, value_name = "WAIT", value_parser = handle, requires = "staff", hide_short_help = true, help_heading = "Staffing")]
    handle: Option<u32>,

    /// The most of their time that tellers may spend serving
    #[arg(long, value_name = "SHARE", default_value = "85%", value_parser = occupancy, hide_short_help = true, help_heading = "Staffing")]
    max_occupancy: Share,

    /// The share of paid time lost to breaks, leave and training
    #[arg(long, value_name = "SHARE", default_value = "0%", value_parser = shrinkage, hide_short_help = true, help_heading = "Staffing")]
    shrinkage: Share,

    /// Which rows of a table of visits were served; the others left
    #[arg(long, value_name = "HEADER=VALUE", help_heading = "Tables")]
    served_if: Vec<Condition>,

    /// What bare numbers under wait and handle count: days, hours, minutes, seconds or ms; repeatable
    #[arg(long, value_name = "[ROLE=]UNIT", hide_short_help = true, help_heading = "Tables")]
    unit: Vec<GivenUnit>,
}

impl Args {
    pub fn settings(&self) -> Settings {
        let week = Week::given(&self.hours);
        Settings {
            top: self.options.top,
            ties: self.options.ties,
            is_compared: self.options.days.comparison().is_some(),
            target: self.target,
            by: self.by.clone(),
            interval: self.interval,
            short_leave: self.short_leave,
            hours: week.as_ref().and_then(Week::widest),
            week,
            staff: self.staff,
            shift_lengths: self.shift_length.iter().copied().collect(),
            shifts: self.shift.clone(),
            max_tellers: self.max_tellers,
            rota: self.rota.clone(),
            demand: self.demand.unwrap_or(Share(Share::WHOLE)),
            handle: self.handle,
            max_occupancy: self.max_occupancy,
            shrinkage: self.shrinkage,
            served_if: self.served_if.clone(),
            units: self.unit.clone(),
        }
    }

    /// Refuses a key that `--by` names twice, which would repeat a column and a JSON field, and
    /// hours that would belong to two days.
    pub fn check(&self) -> Result<(), Usage> {
        Week::given(&self.hours).map_or(Ok(()), |week| week.check())?;
        match self.by.iter().find(|&key| self.by.iter().filter(|&other| other == key).count() > 1) {
            Some(key) => Err(Usage(format!("--by has `{}` twice; name it once", key.name()))),
            None => Ok(()),
        }
    }
}

impl Tool for Args {
    const ROLES: &'static [Role] = roles::ROLES;
    const PROMPT: &'static str = "a queue log up to ENDOFINPUT";

    fn options(&self) -> &Options {
        &self.options
    }

    fn is_last_line(line: &str) -> bool {
        matches!(parse_line(line), Ok(Line::End))
    }

    fn other_input(&self) -> Option<&Path> {
        self.rota.as_deref()
    }

    fn detailed_option(&self) -> Option<&'static str> {
        let by = self.by.iter().any(|&key| key != By::Teller).then_some("--by");
        by.or(self.staff.map(|_| "--staff"))
    }
}

fn goal(text: &str) -> Result<Share, &'static str> {
    let share = text.parse().ok().filter(|&Share(share)| 0 < share && share < Share::WHOLE);
    share.ok_or("expected a share above 0% and below 100%, such as 80%")
}

fn occupancy(text: &str) -> Result<Share, &'static str> {
    text.parse().ok().filter(|&share| share >= Share(100)).ok_or("expected a share from 1% to 100%")
}

fn shrinkage(text: &str) -> Result<Share, &'static str> {
    let share = text.parse().ok().filter(|&Share(share)| share < Share::WHOLE);
    share.ok_or("expected a share below 100%, such as 30%")
}

/// A bare number or one with a sign could be meant as a change.
fn demand(text: &str) -> Result<Share, &'static str> {
    let percent = text.strip_suffix('%').filter(|digits| !digits.starts_with('+'));
    let percent = percent.and_then(|digits| digits.trim().parse::<f64>().ok());
    (percent.filter(|percent| (1.0..=1000.0).contains(percent)))
        .map(|percent| Share((percent * 100.0).round() as u32))
        .ok_or("expected a share from 1% to 1000%, such as 110% for a tenth more")
}

fn shift_length(text: &str) -> Result<u32, &'static str> {
    (seconds(text.trim()).ok())
        .filter(|seconds| (15 * 60..=DAY).contains(seconds) && seconds.is_multiple_of(60))
        .ok_or("expected whole minutes from 15m to 24h, such as 4h or 7h30m")
}

fn seconds(text: &str) -> Result<u32, &'static str> {
    (parse_duration(text, Unit::Seconds).ok())
        .and_then(|length| length.as_secs().try_into().ok())
        .ok_or("expected a wait such as 90s, 5m or 1m30s")
}

fn handle(text: &str) -> Result<u32, &'static str> {
    let length = seconds(text).ok().filter(|seconds| (1..=DAY / 3).contains(seconds));
    length.ok_or("expected a length from 1s to 8h, such as 3m or 200s")
}

fn interval(text: &str) -> Result<u32, &'static str> {
    let divides =
        |&seconds: &u32| seconds >= 60 && seconds.is_multiple_of(60) && DAY.is_multiple_of(seconds);
    seconds(text)
        .ok()
        .filter(divides)
        .ok_or("expected whole minutes that divide the day, such as 15m or 1h")
}
