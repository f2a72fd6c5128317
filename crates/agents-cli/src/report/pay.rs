//! Under `--pay`: the tables of everyone's pay, and the working of one agent's.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use intake::text::{count, outline};
use record_parse::cell::Decimal;
use report_io::sheet::{Sheet, Value};

use super::contents::Report;
use super::words::within;
use crate::pay::payslip::Payslip;
use crate::pay::plan::{Basis, Earning};
use crate::rank::{Place, Standings};

/// A line of the working of one agent's pay.
pub(super) struct WorkingLine {
    /// Under `--each`.
    period: Option<String>,
    pub label: String,
    pub working: String,
    /// Exact, except for a share of a prize.
    pub amount: Decimal,
}

/// What is due to one person, over all periods.
pub(super) struct PersonDue<'a> {
    pub agent: &'a str,
    pay: Decimal,
    paid: Decimal,
    corrections: Decimal,
    pub due: Decimal,
}

impl<'a> Report<'a> {
    /// The payroll has made sure that no sum of its amounts overflows.
    pub(super) fn sum_of(&self, amounts: impl IntoIterator<Item = Decimal>) -> Decimal {
        let decimals = self.payroll.map_or(0, |payroll| payroll.decimals);
        Decimal::checked_sum(amounts).unwrap_or(Decimal::ZERO).padded(decimals)
    }

    /// What everyone in the report earns in its periods.
    pub(super) fn all_pay(&self) -> Option<Decimal> {
        self.payroll.map(|_| self.sum_of(self.payslips.iter().map(|payslip| payslip.pay)))
    }

    pub(super) fn all_due(&self) -> Option<Decimal> {
        let all = self.payslips.iter().chain(&self.corrections);
        self.payroll.map(|_| self.sum_of(all.map(|payslip| payslip.due)))
    }

    /// Whether earlier payrolls make what is due differ from the pay.
    pub(super) fn has_earlier_pay(&self) -> bool {
        !self.corrections.is_empty() || self.payslips.iter().any(|payslip| payslip.paid.is_some())
    }

    /// What a place adds to its agent's pay.
    pub(super) fn pay_for(&self, group: &Standings<'_>, place: &Place<'_>) -> Option<Decimal> {
        let payslip = self.payroll?.payslip(group.period, place.who.id)?;
        payslip.by_group.iter().find(|(own, _)| own == group.group).map(|&(_, pay)| pay)
    }

    pub(super) fn days_paid(&self, payslip: &Payslip) -> Option<String> {
        payslip.terms.days.map(|days| self.days.calendar.label(days))
    }

