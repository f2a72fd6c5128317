//! The time that a branch's week is drawn over, and its drawing in characters.

use crate::clock::{HOUR, Stretch};
use crate::planning::forecast::{Day, Worked};
use crate::planning::model::Demand;

const MOST_CHARACTERS: u32 = 50;
const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The whole hours that hold all opening hours and shifts of these days.
pub(in crate::report) fn span<'a>(days: impl Iterator<Item = (&'a Day, &'a Worked)>) -> Stretch {
    let times = days.flat_map(|(day, worked)| {
        day.demand.open.iter().copied().chain(worked.shifts.iter().map(|shift| shift.time))
    });
    let Stretch { start, end } = Stretch::around(times).unwrap_or(Stretch { start: 0, end: HOUR });
    Stretch { start: start / HOUR * HOUR, end: end.next_multiple_of(HOUR) }
}

/// A character for each step.
#[derive(Clone, Copy)]
pub(super) struct Timeline {
    span: Stretch,
    step: u32,
    /// The most customers an hour, which is the full height.
    pub peak: f64,
}

impl Timeline {
    pub(super) fn new(span: Stretch, peak: f64) -> Self {
        let fits = |step: &u32| span.seconds() / step <= MOST_CHARACTERS;
        Self { span, step: [HOUR / 4, HOUR / 2].into_iter().find(fits).unwrap_or(HOUR), peak }
    }

    /// The hour, at every fourth character.
    pub(super) fn scale(self) -> String {
        let labels =
            self.span.cut(self.step).step_by(4).map(|it| format!("{:02}", it.start / HOUR % 24));
        labels.collect::<Vec<_>>().join("  ")
    }

    pub(super) fn demand(self, demand: &Demand) -> String {
        self.draw(|time| {
            let period = demand.periods.iter().find(|it| it.time.within(time).is_some());
            let height = |share: f64| HEIGHTS[((share * 8.0) as usize).min(7)];
            period.map_or(' ', |period| height(period.per_hour() / self.peak))
        })
    }

    pub(super) fn shift(self, shift: Stretch) -> String {
        self.draw(|time| if shift.within(time).is_some() { '━' } else { ' ' })
    }

    fn draw(self, character: impl Fn(Stretch) -> char) -> String {
        self.span.cut(self.step).map(character).collect()
    }
}
