//! The command line.

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum, ValueHint};

use intake::Usage;
use intake::layout::{Condition, Role};
use intake::time::{Date, Length, iso};
use record_parse::cell::currency_decimals;
use report_io::{Options, Tool};

use crate::pay::plan::{PayRule, Plan};
use crate::rules::Rule;
use crate::sale::Refunds;
use crate::settings::Settings;
use crate::shifts::Starts;
use crate::{roles, warnings};

const ABOUT: &str = "\
Print the best sales agent of each region and shift
The best has the most sales, by number. For the most revenue, add --rank-by total.

Examples:
  agents sales.txt                             the winners: REGION SHIFT AGENT
  agents deals.csv                             the same from an export; it asks what is unclear
  agents deals.csv --period 2024-Q1 --rank-by total -o best.html";

const INPUT: &str = "\
A sales file starts with the numbers of regions, agents and sales. That many lines follow of
REGION_ID NAME, of AGENT_ID REGION_ID SHIFT, and of SALE_ID AGENT_ID VALUE.

A table has a row per sale. Its columns have roles, found by header or set with --column:
  needed          agent, value
  optional        region, shift, date, sale (its id), order (its rows are one sale), quantity,
                  and in a roster quota and period
  only when set   time (gives the shift), refund, discount, order-value and order-refund
                  (counted once), share (the agent's per cent)

Exit status: 0 done, 1 an open question, bad input or a failed write, 2 wrong usage.";

const PAY: &str = "Quotas and pay";
const WORTH: &str = "What a sale is worth";

#[derive(Debug, Parser)]
#[command(name = "agents", version, about = ABOUT, after_long_help = INPUT, max_term_width = 100)]
#[command(mut_arg("top", |top| top.default_value("1").help("How many places to show in each group")))]
#[command(mut_arg("allow", report_io::allowing(warnings::KINDS)))]
pub struct Args {
    #[command(flatten)]
    options: Options,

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
    rank_by: Vec<Rule>,

    /// Rank another column of the sales or the roster, such as the manager
    #[arg(long, value_name = "HEADER", hide_short_help = true, help_heading = "Report")]
    rank: Option<String>,

    /// Leave out agents with fewer sales
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_short_help = true,
        help_heading = "Report"
    )]
    min_sales: u64,

    /// Make one ranking for each such period
    #[arg(long, value_name = "PERIOD", hide_short_help = true, help_heading = "Calendar")]
    each: Option<Each>,

    /// List one agent's rows, counted or not, in place of the ranking
    #[arg(long, value_name = "AGENT", allow_hyphen_values = true, help_heading = "Report")]
    explain: Option<String>,

    /// A table of all agents, with their region, shift or quota
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Tables")]
    roster: Option<PathBuf>,

    /// The roster's sheet; without --roster, it is in the workbook of the sales
    #[arg(long, value_name = "NAME", hide_short_help = true, help_heading = PAY)]
    roster_sheet: Option<String>,

    /// Pay by a rule such as 2%, '5% over quota' or '5% if Product=Loan'; may be repeated
    ///
    /// Others are '5% over 1000', '10% over 120% of quota', '25 per sale', '200 at quota' and
    /// '300 for 1st'.
    /// For a statement for each person, add -o 'pay/{period} {agent}.html'.
    #[arg(long, value_name = "RULE", allow_hyphen_values = true, hide_short_help = true, help_heading = PAY)]
    pay: Vec<PayRule>,

    /// Write what is due to this CSV file, which is never replaced; may hold {period}
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, hide_short_help = true, help_heading = PAY)]
    payroll: Option<PathBuf>,

    /// Earlier payrolls, whose periods are corrected; may be repeated, and may have wildcards
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, hide_short_help = true, help_heading = PAY)]
    paid: Vec<PathBuf>,

    /// Leave alone the paid periods that start before this day
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = date, hide_short_help = true, help_heading = PAY)]
    correct_from: Option<Date>,

    /// The currency to whose unit pay is rounded, if the values do not show it
    #[arg(long, value_name = "CODE", value_parser = currency, hide_short_help = true, help_heading = PAY)]
    currency: Option<String>,

    /// Which rows are sales; the others are lost deals
    #[arg(long, value_name = "HEADER=VALUE", hide_short_help = true, help_heading = WORTH)]
    won: Vec<Condition>,

    /// What a negative value is [default: net in a table, count in a sales file]
    #[arg(long, value_name = "RULE", hide_short_help = true, help_heading = WORTH)]
    refunds: Option<Refunds>,

    /// In this column of discounts or shares, 1 is the whole, so 0.15 is 15%
    #[arg(long, value_name = "HEADER", hide_short_help = true, help_heading = WORTH)]
    fractions: Vec<String>,

    /// Which rows are refunds, whatever their sign; they are netted
    #[arg(long, value_name = "HEADER=VALUE", hide_short_help = true, help_heading = WORTH)]
    refund_if: Vec<Condition>,

    /// When shifts start, as in early=05:00,late=13:00 [default: 06:00,14:00,22:00]
    #[arg(long, value_name = "STARTS", hide_short_help = true, help_heading = "Tables")]
    shifts: Option<Starts>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Each {
    Week,
    Month,
    Quarter,
    Year,
}

