//! A table with a row for each record of a log.

use foldhash::HashMap;
use intake::column::{Ids, Name};
use intake::ids::Index;
use intake::layout::Column;
use intake::reading::Need;
use intake::time::{Day, Moment};
use intake::{Columns, Fates, KeptRow, Notes, Plan, Problem, Question, Sink, Table, TimeColumn};

use super::columns::{common_plan, common_roles, day_keeping};
use super::counter::{Counter, Placed, Who};
use super::tries::Tries;
use super::visits::Visits;
use crate::hours::Opening;
use crate::log::pairing::{Step, step, warn_still_waiting};
use crate::roles::{CUSTOMER, TELLER, TIME};
use crate::settings::Settings;
use crate::visit::{On, Outcome};
use crate::wait::{self, Midnight};

/// Returns whether the table has dates.
pub(super) fn read(
    mut table: Table<'_>,
    undated: On,
    settings: &Settings,
    visits: &mut Visits,
    index: &mut Index<Tries>,
) -> Result<bool, Problem> {
    if table.spec().period.calendar.day_starts.is_some() {
        let problem =
            Problem::new("--day-starts needs a row for each visit, and these rows are events");
        return Err(problem.help("leave it out"));
    }
    let own = [(CUSTOMER, Need::Always), (TIME, Need::Always)];
    let roles = table.map(&[&common_roles(settings)[..], &own].concat())?;
    let customer = roles.needed(CUSTOMER)?;
    let time = roles.needed(TIME)?;
    let plan = Plan {
        is_in_order: true,
        inherits_dates: true,
        optional_last: Some(time),
        marker: Some("ENDOFINPUT"),

        ..common_plan(&mut table, roles, &[TIME], settings)
    };
    let (period, day_keeping) = (table.spec().period, day_keeping(&table, &plan.roles));
    let new_sink = || EventSink {
        customer,
        customers: Ids::new(customer),
        opening: settings.hours,
        counter: Counter::new(visits, undated, &day_keeping),
        waiting: HashMap::default(),
        day_above: None,
        direction: 0,
    };
    let times = table.header.typed(time);
    let (mut sinks, intake) = index.read_events(table, plan, [TELLER, TIME], new_sink)?;
    let Some(EventSink { mut counter, waiting, direction, .. }) = sinks.pop() else {
        return Ok(false);
    };

    if direction < 0 {
        let message =
            "the rows are sorted newest first: most customers are served before they join";
        return Err(Problem::new(message).help("sort the table by time, oldest first"));
    }
    if waiting.len() > 1 && waiting.len() as u64 == intake.rows.counted {
        let question = Question::new(
            crate::warnings::STILL_WAITING,
            "no customer has a second row; is each row a whole visit?",
        )
        .answer("yes", ["--column".to_owned(), format!("joined={times}")])
        .or_allow("no: they are all still waiting");
        intake.notes.ask(None, question);
    }
    for (key, arrival) in waiting {
        let names = || [key.customer.into(), counter.teller_name(&arrival.placed)];
        warn_still_waiting(names, arrival.line, &mut intake.notes);
        counter.add(&arrival.placed);
    }
    Ok(counter.merge_into(visits, period))
}

/// What makes two rows one visit.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    teller: Name,
    branch: Name,
    customer: Box<str>,
    day: Option<Day>,
}

struct Arrival {
    placed: Placed,
    joined: Moment,
    line: u64,
}

struct EventSink {
    customer: Column,
    customers: Ids,
    opening: Option<Opening>,
    counter: Counter,
    waiting: HashMap<Key, Arrival>,
    day_above: Option<Day>,
    /// Visits served after they joined, less those served before.
    direction: i64,
}

impl Sink for EventSink {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let (who, times) = (Who::new(&columns, true), columns.times(TIME));
        self.customers.read(columns.rows, fates.kept());
        self.counter.prepare(&who, fates.kept());
        fates.count(notes, |row, notes| self.add_row(&columns, &who, &times, row, notes));
        self.counter.end_block(&columns, fates);
    }
}

impl EventSink {
    fn add_row(
        &mut self,
        columns: &Columns<'_>,
        who: &Who<'_>,
        times: &TimeColumn<'_>,
        kept: KeptRow,
        notes: &mut Notes,
    ) -> Result<intake::Outcome, Problem> {
        let (index, row) = (kept.index, columns.rows.row(kept.index));
        let customer =
            self.customers.get(index).ok_or_else(|| row.empty(self.customer, "customer"))?;
        let moment = times.get(index, notes)?;
        self.opening
            .inspect(|opening| opening.check(moment.map(|moment| moment.time), row.line(), notes));
        // One who left has no time, and so may have no date.
        let day = columns.day(index).or(moment.and_then(|moment| moment.day)).or(self.day_above);
        self.day_above = day;

        let (teller, branch) = (who.teller.get(index), who.branch.get(index));
        let mut key = Key { teller, branch, customer: customer.into(), day };
        let arrival = self.waiting.remove(&key).or_else(|| self.take_overnight(&mut key, moment));
        let outcome = match step(arrival.as_ref().map(|arrival| arrival.joined), moment) {
            Step::Joins(joined) => {
                let placed =
                    self.counter.visit(who, kept, day, Some(joined.time), Outcome::Waiting);
                self.waiting.insert(key, Arrival { placed, joined, line: row.line() });
                return Ok(intake::Outcome::Bad);
            }
            Step::IsServed { joined, at } => {
                let midnight = Midnight::Within(self.opening);
                let wait = wait::checked(
                    joined,
                    at,
                    midnight,
                    Some(columns.calendar),
                    || row.line(),
                    notes,
                )
                .ok();
                self.direction += wait.map_or(-1, |wait| i64::from(wait > 0));
                Outcome::Served { at: at.time, wait, handle: None }
            }
            Step::Leaves => Outcome::Left { waited: None },
        };
        let mut placed = match arrival {
            Some(arrival) => arrival.placed,
            None => self.counter.visit(who, kept, day, None, outcome),
        };
        placed.visit.outcome = outcome;
        self.counter.add(&placed);
        Ok(if moment.is_some() { intake::Outcome::Good } else { intake::Outcome::Bad })
    }

    /// The customer's arrival on the day before, if the branch has been open ever since.
    fn take_overnight(&mut self, key: &mut Key, moment: Option<Moment>) -> Option<Arrival> {
        let opening = self.opening?;
        let today = key.day.filter(|day| day.is_known())?;
        key.day = Some(today.later(-1));
        let now = moment.map_or(record_parse::Time::MIDNIGHT, |moment| moment.time);
        let is_open = self
            .waiting
            .get(key)
            .is_some_and(|customer| opening.crosses_midnight(customer.joined.time, now));
        let arrival = is_open.then(|| self.waiting.remove(key)).flatten();
        key.day = Some(today);
        arrival
    }
}
