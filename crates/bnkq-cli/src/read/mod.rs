//! From each kind of input to visits, and from those to one tally.

mod columns;
mod counter;
pub mod detect;
mod events;
pub mod gaps;
mod lengths;
mod log;
mod visits;

use std::path::Path;

use anyhow::Result;
use intake::table::{Column, DATE, Mapping, Named, Need, Plan, Role, Table};
use intake::{Input, Intake, Problem};
use report_io::Session;
use report_io::format::Format;

use crate::args::Args;
use crate::hours::Opening;
use crate::tally::{By, Tally, Wanted};
use crate::visit::On;

pub const TELLER: Role =
    Role { name: "teller", headers: &["teller", "counter", "server", "agent"] };
pub const CUSTOMER: Role = Role { name: "customer", headers: &["customer", "ticket"] };
pub const TIME: Role = Role { name: "time", headers: &["time"] };
pub const JOINED: Role = Role { name: "joined", headers: &["joined"] };
pub const SERVED: Role = Role { name: "served", headers: &["served"] };
pub const WAIT: Role = Role { name: "wait", headers: &["wait"] };
pub const BRANCH: Role = Role { name: "branch", headers: &["branch"] };
pub const HANDLE: Role = Role { name: "handle", headers: &["handle", "handle time"] };
pub const ENDED: Role = Role { name: "ended", headers: &["ended"] };
pub const TYPE: Role = Role { name: "type", headers: &["type"] };
/// It changes what a visit is, so no header takes it unasked.
pub const VISIT: Role = Role { name: "visit", headers: &[] };

pub const ROLES: &[Role] =
    &[TELLER, CUSTOMER, TIME, JOINED, SERVED, WAIT, DATE, BRANCH, HANDLE, ENDED, TYPE, VISIT];

/// The breakdowns that a page draws, whatever `--by` says.
pub const BY_DAY: &[By] = &[By::Day];
pub const BY_WEEKDAY_AND_HOUR: &[By] = &[By::Weekday, By::Hour];

/// What the inputs hold.
pub struct Visits {
    pub now: Tally,
    /// Under `--compare`, the period before.
    pub before: Tally,
    /// As given, or a bank's if an input is a log.
    pub opening: Option<Opening>,
    /// Whether some input has what it takes to know a wait.
    pub can_know_waits: bool,
}

pub fn all(args: &Args, session: &mut Session<'_>) -> Result<Visits> {
    if let Some(key) = args.repeated_key() {
        return Err(intake::Usage(format!("--by has `{}` twice; name it once", key.name())).into());
    }
    let mut breakdowns: Vec<_> = args.breakdown().into_iter().map(<[By]>::to_vec).collect();
    if session.output.wants(Format::Html) {
        breakdowns.extend([BY_DAY, BY_WEEKDAY_AND_HOUR].map(<[By]>::to_vec));
    }
    let (short_leave, interval) = (args.short_leave, args.interval);
    let basic = Wanted { short_leave, interval, breakdowns: Vec::new(), has_staffing: false };
    let wanted = Wanted { breakdowns, has_staffing: args.staff.is_some(), ..basic.clone() };
    let mut visits = Visits {
        now: Tally::new(session.wants_details().then_some(wanted)),
        before: Tally::new(args.options.table.compare.then_some(basic)),
        opening: args.hours,
        can_know_waits: false,
    };

    let intake = &mut session.intake;
    for (path, number) in intake.inputs.clone().iter().zip(0..) {
        let read = visits.read(path, On::File(number), args, intake);
        intake.close(read)?;
    }
    intake.finish()?;
    Ok(visits)
}

impl Visits {
    /// `undated` is the day of visits that have no date.
    fn read(
        &mut self,
        path: &Path,
        undated: On,
        args: &Args,
        intake: &mut Intake,
    ) -> Result<(), Problem> {
        let has_dates = match (intake.open(path, detect::form)?, args.table_option()) {
            (Input::Log(_), Some(option)) => return Err(Problem::not_a_table(&option)),
            (Input::Log(log), None) => {
                self.can_know_waits = true;
                log::read(log, *self.opening.get_or_insert(Opening::BANK), undated, &mut self.now)?;
                false
            }
            (Input::Table(table), _) if has_events(&table, args) => {
                self.can_know_waits = true;
                events::read(table, undated, args, self)?
            }
            (Input::Table(table), _) => visits::read(table, undated, args, self)?,
        };
        if let Some(details) = self.now.details.as_mut().filter(|_| !has_dates) {
            details.undated_files += 1;
        }
        Ok(())
    }
}

/// Whether a row is one record of a log, and not a whole visit.
fn has_events(table: &Table<'_>, args: &Args) -> bool {
    let has = |role| !table.clues().candidates(role).is_empty();
    !has(JOINED) && !has(SERVED) && has(CUSTOMER) && has(TIME) && args.served_if.is_empty()
}

/// The roles of both kinds of table.
fn common_roles(args: &Args) -> Vec<(Role, Need)> {
    let branch = if args.is_by(By::Branch) { Need::Always } else { Need::Optional };
    let kind = args.is_by(By::Type).then_some((TYPE, Need::Always));
    [(TELLER, Need::Always), (BRANCH, branch), (DATE, Need::Optional)]
        .into_iter()
        .chain(kind)
        .collect()
}

/// The plan for either, given its columns of times.
fn plan(
    table: &mut Table<'_>,
    roles: &Mapping,
    times: &[Option<Column>],
    args: &Args,
    is_detailed: bool,
) -> Plan {
    let named = |role, plural| Some(Named { column: roles.get(role)?, plural: Some(plural) });
    let names = [named(TELLER, "tellers"), named(BRANCH, "branches"), named(TYPE, "types"), None];
    let date = roles.get(DATE);
    let times: Vec<_> = times.iter().flatten().copied().collect();
    // A plan goes by weekday if there are dates, and so must be able to read them.
    let needs_dates = args.breakdown().is_some_and(|keys| keys.iter().any(|key| key.needs_dates()))
        || args.staff.is_some() && table.has_dates(date.iter().chain(&times).copied());
    // A day on which nobody wanted one kind of service is still a day.
    let sees_beyond = match table.clues().candidates(TYPE)[..] {
        [kind] if is_detailed => Some(kind),
        _ => None,
    };
    Plan { names, date, times, needs_dates, sees_beyond, ..Plan::default() }
}
