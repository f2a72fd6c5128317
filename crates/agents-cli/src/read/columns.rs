//! The columns of a table of sales, or of a roster.

use intake::column::Name;
use intake::ids::IdColumn;
use intake::layout::{Column, Condition, Header, Mapping, Row};
use intake::reading::Need;
use intake::{Columns, DateUse, NameColumn, Plan, Problem, Table};

use super::adjustments::Adjustments;
use super::evident;
use super::filters::Filters;
use super::id_column;
use crate::roles::{
    AGENT, DATE, DISCOUNT, MEMBER, ORDER, ORDER_REFUND, ORDER_VALUE, QUANTITY, REFUND, REGION,
    SHARE, SHIFT, TEAM, TIME, VALUE,
};
use crate::sale::Group;
use crate::settings::Settings;
use crate::shifts::{Shift, Starts};

/// The columns of one block that say who sold, and where and when.
pub(super) struct Who<'a> {
    pub agent: NameColumn<'a>,
    region: NameColumn<'a>,
    shift: NameColumn<'a>,
    /// The column of `--rank`, if it stands beside the agent's.
    pub team: NameColumn<'a>,
}

impl<'a> Who<'a> {
    pub(super) fn new(columns: &Columns<'a>) -> Self {
        let [agent, region, shift, team] =
            [AGENT, REGION, SHIFT, TEAM].map(|role| columns.names(role));
        Self { agent, region, shift, team }
    }

    /// `shift` is the position of the shift that the row's time gives, if shifts come from that.
    #[inline]
    pub(super) fn names(&self, row: usize, shift: Option<usize>) -> [Name; 4] {
        let shift = shift.map_or(self.shift.get(row), |position| Name(position as u32));
        [self.agent.get(row), self.region.get(row), shift, self.team.get(row)]
    }

    /// The group as far as a row's own cells give it.
    pub(super) fn group(&self, row: usize) -> Group {
        let region = self.region.text(row).map(str::to_owned);
        Group { region, shift: self.shift.text(row).map(Shift::named), region_id: None }
    }
}

