//! A table that describes the people whom the others name, so that filters can use its columns.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Column, Condition, Header, Row};
use crate::sift::{Entry, Filter, Filtering, Outcome, RowReader, Slips};
use crate::time::{Calendar, Dates};
use crate::{Batch, Notes, Problem};

type People = Arc<HashSet<Box<str>>>;

pub(crate) struct Lookup {
    pub file: String,
    pub header: Header,
    pub person: Column,
    pub rows: Batch,
    /// By the conditions, since thousands of files may ask the same.
    pub excluded: HashMap<Vec<String>, People>,
}

impl Lookup {
    /// The people whose rows fail the conditions.
    pub(super) fn excluded(
        &mut self,
        conditions: &[&Condition],
        calendar: Calendar,
        slips: &mut Slips,
    ) -> Result<People, Problem> {
        let key: Vec<_> = conditions.iter().map(ToString::to_string).collect();
        if let Some(people) = self.excluded.get(&key) {
            return Ok(people.clone());
        }
        let in_file = |problem: Problem| problem.in_file(&self.file);
        let filter =
            Filter::new(conditions.iter().copied(), "--where", &self.header).map_err(in_file)?;
        let mut filtering = Filtering::new(&filter);
        let mut dates = Dates::new(calendar);
        let mut people = HashSet::default();
        for cells in self.rows.rows() {
            let row = Row { cells: &cells, header: &self.header };
            if !filtering.passes(&row, &mut dates, &mut Notes::default()).map_err(in_file)? {
                people.extend(row.text(self.person).map(Box::from));
            }
        }
        slips.merge(filtering.slips);
        Ok(self.excluded.entry(key).or_insert(people.into()).clone())
    }
}

/// Keeps the rows that a reader counts.
pub(super) struct Keeper<R> {
    pub reader: R,
    pub rows: Batch,
}

impl<R: RowReader> RowReader for Keeper<R> {
    fn add(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) -> Result<Outcome, Problem> {
        self.reader.add(entry, notes).inspect(|_| self.rows.push_row(entry.row.cells))
    }
}
