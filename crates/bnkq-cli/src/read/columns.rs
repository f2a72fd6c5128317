//! The columns of a table of visits or of events.

use intake::layout::{Column, Mapping, Role};
use intake::reading::Need;

use intake::words::Heading;
use intake::{DateUse, Plan, Problem, Table};

use super::{evident, lengths, times};
use crate::roles::{BRANCH, DATE, ENDED, HANDLE, JOINED, SERVED, TELLER, TYPE, VISIT, WAIT};
use crate::settings::{By, Settings};

use crate::words::{BRANCHES, CALENDAR};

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

/// How to read a table of visits.
pub(super) struct Layout {
    pub roles: Mapping,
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

        let plan = common_plan(table, roles.clone(), &[JOINED, SERVED], settings);
        Ok((Self { roles }, Plan { success, units, ..plan }))
    }
}
