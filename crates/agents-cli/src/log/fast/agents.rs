//! The key of each agent id, which every thread gets once the sales begin.

use std::sync::OnceLock;

use foldhash::HashMap;
use record_parse::sales::Counts;

use crate::sale::GroupKey;
use crate::tally::Tally;

/// A declared count may be wrong, so room is made for at most this many agents.
const MOST_EXPECTED: u64 = 1 << 17;

/// Most ids fit 32 bits, and a table of those takes half as much of the cache.
#[derive(Debug, Default)]
pub struct Agents {
    small: HashMap<u32, GroupKey>,
    large: HashMap<i64, GroupKey>,
    /// No line up to this one can be beyond the sales that the first line declares.
    pub(super) declared_lines: u64,
}

impl Agents {
    #[inline]
    pub(super) fn get(&self, id: i64) -> Option<GroupKey> {
        u32::try_from(id).map_or_else(|_| self.large.get(&id), |id| self.small.get(&id)).copied()
    }
}

pub struct AgentKeys<'a> {
    /// The agents listed so far. The first sale moves them to `shared`.
    listed: Agents,
    shared: &'a OnceLock<Agents>,
}

impl<'a> AgentKeys<'a> {
    pub fn new(shared: &'a OnceLock<Agents>) -> Self {
        Self { listed: Agents::default(), shared }
    }

    pub fn expect(&mut self, counts: Counts, tally: &mut Tally) {
        let lines = [counts.regions, counts.agents, counts.sales];
        self.listed.declared_lines = lines.into_iter().fold(1, u64::saturating_add);
        let agents = counts.agents.min(MOST_EXPECTED) as usize;
        self.listed.small.reserve(agents);
        tally.reserve_keys(agents);
    }

    pub fn has(&self, id: i64) -> bool {
        self.listed.get(id).is_some()
    }

    pub fn insert(&mut self, id: i64, key: GroupKey) {
        match u32::try_from(id) {
            Ok(id) => self.listed.small.insert(id, key),
            Err(_) => self.listed.large.insert(id, key),
        };
    }

    pub fn of_seller(&mut self, id: i64) -> Option<GroupKey> {
        self.shared.get_or_init(|| std::mem::take(&mut self.listed)).get(id)
    }
}
