//! Adding up the rows that each rate with a condition applies to.

use foldhash::HashMap;
use intake::column::Name;
use intake::layout::Condition;
use intake::time::Day;
use intake::{Fate, Fates, Filter, Intake, Problem, Table};
use record_parse::cell::Decimal;

use super::counter::{Counter, SaleColumns};
use super::roster::Roster;
use crate::pay::plan::{Matched, Plan};
use crate::sale::{Group, Period};
use crate::settings::Settings;
use crate::sold::TOO_MANY_DIGITS;

/// The sums that pay's conditions match, for each period, group and ranked name.
pub type AllMatched = HashMap<(Period, Group, Box<str>), Matched>;

/// The conditions of `--pay`, each with the position of its rule.
pub(super) struct Conditions {
    on_sales: Vec<usize>,
    on_roster: Vec<(usize, Condition)>,
}

/// One thread's sums.
#[derive(Default)]
pub(super) struct MatchingSums(HashMap<Alike, Rows>);

/// What the rows of one sum share.
#[derive(PartialEq, Eq, Hash)]
struct Alike {
    /// Under `--each`.
    day: Option<Day>,
    names: [Name; 4],
    /// The first condition on the sales that they meet.
    kind: Option<usize>,
}

struct Rows {
    period: Period,
    group: Group,
    ranked: Box<str>,
    agent: Box<str>,
    /// `None` once it overflows.
    total: Option<Decimal>,
}

impl Conditions {
    /// Also returns those on the sales as filters, which sort the rows into kinds.
    pub(super) fn of(table: &Table<'_>, plan: &Plan) -> Result<(Self, Vec<Filter>), Problem> {
        let mut conditions = Self { on_sales: Vec::new(), on_roster: Vec::new() };
        let mut filters = Vec::new();
        for (rule, condition) in plan.conditions() {
            if table.is_for_lookup(condition) {
                conditions.on_roster.push((rule, condition.clone()));
            } else {
                conditions.on_sales.push(rule);
                filters.push(table.filter(std::slice::from_ref(condition), "--pay")?);
            }
        }
        Ok((conditions, filters))
    }

    /// Gives each sum to the first rule that it meets, on the sales or on the roster.
    pub(super) fn add_up(
        &self,
        threads: Vec<MatchingSums>,
        roster: Option<&Roster>,
        settings: &Settings,
        intake: &mut Intake,
        all: &mut AllMatched,
    ) -> Result<(), Problem> {
        let sums: Vec<_> = threads.into_iter().flat_map(|sums| sums.0).collect();
        let mut rules: Vec<_> =
            sums.iter().map(|(alike, _)| alike.kind.map(|at| self.on_sales[at])).collect();
        let days = intake.spec.period;
        let cells = sums.iter().map(|(_, rows)| {
            let listing = roster.and_then(|roster| roster.listings.get(&rows.agent));
            listing.map_or(&[][..], |listing| listing.cells(rows.period.days(settings.each, days)))
        });
        let cells: Vec<_> = cells.collect();
        for (rule, condition) in &self.on_roster {
            let verdicts = intake.lookup_rows_meeting(condition, "--pay", &cells)?;
            for (first, _) in rules.iter_mut().zip(verdicts).filter(|(_, meets)| *meets) {
                *first = Some(first.map_or(*rule, |first| first.min(*rule)));
            }
        }
        for ((_, rows), rule) in sums.into_iter().zip(rules) {
            let Some(rule) = rule else { continue };
            let matched = all.entry((rows.period, rows.group, rows.ranked)).or_default();
            let sum = matched.entry(rule).or_insert(Decimal::ZERO);
            let more = rows.total.and_then(|total| sum.checked_add(total));
            *sum = more.ok_or_else(|| Problem::new(TOO_MANY_DIGITS))?;
        }
        Ok(())
    }
}

impl MatchingSums {
    /// Takes a block, once it is settled which of its rows count.
    pub(super) fn add(&mut self, counter: &Counter<'_>, columns: &SaleColumns<'_>, fates: &Fates) {
        let grouper = counter.grouper;
        let counts = |&row: &usize| fates.of(row) == Fate::Counted && !fates.has_failed(row);
        for index in fates.kept().iter().map(|&row| row as usize).filter(counts) {
            let seller = columns.seller(grouper.layout, index);
            let day = grouper.settings.each.and_then(|_| columns.all.day(index));
            let names = columns.who.names(index, seller.shift);
            let alike = Alike { day, names, kind: columns.all.kind(index) };
            let rows = self.0.entry(alike).or_insert_with(|| {
                let (ranked, group) = grouper.place(seller);
                Rows {
                    period: Period::of(day, grouper.settings.each).unwrap_or(Period::Whole),
                    group,
                    ranked: ranked.unwrap_or_default().into(),
                    agent: columns.who.agent.text(index).unwrap_or_default().into(),
                    total: Some(Decimal::ZERO),
                }
            });
            let worth = counter.adjusted(index).map(|adjusted| adjusted.worth);
            let worth = worth.or_else(|| columns.worth.of(index).ok().flatten());
            rows.total =
                rows.total.and_then(|total| total.checked_add(worth.unwrap_or(Decimal::ZERO)));
        }
    }
}
