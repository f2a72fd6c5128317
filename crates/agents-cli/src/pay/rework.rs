//! Working out a paid period again. Nothing is taken back on a guess.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use intake::text::{count, listed, outline, quote};
use intake::time::{Date, Span, add_days};
use intake::{Intake, Question};
use record_parse::cell::Decimal;

use super::paid::PaidPeriod;
use super::payslip::{Payslip, Terms, payslips};
use super::{coverage, currency};
use crate::read::{self, Restated, Sales};
use crate::sale::Period;
use crate::settings::Settings;
use crate::sold::TOO_MANY_DIGITS;
use crate::{warnings, written};

/// Among fewer sales than this, half may well be cancelled.
const MANY_SALES: u64 = 10;

/// What this run has read.
pub struct Run<'a> {
    pub sales: &'a Sales,
    pub settings: &'a Settings,
    /// The days on which the export has a row, in order.
    pub dates: Vec<Date>,
}

impl Run<'_> {
    /// Everyone's payslip for a paid period, from today's export under the recorded terms.
    pub fn work_out_again(&self, period: &PaidPeriod, intake: &mut Intake) -> Result<Vec<Payslip>> {
        let Some(recorded) = period.people.values().next().map(|row| &row.terms) else {
            return Ok(Vec::new());
        };
        let name = intake.spec.period.calendar.label(period.days);
        let cannot = || format!("cannot work out {name} again, which {} paid", period.file);
        let settings =
            self.settings.for_paid_period(&recorded.plan, &recorded.rank_by, recorded.min_sales);
        if settings.needs_quotas() && settings.roster.is_none() {
            bail!("{}: its rules need --roster", cannot());
        }
        let restated = period.people.values().map(|row| Restated {
            agent: &row.agent,
            cells: &row.roster_cells,
            quota: row.quota,
        });
        let (sales, again) =
            read::again(self.sales, period.days, &Vec::from_iter(restated), &settings, intake)?;
        let now = currency::of_export(&again);
        if let Some((then, now)) = recorded.currency.as_deref().zip(now.as_deref()) {
            let is_given = self.settings.currency.as_deref() == Some(then);
            ensure!(
                is_given || written::may_be_one_currency(then, now),
                "{}: it was paid in {then}, and the export is in {now}",
                cannot()
            );
        }

        let mut payslips =
            payslips(&sales, &settings, recorded.decimals, &again).context(TOO_MANY_DIGITS)?;
        let terms = Rc::new(recorded.clone());
        let mut unseen: HashMap<_, _> = period.people.iter().collect();
        let mut has_newcomer = false;
        for payslip in &mut payslips {
            let row = unseen.remove(&outline(&payslip.agent));
            has_newcomer |= row.is_none() && payslip.pay.units != 0;
            payslip.paid = Some(row.map_or(Decimal::ZERO, |row| row.pay));
        }
        for (_, row) in period.people.iter().filter(|(key, _)| unseen.contains_key(key)) {
            let blank = Payslip::blank(Period::Whole, &terms, &row.agent, &sales);
            payslips.push(Payslip { paid: Some(row.pay), ..blank });
        }
        for payslip in &mut payslips {
            let paid = payslip.paid.unwrap_or(Decimal::ZERO);
            payslip.due = payslip.pay.checked_sub(paid).context(TOO_MANY_DIGITS)?;
            payslip.terms = Rc::clone(&terms);
        }
        if payslips.iter().any(|payslip| payslip.due.units != 0) {
            self.ask_unless_covered(period, recorded, &payslips, intake);
            self.ask_if_counted_otherwise(period, recorded, has_newcomer, intake);
        }
        Ok(payslips)
    }

    /// The export must reach as far as the one that the period was paid from, and have most of its
    /// sales, which a list of the deals that have changed does not.
    fn ask_unless_covered(
        &self,
        period: &PaidPeriod,
        recorded: &Terms,
        now: &[Payslip],
        intake: &mut Intake,
    ) {
        let sales_then: u64 =
            period.people.values().map(|row| row.sales).fold(0, u64::saturating_add);
        let sales_now: u64 = now.iter().map(|payslip| payslip.figures.sales).sum();
        // A stray row before the period must not hide that its first weeks are missing.
        let within: Vec<_> =
            self.dates.iter().copied().filter(|&date| period.days.contains(date)).collect();
        let is_beyond = |rows: &Span| {
            self.dates.first() > Some(&rows.from)
                || self.dates.last() < Some(&rows.to)
                || coverage::cut_short(*rows, &within).is_some()
        };
        let are_most_gone = sales_then >= MANY_SALES && sales_now < sales_then / 2;
        let name = intake.spec.period.calendar.label(period.days);
        let finding = if let (Some(Span { from, to }), Some(first), Some(last)) =
            (recorded.rows.filter(is_beyond), within.first(), within.last())
        {
            format!(
                "the export has {name} from {first} to {last}, and it was paid on rows from {from} to {to}"
            )
        } else if are_most_gone || sales_now == 0 && sales_then > 1 {
            format!(
                "the export has {} in {name}, which was paid on {sales_then}",
                count(sales_now, "sale")
            )
        } else {
            return;
        };
        let text = format!("{finding}, in {}. Does the export hold all of it?", period.file);
        let question = Question::new(warnings::PARTIAL_PAID_PERIOD, text);
        let question = closing(question, period, "no: leave it as it was paid")
            .or_allow("yes: take back the pay for the sales that are gone");
        intake.notes.ask_about(&name, None, question);
    }

    /// A change to the options or the teams may be a correction, or may be meant only from now on.
    fn ask_if_counted_otherwise(
        &self,
        period: &PaidPeriod,
        recorded: &Terms,
        has_newcomer: bool,
        intake: &mut Intake,
    ) {
        let counted = Terms::counted(self.settings, intake);
        let finding = if counted != recorded.counted {
            let only_in = |these: &str, others: &str| {
                let own = these
                    .split("; ")
                    .filter(|option| others.split("; ").all(|other| other != *option));
                own.map(quote).collect::<Vec<_>>()
            };
            let with = only_in(&recorded.counted, &counted)
                .into_iter()
                .map(|option| format!("with {option}"));
            let without = only_in(&counted, &recorded.counted)
                .into_iter()
                .map(|option| format!("without {option}"));
            format!("was counted {}, unlike this run", listed(with.chain(without), 8))
        } else if self.sales.has_teams_from_roster() {
            "does not say who was in each team, so today's roster decides".to_owned()
        } else if has_newcomer && self.sales.is_roster_filtered() {
            "lacks someone whom --where lets through on today's roster".to_owned()
        } else {
            return;
        };
        let name = intake.spec.period.calendar.label(period.days);
        let text =
            format!("{} {finding}. Is {name} to be corrected as things are now?", period.file);
        let question = Question::new(warnings::CHANGED_TERMS, text);
        let question = closing(question, period, "no: leave it as it was paid")
            .or_allow("yes: pay the difference");
        intake.notes.ask_about(&name, None, question);
    }
}

fn closing(question: Question, period: &PaidPeriod, meaning: &str) -> Question {
    question.answer(meaning, ["--correct-from".to_owned(), add_days(period.days.to, 1).to_string()])
}
