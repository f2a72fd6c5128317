//! A table with a row for each record of a log.

use foldhash::HashMap;
use intake::table::{self, Column, DATE, Entry, Need, Plan, RowReader, Table};
use intake::time::{Day, Moment, add_days};
use intake::{Notes, Problem};

use super::counter::{BRANCH, Counter, Placed, day_of};
use super::{CUSTOMER, TIME, Visits, common_roles};
use crate::args::Args;
use crate::hours::Opening;
use crate::pairing::{Step, step, warn_still_waiting};
use crate::visit::{On, Outcome};
use crate::wait::{self, Midnight};

/// Returns whether the table has dates.
pub(super) fn read(
    mut table: Table<'_>,
    undated: On,
    args: &Args,
    visits: &mut Visits,
) -> Result<bool, Problem> {
    let own = [(CUSTOMER, Need::Always), (TIME, Need::Always)];
    let roles = table.map(&[&common_roles(args)[..], &own].concat())?;
    let customer = roles.needed(CUSTOMER)?;
    let time = roles.needed(TIME)?;
    let plan = Plan {
        is_in_order: true,
        inherits_dates: true,
        optional_last: Some(time),
        marker: Some("ENDOFINPUT"),
        watching: Some(crate::propose::watching_events(roles.get(super::BRANCH))),
        ..super::plan(&mut table, &roles, &[Some(time)], args, visits.now.details.is_some())
    };
    let new_reader = || Reader {
        customer,
        time,
        date: roles.get(DATE),
        opening: args.hours,
        counter: Counter::new(visits, undated),
        waiting: HashMap::default(),
        day_above: None,
        direction: 0,
    };
    let (mut readers, intake) = table.read(plan, new_reader)?;
    let Some(Reader { mut counter, waiting, direction, .. }) = readers.pop() else {
        return Ok(false);
    };

    if direction < 0 {
        let message =
            "the rows are sorted newest first: most customers are served before they join";
        return Err(Problem::new(message).help("sort the table by time, oldest first"));
    }
    for (key, arrival) in waiting {
        let names = || [key.customer.into(), counter.teller_name(&arrival.placed)];
        warn_still_waiting(names, arrival.line, &mut intake.notes);
        counter.add(&arrival.placed);
    }
    Ok(counter.merge_into(visits))
}

/// What makes two rows one visit.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    teller: u32,
    branch: u32,
    customer: Box<str>,
    day: Option<Day>,
}

struct Arrival {
    placed: Placed,
    joined: Moment,
    line: u64,
}

struct Reader {
    customer: Column,
    time: Column,
    date: Option<Column>,
    opening: Option<Opening>,
    counter: Counter,
    waiting: HashMap<Key, Arrival>,
    day_above: Option<Day>,
    /// Visits served after they joined, less those served before.
    direction: i64,
}

impl RowReader for Reader {
    fn add(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) -> Result<table::Outcome, Problem> {
        let row = entry.row;
        let customer =
            row.text(self.customer).ok_or_else(|| row.empty(self.customer, "customer"))?;
        let moment = entry.moment(Some(self.time), notes)?;
        self.opening.inspect(|it| it.check(moment.map(|moment| moment.time), row.line(), notes));
        // One who left has no time, and so may have no date.
        let day = day_of(entry, self.date, moment, notes).or(self.day_above);
        self.day_above = day;

        let [teller, branch] = [0, BRANCH].map(|name| entry.numbers()[name]);
        let mut key = Key { teller, branch, customer: customer.into(), day };
        let arrival = self.waiting.remove(&key).or_else(|| self.take_overnight(&mut key, moment));
        let outcome = match step(arrival.as_ref().map(|arrival| arrival.joined), moment) {
            Step::Joins(joined) => {
                let placed = self.counter.visit(entry, day, moment, Outcome::Waiting);
                self.waiting.insert(key, Arrival { placed, joined, line: row.line() });
                return Ok(table::Outcome::Bad);
            }
            Step::IsServed { joined, at } => {
                let midnight = Midnight::Within(self.opening);
                let wait =
                    wait::checked(joined, at, midnight, Some(entry.calendar()), row.line(), notes);
                self.direction += wait.map_or(-1, |wait| i64::from(wait > 0));
                Outcome::Served { at: at.time, wait, handle: None }
            }
            Step::Leaves => Outcome::Left { waited: None },
        };
        let mut placed = match arrival {
            Some(arrival) => arrival.placed,
            None => self.counter.visit(entry, day, None, outcome),
        };
        placed.visit.outcome = outcome;
        self.counter.add(&placed);
        Ok(if moment.is_some() { table::Outcome::Good } else { table::Outcome::Bad })
    }

    fn see_beyond(&mut self, entry: &mut Entry<'_>) {
        self.counter.add_day(entry, self.date, &[Some(self.time)]);
    }
}

impl Reader {
    /// The customer's arrival on the day before, if the branch has been open ever since.
    fn take_overnight(&mut self, key: &mut Key, moment: Option<Moment>) -> Option<Arrival> {
        let opening = self.opening?;
        let today = key.day?.date()?;
        key.day = Some(Day::Known(add_days(today, -1)));
        let now = moment.map_or(record_parse::Time::MIDNIGHT, |moment| moment.time);
        let is_open =
            self.waiting.get(key).is_some_and(|it| opening.crosses_midnight(it.joined.time, now));
        let arrival = is_open.then(|| self.waiting.remove(key)).flatten();
        key.day = Some(Day::Known(today));
        arrival
    }
}
