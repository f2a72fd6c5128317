//! Each person's pay for each period, from the standings.

use std::collections::BTreeMap;
use std::rc::Rc;

use intake::Intake;
use intake::time::Span;
use ranking::Comparator;
use record_parse::cell::Decimal;

use super::plan::{Earning, Figures, Matched, Plan};
use crate::rank::{self, Place, Standings};
use crate::read::Sales;
use crate::roles::{ORDER_VALUE, VALUE};
use crate::rules::Rule;
use crate::sale::{Group, Period};
use crate::settings::Settings;

/// What a period is paid under. A payroll records it, so that a later run can do the same.
#[derive(Clone, Debug)]
pub struct Terms {
    /// `None` if the run has no period.
    pub days: Option<Span>,
    pub plan: Plan,
    pub rank_by: Vec<Rule>,
    pub min_sales: u64,
    pub currency: Option<String>,
    /// The decimals of the currency's smallest unit.
    pub decimals: u8,
    /// The options that say which rows count and what they are worth.
    pub counted: String,
    /// From the first to the last of its days on which the export has a row.
    pub rows: Option<Span>,
}

/// One person's pay for one period, over all the groups that they sell in.
#[derive(Clone, Debug)]
pub struct Payslip {
    pub period: Period,
    pub terms: Rc<Terms>,
    pub agent: Box<str>,
    /// Their cells in the roster's other columns.
    pub roster_cells: Vec<String>,
    pub figures: Figures,
    pub earnings: Vec<Earning>,
    /// What each of their groups adds to the pay.
    pub by_group: Vec<(Group, Decimal)>,
    pub pay: Decimal,
    /// What earlier payrolls paid for the period, if it has been paid.
    pub paid: Option<Decimal>,
    pub due: Decimal,
}

/// The payslips, by period and then by id. `None` if an amount overflows.
pub fn payslips(
    sales: &Sales,
    settings: &Settings,
    decimals: u8,
    intake: &Intake,
) -> Option<Vec<Payslip>> {
    let days = intake.spec.period;
    let groups = rank::groups_down_to(usize::MAX, &sales.tally, settings, &days);
    let lowest_id = rank::lowest_id(&sales.tally);
    let mut payslips = Vec::new();
    for groups in groups.chunk_by(|a, b| a.period == b.period) {
        let period = groups[0].period;
        let terms =
            Rc::new(Terms::new(period.days(settings.each, days), settings, decimals, intake));
        let mut by_agent = BTreeMap::new();
        for group in groups {
            let ranked = group.places.chunk_by(|a, b| a.rank == b.rank);
            for level in ranked.chain(group.unranked.chunks(1)) {
                for place in level {
                    let blank = || (place.who, Payslip::blank(period, &terms, place.who.id, sales));
                    let (_, payslip) = by_agent.entry(place.who.id).or_insert_with(blank);
                    payslip.add(group, place, level.len(), sales)?;
                }
            }
        }
        let mut of_period: Vec<_> = by_agent.into_values().collect();
        of_period.sort_by(|(a, _), (b, _)| lowest_id.compare(a, b));
        payslips.extend(of_period.into_iter().map(|(_, payslip)| payslip));
    }
    Some(payslips)
}

impl Terms {
    fn new(days: Option<Span>, settings: &Settings, decimals: u8, intake: &Intake) -> Self {
        let mut dates = intake.history.export_days.dates();
        dates.retain(|&date| days.is_some_and(|days| days.contains(date)));
        Self {
            days,
            plan: settings.pay.clone(),
            rank_by: settings.rank_by.clone(),
            min_sales: settings.min_sales,
            currency: intake.history.denomination.currency.as_deref().map(String::from),
            decimals,
            counted: Self::counted(settings, intake),
            rows: dates.first().zip(dates.last()).map(|(&from, &to)| Span { from, to }),
        }
    }

    pub fn counted(settings: &Settings, intake: &Intake) -> String {
        let roles = intake.history.tables.iter().flat_map(|table| table.roles());
        let values = roles.filter(|(role, _)| [VALUE.name, ORDER_VALUE.name].contains(role));
        let mut options: Vec<_> = (values.map(|(role, header)| format!("{role} {header}")))
            .chain(intake.spec.conditions.iter().map(|condition| format!("where {condition}")))
            .chain(settings.won.iter().map(|condition| format!("won {condition}")))
            .chain(settings.refund_if.iter().map(|condition| format!("refund-if {condition}")))
            .chain(settings.rank.iter().map(|header| format!("rank {header}")))
            .collect();
        options.sort();
        options.dedup();
        options.join("; ")
    }
}

impl Payslip {
    /// For someone who has sold nothing.
    pub fn blank(period: Period, terms: &Rc<Terms>, agent: &str, sales: &Sales) -> Self {
        let tally = &sales.tally;
        let quota = tally.whole_quota(period, agent).map(|units| tally.amount(units));
        let nothing = Decimal::ZERO.padded(terms.decimals);
        Self {
            period,
            terms: Rc::clone(terms),
            agent: agent.into(),
            roster_cells: sales.roster_cells(agent, terms.days),
            figures: Figures { sales: 0, total: tally.amount(0), quota, matched: Matched::new() },
            earnings: Vec::new(),
            by_group: Vec::new(),
            pay: nothing,
            paid: None,
            due: nothing,
        }
    }

    /// Adds a place, on which `level` agents stand, and works the pay out anew.
    fn add(
        &mut self,
        group: &Standings<'_>,
        place: &Place<'_>,
        level: usize,
        sales: &Sales,
    ) -> Option<()> {
        let (plan, figures, sold) = (&self.terms.plan, &mut self.figures, place.who.sold);
        figures.sales += sold.sales;
        figures.total = figures.total.checked_add(sales.tally.amount(sold.total))?;
        let key = (group.period, group.group.clone(), self.agent.clone());
        for (&rule, &part) in sales.matched.get(&key).into_iter().flatten() {
            let sum = figures.matched.entry(rule).or_insert(Decimal::ZERO);
            *sum = sum.checked_add(part)?;
        }

        let earlier = std::mem::replace(&mut self.earnings, plan.earnings(figures)?);
        self.earnings.extend(earlier.into_iter().filter(Earning::is_prize));
        // It takes a sale to win.
        if place.is_ranked() && sold.sales > 0 {
            self.earnings.extend(plan.prizes(group.group, place.rank..place.rank + level));
        }
        let pay = Earning::sum(self.earnings.iter(), self.terms.decimals)?;
        // Most people have one group, and there may be very many people.
        self.earnings.shrink_to_fit();
        self.by_group.reserve_exact(1);
        self.by_group.push((group.group.clone(), pay.checked_sub(self.pay)?));
        (self.pay, self.due) = (pay, pay);
        Some(())
    }

    /// The pay without the prizes.
    pub fn commission(&self) -> Option<Decimal> {
        Earning::sum(
            self.earnings.iter().filter(|earning| !earning.is_prize()),
            self.terms.decimals,
        )
    }
}
