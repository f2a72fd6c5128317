//! A table that describes the people whom the others name, so that filters can use its columns.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::layout::{Column, Condition, Header, Rows};
use crate::problem::Problem;
use crate::select::{Filter, Filtering, Typos};
use crate::source::Block;
use crate::text::outline;
use crate::time::Calendar;

type People = Arc<HashSet<Box<str>>>;

pub(crate) struct Lookup {
    pub file: String,
    pub header: Header,
    pub person: Column,
    pub block: Block,
    /// By the conditions, since thousands of files may ask the same.
    pub excluded: HashMap<Vec<String>, People>,
}

impl Lookup {
    /// The outlines of the people whose rows fail the conditions.
    pub(super) fn excluded(
        &mut self,
        conditions: &[&Condition],
        calendar: Calendar,
        typos: &mut Typos,
    ) -> Result<People, Problem> {
        let key: Vec<_> = conditions.iter().map(ToString::to_string).collect();
        if let Some(people) = self.excluded.get(&key) {
            return Ok(people.clone());
        }
        let in_file = |problem: Problem| problem.in_file(&self.file);
        let filter =
            Filter::new(conditions.iter().copied(), "--where", &self.header).map_err(in_file)?;
        let rows = Rows { block: &self.block, header: &self.header };
        let mut filtering = Filtering::new(&filter, &self.header, &calendar);
        filtering.run_on_all(rows);
        let mut people = HashSet::default();
        for (index, row) in rows.iter().enumerate() {
            filtering.validate(rows, index).map_err(in_file)?;
            if filtering.passes(index) == Some(false) {
                people.extend(row.text(self.person).map(|name| outline(&name).into()));
            }
        }
        typos.merge(filtering.typos);
        Ok(self.excluded.entry(key).or_insert(people.into()).clone())
    }
}
