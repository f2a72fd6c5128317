//! A table with a row for each sale.

use intake::ids::{IdReader, Index};
use intake::{Columns, Fates, Notes, Problem, Reason, Sink, Table};

use super::account::Account;
use super::adjustments::Adjuster;
use super::columns::{Layout, Who};
use super::counter::{Counter, SaleColumns};
use super::grouper::Grouper;
use super::ids::{self, People};
use super::listing;
use super::matching::{Conditions, MatchingSums};
use super::orders::Orders;
use super::roster::Grouping;
use super::sales::Sales;
use super::worth::Worth;
use crate::explain::Explained;
use crate::roles::{AGENT, REGION, SHIFT, TEAM, TIME};
use crate::settings::Settings;

pub(super) fn read(
    mut table: Table<'_>,
    settings: &Settings,
    wants_dates: bool,
    sales: &mut Sales,
    index: &mut Index<Orders>,
) -> Result<(), Problem> {
    if ["paid", "due", "rules"].iter().all(|name| !table.header.positions(name).is_empty()) {
        return Err(Problem::new("is a payroll, not a table of sales")
            .help("put the wildcard after --paid in quotes, so that the shell leaves it alone"));
    }
    let roster_has_teams = sales.roster.as_ref().map(|roster| roster.has_teams);
    let (layout, mut plan) = Layout::of(&mut table, settings, roster_has_teams, wants_dates)?;
    let (pay_conditions, kinds) = Conditions::of(&table, &settings.pay)?;
    plan.kinds = kinds;
    let roles = &layout.roles;
    sales.has_tables = true;
    sales.stage_filter = sales.stage_filter.take().or_else(|| layout.stage_filter(&table));
    sales.headings.learn(roles, roles.get(TEAM).or(roles.get(AGENT)), &table.header);
    sales.starts = sales.starts.take().or(layout.starts.clone());
    if let Some(roster) = &mut sales.roster {
        let by_shift = roles.get(SHIFT).is_some() || layout.starts.is_some();
        let grouping = Grouping { by_region: roles.get(REGION).is_some(), by_shift };
        roster.enter(grouping, table.excluded()?.as_deref(), settings, &mut sales.tally);
    }

    let (file, header) = (table.file.clone(), table.header.clone());
    let grouper = Grouper { layout: &layout, settings, roster: sales.roster.as_ref() };
    let (key, orders) = ids::key(&table, roles, layout.id);
    let ids = index.add(&mut table, &mut plan, key, orders);
    let (sinks, intake) = table.read(plan, || SalesSink::new(grouper, &file, ids.reader()))?;
    let mut account = Account::default();
    let mut matching = Vec::new();
    let first = sales.explained.len();
    for sink in sinks {
        sales.tally.merge(sink.counter.tally);
        sales.explained.extend(sink.explained);
        account.merge(&sink.counter.account);
        matching.push(sink.matching);
    }
    let roster = sales.roster.as_ref();
    pay_conditions.add_up(matching, roster, settings, intake, &mut sales.matched)?;
    sales.explained[first..].sort_by_key(|row| row.line);
    account.warn_of_nameless(&header, roles.needed(AGENT)?, intake);
    sales.account.merge(&account);
    Ok(())
}

/// One thread's sales.
struct SalesSink<'a> {
    counter: Counter<'a>,
    ids: IdReader<'a, Orders>,
    people: People,
    file: &'a str,
    matching: MatchingSums,
    explained: Vec<Explained>,
}

impl Sink for SalesSink<'_> {
    fn add(&mut self, all: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let grouper @ Grouper { layout, settings, .. } = self.counter.grouper;
        let columns = SaleColumns {
            all,
            who: Who::new(&all),
            worth: Worth::new(&all, &layout.roles),
            time: all.times(TIME),
            adjuster: layout.adjustments.map(|adjustments| Adjuster::new(adjustments, all)),
        };
        if !self.ids.read(&all, fates, |row| self.people.facts(grouper, &columns, fates, row)) {
            return;
        }
        self.counter.prepare(&columns, fates.kept());
        fates.count(notes, |row, notes| {
            self.counter.add(&columns, row, self.ids.verdict(row.index), notes)
        });

        if settings.shows_bridge || fates.has_any(Reason::NoName) {
            self.counter.account.add(&all, fates, &columns.worth, &layout.filters);
        }
        if settings.pay.conditions().next().is_some() {
            self.matching.add(&self.counter, &columns, fates);
        }
        if settings.lists_rows() {
            listing::list(self.file, &self.counter, &columns, fates, &mut self.explained);
        }
    }
}

impl<'a> SalesSink<'a> {
    fn new(grouper: Grouper<'a>, file: &'a str, ids: IdReader<'a, Orders>) -> Self {
        Self {
            counter: Counter::new(grouper),
            ids,
            people: People::default(),
            file,
            matching: MatchingSums::default(),
            explained: Vec::new(),
        }
    }
}
