//! The figures of any set of visits. Their field names are those of the JSON form.

use serde::Serialize;

use crate::tally::{Summary, VisitCounts};

/// A mean or a share of fewer customers than this is mostly chance, and is not pointed out.
pub(super) const ENOUGH: u64 = 10;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Figures {
    pub arrived: u64,
    pub served: u64,
    pub left: u64,
    pub waiting: u64,
    pub wait: Summary,
    pub service_level: Option<f64>,
    pub left_short: u64,
    pub left_closed: u64,
    pub leave_rate: Option<f64>,
    pub handle: Handle,
    pub patience: PatienceFigures,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Handle {
    pub mean: Option<f64>,
    pub median: Option<u32>,
    pub p90: Option<u32>,
    #[serde(skip)]
    pub known: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct PatienceFigures {
    pub mean: Option<f64>,
    pub max: Option<u32>,
    #[serde(skip)]
    pub known: u64,
    #[serde(skip)]
    pub brief: u64,
}

impl Figures {
    /// `target` is `None` if the input has no waits. The level would then count only those who left.
    pub(super) fn of(counts: &VisitCounts, target: Option<u32>) -> Self {
        let wait = counts.waits.summary(target.unwrap_or(0));
        let Summary { mean, median, p90, known, .. } = counts.handles.summary(0);
        let patience = counts.patience;
        let gave_up = counts.left - counts.left_short - counts.left_closed;
        Self {
            arrived: counts.arrived(),
            served: counts.served,
            left: counts.left,
            waiting: counts.waiting,
            wait,
            service_level: ratio(wait.within_target, wait.known + gave_up)
                .filter(|_| target.is_some()),
            left_short: counts.left_short,
            left_closed: counts.left_closed,
            leave_rate: ratio(gave_up, counts.served + gave_up),
            handle: Handle { mean, median, p90, known },
            patience: PatienceFigures {
                mean: ratio(patience.sum, patience.known),
                max: (patience.known > 0).then_some(patience.max),
                known: patience.known,
                brief: patience.brief,
            },
        }
    }

    /// Those who left, less those who left at once or in closed time.
    pub(super) fn gave_up(&self) -> u64 {
        self.left - self.left_short - self.left_closed
    }

    /// How many customers the service level rests on.
    pub(super) fn level_sample_size(&self) -> u64 {
        self.wait.known + self.gave_up()
    }
}

pub(super) fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}
