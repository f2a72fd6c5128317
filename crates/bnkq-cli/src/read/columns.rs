//! The columns of a table of visits.

use intake::table::{Column, DATE, Need, Plan, Role, Table};
use intake::text::quote;
use intake::{Kind, Problem};

use super::lengths::LengthColumn;
use super::{BRANCH, ENDED, HANDLE, JOINED, SERVED, TELLER, VISIT, WAIT, common_roles};
use crate::args::Args;

pub(super) struct Columns {
    pub teller: Column,
    pub date: Option<Column>,
    pub joined: Option<Column>,
    pub served: Option<Column>,
    pub wait: Option<LengthColumn>,
    pub handle: Option<Extra<LengthColumn>>,
    pub ended: Option<Extra<Column>>,
    pub visit: Option<Column>,
}

/// A column that only adds figures.
#[derive(Clone, Copy)]
pub(super) struct Extra<C> {
    pub column: C,
    /// If it was only guessed, a cell that cannot be read is unknown, and no error.
    pub is_chosen: bool,
}

impl Columns {
    pub(super) fn of(
        table: &mut Table<'_>,
        args: &Args,
        is_detailed: bool,
    ) -> Result<(Self, Plan), Problem> {
        let success = table.filter(&args.served_if, "--served-if")?;
        // Under `--served-if Served=Y`, that column is a flag and not a time.
        let is_flag = |column: &Column| success.flags().any(|flag| flag == *column);
        let clues = table.clues();
        let has_flag = !clues.is_chosen(SERVED) && clues.candidates(SERVED).iter().all(is_flag);
        let has_flag = has_flag && !clues.candidates(SERVED).is_empty();
        let is_chosen = [HANDLE, ENDED].map(|role| clues.is_chosen(role));

        let mut wanted = common_roles(args);
        if has_flag {
            wanted.push((JOINED, Need::Always));
        } else {
            wanted.extend([(JOINED, Need::Or(SERVED)), (SERVED, Need::Optional)]);
        }
        wanted.extend([(WAIT, Need::Optional), (VISIT, Need::Optional)]);
        let extras = [HANDLE, ENDED].map(|role: Role| (role, Need::IfClear));
        wanted.extend(extras.into_iter().filter(|_| is_detailed));
        let has_times = [JOINED, SERVED].iter().any(|&role| !clues.candidates(role).is_empty());
        let roles = table.map(&wanted).map_err(|it| if has_times { it } else { or_events(it) })?;

        let length = |role| Some(LengthColumn::new(table, roles.get(role)?, args.unit()));
        let mut columns = Self {
            teller: roles.needed(TELLER)?,
            date: roles.get(DATE),
            joined: roles.get(JOINED),
            served: roles.get(SERVED),
            wait: length(WAIT),
            handle: length(HANDLE).map(|column| Extra { column, is_chosen: is_chosen[0] }),
            ended: roles.get(ENDED).map(|column| Extra { column, is_chosen: is_chosen[1] }),
            visit: roles.get(VISIT),
        };
        if args.unit().is_none() {
            columns.check_units(table);
            if is_detailed {
                columns.check_gaps(table);
            }
        }
        if let (true, None, Some(wait)) = (success.is_empty(), columns.served, columns.wait) {
            let header = quote(table.header.name(wait.column));
            table.notes().warn(Kind::ServedAssumed, None, || {
                format!(
                    "every row with a wait under {header} is taken as served; if a column tells \
                     the outcome, add --served-if HEADER=VALUE"
                )
            });
        }
        let plan = super::plan(table, &roles, &[columns.joined, columns.served], args, is_detailed);
        let is_in_order = columns.visit.is_some();
        let joined = columns.joined.filter(|_| columns.visit.is_none());
        let watching = Some(crate::propose::watching(roles.get(BRANCH), joined));
        Ok((columns, Plan { success, is_in_order, watching, ..plan }))
    }

    fn check_gaps(&self, table: &mut Table<'_>) {
        let Some(served) = self.served else { return };
        if let Some((wait, joined)) = self.wait.zip(self.joined) {
            wait.check_against(joined, served, table);
        }
        if let Some((handle, ended)) = self.handle.zip(self.ended) {
            handle.column.check_against(served, ended.column, table);
        }
    }

    fn check_units(&mut self, table: &mut Table<'_>) {
        if let Some(wait) = self.wait.filter(|wait| wait.are_day_fractions(table)) {
            wait.warn_of_day_fractions(table);
        }
        match self.handle.filter(|handle| handle.column.are_day_fractions(table)) {
            Some(handle) if handle.is_chosen => handle.column.warn_of_day_fractions(table),
            Some(_) => self.handle = None,
            None => {}
        }
    }
}

/// A table with no time of joining or service may be one of events.
fn or_events(problem: Problem) -> Problem {
    let help = format!(
        "{}; if a customer has one row for joining and one for service, set --column \
         customer=HEADER and --column time=HEADER in place of those times",
        problem.help.as_deref().unwrap_or_default()
    );
    problem.help(help)
}