    pub(super) fn people_due(&self) -> Vec<PersonDue<'a>> {
        let mut people = IndexMap::<_, Vec<_>, RandomState>::default();
        let own = self.payslips.iter().map(|&payslip| (payslip, false));
        for entry in own.chain(self.corrections.iter().map(|&payslip| (payslip, true))) {
            people.entry(outline(&entry.0.agent)).or_default().push(entry);
        }
        let person = |payslips: Vec<(&'a Payslip, bool)>| {
            let of_kind = |kind| {
                payslips.iter().filter(move |(_, own)| *own == kind).map(|(payslip, _)| payslip)
            };
            PersonDue {
                agent: &payslips[0].0.agent,
                pay: self.sum_of(of_kind(false).map(|payslip| payslip.pay)),
                paid: self.sum_of(of_kind(false).filter_map(|payslip| payslip.paid)),
                corrections: self.sum_of(of_kind(true).map(|payslip| payslip.due)),
                due: self.sum_of(payslips.iter().map(|(payslip, _)| payslip.due)),
            }
        };
        people.into_values().map(person).collect()
    }

    /// The tables of pay. Without `--pay` there are none.
    pub(super) fn pay_sheets(&self) -> Vec<Sheet<'_>> {
        let sheets = [
            self.has_earlier_pay().then(|| self.due_sheet()),
            self.all_pay().map(|all_pay| self.pay_sheet(all_pay)),
            (!self.corrections.is_empty()).then(|| self.corrections_sheet()),
        ];
        sheets.into_iter().flatten().collect()
    }

    fn due_sheet(&self) -> Sheet<'_> {
        let mut people = self.people_due();
        let sum = |amount: fn(&PersonDue<'_>) -> Decimal| self.sum_of(people.iter().map(amount));
        let all = PersonDue {
            agent: "All",
            pay: sum(|person| person.pay),
            paid: sum(|person| person.paid),
            corrections: sum(|person| person.corrections),
            due: sum(|person| person.due),
        };
        people.push(all);
        let mut sheet = Sheet::of("Due", people);
        sheet.names(self.ranked_heading(), |person| Value::text(person.agent));
        sheet.for_people("Pay", |person| self.amount(person.pay));
        sheet.for_people("Paid before", |person| self.amount(-person.paid));
        sheet.for_people("Corrections", |person| self.amount(person.corrections));
        sheet.for_people("Due", |person| self.amount(person.due)).deciding();
        sheet.ends_in_sum();
        sheet.finish()
    }

    /// Everyone, and then with `None` their sum.
    fn pay_sheet(&self, all_pay: Decimal) -> Sheet<'_> {
        type Row<'r> = Option<&'r Payslip>;
        let mut sheet = Sheet::of("Pay", self.payslips.iter().copied().map(Some).chain([None]));
        let period =
            |row: &Row<'_>| row.and_then(|payslip| payslip.period.name(self.settings.each));
        sheet.names(self.period_heading(), move |row| Value::Text(period(row).unwrap_or_default()));
        sheet.names(self.ranked_heading(), |row| {
            Value::text(row.map_or("All", |payslip| &payslip.agent))
        });
        let groups = |row: &Row<'_>| {
            let groups = row.iter().flat_map(|payslip| &payslip.by_group);
            Value::Text(Vec::from_iter(groups.map(|(group, _)| group.names().join(" "))).join(", "))
        };
        sheet.for_people(&self.group_heading(), groups).usefulness(3);
        let sales = |row: &Row<'_>| {
            Value::Count(row.map_or(self.sold.sales, |payslip| payslip.figures.sales))
        };
        sheet.for_people("Sales", sales).usefulness(4);
        let total = |row: &Row<'_>| match row {
            Some(payslip) => self.amount_like_totals(payslip.figures.total),
            None => self.money(self.sold.total),
        };
        sheet.for_people("Total", total).usefulness(9);
        if self.settings.pay.uses_quotas() {
            sheet
                .for_people("Quota", |row| Some(self.amount((*row)?.figures.quota?)))
                .usefulness(7);
        }
        let pay = move |row: &Row<'_>| row.map_or(all_pay, |payslip| payslip.pay);
        let earnings = || self.payslips.iter().flat_map(|payslip| &payslip.earnings);
        if earnings().any(Earning::is_prize) && !earnings().all(Earning::is_prize) {
            let commission = |row: &Row<'_>| match row {
                Some(payslip) => payslip.commission(),
                None => Some(
                    self.sum_of(self.payslips.iter().filter_map(|payslip| payslip.commission())),
                ),
            };
            sheet.for_people("Commission", move |row| Some(self.amount(commission(row)?)));
            sheet.for_people("Prizes", move |row| {
                Some(self.amount(pay(row).checked_sub(commission(row)?)?))
            });
        }
        sheet.for_people("Pay", move |row| self.amount(pay(row))).deciding();
        sheet.ends_in_sum();
        sheet.finish()
    }

    fn corrections_sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::of("Corrections", self.corrections.iter().copied());
        sheet.names("Period", |payslip| self.days_paid(payslip).map(Value::Text));
        sheet.names(self.ranked_heading(), |payslip| Value::text(&payslip.agent));
        sheet.for_people("Total now", |payslip| self.amount_like_totals(payslip.figures.total));
        sheet.for_people("Pay now", |payslip| self.amount(payslip.pay));
        sheet.for_people("Paid", |payslip| self.amount(self.sum_of(payslip.paid)));
        sheet.for_people("Correction", |payslip| self.amount(payslip.due)).deciding();
        sheet.finish()
    }

    pub(super) fn working_sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::of("How the pay comes about", self.working());
        sheet.names(self.period_heading(), |line| {
            Value::Text(line.period.clone().unwrap_or_default())
        });
        sheet.names("Item", |line| Value::text(&line.label));
        sheet.for_people("Working", |line| Value::text(&line.working)).usefulness(9);
        sheet.for_people("Amount", |line| self.amount(line.amount)).deciding();
        sheet.finish()
    }

    /// The working as sentences.
    pub(super) fn working_lines(&self) -> Vec<String> {
        let sentence = |WorkingLine { period, label, working, amount }| {
            let period = period.map(|name| name + " ").unwrap_or_default();
            format!("{period}{label}: {} ({working})", self.amount(amount))
        };
        self.working().into_iter().map(sentence).collect()
    }

    /// From the rules of the report's one agent to what is due to them.
    fn working(&self) -> Vec<WorkingLine> {
        let line = |period, label: &str, working: &str, amount| WorkingLine {
            period,
            label: label.into(),
            working: working.into(),
            amount,
        };
        let mut lines = Vec::new();
        for payslip in &self.payslips {
            let period = || payslip.period.name(self.settings.each);
            lines.extend(self.earning_lines(payslip));
            let sum =
                if payslip.earnings.is_empty() { "no rule applies" } else { "the sum, rounded" };
            lines.push(line(period(), "Pay", sum, payslip.pay));
            lines.extend(
                payslip
                    .paid
                    .map(|paid| line(period(), "Paid before", "in earlier payrolls", -paid)),
            );
        }
        for payslip in &self.corrections {
            let label = format!("Correction for {}", self.days_paid(payslip).unwrap_or_default());
            let working = format!(
                "a total of {} now earns {}, and {} was paid",
                self.amount_like_totals(payslip.figures.total),
                self.amount(payslip.pay),
                self.amount(self.sum_of(payslip.paid))
            );
            lines.push(line(None, &label, &working, payslip.due));
        }
        let due = self.all_due().filter(|_| self.has_earlier_pay());
        lines.extend(due.map(|due| line(None, "Due", "to be paid now", due)));
        lines
    }

    pub(super) fn earning_lines(&self, payslip: &Payslip) -> impl Iterator<Item = WorkingLine> {
        let decimals = payslip.terms.decimals;
        payslip.earnings.iter().map(move |earning| {
            let mut working = self.basis_in_words(&earning.basis, payslip);
            let amount = match earning.basis {
                Basis::Prize { sharers, .. } => {
                    earning.amount.divided(sharers, decimals).unwrap_or(earning.amount)
                }
                _ => earning.amount.trimmed().padded(decimals),
            };
            if amount.scale > decimals {
                working += &format!("; exactly {amount}");
            }
            let label = if self.is_statement {
                earning.rule.for_one_person()
            } else {
                earning.rule.to_string()
            };
            WorkingLine { period: payslip.period.name(self.settings.each), label, working, amount }
        })
    }

    fn basis_in_words(&self, basis: &Basis, payslip: &Payslip) -> String {
        let money = |amount| self.amount_like_totals(amount);
        let figures = &payslip.figures;
        match *basis {
            Basis::Matching { per_cent, part } => {
                format!("{per_cent}% of {}, the deals that match", money(part))
            }
            Basis::Band { per_cent, part, from, to } => {
                let band = match (from.map(money), to.map(money)) {
                    (None, None) if figures.matched.is_empty() => "the total".to_owned(),
                    (None, None) => "the other deals".to_owned(),
                    (None, Some(to)) => format!("the part up to {to}"),
                    (Some(from), None) => format!("the part over {from}"),
                    (Some(from), Some(to)) => format!("the part from {from} to {to}"),
                };
                format!("{per_cent}% of {}, {band}", money(part))
            }
            Basis::Sales { each } => {
                format!("{} at {}", count(figures.sales, "sale"), self.amount(each))
            }
            Basis::Reached { threshold } => {
                format!("{} reaches {}", money(figures.total), money(threshold))
            }
            Basis::Prize { ref group, sharers: 1 } => format!("the prize{}", within(group, None)),
            Basis::Prize { ref group, sharers } => {
                format!("the prize{}, shared among {sharers} who are level", within(group, None))
            }
        }
    }
}
