//! The report: the standings, the totals, and under `--explain` one agent's rows.
//!
//! This file gathers a report's `contents`, and says which part makes each form.

mod bridge;
mod contents;
mod explained;
mod figures;
mod findings;
mod grid;
mod json;
mod movement;
mod movers;
mod notes;
mod page;
mod parts;
mod pay;
mod places;
mod statement;
mod totals;
mod warnings;
mod words;

use anyhow::{Context, Result};
use intake::time::Span;
use report_io::Session;
use report_io::format::{self, SettingsList};
use report_io::sheet::Sheet;

use crate::explain;
use crate::pay::due::Payroll;
use crate::pay::payslip::Payslip;
use crate::rank::{self, Place, Standings};
use crate::read::Sales;
use crate::sale::Period;
use crate::settings::Settings;
use crate::sold::{Sold, TOO_MANY_DIGITS};
pub use contents::Report;
use findings::MOST_FINDINGS;

impl<'a> Report<'a> {
    pub fn new(
        sales: &'a Sales,
        mut groups: Vec<Standings<'a>>,
        payroll: Option<&'a Payroll>,
        settings: &'a Settings,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let is_compared = settings.is_compared;
        let wants_movers = is_compared && session.wants_details() && settings.explain.is_none();
        let intake = &mut *session.intake;
        let days = intake.spec.period;
        let sums: Option<Vec<_>> = groups.iter().map(|group| group.sold).collect();
        let sold = sums.and_then(Sold::of_all).context(TOO_MANY_DIGITS)?;
        warnings::check(&groups, settings, intake);
        if let Some(agent) = &settings.explain {
            explain::check_known(agent, &sales.explained, &sales.tally)?;
            groups.iter_mut().for_each(|group| explained::keep_neighbours(group, agent));
            groups.retain(|group| !group.places.is_empty());
        }

        let in_full = if wants_movers || payroll.is_some() || settings.has_statements {
            rank::groups_down_to(usize::MAX, &sales.tally, settings, &days)
        } else {
            Vec::new()
        };
        let agent = settings.explain.as_deref();
        let theirs = |payslips: &'a [Payslip]| {
            payslips
                .iter()
                .filter(|payslip| agent.is_none_or(|agent| *agent == *payslip.agent))
                .collect()
        };
        let days_before = days.previous_named().filter(|_| settings.each.is_none());
        if days_before.is_some() && settings.explain.is_none() {
            totals::add_lapsed_groups(&mut groups, &sales.tally);
        }
        let exact = |sold: Sold| sales.tally.amount(sold.total);
        let counted = rank::all_sold(&sales.tally, settings, &days).context(TOO_MANY_DIGITS)?;
        let report = Self {
            settings,
            sales,
            groups,
            in_full,
            agent,
            listed: sales.explained.iter().collect(),
            payroll,
            payslips: payroll.map(|payroll| theirs(&payroll.payslips)).unwrap_or_default(),
            corrections: payroll.map(|payroll| theirs(&payroll.corrections)).unwrap_or_default(),
            is_statement: false,
            sold,
            sold_before: days_before.and_then(|_| sales.tally.sum_in(Period::Before)),
            days_before,
            days,
            rows: intake.rows.clone(),
            bridge: sales.account.bridge(&intake.rows, exact(counted), exact(sold)),
            grand_totals: intake.history.grand_totals.clone(),
            currency: intake.history.denomination.currency.as_deref().map(String::from),
            is_numbered: rank::lowest_id(&sales.tally).numbered,
            has_period: days.is_set() || settings.each.is_some(),
        };
        report.warn_of_negative_pay(&mut intake.notes);
        report.describe(&mut session.listed);
        Ok(report)
    }

    fn describe(&self, listed: &mut SettingsList) {
        let settings = self.settings;
        listed.text("roster", settings.roster.as_ref().map(|path| path.display()));
        listed.text("roster_sheet", settings.roster_sheet.as_ref());
        listed.text("shifts", self.sales.starts.as_ref());
        listed.text("currency", self.currency.as_ref());
        listed.list("won", &settings.won);
        let refunds = format!("{:?}", settings.refunds_in(self.sales.has_tables)).to_lowercase();
        listed.add("refunds", &*refunds, settings.refunds.map(|_| refunds.clone()));
        listed.list("refund_if", &settings.refund_if);
        listed.text("each", settings.each.map(|_| self.period_word()));
        listed.text("rank", settings.rank.as_ref());
        listed.text("explain", settings.explain.as_ref());
        let rules: Vec<_> = settings.rank_by.iter().map(|rule| rule.name()).collect();
        let text = format!("{}, {}", rules.join(", "), self.last_rule());
        listed.add("rank_by", [&rules[..], &["id"]].concat(), Some(text));
        listed.list("pay", &settings.pay.0);
        listed.list("paid", settings.paid.iter().map(|path| path.display()));
        listed.text("correct_from", settings.correct_from);
        let least = settings.min_sales;
        listed.add("min_sales", least, (least > 0).then(|| least.to_string()));
    }
}

