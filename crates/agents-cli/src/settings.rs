//! What a run is asked to do, apart from how it reads its tables.

use std::path::PathBuf;

use intake::layout::Condition;
use intake::time::{Date, Length};

use crate::pay::plan::Plan;
use crate::rules::Rule;
use crate::sale::Refunds;
use crate::shifts::Starts;

#[derive(Clone, Debug)]
pub struct Settings {
    pub rank_by: Vec<Rule>,
    /// The header of what is ranked in place of the agents.
    pub rank: Option<String>,
    pub min_sales: u64,
    /// How many places each group shows, and whether it shows all who are level with the last.
    pub top: usize,
    pub ties: bool,
    pub each: Option<Length>,
    pub is_compared: bool,
    pub is_against_year_before: bool,
    /// The agent whose rows are listed.
    pub explain: Option<String>,
    /// Whether everyone gets a statement, which lists their rows.
    pub has_statements: bool,
    /// Whether any output shows the way from the export to the total.
    pub shows_bridge: bool,
    /// Whether the run lists what is wrong, in place of a report.
    pub is_check: bool,
    pub roster: Option<PathBuf>,
    pub roster_sheet: Option<String>,
    pub pay: Plan,
    pub payroll: Option<PathBuf>,
    pub paid: Vec<PathBuf>,
    /// Paid periods that start before this day are left alone.
    pub correct_from: Option<Date>,
    pub currency: Option<String>,
    pub won: Vec<Condition>,
    /// `None` if the kind of input decides.
    pub refunds: Option<Refunds>,
    /// The headers under which 1 is the whole.
    pub fractions: Vec<String>,
    pub refund_if: Vec<Condition>,
    pub shifts: Option<Starts>,
}

impl Settings {
    /// The rules of a sales file count every line as a sale.
    pub fn refunds_in(&self, is_table: bool) -> Refunds {
        self.refunds.unwrap_or(if is_table { Refunds::Net } else { Refunds::Count })
    }

    /// Whether a place or pay depends on the quotas.
    pub fn needs_quotas(&self) -> bool {
        self.rank_by.contains(&Rule::Attainment) || self.pay.uses_quotas()
    }

    /// Whether anyone's pay depends on the quotas, be it only through a prize.
    pub fn pays_by_quota(&self) -> bool {
        self.pay.uses_quotas() || self.pay.has_prizes() && self.needs_quotas()
    }

    /// The settings for working out one period again, under the rules that it was paid by.
    pub fn for_paid_period(&self, pay: &Plan, rank_by: &[Rule], min_sales: u64) -> Self {
        Self {
            pay: pay.clone(),
            // The places matter only for prizes, and attainment would ask for quotas.
            rank_by: if pay.has_prizes() { rank_by.to_vec() } else { vec![Rule::Sales] },
            min_sales,
            each: None,
            is_compared: false,
            explain: None,
            has_statements: false,
            shows_bridge: false,
            ..self.clone()
        }
    }

    /// Whether anyone's rows are listed one by one.
    pub fn lists_rows(&self) -> bool {
        self.explain.is_some() || self.has_statements
    }

    /// The first day of the period that one of `--each` is compared with.
    pub fn start_before(&self, each: Length, start: Date) -> Date {
        if self.is_against_year_before { each.year_before(start) } else { each.before(start) }.from
    }

    /// An option in use that would change the answer for a table, and cannot for a sales file.
    pub fn table_option(&self) -> Option<&'static str> {
        let options = [
            ("--roster", self.roster.is_some()),
            ("--shifts", self.shifts.is_some()),
            ("--won", !self.won.is_empty()),
            ("--refund-if", !self.refund_if.is_empty()),
            ("--rank", self.rank.is_some()),
            ("--pay with `if`", self.pay.conditions().next().is_some()),
            ("--each", self.each.is_some()),
        ];
        options.into_iter().find_map(|(name, is_used)| is_used.then_some(name))
    }
}
