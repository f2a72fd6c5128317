//! Two people of one name, or one person of two, whom a column of ids shows.

use foldhash::HashMap;

use crate::layout::Role;
use crate::notes::Notes;
use crate::question::Question;
use crate::text::{look_alike, quote};
use crate::warning;

/// The first row on which a name has an id, within its region or branch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pairing {
    pub line: u64,
    pub group: String,
    pub name: String,
    pub id: String,
}

/// What came first in any file, within each group.
#[derive(Debug, Default)]
pub(crate) struct Namesakes {
    id_of_name: HashMap<(String, String), String>,
    name_of_id: HashMap<(String, String), String>,
}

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
        let both = |one: &str, first: &str, second: &str| {
            let [one, first, second] = [one, first, second].map(quote);
            format!("{one} has both {first} and {second}")
        };
        for Pairing { line, group, name, id } in pairings {
            let first_id =
                self.id_of_name.entry((group.clone(), name.clone())).or_insert_with(|| id.clone());
            let first_name =
                self.name_of_id.entry((group, id.clone())).or_insert_with(|| name.clone());
            let (doubt, by_id, by_name) = if *first_id != id {
                (both(&name, first_id, &id), "two people", "one person")
            } else if !look_alike(first_name, &name) {
                (both(&id, first_name, &name), "one person", "two people")
            } else {
                continue;
            };
            let text = format!("{doubt}, going by {}; is that {by_id}?", quote(header));
            let options = ["--column".to_owned(), format!("{}={header}", person.name)];
            let question = Question::new(warning::SHARED_NAME, text)
                .answer(format!("{by_id}: rank by id"), options)
                .or_allow(by_name);
            return notes.ask(line, question);
        }
    }
}
