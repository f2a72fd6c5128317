//! Erlang C: one shared queue, random arrivals, and nobody leaves.

/// What is asked of a plan.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The share to serve within `target` seconds.
    pub level: f64,
    pub target: f64,
    pub max_occupancy: f64,
}

/// The fewest tellers who meet the goal, and the share that they serve within the target.
/// `load` is the mean number of services in progress, and `handle` their mean length in seconds.
pub fn needed(load: f64, handle: f64, goal: Goal) -> (u32, f64) {
    // Erlang B, by a recurrence that has no factorial to overflow.
    let mut blocked = 1.0;
    let mut tellers = 0;
    loop {
        tellers += 1;
        let count = f64::from(tellers);
        blocked = load * blocked / (count + load * blocked);
        // The margin keeps a load of exactly 85% from being refused by rounding.
        if count > load && load / count <= goal.max_occupancy + 1e-9 {
            let waiting = count * blocked / (count - load * (1.0 - blocked));
            let level = 1.0 - waiting * ((load - count) * goal.target / handle).exp();
            if level >= goal.level {
                return (tellers, level);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The textbook formula, with its terms taken relative to the last so that none overflows.
    fn level(tellers: u32, load: f64, target_over_handle: f64) -> f64 {
        let count = f64::from(tellers);
        let mut term = 1.0;
        let terms = (1..=tellers).rev().map(|k| {
            term *= f64::from(k) / load;
            term
        });
        let last = count / (count - load);
        1.0 - last / (terms.sum::<f64>() + last) * ((load - count) * target_over_handle).exp()
    }

    #[test]
    fn it_is_the_fewest_tellers_by_the_textbook_formula() {
        let goal = Goal { level: 0.8, target: 20.0, max_occupancy: 1.0 };
        for load in [0.9, 10.0, 333.3, 10_000.0] {
            let (tellers, found) = needed(load, 180.0, goal);
            assert!((found - level(tellers, load, 20.0 / 180.0)).abs() < 1e-9, "{load}");
            assert!(found >= 0.8 && level(tellers - 1, load, 20.0 / 180.0) < 0.8, "{load}");
        }
    }

    #[test]
    fn occupancy_may_ask_for_more() {
        let goal = Goal { level: 0.8, target: 20.0, max_occupancy: 0.85 };
        assert_eq!(needed(10.0, 180.0, goal).0, 14);
        assert_eq!(needed(8500.0, 180.0, goal).0, 10_000);
    }
}
