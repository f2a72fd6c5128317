//! Noticing two regions of one name.

use foldhash::{HashMap, HashSet};
use intake::Notes;
use intake::text::quote;

use crate::tally::Tally;
use crate::warnings;

#[derive(Debug, Default)]
pub struct Regions {
    /// The ids that each name has had. A table's regions have none.
    ids: HashMap<String, HashSet<Option<i64>>>,
    /// How many of the tally's groups have been looked at.
    groups_met: usize,
}

impl Regions {
    pub fn meet(&mut self, name: &str, id: Option<i64>, line: Option<u64>, notes: &mut Notes) {
        let ids = self.ids.entry(name.to_owned()).or_default();
        if ids.insert(id) && ids.len() > 1 {
            notes.warn(warnings::SAME_REGION_NAME, line, || {
                let name = quote(name);
                format!("two regions are named {name}, and are ranked apart; rename one, or give them one id")
            });
        }
    }

    /// Meets the regions that a table has added to the tally.
    pub fn meet_unnumbered(&mut self, tally: &Tally, notes: &mut Notes) {
        let mut new: Vec<_> = tally.groups().skip(self.groups_met).collect();
        self.groups_met += new.len();
        new.sort_unstable();
        for group in new.into_iter().filter(|group| group.region_id.is_none()) {
            group.region.iter().for_each(|name| self.meet(name, None, None, notes));
        }
    }
}
