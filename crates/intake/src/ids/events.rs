//! Tables whose rows a tool joins itself, and which are only compared with other files.

use super::context::NameHashes;
use super::index::Index;
use super::key::Key;
use super::reader::{Facts, IdReader};
use super::rule::{Quantity, Rule};
use crate::layout::Role;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::read::{Columns, Intake, Plan, Sink, Table};
use crate::select::Fates;

impl<R: Rule + Default> Index<R> {
    /// As [`Table::read`], for a table of events. `time` is the role that tells most rows apart.
    pub fn read_events<'a, S: Sink>(
        &mut self,
        mut table: Table<'a>,
        mut plan: Plan,
        [person, time]: [Role; 2],
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(Vec<S>, &'a mut Intake), Problem> {
        let key = Key::new(&table, &plan.roles, None);
        let ids = self.add(&mut table, &mut plan, key, R::default());
        let (sinks, intake) = table.read(plan, || Compared {
            sink: new_sink(),
            ids: ids.reader(),
            people: NameHashes::default(),
            person,
            time,
        })?;
        Ok((sinks.into_iter().map(|compared| compared.sink).collect(), intake))
    }
}

struct Compared<'a, R: Rule, S> {
    sink: S,
    ids: IdReader<'a, R>,
    people: NameHashes,
    person: Role,
    time: Role,
}

impl<R: Rule, S: Sink> Sink for Compared<'_, R, S> {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let (people, times) = (columns.names(self.person), columns.times(self.time));
        let facts = |row| {
            Some(Facts {
                person: self.people.get(people.get(row), || people.text(row)),
                quantity: Quantity::of_time(times.value(row).moment()),
                is_refund: false,
                detail: R::Detail::default(),
            })
        };
        if self.ids.read(&columns, fates, facts) {
            self.sink.add(columns, fates, notes);
        }
    }
}
