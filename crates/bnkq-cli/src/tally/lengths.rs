//! Exact percentiles of waits and services, in memory that does not grow with their number.

use serde::Serialize;

/// Lengths in seconds. A few are listed; when they pile up, the short ones become counts.
#[derive(Clone, Debug, Default)]
pub struct Lengths {
    /// How many there were of each length, from 0 up.
    counts: Vec<u64>,
    /// The lengths too great for `counts`.
    listed: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub mean: Option<f64>,
    pub median: Option<u32>,
    pub p90: Option<u32>,
    pub max: Option<u32>,
    #[serde(skip)]
    pub known: u64,
    #[serde(skip)]
    pub within_target: u64,
}

impl Lengths {
    #[inline]
    pub fn add(&mut self, wait: u32) {
        match self.counts.get_mut(wait as usize) {
            Some(count) => *count += 1,
            None => {
                self.listed.push(wait);
                if self.listed.len() > 2 * self.counts.len().max(512) {
                    self.count_more();
                }
            }
        }
    }

    pub fn merge(&mut self, mut other: Self) {
        // The fuller one stays, so that merging into an empty one copies nothing.
        if (self.counts.len(), self.listed.len()) < (other.counts.len(), other.listed.len()) {
            std::mem::swap(self, &mut other);
        }
        self.counts.iter_mut().zip(other.counts).for_each(|(ours, theirs)| *ours += theirs);
        other.listed.into_iter().for_each(|wait| self.add(wait));
    }

    /// Doubles the range of the counts, at about the cost of the list that it shortens.
    #[cold]
    fn count_more(&mut self) {
        self.counts.resize(self.listed.len(), 0);
        self.listed
            .retain(|&wait| self.counts.get_mut(wait as usize).map(|count| *count += 1).is_none());
    }

    fn weighted(&self) -> impl Iterator<Item = (u32, u64)> {
        let counted = (0..).zip(self.counts.iter().copied()).filter(|&(_, count)| count > 0);
        counted.chain(self.listed.iter().map(|&wait| (wait, 1)))
    }

    pub fn summary(&self, target: u32) -> Summary {
        let mut waits: Vec<_> = self.weighted().collect();
        waits.sort_unstable();
        let up_to =
            |most| waits.iter().filter(|(wait, _)| *wait <= most).map(|(_, count)| count).sum();
        let known: u64 = up_to(u32::MAX);
        let total: u128 =
            waits.iter().map(|&(wait, count)| u128::from(wait) * u128::from(count)).sum();
        // Nearest rank: the wait at position ceil(p × n).
        let percentile = |tenths: u64| {
            let mut passed = 0;
            waits.iter().find_map(|&(wait, count)| {
                passed += count;
                (passed >= (known * tenths).div_ceil(10)).then_some(wait)
            })
        };
        Summary {
            mean: (known > 0).then(|| total as f64 / known as f64),
            median: percentile(5),
            p90: percentile(9),
            max: percentile(10),
            known,
            within_target: up_to(target),
        }
    }
}

#[test]
fn counting_loses_nothing_and_bounds_memory() {
    let mut all: Vec<u32> = (0..200_001_u64).map(|n| (n * n % 5003) as u32).collect();
    let mut waits = Lengths::default();
    for chunk in [&all[..10], &all[10..2000], &all[2000..150_000], &all[150_000..]] {
        let mut part = Lengths::default();
        chunk.iter().for_each(|&wait| part.add(wait));
        waits.merge(part);
    }
    assert!(waits.counts.len() + waits.listed.len() < 20_000);

    all.sort_unstable();
    let expected = Summary {
        mean: Some(all.iter().map(|&wait| f64::from(wait)).sum::<f64>() / 200_001.0),
        median: Some(all[100_000]),
        p90: Some(all[180_000]),
        max: all.last().copied(),
        known: 200_001,
        within_target: all.partition_point(|&wait| wait <= 300) as u64,
    };
    assert_eq!(waits.summary(300), expected);
}
