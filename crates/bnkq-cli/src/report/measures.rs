//! Each figure as people and CSV see it: its names, its kind of value and its worth.

use report_io::format::html::Verdict;
use report_io::sheet::{Value, duration};

use super::figures::Figures;

pub(super) struct Measure {
    /// Its column in CSV.
    pub key: &'static str,
    pub heading: &'static str,
    /// From 1 to 9. The lowest is the first to be dropped for want of room.
    pub usefulness: u8,
    /// Whether a rise is welcome.
    rise: Verdict,
    read: Read,
}

enum Read {
    Count(fn(&Figures) -> u64),
    Share(fn(&Figures) -> Option<f64>),
    Mean(fn(&Figures) -> Option<f64>),
    Seconds(fn(&Figures) -> Option<u32>),
}

use Read::{Count, Mean, Seconds, Share};
use Verdict::{Bad, Good, Neutral};

pub(super) const ARRIVED: Measure =
    new("arrived", "Arrived", 6, Neutral, Count(|figures| figures.arrived));
pub(super) const SERVED: Measure =
    new("served", "Served", 9, Neutral, Count(|figures| figures.served));
pub(super) const LEFT: Measure = new("left", "Left", 6, Bad, Count(|figures| figures.left));
pub(super) const MEAN_WAIT: Measure =
    new("wait_mean", "Mean wait", 7, Bad, Mean(|figures| figures.wait.mean));
pub(super) const MEDIAN_WAIT: Measure =
    new("wait_median", "Median", 4, Bad, Seconds(|figures| figures.wait.median));
pub(super) const P90_WAIT: Measure =
    new("wait_p90", "P90 wait", 5, Bad, Seconds(|figures| figures.wait.p90));
pub(super) const IN_TARGET: Measure =
    new("service_level", "In target", 8, Good, Share(|figures| figures.service_level));
pub(super) const LEFT_AT_ONCE: Measure =
    new("left_short", "Left at once", 2, Neutral, Count(|figures| figures.left_short));
pub(super) const LEFT_CLOSED: Measure =
    new("left_closed", "Left closed", 4, Neutral, Count(|figures| figures.left_closed));
pub(super) const LEAVE_RATE: Measure =
    new("leave_rate", "Leave rate", 4, Bad, Share(|figures| figures.leave_rate));
pub(super) const MEAN_HANDLE: Measure =
    new("handle_mean", "Mean handle", 6, Neutral, Mean(|figures| figures.handle.mean));

/// In the order of the CSV columns.
pub(super) const ALL: &[Measure] = &[
    ARRIVED,
    SERVED,
    LEFT,
    new("waiting", "Waiting", 3, Neutral, Count(|figures| figures.waiting)),
    MEAN_WAIT,
    MEDIAN_WAIT,
    P90_WAIT,
    new("wait_max", "Max wait", 3, Bad, Seconds(|figures| figures.wait.max)),
    IN_TARGET,
    LEFT_AT_ONCE,
    LEFT_CLOSED,
    LEAVE_RATE,
    MEAN_HANDLE,
    new("handle_median", "Median handle", 1, Neutral, Seconds(|figures| figures.handle.median)),
    new("handle_p90", "P90 handle", 1, Neutral, Seconds(|figures| figures.handle.p90)),
    new("patience_mean", "Mean to leave", 2, Neutral, Mean(|figures| figures.patience.mean)),
    new("patience_max", "Max to leave", 1, Neutral, Seconds(|figures| figures.patience.max)),
];

const fn new(
    key: &'static str,
    heading: &'static str,
    usefulness: u8,
    rise: Verdict,
    read: Read,
) -> Measure {
    Measure { key, heading, usefulness, rise, read }
}

impl Measure {
    pub(super) fn is(&self, other: &Self) -> bool {
        self.key == other.key
    }

    /// Whether it rests on waits, which reflect a teller's shift and not their work.
    pub(super) fn is_of_waits(&self) -> bool {
        self.key.starts_with("wait_") || self.key.starts_with("patience_") || self.is(&IN_TARGET)
    }

    pub(super) fn value(&self, figures: &Figures) -> Value {
        match self.read {
            Count(read) => Value::Count(read(figures)),
            Share(read) => read(figures).map(Value::Share).into(),
            Mean(read) => read(figures).map(Value::mean_seconds).into(),
            Seconds(read) => read(figures).map(Value::seconds).into(),
        }
    }

    fn number(&self, figures: &Figures) -> Option<f64> {
        match self.read {
            Count(read) => Some(read(figures) as f64),
            Share(read) | Mean(read) => read(figures),
            Seconds(read) => read(figures).map(f64::from),
        }
    }

    pub(super) fn is_above_zero(&self, figures: &Figures) -> bool {
        self.number(figures).is_some_and(|number| number > 0.0)
    }

    /// A share changes by points, and anything else by per cent.
    pub(super) fn change(&self, before: &Figures, now: &Figures) -> Value {
        match (self.number(before).zip(self.number(now)), &self.read) {
            (None, _) => Value::None,
            (Some((before, now)), Share(_)) => Value::Points(now - before),
            (Some((before, now)), _) => Value::change(before, now),
        }
    }

    pub(super) fn verdict(&self, before: &Figures, now: &Figures) -> Verdict {
        let rise = self.number(now).zip(self.number(before)).map_or(0.0, |(now, was)| now - was);
        match self.rise {
            Good => Verdict::of_gain(rise),
            Bad => Verdict::of_gain(-rise),
            Neutral => Neutral,
        }
    }
}

/// A length that the user set, as they would say it: `5m`, and not `5m 00s`.
pub(super) fn length(seconds: u32) -> String {
    duration(seconds.into()).trim_end_matches(" 00s").trim_end_matches(" 00m").to_owned()
}
