//! How the hours of a bad day differed from those of days like it.

use std::ops::Range;

use intake::text::{grouped, listed};
use intake::time::Date;
use report_io::sheet::{Value, duration};

use super::day::median;
use crate::clock::clock;
use crate::hours::Hour;
use crate::report::figures::{ENOUGH, ratio};
use crate::tally::{Details, HourLoad, Tally};

/// How many times its usual strain a cause must put on the queue to be named.
const STANDS_OUT: f64 = 1.2;
/// An hour that is strained less than this does not lengthen the hours that are named.
const SLIGHT: f64 = 1.1;

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Arrivals,
    Handle,
    Tellers,
}

/// Some hours of a day.
#[derive(Clone, Copy, Default)]
struct Hours {
    count: usize,
    load: HourLoad,
    /// The sum of the tellers seen in each.
    tellers: usize,
}

/// The hours of the worst day, and of each day like it, in the order of `clock`.
struct Days {
    clock: Vec<Hour>,
    worst: Vec<Hours>,
    others: Vec<Vec<Hours>>,
}

/// `clock` is the hours in which the worst day was open, in its own order.
pub(super) fn sentence(
    worst: Date,
    others: impl Iterator<Item = Date>,
    clock: Vec<Hour>,
    tally: &Tally,
    details: &Details,
) -> String {
    let nobody = tally.nobody();
    let hour_of = |date, hour| {
        let (load, tellers) = details.hour(date, hour);
        Hours { count: 1, load, tellers: tellers.filter(|&teller| Some(teller) != nobody).count() }
    };
    let hours_of = |date| clock.iter().map(|&hour| hour_of(date, hour)).collect();
    let (worst, others) = (hours_of(worst), others.map(hours_of).collect());
    Days { clock, worst, others }.causes()
}

impl Cause {
    fn name(self) -> &'static str {
        match self {
            Self::Arrivals => "arrivals",
            Self::Handle => "handle times",
            Self::Tellers => "tellers seen",
        }
    }

    fn figure(self, hours: Hours) -> Option<f64> {
        match self {
            Self::Arrivals => Some(hours.load.arrived as f64),
            Self::Handle => ratio(hours.load.seconds, hours.load.timed),
            Self::Tellers => ratio(hours.tellers as u64, hours.count as u64),
        }
    }

    /// How many times its usual strain it put on the queue. A figure of 0 is taken as a half.
    fn strain(self, figure: f64, usual: f64) -> f64 {
        let rise = figure.max(0.5) / usual.max(0.5);
        if self == Self::Tellers { 1.0 / rise } else { rise }
    }

    /// Whether there are customers enough to tell this strain from the noise of small counts.
    fn is_clear(self, strain: f64, hours: Hours, usual: f64) -> bool {
        let HourLoad { arrived, timed, .. } = hours.load;
        let beats_noise = |count: f64| (strain - 1.0) * count.sqrt() >= 2.0;
        arrived >= ENOUGH
            && match self {
                Self::Arrivals => beats_noise(usual.max(1.0)),
                Self::Handle => beats_noise(timed as f64),
                // With few customers, a teller who is present may not be seen.
                Self::Tellers => arrived as f64 >= 2.0 * usual * hours.count as f64,
            }
    }
}

impl Days {
    fn causes(&self) -> String {
        let whole = 0..self.clock.len();
        let (mut found, mut usual, mut known) = (Vec::new(), Vec::new(), Vec::new());
        for cause in [Cause::Arrivals, Cause::Handle, Cause::Tellers] {
            let Some((figure, normal)) = self.figures(cause, whole.clone()) else { continue };
            known.push(cause.name().to_owned());
            match self.stretch(cause) {
                Some(stretch) => found.push(stretch),
                None if (figure / normal).ln().abs() < STANDS_OUT.ln() => {
                    usual.push(cause.name().to_owned())
                }
                None => {}
            }
        }
        if found.is_empty() {
            return format!("No cause stands out in {}.", listed(known, 3));
        }
        found.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let usual = (!usual.is_empty()).then(|| format!("{} were usual", listed(usual, 3)));
        let clauses: Vec<_> =
            usual.into_iter().chain(found.into_iter().map(|cause| cause.1)).collect();
        let mut sentence = clauses.join("; ") + ".";
        sentence[..1].make_ascii_uppercase();
        sentence
    }

