//! A table with a row for each record of a log.

use report_io::table::{Column, Row, Table};
use report_io::{Notes, Problem};

use super::{CUSTOMER, Common, Counter, JOINED, SERVED, TIME};
use crate::args::Args;
use crate::id::Id;
use crate::queues::{Event, Pair, Queues};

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

    let mut state = (Queues::default(), counter, None);
    table.read(&mut state, notes, |batch, mut turn| {
        let mut events = Vec::with_capacity(batch.rows().len());
        for row in batch.rows() {
            match event(&row, common, customer, time) {
                Ok((event, date)) => {
                    args.hours
                        .inspect(|opening| opening.check(event.time, row.line, &mut turn.notes));
                    events.push((event, date));
                }
                Err(problem) => turn.notes.error(problem),
            }
        }
        turn.take(|(queues, counter, last_day), notes| {
            // A row with no time may have no date either. It belongs to the day of the row above.
            let dated = |(event, date): (_, Option<&str>)| {
                *last_day = date.map(|_| counter.day(date)).or(*last_day);
                Event { day: last_day.unwrap_or(0), ..event }
            };
            let events = events.into_iter().map(dated).collect();
            queues.apply(events, notes).iter().for_each(|visit| counter.add(visit, notes));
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
    let mut waiting: Vec<_> = queues.close(notes).collect();
    waiting.sort_unstable_by_key(|visit| visit.line);
    waiting.iter().for_each(|visit| counter.add(visit, notes));
    Ok(())
}

/// The event of a row, and its date.
fn event<'a>(
    row: &Row<'a>,
    common: Common,
    customer: Column,
    time: Column,
) -> Result<(Event<'a>, Option<&'a str>), Problem> {
    let Some(name) = row.text(customer) else {
        return Err(row
            .problem(customer, "the customer is empty")
            .help("fill it in, or leave such rows out with --where"));
    };
    let moment = row.moment(Some(time))?;
    // With no teller to carry the branch, the customer does.
    let branch = row.text(common.branch).filter(|_| row.text(common.teller).is_none());
    let pair = Pair { teller: common.teller(row), customer: Id::within(branch, name) };
    let time = moment.map(|moment| moment.time);
    let date = row.date(common.date).or(moment.and_then(|moment| moment.date));
    Ok((Event { pair, day: 0, time, line: row.line }, date))
}
