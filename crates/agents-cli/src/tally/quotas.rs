//! The quota of each key, and of each name over all its keys.

use std::hash::Hash;

use foldhash::HashMap;

use crate::sale::Period;

/// Quotas, in the tally's unit. One that has no period holds for every period.
#[derive(Debug)]
pub(super) struct QuotasBy<K>(HashMap<Option<Period>, HashMap<K, i128>>);

impl<K: Eq + Hash> QuotasBy<K> {
    pub(super) fn new() -> Self {
        Self(HashMap::default())
    }

    /// Adds to a quota, since a team's is the sum of its members'.
    pub(super) fn add(&mut self, period: Option<Period>, holder: K, units: i128) {
        let sum = self.0.entry(period).or_default().entry(holder).or_default();
        *sum = sum.saturating_add(units);
    }

    pub(super) fn of(&self, period: Period) -> Option<&HashMap<K, i128>> {
        self.0.get(&None).or_else(|| self.0.get(&Some(period)))
    }

    pub(super) fn units(&mut self) -> impl Iterator<Item = &mut i128> {
        self.0.values_mut().flat_map(HashMap::values_mut)
    }
}
