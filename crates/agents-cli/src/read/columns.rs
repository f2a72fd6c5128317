//! The columns of a table of sales, or of a roster.

use intake::Problem;
use intake::table::{Column, Condition, DATE, Entry, Header, Named, Need, Plan, Table};
use report_io::Tool;

use super::roster::Roster;
use super::{AGENT, ORDER, QUANTITY, REGION, SALE, SHIFT, TIME, VALUE};
use crate::args::Args;
use crate::sale::Group;
use crate::shifts::{Shift, Starts};

/// The columns that say who sold, and where and when.
#[derive(Clone, Copy)]
pub(super) struct Who {
    pub agent: Column,
    pub region: Option<Column>,
    pub shift: Option<Column>,
    /// The column of `--rank`, if it stands beside the agent's.
    pub team: Option<Column>,
}

/// The places of those columns among a plan's names.
pub(super) const AGENT_NAME: usize = 0;
const REGION_NAME: usize = 1;
pub(super) const SHIFT_NAME: usize = 2;
pub(super) const TEAM_NAME: usize = 3;

impl Who {
    pub(super) fn plan(self) -> Plan {
        let named = |column: Option<Column>, plural| Some(Named { column: column?, plural });
        let names = [
            named(Some(self.agent), Some("agents")),
            named(self.region, Some("regions")),
            // Shifts take any letter case, so two that differ only so are one.
            named(self.shift, None),
            named(self.team, Some("names")),
        ];
        Plan { names, needs_name: true, ..Plan::default() }
    }

    /// The group as far as a row's own cells give it.
    pub(super) fn group(entry: &Entry<'_>) -> Group {
        let region = entry.name(REGION_NAME).map(str::to_owned);
        Group { region, shift: entry.name(SHIFT_NAME).map(Shift::named), region_id: None }
    }

    /// Fails if a column is there and the group has nothing for it.
    pub(super) fn check(self, group: &Group, entry: &Entry<'_>) -> Result<(), Problem> {
        match (self.region, self.shift) {
            (Some(column), _) if group.region.is_none() => Err(entry.row.empty(column, "region")),
            (_, Some(column)) if group.shift.is_none() => Err(entry.row.empty(column, "shift")),
            _ => Ok(()),
        }
    }
}

/// The user's own words for what is ranked and how it is grouped, from the first table to have each.
#[derive(Debug, Default)]
pub struct Headings {
    pub ranked: Option<String>,
    pub region: Option<String>,
    pub shift: Option<String>,
}

impl Headings {
    pub(super) fn learn(&mut self, who: Who, ranked: Option<Column>, header: &Header) {
        let heading = |column: Option<Column>| {
            let name = header.name(column.filter(|_| header.line > 0)?).replace('_', " ");
            let mut letters = name.chars();
            Some(letters.next()?.to_uppercase().chain(letters).collect())
        };
        self.ranked = self.ranked.take().or(heading(ranked));
        self.region = self.region.take().or(heading(who.region));
        self.shift = self.shift.take().or(heading(who.shift));
    }
}

pub(super) struct Columns {
    pub who: Who,
    pub value: Column,
    /// Where shifts are derived from.
    pub time: Option<(Column, Starts)>,
    /// Read only to find repeats under `--check`, or to show under `--explain`.
    pub sale: Option<Column>,
    pub order: Option<Column>,
    pub quantity: Option<Column>,
    pub date: Option<Column>,
    /// The same, if it is read only for the heading of the report.
    pub shown_date: Option<Column>,
    /// The columns of `--won`.
    pub stages: Vec<Column>,
}

impl Columns {
    /// With `wants_dates`, a date column is read for the report even if no period needs it.
    pub(super) fn of(
        table: &mut Table<'_>,
        args: &Args,
        roster: Option<&Roster>,
        wants_dates: bool,
    ) -> Result<(Self, Plan), Problem> {
        let team = ranked_column(table, args, roster)?;
        // With no roster to look agents up in, what is ranked takes their place.
        let in_agents_place = team.filter(|_| roster.is_none());
        let clues = table.clues();
        // A column that is merely called `time` must not split the groups unasked.
        let derives = clues.is_chosen(TIME) && !clues.is_off(SHIFT) || args.shifts.is_some();
        let needs_dates = table.spec().period.is_set() || args.each().is_some();
        let is_explained = args.explain.is_some();
        let wanted = [
            (AGENT, in_agents_place.is_none().then_some(Need::Always)),
            (REGION, Some(Need::Optional)),
            (SHIFT, Some(Need::Optional)),
            (VALUE, Some(Need::Always)),
            (TIME, derives.then_some(Need::Always).or(needs_dates.then_some(Need::Optional))),
            (
                SALE,
                args.options
                    .check
                    .then_some(Need::Optional)
                    .or(is_explained.then_some(Need::IfClear)),
            ),
            (
                DATE,
                needs_dates
                    .then_some(Need::Or(TIME))
                    .or((wants_dates || is_explained).then_some(Need::IfClear)),
            ),
            (ORDER, Some(Need::Optional)),
            (QUANTITY, Some(Need::Optional)),
        ];
        let wanted: Vec<_> =
            wanted.into_iter().filter_map(|(role, need)| Some((role, need?))).collect();
        let roles = table.map(&wanted)?;
        team.into_iter().for_each(|column| table.take("rank", column));

        let who = Who {
            agent: in_agents_place.map_or_else(|| roles.needed(AGENT), Ok)?,
            region: roles.get(REGION),
            shift: roles.get(SHIFT),
            team: team.filter(|_| roster.is_some()),
        };
        let success = table.filter(&args.won, "--won")?;
        let starts = derives.then(|| args.shifts.clone().unwrap_or_default());
        let columns = Self {
            who,
            value: roles.needed(VALUE)?,
            time: roles.get(TIME).zip(starts),
            sale: roles.get(SALE),
            order: roles.get(ORDER),
            quantity: roles.get(QUANTITY),
            date: roles.get(DATE).or(roles.get(TIME)),
            shown_date: roles.get(DATE).filter(|_| !needs_dates),
            stages: success.columns().collect(),
        };
        let plan = Plan {
            amount: Some(columns.value),
            quantity: columns.quantity,
            date: roles.get(DATE),
            times: roles.get(TIME).into_iter().collect(),
            needs_dates,
            success,
            sees_left_out: is_explained,
            watching: Some(crate::propose::watching(who.region, columns.order.is_some())),
            is_in_order: args.options.check && columns.sale.is_some(),
            ..who.plan()
        };
        Ok((columns, plan))
    }

    /// The first `--where` on a column of `--won`.
    pub(super) fn stage_filter(&self, table: &Table<'_>) -> Option<String> {
        let is_on_stage = |condition: &&Condition| {
            let parts = condition.under(&table.header);
            let column = parts.and_then(|it| table.header.position(it.header, "--where").ok());
            column.is_some_and(|column| self.stages.contains(&column))
        };
        table.spec().conditions.iter().find(is_on_stage).map(Condition::to_string)
    }
}

/// The column of `--rank` among the sales. It need not be there if the roster has it.
fn ranked_column(
    table: &Table<'_>,
    args: &Args,
    roster: Option<&Roster>,
) -> Result<Option<Column>, Problem> {
    match &args.rank {
        Some(name)
            if table.header.positions(name).is_empty() && roster.is_some_and(|it| it.has_teams) =>
        {
            Ok(None)
        }
        Some(name) => table.header.position(name, "--rank").map(Some),
        None => Ok(None),
    }
}
