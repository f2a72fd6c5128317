//! Whether ids start again with each region, file, day or person.
//!
//! Two rows with one id are *unrelated* if they differ in two of their person, quantity and day. A
//! few such pairs are typos, and are asked about. Many show how the ids are given out.

use foldhash::HashSet;

use super::key::{Key, Numbers};
use super::rule::IdRow;
use crate::time::Day;

/// What ids may start again with. A pair of rows counts for the first in which they differ.
const SCOPES: [&str; 4] = ["place", "file", "day", "person"];
const REGION: usize = 0;
const TABLE: usize = 1;
const DAY: usize = 2;

fn scopes<Detail>(row: &IdRow<Detail>) -> [u32; SCOPES.len()] {
    [row.region, row.table, row.day.map_or(0, Day::number), row.person]
}

/// The pairs of rows that have one id and are in different scopes.
#[derive(Clone, Copy, Default)]
struct Pairs {
    related: u64,
    unrelated: u64,
    /// One person's, with different amounts: two orders, or two payments on one.
    either: u64,
}

/// What the gathered rows show.
#[derive(Default)]
pub(super) struct Census {
    pairs: [Pairs; SCOPES.len()],
    /// The days of the rows that are in pairs, and the most that one id has.
    days: HashSet<Day>,
    most_days: usize,
    /// Of the runs whose id has an earlier run in their table, those that start with the same
    /// quantity as that, and the others.
    copied_runs: u64,
    other_runs: u64,
    has_lines: bool,
}

/// How the ids of a run are used.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    restarts: [bool; SCOPES.len()],
    /// Whether an id that comes back further down mostly brings the same rows again.
    pub has_copied_runs: bool,
    pub has_lines: bool,
}

/// Whether one person's rows differ in their quantities, as the lines of an order do.
pub(super) fn are_lines<Detail>(rows: &[IdRow<Detail>]) -> bool {
    rows.windows(2).any(|pair| {
        let is_comparable = scopes(&pair[0]) == scopes(&pair[1]);
        let is_sold = !pair[0].is_refund && !pair[1].is_refund;
        is_comparable && is_sold && pair[0].quantity != pair[1].quantity
    })
}

impl Census {
    /// Takes the rows of one id.
    pub(super) fn add<Detail>(&mut self, rows: &[IdRow<Detail>], key: &Key) {
        // The rows of one visit differ in their people and times by nature.
        if key.is_daily && key.numbers(Numbers::Groups) {
            return;
        }
        self.has_lines = self.has_lines || are_lines(rows);
        let sold = || rows.iter().filter(|row| !row.is_refund);
        let Some(first) = sold().next() else { return };
        for row in sold().skip(1).filter(|row| !row.follows && row.table == first.table) {
            let is_copy = row.quantity == first.quantity;
            *if is_copy { &mut self.copied_runs } else { &mut self.other_runs } += 1;
        }
        if sold().all(|row| scopes(row) == scopes(first)) {
            return;
        }

        let mut sorted = Vec::from_iter(sold());
        sorted.sort_by_key(|row| scopes(row));
        sorted.dedup_by_key(|row| scopes(row));
        let may_be_paid_in_parts = key.numbers(Numbers::Groups) && key.rows_add_up;
        for pair in sorted.windows(2) {
            let (a, b) = (pair[0], pair[1]);
            let scope = scopes(a).iter().zip(scopes(b)).take_while(|(a, b)| *a == b).count();
            let is_other_person = a.person != b.person && !key.is_shared;
            let differences = [is_other_person, a.quantity != b.quantity, a.day != b.day];
            let pairs = &mut self.pairs[scope];
            match differences.into_iter().filter(|&differs| differs).count() {
                0 | 1 => pairs.related += 1,
                _ if may_be_paid_in_parts && !is_other_person => pairs.either += 1,
                _ => pairs.unrelated += 1,
            }
        }
        let mut days = Vec::from_iter(sorted.iter().filter_map(|row| row.day));
        days.sort_unstable();
        days.dedup();
        self.most_days = self.most_days.max(days.len());
        self.days.extend(days);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (ours, theirs) in self.pairs.iter_mut().zip(other.pairs) {
            ours.related += theirs.related;
            ours.unrelated += theirs.unrelated;
            ours.either += theirs.either;
        }
        self.days.extend(other.days);
        self.most_days = self.most_days.max(other.most_days);
        self.copied_runs += other.copied_runs;
        self.other_runs += other.other_runs;
        self.has_lines |= other.has_lines;
        self
    }

    /// `runs` are the numbers of runs in each table.
    pub(super) fn usage(&self, runs: &[u64]) -> Usage {
        let all: u64 = runs.iter().sum();
        let beside_largest = all - runs.iter().max().unwrap_or(&0);
        let mut pairs = self.pairs;
        for (scope, pairs) in pairs.iter_mut().enumerate() {
            // Payments come back for some ids on some days. Ids that start again always come back.
            let always_come_back = match scope {
                TABLE => 5 * (pairs.unrelated + pairs.either) >= 4 * beside_largest,
                DAY => 3 * self.most_days > 2 * self.days.len(),
                _ => true,
            };
            *if always_come_back { &mut pairs.unrelated } else { &mut pairs.related } +=
                pairs.either;
        }
        let unrelated: u64 = pairs.iter().map(|pairs| pairs.unrelated).sum();
        let is_common = unrelated >= 2 && 5 * unrelated >= all;
        let restarts: [bool; _] = std::array::from_fn(|scope| {
            let Pairs { unrelated, related, .. } = pairs[scope];
            let fills_tables = scope == TABLE && unrelated >= 2 && 2 * unrelated >= beside_largest;
            unrelated > related && (scope == REGION || fills_tables || is_common)
        });
        let has_copied_runs = self.copied_runs >= self.other_runs;
        // Payments on different days are an order's lines too, unless they are different orders.
        let has_payments =
            self.pairs.iter().any(|pairs| pairs.either > 0) && !restarts.contains(&true);
        Usage { restarts, has_copied_runs, has_lines: self.has_lines || has_payments }
    }
}

impl Usage {
    /// Rows with one id are one thing only if they agree in this.
    pub(super) fn scope<Detail>(&self, row: &IdRow<Detail>, key: &Key) -> [u32; SCOPES.len()] {
        let mut restarts = self.restarts;
        restarts[DAY] |= key.is_daily;
        // A file with no dates is one day.
        restarts[TABLE] |= key.is_daily && row.day.is_none();
        let scopes = scopes(row);
        std::array::from_fn(|scope| if restarts[scope] { scopes[scope] } else { 0 })
    }

    pub(super) fn restarts_by_table(&self) -> bool {
        self.restarts[TABLE]
    }

    /// What ids start again with.
    pub(super) fn restarts(&self) -> impl Iterator<Item = &'static str> {
        SCOPES.into_iter().zip(self.restarts).filter_map(|(name, does)| does.then_some(name))
    }
}
