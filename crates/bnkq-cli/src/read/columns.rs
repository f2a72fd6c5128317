//! The columns of a table of visits or of events.

use intake::layout::{Column, Mapping, Role};
use intake::reading::Need;

use intake::words::Heading;
use intake::{DateUse, Plan, Problem, Table};

use super::lengths::UnitCheck;
use super::{doubts, evident, service_dates};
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
    Plan { roles, dated_by, dates, unit: settings.unit, ..Plan::default() }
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
    /// If a column that only adds figures was guessed, a cell that cannot be read is unknown, and
    /// no error.
    pub is_handle_chosen: bool,
    pub is_end_chosen: bool,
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
        let [is_handle_chosen, is_end_chosen] = [HANDLE, ENDED].map(|role| clues.is_chosen(role));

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
        let roles = table.map(&wanted)?;

        let mut layout = Self { roles, is_handle_chosen, is_end_chosen };
        if settings.unit.is_none() {
            layout.check_day_fractions(table);
            if is_detailed && !layout.check_gaps(table) {
                layout.check_size(table);
            }
        }
        let roles = &layout.roles;
        if let (false, Some(start), &[end]) = (
            is_detailed,
            roles.get(SERVED).or(roles.get(JOINED)),
            &table.clues().candidates(ENDED)[..],
        ) {
            doubts::look_for_placeholder_ends(table, start, end);
        }
        if is_detailed && roles.get(WAIT).is_none() {
            service_dates::warn_of_later_days(table, roles);
        }
        evident::ask(table, roles, is_said);
        let is_in_order = roles.get(VISIT).is_some();

        let plan = common_plan(table, roles.clone(), &[JOINED, SERVED], settings);
        Ok((layout, Plan { success, is_in_order, ..plan }))
    }

    /// Returns whether there were times to check a length against.
    fn check_gaps(&self, table: &mut Table<'_>) -> bool {
        let mut is_checked = false;
        for roles in [[WAIT, JOINED, SERVED], [HANDLE, SERVED, ENDED]] {
            if let [Some(length), Some(from), Some(to)] = roles.map(|role| self.roles.get(role)) {
                UnitCheck::new(table, length).check_against(from, to, table);
                is_checked = true;
            }
        }
        is_checked
    }

    fn check_size(&self, table: &mut Table<'_>) {
        let longest = [HANDLE, WAIT].into_iter().find_map(|role| self.roles.get(role));
        longest.inspect(|&column| UnitCheck::new(table, column).check_size(table));
    }

    fn check_day_fractions(&mut self, table: &mut Table<'_>) {
        for (role, is_sure) in [(WAIT, true), (HANDLE, self.is_handle_chosen)] {
            let check = self.roles.get(role).map(|column| UnitCheck::new(table, column));
            match check.filter(|check| check.are_day_fractions(table)) {
                Some(check) if is_sure => check.warn_of_day_fractions(table),
                Some(_) => self.roles.remove(role),
                None => {}
            }
        }
    }
}
