//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum, ValueHint};
use report_io::Options;

use crate::rules::Rule;
use crate::shifts::Starts;

const ABOUT: &str = "\
Print the best sales agent of each region and shift

Examples:
  agents sales.txt                       the winners: REGION SHIFT AGENT
  agents sales.txt -f table              why each won, and by how much
  agents jan.txt feb.txt -o best.html    a page to mail or print
  agents deals.csv --roster teams.csv --column value=Price --where Stage=Won --rank-by total";

const INPUT: &str = "\
A sales file starts with the numbers of regions, agents and sales. That many lines follow of
REGION_ID NAME, of AGENT_ID REGION_ID SHIFT, and of SALE_ID AGENT_ID VALUE.

A table has a row per sale. Its columns have roles, found by header or set with --column:
  needed     agent, value
  optional   region, shift, date, sale (its id), time (set it to derive the shift)

Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.";

#[derive(Debug, Parser)]
#[command(name = "agents", version, about = ABOUT, after_help = INPUT, max_term_width = 100)]
#[command(mut_arg("top", |top| top.default_value("1").help("How many places to show in each group")))]
pub struct Args {
    #[command(flatten)]
    pub options: Options,

    /// The rules, in order; the lowest id breaks a full tie
    #[arg(
        long,
        value_name = "RULES",
        value_delimiter = ',',
        default_value = "sales,total,average",
        help_heading = "Report"
    )]
    pub rank_by: Vec<Rule>,

    /// Leave out agents with fewer sales
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_default_value = true,
        help_heading = "Report"
    )]
    pub min_sales: u64,

    /// A table of all agents, with their region or shift or both
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Tables")]
    pub roster: Option<PathBuf>,

    /// When morning, afternoon and night start [default: 06:00,14:00,22:00]
    #[arg(long, value_name = "TIMES", help_heading = "Tables")]
    pub shifts: Option<Starts>,

    /// The decimal mark of the values [default: as they show]
    #[arg(long, value_name = "MARK", help_heading = "Tables")]
    pub decimal: Option<Mark>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Mark {
    Point,
    Comma,
}

impl Args {
    /// An option in use that would change the answer for a table, and cannot for a sales file.
    pub fn table_option(&self) -> Option<&'static str> {
        self.roster.as_ref().map(|_| "--roster").or(self.shifts.map(|_| "--shifts"))
    }
}
