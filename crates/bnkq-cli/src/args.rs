//! The command line.

use clap::{Parser, ValueEnum};
use record_parse::cell::{Unit, parse_duration};
use report_io::Options;
use report_io::table::Condition;

use crate::hours::Opening;

const ABOUT: &str = "\
Print the busiest tellers of a bank's queue log, with their peak hours

Examples:
  bnkq day.log                       the three busiest: TELLER COUNT PEAK
  bnkq day.log -f table              waits, walk-outs and the day hour by hour
  bnkq mon.log tue.log -o days.html  a page to mail or print
  bnkq calls.csv --column joined=Arrived --column wait=Waited --served-if Outcome=Done";

const INPUT: &str = "\
A log has TELLER CUSTOMER [TIME] on each line, then ENDOFINPUT. A customer's first line joins the
queue and the second is served; with no time, they left.

A table's columns have roles, found by header or set with --column:
  a row per visit   teller, joined or served or both, and optionally wait
  a row per event   teller, customer, time
  either            optionally date, branch

Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.";

#[derive(Debug, Parser)]
#[command(name = "bnkq", version, about = ABOUT, after_help = INPUT, max_term_width = 100)]
#[command(mut_arg("top", |top| top.default_value("3")))]
pub struct Args {
    #[command(flatten)]
    pub options: Options,

    /// The longest wait that is good service, such as 90s or 1m30s
    #[arg(long, value_name = "WAIT", default_value = "5m", value_parser = seconds, help_heading = "Report")]
    pub target: u32,

    /// What a row of CSV is
    #[arg(long, value_name = "ROW", default_value = "teller", help_heading = "Report")]
    pub by: By,

    /// Opening hours [default for a log: 08:00-16:00]
    #[arg(long, value_name = "FROM-TO", help_heading = "Report")]
    pub hours: Option<Opening>,

    /// Which rows of a table of visits were served; the others left
    #[arg(long, value_name = "HEADER=VALUE", help_heading = "Tables")]
    pub served_if: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum By {
    Teller,
    Hour,
}

fn seconds(text: &str) -> Result<u32, &'static str> {
    (parse_duration(text, Unit::Seconds).ok())
        .and_then(|target| target.as_secs().try_into().ok())
        .ok_or("expected a wait such as 90s, 5m or 1m30s")
}
