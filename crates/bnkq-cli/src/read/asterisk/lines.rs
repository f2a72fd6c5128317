//! From the rows of a queue log to the events of calls.

use std::sync::Mutex;

use intake::ids::Index;
use intake::layout::{Column, Header, Row};
use intake::reading::Need;
use intake::{Columns, DateUse, Fates, Notes, Plan, Problem, Reason, Sink, Table, lock};
use record_parse::Lines;
use record_parse::asterisk::{self, Event};

use super::calls::{Calls, Line};
use crate::read::columns::common_plan;
use crate::read::tries::Tries;
use crate::roles::{BRANCH, TELLER, TIME, TYPE};
use crate::settings::{By, Settings};

/// Where a row has each field.
struct Fields {
    call: Column,
    queue: Column,
    agent: Column,
    event: Column,
    /// A database has `data`, or `data1` to `data5`.
    data: Vec<Column>,
}

impl Fields {
    fn of(header: &Header) -> Option<Self> {
        let column = |name| header.positions(name).first().copied();
        let [call, queue] =
            if header.is_fixed { ["call", "queue"] } else { ["callid", "queuename"] };
        let data = ["data1", "data2", "data3", "data4", "data5", "data"];
        Some(Self {
            call: column(call)?,
            queue: column(queue)?,
            agent: column("agent")?,
            event: column("event")?,
            data: data.into_iter().filter_map(column).collect(),
        })
    }
}

/// A table from a database is known by its headers, and by an event of Asterisk's own.
pub fn is_queue_log(table: &mut Table<'_>) -> bool {
    let Some(fields) = Fields::of(&table.header) else { return false };
    let mut is_known = table.header.is_fixed;
    table.look(|row| {
        let name = row.text(fields.event).unwrap_or_default();
        is_known |= !matches!(Event::new(&name, ""), Event::Other(_));
        !is_known
    });
    is_known
}

pub fn read(
    mut table: Table<'_>,
    settings: &Settings,
    calls: &mut Calls,
    index: &mut Index<Tries>,
) -> Result<(), Problem> {
    let Some(fields) = Fields::of(&table.header) else { return Ok(()) };
    if !settings.served_if.is_empty() {
        return Err(Problem::new("an Asterisk log says itself who was served")
            .help("leave out --served-if"));
    }
    let branch = settings.is_by(By::Branch).then_some((BRANCH, Need::Always));
    let roles = table.map(&Vec::from_iter(branch.into_iter().chain([(TIME, Need::Always)])))?;
    table.take(TELLER.name, fields.agent);
    table.take(TYPE.name, fields.queue);
    let plan = common_plan(&mut table, roles, &[TIME], settings);
    let plan = Plan { is_in_order: true, dates: DateUse::Needed, ..plan };
    calls.begin_file();
    let calls = Mutex::new(calls);
    index
        .read_events(table, plan, [TELLER, TIME], || CallSink { fields: &fields, calls: &calls })
        .map(drop)
}

struct CallSink<'a, 'b> {
    fields: &'a Fields,
    calls: &'a Mutex<&'b mut Calls>,
}

impl Sink for CallSink<'_, '_> {
    /// It takes the rows that are left out too, since a call that is kept may end among them.
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let mut calls = lock(self.calls);
        let (mut invalid, mut unrelated) = (Vec::new(), Vec::new());
        for index in fates.data().iter().map(|&row| row as usize) {
            match self.add_row(&columns, index, fates, &mut calls) {
                Ok(true) => {}
                Err(problem) if fates.of(index).is_kept() => {
                    notes.error(problem);
                    invalid.push(index);
                }
                _ => unrelated.push(index),
            }
        }
        fates.leave_out_among(invalid, Reason::Invalid, |_| true);
        fates.leave_out_among(unrelated, Reason::Unrelated, |_| true);
    }
}

impl CallSink<'_, '_> {
    /// Returns whether the row is an event of a call.
    fn add_row(
        &self,
        columns: &Columns<'_>,
        index: usize,
        fates: &Fates,
        calls: &mut Calls,
    ) -> Result<bool, Problem> {
        let (row, fields) = (columns.rows.row(index), self.fields);
        let name = row.text(fields.event).unwrap_or_default();
        let event = self.event(row, &name)?;
        let [call, queue, agent] = [fields.call, fields.queue, fields.agent]
            .map(|column| row.text(column).filter(|text| text != "NONE"));
        let at = columns.times(TIME).moment(index)?;
        let (Some(call), Some(queue), Some(at)) = (call, queue, at) else { return Ok(false) };
        let (agent, fate) = (&agent.unwrap_or_default(), fates.of(index));
        Ok(calls.add(Line { at, call: &call, queue: &queue, agent, event, fate }))
    }

    fn event<'r>(&self, row: Row<'r>, name: &'r str) -> Result<Event<'r>, Problem> {
        if let Some(written) = row.cells.written().filter(|_| row.header.is_fixed) {
            let entry = Lines::numbered_from(row.line(), written).parse_next(asterisk::entry);
            return Ok(entry.transpose()?.map_or(Event::Other(name), |entry| entry.event));
        }
        let data = self.fields.data.iter().map(|&column| row.text(column).unwrap_or_default());
        Ok(Event::new(name, &Vec::from_iter(data).join("|")))
    }
}
