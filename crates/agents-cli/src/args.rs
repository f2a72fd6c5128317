//! The command line.

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum, ValueHint};
use intake::survey::{Proposal, Sample};
use intake::table::{Condition, Role};
use intake::time::Length;
use intake::{Detect, Usage};
use report_io::{Options, Tool};

use crate::rules::Rule;
use crate::sale::Refunds;
use crate::shifts::Starts;

const ABOUT: &str = "\
Print the best sales agent of each region and shift
The best has the most sales, by number. For the most revenue, add --rank-by total.

Examples:
  agents sales.txt                             the winners: REGION SHIFT AGENT
  agents deals.csv --inspect                   what an export holds, and the command to run
  agents deals.csv --where Stage=Won --period 2024-Q1 --rank-by total -o best.html";

const INPUT: &str = "\
A sales file starts with the numbers of regions, agents and sales. That many lines follow of
REGION_ID NAME, of AGENT_ID REGION_ID SHIFT, and of SALE_ID AGENT_ID VALUE.

A table has a row per sale. Its columns have roles, found by header or set with --column:
  needed          agent, value
  optional        region, shift, date, sale (its id), and in a roster quota
  only when set   order (its rows are one sale), quantity, time (gives the shift)

Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.";

#[derive(Debug, Parser)]
#[command(name = "agents", version, about = ABOUT, after_long_help = INPUT, max_term_width = 100)]
#[command(mut_arg("top", |top| top.default_value("1").help("How many places to show in each group")))]
pub struct Args {
    #[command(flatten)]
    pub options: Options,

    /// The rules in order, from sales, total, average, attainment and win-rate
    #[arg(
        long,
        value_name = "RULES",
        value_delimiter = ',',
        default_value = "sales,total,average",
        hide_possible_values = true,
        hide_default_value = true,
        help_heading = "Report"
    )]
    pub rank_by: Vec<Rule>,

    /// Rank another column of the sales or the roster, such as the manager
    #[arg(long, value_name = "HEADER", hide_short_help = true, help_heading = "Report")]
    pub rank: Option<String>,

    /// Leave out agents with fewer sales
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_short_help = true,
        help_heading = "Report"
    )]
    pub min_sales: u64,

    /// Make one ranking for each such period
    #[arg(long, value_name = "PERIOD", hide_short_help = true, help_heading = "Report")]
    each: Option<Each>,

    /// List one agent's rows, counted or not, in place of the ranking
    #[arg(long, value_name = "AGENT", allow_hyphen_values = true, help_heading = "Report")]
    pub explain: Option<String>,

    /// A table of all agents, with their region, shift or quota
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Tables")]
    pub roster: Option<PathBuf>,

    /// Which rows are sales; the others are lost deals
    #[arg(long, value_name = "HEADER=VALUE", hide_short_help = true, help_heading = "Tables")]
    pub won: Vec<Condition>,

    /// What a negative value is
    #[arg(
        long,
        value_name = "RULE",
        default_value = "count",
        hide_short_help = true,
        help_heading = "Tables"
    )]
    pub refunds: Refunds,

    /// When shifts start, as in early=05:00,late=13:00 [default: 06:00,14:00,22:00]
    #[arg(long, value_name = "STARTS", hide_short_help = true, help_heading = "Tables")]
    pub shifts: Option<Starts>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Each {
    Week,
    Month,
    Quarter,
    Year,
}

impl Args {
    /// Refuses a rule that nothing feeds.
    pub fn check(&self) -> Result<(), Usage> {
        let needs =
            |rule: Rule, need| Err(Usage(format!("--rank-by {} needs {need}", rule.name())));
        if self.rank_by.contains(&Rule::WinRate) && self.won.is_empty() {
            return needs(Rule::WinRate, "--won HEADER=VALUE, to tell won deals from lost ones");
        }
        if self.rank_by.contains(&Rule::Attainment) && self.roster.is_none() {
            return needs(Rule::Attainment, "--roster FILE, with a column of quotas");
        }
        Ok(())
    }

    /// An option in use that would change the answer for a table, and cannot for a sales file.
    pub fn table_option(&self) -> Option<&'static str> {
        let options = [
            ("--roster", self.roster.is_some()),
            ("--shifts", self.shifts.is_some()),
            ("--won", !self.won.is_empty()),
            ("--rank", self.rank.is_some()),
            ("--each", self.each.is_some()),
        ];
        options.into_iter().find_map(|(name, is_used)| is_used.then_some(name))
    }
}

impl Tool for Args {
    const ROLES: &'static [Role] = crate::read::ROLES;
    const DETECT: Detect = crate::read::detect::form;
    const PROMPT: &'static str = "a sales file";

    fn options(&self) -> &Options {
        &self.options
    }

    fn propose(&self, table: &Sample, roster: Option<&Sample>) -> Proposal {
        crate::propose::command(self, table, roster)
    }

    fn other_input(&self) -> Option<&Path> {
        self.roster.as_deref()
    }

    fn each(&self) -> Option<Length> {
        self.each.map(|each| match each {
            Each::Week => Length::Week,
            Each::Month => Length::Month,
            Each::Quarter => Length::Quarter,
            Each::Year => Length::Year,
        })
    }
}
