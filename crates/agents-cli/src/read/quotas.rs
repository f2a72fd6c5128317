//! Giving each key its quota for each period that is ranked.

use std::collections::BTreeSet;

use foldhash::HashSet;
use intake::text::{listed, quote};
use intake::time::{self, Span};
use intake::{Intake, Notes, Problem, Question};
use record_parse::cell::Decimal;

use super::roster::Roster;
use crate::quota::{Quotas, Straddling};
use crate::rules::Rule;
use crate::sale::{GroupKey, Period};
use crate::settings::Settings;
use crate::sold::TOO_MANY_DIGITS;
use crate::tally::Tally;
use crate::{rank, warnings};

/// Everyone's quota for one period, in the order of the roster.
type Amounts = Vec<Option<Decimal>>;

/// The roster's agents who are ranked, and their keys.
pub(super) struct Holders<'a> {
    pub roster: &'a Roster,
    pub settings: &'a Settings,
    /// Each key's agents, by their place on the roster.
    pub members: HashSet<(GroupKey, usize)>,
}

impl Holders<'_> {
    /// Returns whether anyone has a quota. One that does not fit its period is an error only if a
    /// place or pay depends on it.
    pub(super) fn give_quotas(
        &self,
        tally: &mut Tally,
        intake: &mut Intake,
    ) -> Result<bool, Problem> {
        let periods: BTreeSet<_> =
            self.entered().flat_map(|(_, _, quotas)| quotas.periods()).collect();
        if periods.is_empty() {
            let amounts =
                self.roster.listings.values().map(|listing| listing.quotas.undated()).collect();
            self.give(None, "", &amounts, tally, &mut intake.notes);
            return Ok(amounts.iter().any(Option::is_some));
        }
        let mut has_quotas = false;
        for (period, days) in self.ranked_periods(tally, intake.spec.period) {
            let days = days.map_or_else(|| self.only_period(&periods, intake), Ok);
            match days.and_then(|days| Ok((days, self.amounts(days, &periods, intake)?))) {
                Ok((days, amounts)) => {
                    let when = format!(" in {}", intake.spec.period.calendar.label(days));
                    self.give(Some(period), &when, &amounts, tally, &mut intake.notes);
                    has_quotas |= amounts.iter().any(Option::is_some);
                }
                Err(problem) if self.settings.needs_quotas() => return Err(problem),
                Err(_) => {}
            }
        }
        Ok(has_quotas)
    }

    /// The people who are entered in the tally, each with their place on the roster.
    fn entered(&self) -> impl Iterator<Item = (usize, &str, &Quotas)> {
        let entered: HashSet<_> = self.members.iter().map(|&(_, index)| index).collect();
        let listings = self.roster.listings.iter().enumerate();
        let listings = listings.filter(move |(index, _)| entered.contains(index));
        listings.map(|(index, (agent, listing))| (index, &**agent, &listing.quotas))
    }

    /// The periods that are ranked, each with its days unless it has an open end.
    fn ranked_periods(
        &self,
        tally: &Tally,
        days: time::Period,
    ) -> BTreeSet<(Period, Option<Span>)> {
        let ranks_before =
            self.settings.is_compared && self.settings.rank_by.contains(&Rule::Attainment);
        let has_rows = |period: &Period| tally.sum_in(*period).is_some_and(|sold| !sold.is_empty());
        let periods =
            rank::periods(tally, self.settings, &days).into_iter().flat_map(|(now, before)| {
                [Some(now), Some(before).filter(|period| ranks_before && has_rows(period))]
            });
        periods.flatten().map(|period| (period, period.days(self.settings.each, days))).collect()
    }

    /// With no days of its own, a run can take a roster's only period.
    fn only_period(&self, periods: &BTreeSet<Span>, intake: &mut Intake) -> Result<Span, Problem> {
        let days = intake.spec.period;
        let names = listed(periods.iter().map(|&span| days.calendar.label(span)), 4);
        let only = periods.first().filter(|_| periods.len() == 1 && !days.is_set());
        let only = *only.ok_or_else(|| {
            Problem::new(format!(
                "the quotas are for {names}, and the ranking is for no set period"
            ))
            .help("add --period, both --from and --to, or --each")
        })?;
        let is_wider = |seen: &Span| !only.contains(seen.from) || !only.contains(seen.to);
        if let Some(Span { from, to }) = intake.history.coverage.span().filter(is_wider) {
            let text = format!("the quotas are for {names}, and the sales run from {from} to {to}");
            let question =
                Question::new(warnings::QUOTA_PERIOD, format!("{text}. Which sales count?"))
                    .answer(format!("only those of {names}"), ["--period", &names]);
            self.ask(question.or_allow("all of them"), &mut intake.notes)?;
        }
        Ok(only)
    }

    fn amounts(
        &self,
        days: Span,
        periods: &BTreeSet<Span>,
        intake: &mut Intake,
    ) -> Result<Amounts, Problem> {
        let calendar = intake.spec.period.calendar;
        let name = |days| calendar.label(days);
        let mut amounts = vec![None; self.roster.listings.len()];
        for (index, agent, quotas) in self.entered() {
            let agent = quote(agent);
            let parts = quotas.within(days).map_err(|Straddling(own)| {
                let (own, days) = (name(own), name(days));
                Problem::new(format!(
                    "the quota of {agent} is for {own}, and is not cut up for {days}"
                ))
                .help(format!("rank all of {own}, or give the roster quotas for shorter periods"))
            })?;
            if parts.amounts.is_empty() {
                continue;
            }
            for &gap in &parts.gaps {
                let (within, missing) = (name(days), name(gap));
                if periods.iter().all(|other| !other.overlaps(gap)) {
                    return Err(Problem::new(format!(
                        "the roster has no quotas for {missing}, which is in {within}"
                    ))
                    .help("add them, or rank only the periods that it has"));
                }
                let text = format!(
                    "the quota of {agent} for {within} lacks {missing}; fill that in. Or do they \
                     have none for it?"
                );
                let question = Question::new(warnings::QUOTA_PERIOD, text);
                self.ask(question.or_allow("an empty cell is a quota of 0"), &mut intake.notes)?;
            }
            amounts[index] = Some(
                Decimal::checked_sum(parts.amounts).ok_or_else(|| Problem::new(TOO_MANY_DIGITS))?,
            );
        }
        Ok(amounts)
    }

    /// Asks only if a place or pay depends on the quotas. Otherwise it fails, and the run does without them.
    fn ask(&self, question: Question, notes: &mut Notes) -> Result<(), Problem> {
        if !self.settings.needs_quotas() {
            return Err(Problem::new(question.text));
        }
        notes.ask(None, question);
        Ok(())
    }

    /// With no `period`, the amounts hold for every period. `when` names the period in a sentence.
    fn give(
        &self,
        period: Option<Period>,
        when: &str,
        amounts: &Amounts,
        tally: &mut Tally,
        notes: &mut Notes,
    ) {
        tally.set_quotas(period, &self.members, amounts);
        if !self.settings.needs_quotas() {
            return;
        }
        // No quota changes anything for someone who sold nothing.
        let periods: Vec<_> =
            period.map_or_else(|| tally.periods().collect(), |period| vec![period]);
        let sellers: HashSet<_> =
            periods.into_iter().flat_map(|period| tally.sellers(period)).collect();
        let selling = self.members.iter().filter(|(key, _)| sellers.contains(key));
        let without: BTreeSet<_> =
            selling.map(|&(_, index)| index).filter(|&index| amounts[index].is_none()).collect();
        if without.is_empty() {
            return;
        }
        let names = without.iter().filter_map(|&index| self.roster.listings.get_index(index));
        let missing = format!(
            "the roster has no quota{when} for {}",
            listed(names.map(|(agent, _)| quote(agent)), 20)
        );
        if self.settings.pays_by_quota() {
            let question = Question::new(
                warnings::NO_QUOTA,
                format!("{missing}; fill it in. Or do they have none?"),
            );
            notes.ask_about(
                when,
                None,
                question.or_allow("they have none, and earn nothing by one"),
            );
        } else {
            let effect = match self.settings.rank {
                Some(_) => "their sales count towards their team's quota all the same",
                None => "that is last on attainment",
            };
            notes.warn(warnings::NO_QUOTA, None, || format!("{missing}; {effect}"));
        }
    }
}
