//! The run's payroll: its own periods, and the corrections to those that were paid.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use foldhash::HashMap;
use intake::text::count;
use intake::time::{Span, add_days};
use intake::{Intake, Question, Usage};
use record_parse::cell::Decimal;
use report_io::{Output, Session};

use super::paid::{self, PaidPeriod};
use super::payslip::{Payslip, payslips};
use super::rework::Run;
use super::{coverage, currency, file};
use crate::read::Sales;
use crate::sale::Period;
use crate::settings::Settings;
use crate::sold::TOO_MANY_DIGITS;
use crate::warnings;

pub struct Payroll {
    /// For the run's own periods, by period and then by id.
    pub payslips: Vec<Payslip>,
    /// For other periods that were paid, those whose pay has changed.
    pub corrections: Vec<Payslip>,
    /// The decimals of the currency's smallest unit.
    pub decimals: u8,
    /// The position of each payslip, by its period and agent.
    positions: HashMap<(Period, Box<str>), usize>,
}

/// Reads the payrolls of `--paid`, before any input.
pub fn read_paid(settings: &Settings, session: &mut Session<'_>) -> Result<Vec<PaidPeriod>> {
    if settings.payroll.is_none() && settings.paid.is_empty() {
        return Ok(Vec::new());
    }
    if session.intake.spec.period.span().is_none() && settings.each.is_none() {
        let option = if settings.payroll.is_some() { "--payroll" } else { "--paid" };
        bail!(Usage(format!("{option} needs --period, both --from and --to, or --each")));
    }
    let files = paid::files(&settings.paid, payroll_name(settings, session.intake)?.as_deref());
    session.output.protect(&files)?;
    if !files.is_empty() {
        session.intake.keep_inputs();
    }
    paid::read(&files)
}

fn payroll_name(settings: &Settings, intake: &Intake) -> Result<Option<PathBuf>, Usage> {
    let (Some(name), days) = (&settings.payroll, intake.spec.period) else { return Ok(None) };
    let filled = Output::name_for(
        name,
        &days.span().map(|span| days.calendar.label(span)).unwrap_or_default(),
    );
    if days.span().is_none() && filled.components().ne(name.components()) {
        let name = name.display();
        return Err(Usage(format!("--payroll {name} needs --period, or both --from and --to")));
    }
    Ok(Some(filled))
}

impl Payroll {
    /// `None` without `--pay`.
    pub fn new(
        sales: &Sales,
        paid: &[PaidPeriod],
        settings: &Settings,
        session: &mut Session<'_>,
    ) -> Result<Option<Self>> {
        let intake = &mut *session.intake;
        if settings.pay.is_empty() {
            return Ok(None);
        }
        let decimals = currency::settle(sales, settings, intake)?;
        let payslips = payslips(sales, settings, decimals, intake).context(TOO_MANY_DIGITS)?;
        let mut payroll =
            Self { payslips, corrections: Vec::new(), decimals, positions: HashMap::default() };
        let run = Run { sales, settings, dates: intake.history.export_days.dates() };
        let own: BTreeSet<_> =
            payroll.payslips.iter().filter_map(|payslip| payslip.terms.days).collect();
        check_own_periods(&own, paid, intake)?;
        payroll.correct(paid, &run, intake)?;
        let keys = payroll.payslips.iter().map(|payslip| (payslip.period, payslip.agent.clone()));
        payroll.positions = keys.zip(0..).collect();
        if payroll.rows().any(|payslip| payslip.paid.is_some()) {
            ask_of_missing_payroll(&own, paid, intake);
        }
        // Any of these amounts can then be added up.
        let amounts = payroll.payslips.iter().chain(&payroll.corrections).flat_map(|payslip| {
            [payslip.pay, payslip.due, payslip.paid.unwrap_or(Decimal::ZERO)].map(Decimal::abs)
        });
        Decimal::checked_sum(amounts).context(TOO_MANY_DIGITS)?;

        if let Some(name) = payroll_name(settings, intake)?
            .filter(|_| settings.explain.is_none() && !settings.is_check)
        {
            let sheet =
                file::sheet(payroll.rows(), &sales.roster_headers(), intake.spec.period.calendar);
            session.output.add_record(&name, &sheet)?;
        }
        Ok(Some(payroll))
    }

