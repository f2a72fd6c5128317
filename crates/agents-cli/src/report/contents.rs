//! What a report holds, and who counts as a winner in it.

use intake::time::{self, NamedSpan};
use intake::{GrandTotal, Ledger};

use crate::bridge::Step;
use crate::explain::Explained;
use crate::pay::due::Payroll;
use crate::pay::payslip::Payslip;
use crate::rank::{Place, Standings};
use crate::read::Sales;
use crate::rules::Rule;
use crate::settings::Settings;
use crate::sold::Sold;

pub struct Report<'a> {
    pub(super) settings: &'a Settings,
    pub(super) sales: &'a Sales,
    /// One that has lapsed, or that `--min-sales` empties, has no places.
    pub(super) groups: Vec<Standings<'a>>,
    /// The groups with every place, if movers, pay or statements need them.
    pub(super) in_full: Vec<Standings<'a>>,
    /// Whom the report is about, if it is one agent, and their rows.
    pub(super) agent: Option<&'a str>,
    pub(super) listed: Vec<&'a Explained>,
    /// Under `--pay`, the whole run's payroll, and this report's share of it.
    pub(super) payroll: Option<&'a Payroll>,
    pub(super) payslips: Vec<&'a Payslip>,
    pub(super) corrections: Vec<&'a Payslip>,
    /// Whether it is handed to its one agent, and so says nothing of the others.
    pub(super) is_statement: bool,
    /// The sum over every group and period that is ranked.
    pub(super) sold: Sold,
    /// Under `--compare` of one period, the sum over the period before.
    pub(super) sold_before: Option<Sold>,
    /// The days of that period.
    pub(super) days_before: Option<NamedSpan>,
    pub(super) days: time::Period,
    pub(super) rows: Ledger,
    /// `None` in a part of a report, or if one of its sums overflows.
    pub(super) bridge: Option<Vec<Step>>,
    pub(super) grand_totals: Vec<GrandTotal>,
    pub(super) currency: Option<String>,
    /// Whether ids are numbers, not names.
    pub(super) is_numbered: bool,
    /// Whether the report is about certain days, so that a group may have sold nothing in them.
    pub(super) has_period: bool,
}

impl<'a> Report<'a> {
    pub(super) fn places(&self) -> impl Iterator<Item = (&Standings<'a>, &Place<'a>)> {
        self.groups.iter().flat_map(|group| group.places.iter().map(move |place| (group, place)))
    }

    /// The agent's rows, less those of other days. Only JSON has those.
    pub(super) fn rows_of_period(&self) -> impl Iterator<Item = &'a Explained> + Clone {
        self.listed.iter().copied().filter(|row| !row.is_outside)
    }

    /// Whether people see a winner. A group that sold nothing in a period has none.
    pub(super) fn has_winner(&self, group: &Standings<'_>) -> bool {
        let is_idle = self.has_period && group.sold.is_some_and(|sold| sold.sales == 0);
        !is_idle && !group.places.is_empty()
    }

    /// The first place, and under `--ties` all who share it.
    pub(super) fn winners_of<'s>(&self, group: &'s Standings<'s>) -> &'s [Place<'s>] {
        let level = group.places.iter().take_while(|place| place.rank == 1).count();
        let winners = if self.settings.ties { level } else { level.min(1) };
        if self.has_winner(group) { &group.places[..winners] } else { &[] }
    }

    /// The rule that the report leads with.
    pub(super) fn leading_rule(&self) -> Rule {
        self.settings.rank_by.first().copied().unwrap_or(Rule::Sales)
    }
}