/// Fails if a column is there and the group has nothing for it.
pub(super) fn validate_group(group: &Group, roles: &Mapping, row: &Row<'_>) -> Result<(), Problem> {
    match (roles.get(REGION), roles.get(SHIFT)) {
        (Some(column), _) if group.region.is_none() => Err(row.empty(column, "region")),
        (_, Some(column)) if group.shift.is_none() => Err(row.empty(column, "shift")),
        _ => Ok(()),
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
    pub(super) fn learn(&mut self, roles: &Mapping, ranked: Option<Column>, header: &Header) {
        let heading = |column: Option<Column>| {
            let name = header.name(column.filter(|_| header.line > 0)?).replace('_', " ");
            let mut letters = name.chars();
            Some(letters.next()?.to_uppercase().chain(letters).collect())
        };
        self.ranked = self.ranked.take().or(heading(ranked));
        self.region = self.region.take().or(heading(roles.get(REGION)));
        self.shift = self.shift.take().or(heading(roles.get(SHIFT)));
    }
}

/// How to read a table of sales.
pub(super) struct Layout {
    pub roles: Mapping,
    /// When shifts start, if they are derived from the role `time`.
    pub starts: Option<Starts>,
    /// The columns of `--won`.
    pub stages: Vec<Column>,
    pub id: Option<IdColumn>,
    /// Whether teams have the role of agents, and the agents that of members.
    pub has_members: bool,
    pub adjustments: Option<Adjustments>,
    pub filters: Filters,
}

impl Layout {
    /// `roster_has_teams` is `None` without a roster. With `wants_dates`, a date column is read for
    /// the report even if no period needs it.
    pub(super) fn of(
        table: &mut Table<'_>,
        settings: &Settings,
        roster_has_teams: Option<bool>,
        wants_dates: bool,
    ) -> Result<(Self, Plan), Problem> {
        let team = ranked_column(table, settings, roster_has_teams == Some(true))?;
        // With no roster to look agents up in, what is ranked takes their place.
        let in_agents_place = team.filter(|_| roster_has_teams.is_none());
        evident::find(table, settings);
        let clues = table.clues();
        // A column that is merely called `time` must not split the groups unasked.
        let derives = clues.is_chosen(TIME) && !clues.is_off(SHIFT) || settings.shifts.is_some();
        let needs_dates = table.spec().period.is_set() || settings.each.is_some();
        let is_explained = settings.lists_rows();
        let shown = |is_shown: bool| is_shown.then_some(Need::IfClear);
        // An order's total has its quantities and discounts in it.
        let by_order = clues.is_chosen(ORDER_VALUE);
        let by_line = |need| (!by_order).then_some(need);
        let unused =
            [QUANTITY, DISCOUNT].into_iter().find(|&role| by_order && clues.is_chosen(role));
        if let Some(role) = unused {
            table.notes().warn(intake::warning::UNUSED_OPTION, None, || {
                format!("the role `{}` has no effect beside `order-value`", role.name)
            });
        }
        let wanted = [
            (AGENT, in_agents_place.is_none().then_some(Need::Always)),
            (REGION, Some(Need::Optional)),
            (SHIFT, Some(Need::Optional)),
            (VALUE, by_line(Need::Always)),
            (ORDER_VALUE, Some(Need::Optional)),
            (TIME, derives.then_some(Need::Always).or(needs_dates.then_some(Need::Optional))),
            (DATE, needs_dates.then_some(Need::Or(TIME)).or(shown(wants_dates || is_explained))),
            (ORDER, Some(Need::Optional)),
            (QUANTITY, by_line(Need::Optional)),
            (DISCOUNT, by_line(Need::Optional)),
            (REFUND, Some(Need::Optional)),
            (ORDER_REFUND, Some(Need::Optional)),
            (SHARE, Some(Need::Optional)),
        ];
        let wanted: Vec<_> =
            wanted.into_iter().filter_map(|(role, need)| Some((role, need?))).collect();
        let mut roles = table.map(&wanted)?;
        if let Some(column) = team {
            table.take(TEAM.name, column);
            match in_agents_place {
                Some(_) => {
                    roles.0.insert(0, (AGENT, column));
                    let agents = table.clues().candidates(AGENT);
                    roles.0.extend(agents.first().map(|&agents| (MEMBER, agents)));
                }
                None => roles.set(TEAM, column),
            }
        }
        let times_give_days = table.spec().period.calendar.day_starts.is_some();
        if !derives && !times_give_days && roles.get(DATE).is_some() {
            roles.remove(TIME);
        }

        let id = id_column::find(table, &mut roles);
        if id.is_none() && (by_order || roles.get(ORDER_REFUND).is_some()) {
            table.map(&[(ORDER, Need::Always)])?;
        }
        let success = table.filter(&settings.won, "--won")?;
        let refunds = table.filter(&settings.refund_if, "--refund-if")?;
        evident::watch(table, &roles, &success.columns(), settings);
        let layout = Self {
            roles: roles.clone(),
            starts: derives.then(|| settings.shifts.clone().unwrap_or_default()),
            stages: success.columns(),
            id,
            has_members: roles.get(MEMBER).is_some(),
            adjustments: Adjustments::of(table, &roles, settings, !refunds.is_empty()),
            filters: Filters::of(table, settings.shows_bridge)?,
        };
        let is_not_summed =
            [QUANTITY, ORDER_VALUE, SHARE].iter().any(|&role| roles.get(role).is_some());
        let plan = Plan {
            needs_name: true,
            dated_by: &[TIME],
            dates: if needs_dates { DateUse::Needed } else { DateUse::Shown },
            success,
            ignores_own_total: is_not_summed
                || !settings.refund_if.is_empty()
                || table.shows_refunds(),
            refunds,
            notes_days: needs_dates && !settings.pay.is_empty(),
            shows_left_out: is_explained,
            roles,
            ..Plan::default()
        };
        Ok((layout, plan))
    }

    /// The first `--where` on a column of `--won`.
    pub(super) fn stage_filter(&self, table: &Table<'_>) -> Option<String> {
        let is_on_stage = |condition: &&Condition| {
            let parts = condition.under(&table.header);
            let column =
                parts.and_then(|parts| table.header.position(parts.header, "--where").ok());
            column.is_some_and(|column| self.stages.contains(&column))
        };
        table.spec().conditions.iter().find(is_on_stage).map(ToString::to_string)
    }
}

/// The column of `--rank` among the sales. It need not be there if the roster has it.
fn ranked_column(
    table: &Table<'_>,
    settings: &Settings,
    is_on_roster: bool,
) -> Result<Option<Column>, Problem> {
    match &settings.rank {
        Some(name) if is_on_roster && table.header.positions(name).is_empty() => Ok(None),
        Some(name) => table.header.position(name, "--rank").map(Some),
        None => Ok(None),
    }
}
