//! How long a teller's services take, against the same services by everyone in their branch.

use foldhash::HashMap;
use serde::Serialize;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};

use super::figures::{ENOUGH, ratio};
use crate::tally::{Details, Service, Tally, Work};
use crate::visit::Teller;

/// The fewest services on which anyone is called slower or faster.
const FEWEST: u64 = 30;
/// A smaller difference is not worth a word, however certain.
const NOTABLE: f64 = 1.1;
/// The chance of marking anyone in a team of equals. It is shared among the tellers and the marks.
const FALSE_ALARMS: f64 = 0.01;
const MARKS: usize = 3;

/// Field names are those of the JSON form.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Pace {
    pub busy_hours: Option<f64>,
    pub handle_ratio: Option<f64>,
    pub short_share: Option<f64>,
    /// The differences that are beyond chance, in words.
    #[serde(skip)]
    pub marks: Vec<&'static str>,
}

/// What a sum over a teller's services would be if the services were dealt out at random.
#[derive(Default)]
struct ByChance {
    mean: f64,
    variance: f64,
}

impl ByChance {
    /// Adds `drawn` of `count` services, whose values have this sum and this sum of squares.
    fn add(&mut self, drawn: u64, count: u64, sum: u64, squares: u64) {
        let [drawn, count, sum, squares] = [drawn, count, sum, squares].map(|number| number as f64);
        let mean = sum / count;
        self.mean += drawn * mean;
        self.variance += drawn * (squares / count - mean * mean) * (1.0 - drawn / count);
    }

    /// How many standard deviations a sum lies above the mean.
    fn surprise(&self, sum: u64) -> f64 {
        if self.variance > 0.0 { (sum as f64 - self.mean) / self.variance.sqrt() } else { 0.0 }
    }
}

/// For each teller who has a known handle time. Unless the services `are_comparable`, a teller who
/// takes longer may only have the longer kinds, and is not marked for it.
pub(super) fn all(tally: &Tally, details: &Details, are_comparable: bool) -> HashMap<Teller, Pace> {
    let mut usual: HashMap<Service, Work> = HashMap::default();
    let mut own: HashMap<Teller, Vec<(Service, Work)>> = HashMap::default();
    for (&(teller, service), &work) in &details.work.0 {
        usual.entry(service).or_default().merge(work);
        own.entry(teller).or_default().push((service, work));
    }
    if let Some(nobody) = tally.nobody() {
        own.remove(&nobody);
    }
    // The more tellers there are, the further out chance puts one of them.
    let chance = FALSE_ALARMS / (own.len() * MARKS) as f64;
    let pace = |(teller, mut services): (Teller, Vec<(Service, Work)>)| {
        // Fractions are added in the order of the names, which no count of threads changes.
        services
            .sort_by_key(|(key, _)| [key.branch, key.kind].map(|label| tally.label_name(label)));
        let kinds = services.iter().map(|(service, work)| (*work, usual[service]));
        (teller, Pace::of(kinds, chance, are_comparable))
    };
    own.into_iter().map(pace).collect()
}

impl Pace {
    /// From a teller's work of each kind, beside everyone's. A mark takes a difference that is less
    /// likely than `chance`.
    fn of(kinds: impl Iterator<Item = (Work, Work)>, chance: f64, are_comparable: bool) -> Self {
        let (mut own, mut logs) = (Work::default(), ByChance::default());
        let (mut usual_seconds, mut usual_short) = (0.0, 0.0);
        for (work, all) in kinds {
            own.merge(work);
            logs.add(work.count, all.count, all.logs, all.log_squares);
            usual_seconds += work.count as f64 * (all.seconds as f64 / all.count as f64);
            usual_short += work.count as f64 * (all.short as f64 / all.count as f64);
        }
        // Where every service takes no time, so do theirs.
        let handle_ratio =
            if usual_seconds > 0.0 { own.seconds as f64 / usual_seconds } else { 1.0 };
        let surprise = logs.surprise(own.logs);
        let differs =
            are_comparable && own.count >= FEWEST && Normal::standard().sf(surprise.abs()) < chance;
        // Short services are too few for the normal curve.
        let has_many_short = own.short >= ENOUGH
            && own.short as f64 >= usual_short * 1.5
            && Binomial::new(usual_short / own.count as f64, own.count)
                .is_ok_and(|by_chance| by_chance.sf(own.short - 1) < chance);
        let marks: [_; MARKS] = [
            ("slower", differs && surprise > 0.0 && handle_ratio >= NOTABLE),
            ("faster", differs && surprise < 0.0 && handle_ratio <= 1.0 / NOTABLE),
            ("many short", has_many_short),
        ];
        Self {
            busy_hours: Some(own.seconds as f64 / 3600.0),
            handle_ratio: Some(handle_ratio),
            short_share: ratio(own.short, own.count),
            marks: marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_distr::LogNormal;
    use rand_pcg::Pcg32;

    use super::*;

    /// Services that mostly take two minutes, with a long tail and a share that are cut short.
    fn work(count: u32, stretched: f64, short_share: f64, random: &mut Pcg32) -> Work {
        let seconds = LogNormal::new(120.0_f64.ln(), 0.9).unwrap();
        let mut work = Work::default();
        for _ in 0..count {
            let is_short = random.random_bool(short_share);
            work.merge(Work::of(if is_short {
                3
            } else {
                (random.sample(seconds) * stretched) as u32
            }));
        }
        work
    }

    fn marks(team: &[Work], are_comparable: bool) -> Vec<Vec<&'static str>> {
        let mut all = Work::default();
        team.iter().for_each(|&work| all.merge(work));
        let chance = FALSE_ALARMS / (team.len() * MARKS) as f64;
        team.iter()
            .map(|&own| Pace::of([(own, all)].into_iter(), chance, are_comparable).marks)
            .collect()
    }

    #[test]
    fn one_report_in_a_hundred_marks_anyone_among_equals() {
        let random = &mut Pcg32::seed_from_u64(1);
        // A teller's month is ten of these, which is quicker than drawing each service anew.
        let parts = Vec::from_iter((0..5000).map(|_| work(15, 1.0, 0.04, random)));
        let mut month = || {
            let mut month = Work::default();
            (0..10).for_each(|_| month.merge(parts[random.random_range(..parts.len())]));
            month
        };
        let mut has_marks = || marks(&[(); 50].map(|()| month()), true).concat() != [""; 0];
        let marked = (0..2000).filter(|_| has_marks()).count();
        assert!((1..=20).contains(&marked), "{marked} of 2,000");
    }

    #[test]
    fn a_real_difference_is_marked() {
        let random = &mut Pcg32::seed_from_u64(2);
        let mut never_closed = work(400, 1.0, 0.02, random);
        never_closed.merge(Work::of(90_000));
        let mut team = vec![
            work(400, 1.4, 0.02, random),
            work(400, 0.7, 0.02, random),
            work(400, 1.3, 0.15, random),
            work(20, 3.0, 0.02, random),
            never_closed,
        ];
        team.extend((0..10).map(|_| work(400, 1.0, 0.02, random)));
        let none = Vec::new;
        let expected = [vec!["slower"], vec!["faster"], vec!["many short"], none(), none()];
        assert_eq!(marks(&team, true)[..5], expected);
        assert_eq!(marks(&team, false).concat(), ["many short"]);
    }
}
