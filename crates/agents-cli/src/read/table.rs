//! A table with a row for each sale.

use std::sync::Mutex;

use intake::column::Ids;
use intake::layout::Column;
use intake::{Columns, Fates, Notes, Problem, Sink, Table};

use super::account::Account;
use super::adjustments::Adjuster;
use super::columns::{Layout, Who};
use super::counter::{Counter, SaleColumns};
use super::listing;
use super::matching::MatchingSums;
use super::order_values::OrderValues;
use super::repeats::{Numbered, SaleIds, warn_repeated_sale};
use super::roster::Grouping;
use super::sales::Sales;
use super::seating::Seating;

use super::worth::Worth;
use crate::explain::Explained;
use crate::roles::{AGENT, ORDER, REGION, SHIFT, TEAM, TIME};
use crate::settings::Settings;

pub(super) fn read(
    mut table: Table<'_>,
    settings: &Settings,
    wants_dates: bool,
    sales: &mut Sales,
) -> Result<(), Problem> {
    if ["paid", "due", "rules"].iter().all(|name| !table.header.positions(name).is_empty()) {
        return Err(Problem::new("is a payroll, not a table of sales")
            .help("put the wildcard after --paid in quotes, so that the shell leaves it alone"));
    }
    let roster_has_teams = sales.roster.as_ref().map(|roster| roster.has_teams);
    let (layout, plan) = Layout::of(&mut table, settings, roster_has_teams, wants_dates)?;
    let roles = &layout.roles;
    sales.has_tables = true;
    sales.stage_filter = sales.stage_filter.take().or_else(|| layout.stage_filter(&table));
    sales.headings.learn(roles, roles.get(TEAM).or(roles.get(AGENT)), &table.header);
    sales.starts = sales.starts.take().or(layout.starts.clone());
    if let Some(roster) = &mut sales.roster {
        let by_shift = roles.get(SHIFT).is_some() || layout.starts.is_some();
        let grouping = Grouping { by_region: roles.get(REGION).is_some(), by_shift };
        roster.seat(grouping, table.excluded()?.as_deref(), settings, &mut sales.tally);
    }

    let (file, header) = (table.file.clone(), table.header.clone());
    let seating = Seating { layout: &layout, settings, roster: sales.roster.as_ref() };
    let order_values = &sales.order_values;
    let (sinks, intake) = table.read(plan, || SalesSink::new(seating, &file, order_values))?;
    let mut account = Account::default();
    let mut matching = Vec::new();
    let mut ids = Vec::new();
    let first = sales.explained.len();
    for sink in sinks {
        sales.tally.merge(sink.counter.tally);
        sales.explained.extend(sink.explained);

        account.merge(&sink.counter.account);
        matching.push(sink.matching);
        ids.push(sink.sale_ids);
    }
    let roster = sales.roster.as_ref();
    layout.pay_conditions.add_up(matching, roster, settings, intake, &mut sales.matched)?;
    let are_unique = layout.has_unique_ids();
    ids.into_iter().for_each(|ids| sales.earlier.add(ids, are_unique, &mut intake.notes));
    sales.explained[first..].sort_by_key(|row| row.line);
    account.warn_of_nameless(&header, roles.needed(AGENT)?, intake);
    sales.account.merge(&account);
    Ok(())
}

/// One thread's sales.
struct SalesSink<'a> {
    counter: Counter<'a>,
    orders: Option<Ids>,
    order_values: &'a Mutex<OrderValues>,
    sale_ids: SaleIds,
    file: &'a str,
    matching: MatchingSums,
    explained: Vec<Explained>,
}

impl Sink for SalesSink<'_> {
    fn add(&mut self, all: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let Seating { layout, settings, .. } = self.counter.seating;
        let columns = SaleColumns {
            all,
            who: Who::new(&all),
            worth: Worth::new(&all, &layout.roles),
            time: all.times(TIME),
            adjuster: layout
                .adjustments
                .map(|it| Adjuster::new(it, all, self.file, self.order_values)),
        };
        if let Some(orders) = &mut self.orders {
            orders.read(all.rows, fates.kept());
        }
        self.counter.prepare(&columns, fates.kept());
        let order = |row: usize| self.orders.as_ref()?.get(row);
        fates.count(notes, |row, notes| self.counter.add(&columns, row, order(row.index), notes));

        self.counter.account.add(&all, fates, &columns.worth, &layout.filters);

        if let Some(column) = layout.ids {
            self.note_ids(&columns, column, fates, notes);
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
    fn new(seating: Seating<'a>, file: &'a str, order_values: &'a Mutex<OrderValues>) -> Self {
        Self {
            counter: Counter::new(seating),
            order_values,
            orders: seating.layout.roles.get(ORDER).map(Ids::new),

            sale_ids: SaleIds::default(),
            file,
            matching: MatchingSums::default(),
            explained: Vec::new(),
        }
    }

    fn note_ids(
        &mut self,
        columns: &SaleColumns<'_>,
        column: Column,
        fates: &Fates,
        notes: &mut Notes,
    ) {
        for index in fates.kept().iter().map(|&row| row as usize) {
            let row = columns.all.rows.row(index);
            if let Some((id, agent)) = row.text(column).zip(columns.who.agent.text(index)) {
                let value = columns.worth.of(index).ok().flatten();
                let sale = Numbered { agent: agent.into(), value, line: row.line() };
                if !self.sale_ids.add(&id, sale) && self.counter.seating.layout.has_unique_ids() {
                    warn_repeated_sale(&id, row.line(), notes);
                }
            }
        }
    }
}
