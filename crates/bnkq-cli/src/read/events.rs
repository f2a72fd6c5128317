//! A table with a row for each record of a log.

use std::borrow::Cow;

use record_parse::Time;
use report_io::table::{Column, Period, Row, Table};
use report_io::{Notes, Problem};

use super::{CUSTOMER, Common, Counter, JOINED, SERVED, TIME, within};
use crate::args::Args;
use crate::hours::Opening;
use crate::id::Id;
use crate::queues::{Event, Queues};
use crate::waiting::Key;

pub(super) fn read(
    mut table: Table<'_>,
    common: Common,
    args: &Args,
    counter: &mut Counter<'_>,
    notes: &mut Notes,
) -> Result<(), Problem> {
    let (Some(customer), Some(time), []) =
        (table.column(CUSTOMER)?, table.column(TIME)?, &args.served_if[..])
    else {
        return Err(table.lacks(&[JOINED, SERVED]).help(
            "if a row is a visit, name its time with --column joined=HEADER or --column \
             served=HEADER; if a customer has one row for joining and one for service, set \
             --column customer=HEADER and --column time=HEADER",
        ));
    };
    let columns = Columns {
        common,
        customer,
        time,
        period: table.period(&[Some(time)])?,
        opening: args.hours,
    };
    table.may_omit(time);
    table.ignore("ENDOFINPUT");

    // One who left has no time, and so may have no date. Such a row has that of the row above.
    // The day is `None` outside the period.
    let mut state = (Queues::default(), counter, columns.period.is_none().then_some(0));
    table.read(&mut state, notes, |batch, mut turn| {
        let mut records = Vec::with_capacity(batch.rows().len());
        for row in batch.rows() {
            match columns.record(&row, &mut turn.notes) {
                Ok(record) => records.push(record),
                Err(problem) => turn.notes.error(problem),
            }
        }
        turn.take(|(queues, counter, day), notes| {
            let mut events = Vec::with_capacity(records.len());
            for record in &records {
                let &Some(Record { ref teller, ref customer, date, time, line }) = record else {
                    *day = None;
                    continue;
                };
                *day = date.map(|date| counter.day(date)).or(*day);
                let (teller, customer) = (Id::new(teller), Id::new(customer));
                events.extend(day.map(|day| Event {
                    key: Key { teller, customer, day },
                    time,
                    line,
                }));
            }
            let mut visits = Vec::new();
            queues.apply(&events, &mut visits, notes);
            counter.add(&visits, notes);
            Ok(())
        })
    })?;

    let (queues, counter, _) = state;
    if columns.period.is_some() && !counter.dated {
        notes.warn("no-rows", None, || "no row is within --from and --to".into());
    }
    if queues.direction < 0 {
        return Err(Problem::new(
            "the rows are sorted newest first: most customers are served before they join",
        )
        .help("sort the table by time, oldest first"));
    }
    queues.close(notes, |visits, notes| counter.add(visits, notes));
    Ok(())
}

struct Record<'a> {
    teller: Cow<'a, str>,
    customer: Cow<'a, str>,
    date: Option<&'a str>,
    time: Option<Time>,
    line: u64,
}

struct Columns<'a> {
    common: Common,
    customer: Column,
    time: Column,
    period: Option<Period<'a>>,
    opening: Option<Opening>,
}

impl Columns<'_> {
    /// `None` for a row outside the period.
    fn record<'a>(&self, row: &Row<'a>, notes: &mut Notes) -> Result<Option<Record<'a>>, Problem> {
        let common = self.common;
        if let (Some(period), Some(_)) =
            (&self.period, row.text(common.date).or(row.text(self.time)))
            && !period.holds(row)?
        {
            return Ok(None);
        }
        let Some(name) = row.text(self.customer) else {
            return Err(row
                .problem(self.customer, "the customer is empty")
                .help("fill it in, or leave such rows out with --where"));
        };
        let moment = row.moment(Some(self.time), notes)?;
        let time = moment.map(|moment| moment.time);
        self.opening.inspect(|opening| opening.check(time, row.line, notes));
        // With no teller to carry the branch, the customer does.
        let branch = row.text(common.branch).filter(|_| row.text(common.teller).is_none());
        let date = row.date(common.date).or(moment.and_then(|moment| moment.date));
        Ok(Some(Record {
            teller: common.teller(row),
            customer: within(branch, name),
            date,
            time,
            line: row.line,
        }))
    }
}
