//! A table with a row for each record of a log.

use std::borrow::Cow;

use record_parse::Time;
use report_io::table::{Column, Row, Table};
use report_io::{Notes, Problem};

use super::{CUSTOMER, Common, Counter, JOINED, SERVED, TIME, within};
use crate::args::Args;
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
        (table.column(CUSTOMER), table.column(TIME), &args.served_if[..])
    else {
        return Err(table.lacks(&[JOINED, SERVED]).help(
            "if a row is a visit, name its time with --column joined=HEADER or --column served=HEADER; \
             if a customer has one row for joining and one for service, set --column customer=HEADER and --column time=HEADER",
        ));
    };
    table.dated_by(&[TIME])?;
    table.may_omit(time);

    let mut state = (Queues::default(), counter, 0);
    table.read(&mut state, notes, |batch, mut turn| {
        let mut records = Vec::with_capacity(batch.rows().len());
        for row in batch.rows() {
            match Record::of(&row, common, customer, time) {
                Ok(record) => {
                    args.hours
                        .inspect(|opening| opening.check(record.time, row.line, &mut turn.notes));
                    records.push(record);
                }
                Err(problem) => turn.notes.error(problem),
            }
        }
        turn.take(|(queues, counter, day), notes| {
            let mut events = Vec::with_capacity(records.len());
            for &Record { ref teller, ref customer, date, time, line } in &records {
                // A row with no time may have no date either. It has that of the row above.
                if date.is_some() {
                    *day = counter.day(date);
                }
                let key = Key { teller: Id::new(teller), customer: Id::new(customer), day: *day };
                events.push(Event { key, time, line });
            }
            counter.add(&queues.apply(&events, notes), notes);
            Ok(())
        })
    })?;

    let (queues, counter, _) = state;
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

impl<'a> Record<'a> {
    fn of(row: &Row<'a>, common: Common, customer: Column, time: Column) -> Result<Self, Problem> {
        let Some(name) = row.text(customer) else {
            return Err(row
                .problem(customer, "the customer is empty")
                .help("fill it in, or leave such rows out with --where"));
        };
        let moment = row.moment(Some(time))?;
        // With no teller to carry the branch, the customer does.
        let branch = row.text(common.branch).filter(|_| row.text(common.teller).is_none());
        Ok(Self {
            teller: common.teller(row),
            customer: within(branch, name),
            date: row.date(common.date).or(moment.and_then(|moment| moment.date)),
            time: moment.map(|moment| moment.time),
            line: row.line,
        })
    }
}