    pub fn payslip(&self, period: Period, agent: &str) -> Option<&Payslip> {
        self.payslips.get(*self.positions.get(&(period, agent.into()))?)
    }

    /// What a payroll file lists: everyone for a period that is new, and otherwise the changes.
    fn rows(&self) -> impl Iterator<Item = &Payslip> {
        let all = self.payslips.iter().chain(&self.corrections);
        all.filter(|payslip| payslip.paid.is_none() || payslip.due.units != 0)
    }

    fn correct(&mut self, paid: &[PaidPeriod], run: &Run<'_>, intake: &mut Intake) -> Result<()> {
        let mut left_alone = 0;
        for period in paid {
            let is_of_period = |payslip: &mut Payslip| payslip.terms.days == Some(period.days);
            let own =
                self.payslips.extract_if(.., is_of_period).last().map(|payslip| payslip.period);
            let is_closed = run.settings.correct_from.is_some_and(|from| period.days.from < from);
            if is_closed || !run.dates.iter().any(|&date| period.days.contains(date)) {
                left_alone += 1;
                continue;
            }
            let again = run.work_out_again(period, intake)?;
            match own {
                Some(period) => self
                    .payslips
                    .extend(again.into_iter().map(|payslip| Payslip { period, ..payslip })),
                None => self
                    .corrections
                    .extend(again.into_iter().filter(|payslip| payslip.due.units != 0)),
            }
        }
        self.payslips.sort_by_key(|payslip| payslip.period);
        if left_alone > 0 {
            let periods = count(left_alone, "paid period");
            intake.notes.decide(format!(
                "left {periods} alone, which the export lacks or --correct-from closes"
            ));
        }
        Ok(())
    }
}

/// A payroll between the named ones may hold the very corrections that this run has found.
fn ask_of_missing_payroll(own: &BTreeSet<Span>, paid: &[PaidPeriod], intake: &mut Intake) {
    let all: BTreeSet<_> =
        paid.iter().map(|period| period.days).chain(own.iter().copied()).collect();
    let mut between = all.iter().zip(all.iter().skip(1)).map(|(earlier, later)| Span {
        from: add_days(earlier.to, 1),
        to: add_days(later.from, -1),
    });
    if let Some(gap) = between.find(|gap| gap.from <= gap.to) {
        let text = format!(
            "--paid names no payroll for {}, and any corrections in that would be paid again; add \
             it. Or was there none?",
            intake.spec.period.calendar.label(gap)
        );
        let question = Question::new(warnings::MISSING_PAYROLL, text);
        intake.notes.ask(None, question.or_allow("nothing was paid for those days"));
    }
}

/// Refuses days that are paid already, and asks of those that the export cuts short.
fn check_own_periods(own: &BTreeSet<Span>, paid: &[PaidPeriod], intake: &mut Intake) -> Result<()> {
    let calendar = intake.spec.period.calendar;
    let dates = intake.history.filtered_days.dates();
    for &days in own {
        let name = calendar.label(days);
        match paid.iter().find(|period| period.days.overlaps(days)) {
            Some(period) if period.days == days => {}
            Some(PaidPeriod { days, file, .. }) => bail!(
                "{file} paid {}, which overlaps {name}, so those days would be paid twice; \
                     choose other days, or leave out the payrolls of another plan",
                calendar.label(*days)
            ),
            None => {
                let Some(Span { from, to }) = coverage::cut_short(days, &dates) else { continue };
                let text = format!(
                    "the sales run from {from} to {to}, so the pay for {name} may be short; \
                         export the whole period. Or were there no others?"
                );
                let question = Question::new(intake::warning::PARTIAL_PERIOD, text);
                intake.notes.ask(None, question.or_allow("pay on these rows"));
            }
        }
    }
    Ok(())
}
