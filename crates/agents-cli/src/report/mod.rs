//! The report: the standings, the totals, and under `--explain` one agent's rows.
//!
//! This file gathers a report's `contents`. `sections` lists its parts.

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
mod sections;
mod totals;
mod warnings;
mod words;

use anyhow::{Context, Result};
use intake::time::Span;
use report_io::Session;
use report_io::format::{self, Medium, Sections, SettingsList};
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
            bridge: (sales.account.bridge(&intake.rows, exact(counted), exact(sold)))
                .filter(|_| settings.shows_bridge),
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
            (Some(agent), _) if self.is_statement => format!("Statement for {}", self.label(agent)),
            (Some(agent), _) => format!("The rows of {agent}"),
            (None, _) if self.payroll.is_some() => "Pay".into(),
            (None, Some(_)) => format!("Best by {}", self.ranked_heading().to_lowercase()),
            (None, None) => "Best agents".into(),
        }
    }

    fn plain(&self) -> Vec<String> {
        if self.agent.is_some() {
            let title = Vec::from_iter(self.is_statement.then(|| self.title()));
            return [
                title,
                self.explained_lines(),
                self.explained_standing(),
                self.working_lines(),
            ]
            .concat();
        }
        let line = |(group, place): (&Standings<'_>, &Place<'_>)| {
            [group.names(self.settings.each), vec![place.who.id.to_owned()]].concat().join(" ")
        };
        self.places().map(line).collect()
    }

    fn csv(&self) -> Sheet<'_> {
        match self.agent {
            Some(_) => self.explained_csv(self.is_statement.then(|| self.title())),
            None => self.ranking_csv(),
        }
    }

    fn sections(&self, medium: Medium) -> Sections<'_> {
        match self.agent {
            Some(_) if self.is_statement => self.statement_sections(),
            Some(_) => self.explained_sections(),
            None => self.ranking_sections(medium),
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

    fn statements(&self) -> Vec<(&str, Self)> {
        self.by_agent()
    }
}
