//! The columns of a table of visits or of events.

use intake::layout::{Column, Mapping, Operator, Role};
use intake::reading::{Content, Need, Profile};

use intake::words::Heading;
use intake::{DateUse, Filter, Plan, Problem, Table};

use super::{evident, lengths, times};
use crate::roles::{BRANCH, DATE, ENDED, HANDLE, JOINED, SERVED, TELLER, TYPE, VISIT, WAIT};
use crate::settings::{By, Settings};

use crate::words::{BRANCHES, CALENDAR, TYPES};

/// A column with more different texts, or more different numbers, holds no kinds of service.
const MOST_TYPES: usize = 60;
const MOST_TYPE_NUMBERS: usize = 20;

/// The roles of both kinds of table.
pub(super) fn common_roles(settings: &Settings) -> Vec<(Role, Need)> {
    let branch = if settings.is_by(By::Branch) { Need::Always } else { Need::Optional };
    let kind = settings.is_by(By::Type).then_some((TYPE, Need::Always));
    [(TELLER, Need::Always), (BRANCH, branch), (DATE, Need::Optional)]
        .into_iter()
        .chain(kind)
        .collect()
}

/// The plan for either, given its roles of times.
pub(super) fn common_plan(
    table: &mut Table<'_>,
    roles: Mapping,
    dated_by: &'static [Role],
    settings: &Settings,
) -> Plan {
    let dated = [DATE].iter().chain(dated_by).filter_map(|&role| roles.get(role));
    // A plan goes by weekday if there are dates, and so must be able to read them.
    let needs_dates =
        settings.breakdown().is_some_and(|keys| keys.iter().any(|key| key.needs_dates()))
            || settings.staff.is_some() && table.has_dates(dated);
    let dates = if needs_dates { DateUse::Needed } else { DateUse::Compared };
    Plan { roles, dated_by, dates, ..Plan::default() }
}

/// The columns on which a filter leaves a day a day: the branch was open, though nobody may have
/// wanted a mortgage. Only a filter on the branch or the date takes days out.
pub(super) fn day_keeping(table: &Table<'_>, roles: &Mapping) -> Vec<Column> {
    let keeps_days = |&column: &Column| {
        let heading = Heading::new(table.header.name(column));
        let is_role = [BRANCH, DATE].iter().any(|&role| roles.get(role) == Some(column));
        !is_role && ![BRANCHES, CALENDAR].into_iter().any(|terms| heading.has(terms))
    };
    (0..table.header.names.len()).map(Column).filter(keeps_days).collect()
}

/// The header of the likeliest column for `type`, if the role is neither set nor turned off.
fn possible_type(
    table: &Table<'_>,
    roles: &Mapping,
    success: &Filter,
) -> Result<Option<String>, Problem> {
    if roles.get(TYPE).is_some() || table.clues().is_off(TYPE) {
        return Ok(None);
    }
    // The counted services differ in none of these.
    let mut settled = [success.columns(), table.filter(&[], "--where")?.columns()].concat();
    let conditions =
        table.spec().conditions.iter().filter_map(|condition| condition.under(&table.header));
    let kept = conditions.filter(|parts| parts.operator == Operator::Is);
    let kept = Vec::from_iter(kept.flat_map(|parts| table.header.positions(parts.header)));
    settled.extend(
        kept.iter().filter(|&column| kept.iter().filter(|&other| other == column).count() == 1),
    );
    settled.extend(roles.0.iter().map(|&(_, column)| column));

    let could_be_type = |column: &&Profile| {
        let most = match column.content {
            Content::Text => MOST_TYPES,
            Content::Number => MOST_TYPE_NUMBERS,
            _ => return false,
        };
        let varies = column.values.iter().count() > 1 && column.has_few_values(most);
        !settled.contains(&column.column)
            && (column.heading.has(TYPES) || varies && !column.heading.has(CALENDAR))
    };
    let columns = table.sample.columns.iter().filter(could_be_type);
    let likeliest = columns.min_by_key(|column| (!column.heading.has(TYPES), column.content));
    Ok(likeliest.map(|column| column.name.clone()))
}

/// How to read a table of visits.
pub(super) struct Layout {
    pub roles: Mapping,
    pub possible_type: Option<String>,
}

impl Layout {
    pub(super) fn of(
        table: &mut Table<'_>,
        settings: &Settings,
        is_detailed: bool,
    ) -> Result<(Self, Plan), Problem> {
        let is_said = evident::find(table, settings);
        let success = table.filter(&settings.served_if, "--served-if")?;
        // Under `--served-if Served=Y`, that column is a flag and not a time.
        let is_flag = |column: &Column| success.flags().any(|flag| flag == *column);
        let clues = table.clues();
        let has_flag = !clues.is_chosen(SERVED) && clues.candidates(SERVED).iter().all(is_flag);
        let has_flag = has_flag && !clues.candidates(SERVED).is_empty();

        let mut wanted = common_roles(settings);
        if has_flag {
            wanted.push((JOINED, Need::Always));
        } else {
            wanted.extend([(JOINED, Need::Or(SERVED)), (SERVED, Need::Optional)]);
        }
        wanted.extend([(WAIT, Need::Optional), (VISIT, Need::Optional)]);
        let extras = [HANDLE, ENDED].map(|role: Role| (role, Need::IfClear));
        wanted.extend(extras.into_iter().filter(|_| is_detailed));
        // Handle times are set against those of the same kind of service.
        let has_handles = [HANDLE, ENDED].iter().any(|&role| !clues.candidates(role).is_empty());
        if is_detailed && has_handles && !settings.is_by(By::Type) {
            wanted.push((TYPE, Need::IfClear));
        }
        let mut roles = table.map(&wanted)?;

        let units = lengths::units(table, &roles, &settings.units, is_detailed);
        if is_detailed {
            times::add_date_of_service(table, &mut roles);
        }
        evident::ask(table, &roles, is_said);
        let possible_type = possible_type(table, &roles, &success)?;
        let plan = common_plan(table, roles.clone(), &[JOINED, SERVED], settings);
        Ok((Self { roles, possible_type }, Plan { success, units, ..plan }))
    }
}