    /// A cause's figure in these hours of the worst day, and its median on the others.
    fn figures(&self, cause: Cause, hours: Range<usize>) -> Option<(f64, f64)> {
        let figure = |day: &Vec<Hours>| cause.figure(Hours::sum(&day[hours.clone()]));
        Some((figure(&self.worst)?, median(self.others.iter().filter_map(figure))?))
    }

    /// The hours in which a cause strained the most customers: its weight, and a clause about it.
    fn stretch(&self, cause: Cause) -> Option<(f64, String)> {
        let weight = |hour: usize| {
            let Some((figure, usual)) = self.figures(cause, hour..hour + 1) else { return 0.0 };
            self.worst[hour].load.arrived as f64 * (cause.strain(figure, usual) / SLIGHT).ln()
        };
        let weights: Vec<_> = (0..self.clock.len()).map(weight).collect();
        let ends = || (0..weights.len()).filter(|&hour| weights[hour] > 0.0);
        let (weight, hours) = ends()
            .flat_map(|first| {
                ends().filter(move |&last| first <= last).map(move |last| first..last + 1)
            })
            .map(|hours| (weights[hours.clone()].iter().sum::<f64>(), hours))
            .max_by(|(a, _), (b, _)| a.total_cmp(b))?;

        let (figure, usual) = self.figures(cause, hours.clone())?;
        let strain = cause.strain(figure, usual);
        if strain < STANDS_OUT
            || !cause.is_clear(strain, Hours::sum(&self.worst[hours.clone()]), usual)
        {
            return None;
        }
        let (first, last) = (self.clock[hours.start], self.clock[hours.end - 1]);
        let when = format!("from {} to {}", first.clock(), clock(last.last_second() + 1));
        let clause = match cause {
            Cause::Arrivals => {
                format!("{} arrived {when}, against {}", grouped(figure), Value::number(usual, 0))
            }
            Cause::Handle => {
                format!("a service took {} {when}, against {}", duration(figure), duration(usual))
            }
            Cause::Tellers => {
                let [seen, usual] = [figure, usual].map(|mean| (mean * 10.0).round() / 10.0);
                let were = if seen == 1.0 { "teller was" } else { "tellers were" };
                format!("{seen} {were} seen {when}, against {usual}")
            }
        };
        Some((weight, clause))
    }
}

impl Hours {
    fn sum(hours: &[Self]) -> Self {
        let mut sum = Self::default();
        for hour in hours {
            sum.count += hour.count;
            sum.tellers += hour.tellers;
            sum.load.merge(hour.load);
        }
        sum
    }
}

#[test]
fn the_cause_is_what_differed_and_when() {
    // From 09:00 to 17:00; from 10:00 to 13:00 with these arrivals, handle times and tellers.
    let day = |odd: (u64, u64, usize)| -> Vec<Hours> {
        let hour = |hour| {
            let (arrived, handle, tellers) = match hour {
                10..13 => odd,
                9..17 => (40, 300, 6),
                _ => (0, 0, 0),
            };
            let load = HourLoad { arrived, timed: arrived, seconds: arrived * handle };
            Hours { count: 1, load, tellers }
        };
        (0..24).map(hour).collect()
    };
    let causes = |odd| {
        let others = vec![day((40, 300, 6)), day((40, 300, 6)), day((90, 300, 2))];
        Days { clock: Hour::all().collect(), worst: day(odd), others }.causes()
    };
    assert_eq!(
        causes((40, 300, 4)),
        "Arrivals and handle times were usual; 4 tellers were seen from 10:00 to 13:00, against 6."
    );
    assert_eq!(
        causes((60, 600, 6)),
        "Tellers seen were usual; a service took 10m 00s from 10:00 to 13:00, against 5m 00s; 180 \
         arrived from 10:00 to 13:00, against 120."
    );
    assert_eq!(
        causes((44, 320, 6)),
        "No cause stands out in arrivals, handle times and tellers seen."
    );
}