impl format::Report for Report<'_> {
    fn title(&self) -> String {
        match (self.agent, &self.settings.rank) {
            (Some(agent), _) => format!("The rows of {agent}"),
            (None, _) if self.payroll.is_some() => "Pay".into(),
            (None, Some(_)) => format!("Best by {}", self.ranked_heading().to_lowercase()),
            (None, None) => "Best agents".into(),
        }
    }

    fn plain(&self) -> Vec<String> {
        if self.agent.is_some() {
            return [self.explained_lines(), self.explained_standing(), self.working_lines()]
                .concat();
        }
        let line = |(group, place): (&Standings<'_>, &Place<'_>)| {
            [group.names(self.settings.each), vec![place.who.id.to_owned()]].concat().join(" ")
        };
        self.places().map(line).collect()
    }

    fn sheets(&self) -> Vec<Sheet<'_>> {
        if self.agent.is_some() {
            let rows = self.rows_sheet("Rows", self.rows_of_period());
            let sheets = [rows, self.outcomes_sheet(), self.ranking_sheet("Standing")];
            return self.working_sheet().into_iter().chain(sheets).collect();
        }
        let sheets = [
            self.grid().map(|grid| grid.sheet()),
            Some(self.charted_ranking()),
            Some(self.movers_sheet()).filter(|sheet| !sheet.is_empty()),
            self.period_totals_sheet(),
            self.group_totals_sheet(),
            self.bridge_sheet(),
        ];
        self.pay_sheets().into_iter().chain(sheets.into_iter().flatten()).collect()
    }

    fn csv(&self) -> Sheet<'_> {
        match self.agent {
            Some(_) => self.explained_csv(None),
            None => self.ranking_csv(),
        }
    }

    fn findings(&self) -> Vec<String> {
        match self.agent {
            // Of more places than that, the table is the better account.
            Some(_) => Some(self.explained_standing())
                .filter(|it| it.len() <= MOST_FINDINGS)
                .unwrap_or_default(),
            None => self.what_stands_out(),
        }
    }

    fn notes(&self) -> Vec<String> {
        match self.agent {
            // The run's amounts would be taken for the agent's.
            Some(_) => self.definitions(),
            None => [self.definitions(), self.audit()].concat(),
        }
    }

    fn page(&self) -> maud::Markup {
        match self.agent {
            Some(_) => self.explained_page(),
            None => self.ranking_page(),
        }
    }

    fn css(&self) -> &'static str {
        include_str!("page/page.css")
    }

    fn periods(&self) -> Option<Vec<(String, Span, Self)>> {
        self.by_period()
    }

    fn people(&self) -> Vec<&str> {
        let paid = self
            .payroll
            .iter()
            .flat_map(|payroll| payroll.payslips.iter().chain(&payroll.corrections));
        self.sales.tally.agents().chain(paid.map(|payslip| &*payslip.agent)).collect()
    }

    fn is_about_everyone(&self) -> bool {
        self.agent.is_none()
    }

    fn statements(&self) -> Vec<(&str, impl format::Report)> {
        self.by_agent()
    }
}