fn date(text: &str) -> Result<Date, &'static str> {
    iso(text).ok_or("expected a date such as 2024-03-31")
}

fn currency(text: &str) -> Result<String, &'static str> {
    let code = text.to_ascii_uppercase();
    currency_decimals(&code).map(|_| code).ok_or("expected an ISO code such as JPY")
}

impl Args {
    /// Refuses a rule that nothing feeds.
    pub fn check(&self) -> Result<(), Usage> {
        let needs =
            |rule: Rule, need| Err(Usage(format!("--rank-by {} needs {need}", rule.name())));
        if self.roster_sheet.is_some() && self.other_input().is_none() {
            return Err(Usage("--roster-sheet needs --roster FILE, or a workbook of sales".into()));
        }
        if self.rank_by.contains(&Rule::WinRate) && self.won.is_empty() {
            return needs(Rule::WinRate, "--won HEADER=VALUE, to tell won deals from lost ones");
        }
        if self.rank_by.contains(&Rule::Attainment) && self.other_input().is_none() {
            return needs(Rule::Attainment, "--roster FILE, with a column of quotas");
        }
        let pay = Plan(self.pay.clone());
        if pay.uses_quotas() && self.other_input().is_none() {
            return Err(Usage("--pay by quota needs --roster FILE, with quotas".into()));
        }
        if pay.is_empty() && (self.payroll.is_some() || !self.paid.is_empty()) {
            return Err(Usage("--payroll and --paid need a rule of --pay".into()));
        }
        pay.check()
    }

    pub fn settings(&self) -> Settings {
        Settings {
            rank_by: self.rank_by.clone(),
            rank: self.rank.clone(),
            min_sales: self.min_sales,
            top: self.options.top,
            ties: self.options.ties,
            each: self.each(),
            is_compared: self.options.days.comparison().is_some(),
            is_against_year_before: self.options.days.is_against_year_before(),
            explain: self.explain.clone(),
            has_statements: false,
            shows_bridge: false,
            is_check: self.options.check,
            roster: self.other_input().map(Path::to_owned),
            roster_sheet: self.roster_sheet.clone(),
            pay: Plan(self.pay.clone()),
            payroll: self.payroll.clone(),
            paid: self.paid.clone(),
            correct_from: self.correct_from,
            currency: self.currency.clone(),
            won: self.won.clone(),
            refunds: self.refunds,
            fractions: self.fractions.clone(),
            refund_if: self.refund_if.clone(),
            shifts: self.shifts.clone(),
        }
    }
}

impl Tool for Args {
    const ROLES: &'static [Role] = roles::ROLES;

    const PROMPT: &'static str = "a sales file";
    const PERSON_FIELD: Option<&'static str> = Some("{agent}");

    fn options(&self) -> &Options {
        &self.options
    }

    fn other_input(&self) -> Option<&Path> {
        self.roster.as_deref().or(self.roster_sheet.as_ref().and(self.options.first_file()))
    }

    fn detailed_option(&self) -> Option<&'static str> {
        (!self.pay.is_empty() && self.explain.is_none()).then_some("--pay")
    }

    fn each(&self) -> Option<Length> {
        let calendar = self.options.days.calendar();
        self.each.map(|each| match each {
            Each::Week => calendar.week(),
            Each::Month => Length::Month,
            Each::Quarter => calendar.quarter(),
            Each::Year => calendar.year(),
        })
    }
}
