//! The run's payroll: its own periods, and the paid ones worked out again.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use intake::text::{count, outline, quote};
use intake::time::{Date, Span, add_days};
use intake::words::{CURRENCIES, Heading};
use intake::{Intake, Question, Usage};
use record_parse::cell::{Decimal, currency_decimals};
use report_io::{Output, Session};

use super::paid::{self, PaidPeriod};
use super::payslip::{Payslip, Terms, payslips};
use super::{coverage, file};
use crate::read::{self, Restated, Sales};
use crate::sale::Period;
use crate::settings::Settings;
use crate::sold::TOO_MANY_DIGITS;
use crate::{warnings, written};

/// Among fewer sales than this, half may well be cancelled.
const MANY_SALES: u64 = 10;

pub struct Payroll {
    /// For the run's own periods, by period and then by id.
    pub payslips: Vec<Payslip>,
    /// For other periods that were paid, those whose pay has changed.
    pub corrections: Vec<Payslip>,
    /// Those of the currency's smallest unit.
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
        let decimals = settle_currency(sales, settings, intake)?;
        let payslips = payslips(sales, settings, decimals, intake).context(TOO_MANY_DIGITS)?;
        let mut payroll =
            Self { payslips, corrections: Vec::new(), decimals, positions: HashMap::default() };
        let run = Run { sales, settings, dates: intake.history.export_days.dates() };
        let own: BTreeSet<_> =
            payroll.payslips.iter().filter_map(|payslip| payslip.terms.days).collect();
        run.check_own_periods(&own, paid, intake)?;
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

/// Returns the decimals of the currency's smallest unit.
fn settle_currency(sales: &Sales, settings: &Settings, intake: &mut Intake) -> Result<u8> {
    let in_column = currency_in_column(intake);
    let written = &mut intake.history.denomination.currency;
    *written = written.take().or(in_column);
    let own = written.as_deref().and_then(currency_decimals);
    if let Some(code) = &settings.currency {
        let decimals = currency_decimals(code).unwrap_or(2);
        let written = written.get_or_insert_with(|| code.as_str().into());
        ensure!(
            own.is_none_or(|own| own == decimals),
            "--currency is {code}, and the values are in {written}"
        );
        return Ok(decimals);
    }
    if written.as_deref() == Some("¥") && sales.tally.scale == 0 {
        intake.notes.decide(
            "took ¥ for yen, and rounded pay to whole ones; for yuan add --currency CNY".into(),
        );
        return Ok(0);
    }
    Ok(own.unwrap_or(2))
}

/// The one currency that a column such as `Currency` names for all the rows that count.
fn currency_in_column(intake: &Intake) -> Option<Box<str>> {
    let mut columns =
        intake.history.values().filter(|(name, _)| Heading::new(name).has(CURRENCIES));
    let codes: Vec<_> = columns.next()?.1.filled().map(|value| value.text.to_uppercase()).collect();
    let [code] = &codes[..] else { return None };
    currency_decimals(code).map(|_| code.as_str().into())
}

/// A payroll between the named ones may hold the very corrections that this run has found.
fn ask_of_missing_payroll(own: &BTreeSet<Span>, paid: &[PaidPeriod], intake: &mut Intake) {
    let all: BTreeSet<_> =
        paid.iter().map(|period| period.days).chain(own.iter().copied()).collect();
    let between = all.iter().zip(all.iter().skip(1)).map(|(earlier, later)| Span {
        from: add_days(earlier.to, 1),
        to: add_days(later.from, -1),
    });
    if let Some(gap) = between.filter(|gap| gap.from <= gap.to).last() {
        let text = format!(
            "--paid names no payroll for {}, and any corrections in that would be paid again; add \
             it. Or was there none?",
            intake.spec.period.calendar.label(gap)
        );
        let question = Question::new(warnings::MISSING_PAYROLL, text);
        intake.notes.ask(None, question.or_allow("nothing was paid for those days"));
    }
}

/// What this run has read.
struct Run<'a> {
    sales: &'a Sales,
    settings: &'a Settings,
    /// The days on which the export has a row, in order.
    dates: Vec<Date>,
}

impl Run<'_> {
    fn check_own_periods(
        &self,
        own: &BTreeSet<Span>,
        paid: &[PaidPeriod],
        intake: &mut Intake,
    ) -> Result<()> {
        let calendar = intake.spec.period.calendar;
        for &days in own {
            let name = calendar.label(days);
            match paid.iter().find(|period| period.days.overlaps(days)) {
                Some(period) if period.days == days => {}
                Some(PaidPeriod { days, file, .. }) => bail!(
                    "{file} paid {}, which overlaps {name}, so those days would be paid twice; \
                     choose other days, or leave out the payrolls of another plan",
                    calendar.label(*days)
                ),
                None if coverage::is_cut_short(days, &self.dates) => {
                    let text = format!(
                        "{}, so the pay for {name} may be short; export the whole period. Or were \
                         there no other sales?",
                        self.extent()
                    );
                    let question = Question::new(intake::warning::PARTIAL_PERIOD, text);
                    intake.notes.ask(None, question.or_allow("pay on these rows"));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn extent(&self) -> String {
        let ends = self.dates.first().zip(self.dates.last());
        ends.map(|(first, last)| format!("the export runs from {first} to {last}"))
            .unwrap_or_default()
    }

    /// Everyone's payslip for a paid period, from today's export under the recorded terms.
    fn work_out_again(&self, period: &PaidPeriod, intake: &mut Intake) -> Result<Vec<Payslip>> {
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
        let now = again.history.denomination.currency.clone().or(currency_in_column(&again));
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
        let is_beyond = |rows: &Span| {
            self.dates.first() > Some(&rows.from) || self.dates.last() < Some(&rows.to)
        };
        let name = intake.spec.period.calendar.label(period.days);
        let finding = if let Some(Span { from, to }) = recorded.rows.filter(is_beyond) {
            format!("{}, and {name} was paid on rows from {from} to {to}", self.extent())
        } else if sales_then >= MANY_SALES && sales_now < sales_then / 2 {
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
            format!(
                "was counted with {}, and this run has {}",
                quote(&recorded.counted),
                quote(&counted)
            )
        } else if self.sales.has_teams_from_roster() {
            "does not say who was in each team, so today's roster decides".to_owned()
        } else if has_newcomer && self.sales.is_roster_filtered() {
            "lacks someone whom --where lets through on today's roster".to_owned()
        } else {
            return;
        };
        let name = intake.spec.period.calendar.label(period.days);
        let text = format!("{} {finding}. Does that hold for {name} too?", period.file);
        let question = Question::new(warnings::CHANGED_TERMS, text);
        let question = closing(question, period, "no: leave it as it was paid")
            .or_allow("yes: pay the difference");
        intake.notes.ask_about(&name, None, question);
    }
}

fn closing(question: Question, period: &PaidPeriod, meaning: &str) -> Question {
    question.answer(meaning, ["--correct-from".to_owned(), add_days(period.days.to, 1).to_string()])
}
