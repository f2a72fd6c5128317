//! Two people of one name, whom a column of ids tells apart.

use foldhash::HashMap;

use crate::layout::Role;
use crate::notes::Notes;
use crate::question::Question;
use crate::text::quote;
use crate::warning;

/// The first row on which a name has an id, within its region or branch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pairing {
    pub line: u64,
    pub group: String,
    pub name: String,
    pub id: String,
}

/// By group and name, the first id in any file.
#[derive(Debug, Default)]
pub(crate) struct Namesakes(HashMap<(String, String), String>);

impl Namesakes {
    /// Takes a table's pairings. `header` is that of its ids.
    pub(crate) fn check(
        &mut self,
        mut pairings: Vec<Pairing>,
        person: Role,
        header: &str,
        notes: &mut Notes,
    ) {
        pairings.sort_unstable();
        for Pairing { line, group, name, id } in pairings {
            let first = self.0.entry((group, name.clone())).or_insert_with(|| id.clone());
            if *first != id {
                let [name, first, id, ids] = [&*name, first, &id, header].map(quote);
                let text =
                    format!("{name} has both {first} and {id} under {ids}; are they two people?");
                let by_id = ["--column".to_owned(), format!("{}={header}", person.name)];
                let question = Question::new(warning::SHARED_NAME, text)
                    .answer("two people: rank by id", by_id)
                    .or_allow("one person");
                return notes.ask(line, question);
            }
        }
    }
}
