//! How long customers will wait. One who was served shows only that they would have waited longer,
//! so this is a Kaplan-Meier estimate.

use rand::{Rng, RngExt};

/// The spread is kept as so many equally likely values.
const VALUES: usize = 2000;
/// Among fewer customers than this, the share who leave is mostly chance.
const ENOUGH_WAITING: usize = 30;

/// In seconds, and empty if nobody leaves.
pub(super) struct Patience(Vec<u32>);

#[derive(Clone, Copy)]
pub(super) struct Waited {
    pub seconds: u32,
    pub has_left: bool,
}

impl Patience {
    pub(super) fn fit(mut waits: Vec<Waited>) -> Self {
        if !waits.iter().any(|wait| wait.has_left) {
            return Self(Vec::new());
        }
        waits.sort_unstable_by_key(|wait| wait.seconds);
        // The share that is more patient than the value at this index.
        let share_above = |index: usize| 1.0 - (index as f64 + 0.5) / VALUES as f64;
        let mut values = Vec::new();
        let (mut waiting, mut staying, mut reached) = (waits.len(), 1.0, 0);
        for equal in waits.chunk_by(|a, b| a.seconds == b.seconds) {
            if waiting < ENOUGH_WAITING {
                break;
            }
            reached = equal[0].seconds;
            staying *=
                1.0 - equal.iter().filter(|wait| wait.has_left).count() as f64 / waiting as f64;
            waiting -= equal.len();
            while values.len() < VALUES && share_above(values.len()) > staying {
                values.push(reached);
            }
        }
        // Past the waits that were seen, customers leave at the rate of all who waited at all.
        let seconds: u64 = waits.iter().map(|wait| u64::from(wait.seconds)).sum();
        let leavers = waits.iter().filter(|wait| wait.has_left && wait.seconds > 0).count();
        let mean = seconds.max(1) as f64 / leavers as f64;
        let later = |index| f64::from(reached) + mean * (staying / share_above(index)).ln();
        values.extend((values.len()..VALUES).map(|index| later(index).ceil() as u32));
        Self(values)
    }

    pub(super) fn draw(&self, random: &mut impl Rng) -> u32 {
        self.0.get(random.random_range(0..VALUES)).copied().unwrap_or(u32::MAX)
    }

    /// `None` if nobody was seen to tire of waiting.
    pub(super) fn mean(&self) -> Option<f64> {
        self.0.last().filter(|&&most| most < u32::MAX)?;
        Some(self.0.iter().map(|&seconds| f64::from(seconds)).sum::<f64>() / VALUES as f64)
    }
}

#[test]
fn short_waits_reveal_a_long_patience() {
    use rand::SeedableRng;
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut draw = |mean: f64| (random.sample::<f64, _>(rand_distr::Exp1) * mean) as u32;
    let waited = |_| {
        let (patience, until_served) = (draw(600.0), draw(60.0));
        Waited { seconds: patience.min(until_served), has_left: patience <= until_served }
    };
    // Those who left waited under a minute on average.
    let mean = Patience::fit((0..50_000).map(waited).collect()).mean().unwrap();
    assert!((560.0..640.0).contains(&mean), "{mean}");
    assert_eq!(Patience::fit(vec![Waited { seconds: 9, has_left: false }; 99]).mean(), None);
}
