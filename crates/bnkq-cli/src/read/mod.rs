//! From each kind of input to visits.

mod events;
mod log;
mod shards;
mod unit;
mod visits;

use std::borrow::Cow;

use report_io::table::{Column, DATE, Role, Row, Table};
use report_io::text::Lookalikes;
use report_io::{Notes, Problem};

pub use log::log;

use crate::args::Args;
use crate::tally::{Tally, Visit};

const TELLER: Role = Role { name: "teller", synonyms: &["counter", "server", "agent"] };
const CUSTOMER: Role = Role { name: "customer", synonyms: &["ticket"] };
const TIME: Role = Role::new("time");
const JOINED: Role = Role::new("joined");
const SERVED: Role = Role::new("served");
const WAIT: Role = Role::new("wait");
const BRANCH: Role = Role::new("branch");

pub const ROLES: &[Role] = &[TELLER, CUSTOMER, TIME, JOINED, SERVED, WAIT, DATE, BRANCH];

pub fn table(
    mut table: Table<'_>,
    args: &Args,
    tally: &mut Tally,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let (teller, branch, date) =
        (table.require(TELLER)?, table.column(BRANCH)?, table.column(DATE)?);
    table.named_by(&[Some(teller), branch]);
    let columns = Common { teller, branch, date };
    let mut counter = Counter { tally, lookalikes: Lookalikes::new("tellers"), dated: false };
    // Under `--served-if Served=Y`, that column is a flag and not a time.
    let times = [table.column(JOINED)?, table.column_unless_flag(SERVED, &args.served_if)?];
    if times != [None, None] {
        visits::read(table, columns, times, args, &mut counter, notes)?;
    } else {
        events::read(table, columns, args, &mut counter, notes)?;
    }
    counter.tally.days.undated += usize::from(!counter.dated);
    Ok(())
}

/// The columns of both kinds of table.
#[derive(Clone, Copy)]
struct Common {
    teller: Column,
    branch: Option<Column>,
    date: Option<Column>,
}

impl Common {
    /// Empty if the row has no teller.
    fn teller<'a>(&self, row: &Row<'a>) -> Cow<'a, str> {
        row.text(self.teller)
            .map(|teller| within(row.text(self.branch), teller))
            .unwrap_or_default()
    }
}

/// `BRANCH/NAME`, or the name alone.
fn within<'a>(branch: Option<&str>, name: &'a str) -> Cow<'a, str> {
    branch.map_or(name.into(), |branch| format!("{branch}/{name}").into())
}

/// The tally, and what is watched for while a table feeds it.
struct Counter<'a> {
    tally: &'a mut Tally,
    lookalikes: Lookalikes,
    dated: bool,
}

impl Counter<'_> {
    fn day(&mut self, date: &str) -> u32 {
        self.dated = true;
        self.tally.days.number(date)
    }

    fn add(&mut self, visits: &[Visit<'_>], notes: &mut Notes) {
        self.tally.add(visits, |new| self.lookalikes.check(&new.teller.text(), new.line, notes));
    }
}
