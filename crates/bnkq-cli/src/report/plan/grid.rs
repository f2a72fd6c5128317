//! One branch's plan, laid out as weekdays by intervals.

use std::collections::BTreeMap;

use intake::text::count;

use super::summary::PlanSummary;
use crate::clock::clock;
use crate::hours::weekday_name;
use crate::planning::staffing::Interval;
use crate::report::night::Night;

pub(in crate::report) struct Grid<'a> {
    pub title: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<GridRow<'a>>,
    /// A sentence on the night, if it had any demand.
    pub folded: Option<String>,
}

pub(in crate::report) struct GridRow<'a> {
    pub time: String,
    /// One for each heading, and `None` where nobody came.
    pub cells: Vec<Option<&'a Interval>>,
}

impl<'a> PlanSummary<'a> {
    pub(in crate::report) fn grids(&self) -> Vec<Grid<'a>> {
        self.staffing.intervals.chunk_by(|a, b| a.branch == b.branch).map(Grid::of).collect()
    }
}

fn hour(start: u32) -> usize {
    start as usize / 3600
}

impl<'a> Grid<'a> {
    fn of(intervals: &'a [Interval]) -> Self {
        let mut volumes = [0.0; 24];
        intervals.iter().for_each(|it| volumes[hour(it.start)] += it.demand);
        let night = Night::of(volumes);
        let (folded, shown): (Vec<_>, Vec<_>) =
            intervals.iter().partition(|it| night.holds(hour(it.start)));

        let weekdays: Vec<_> = (0..7)
            .map(|weekday| Some(weekday_name(weekday)))
            .chain([None])
            .filter(|&weekday| shown.iter().any(|it| it.weekday == weekday))
            .collect();
        let mut times = BTreeMap::<_, Vec<_>>::new();
        for interval in shown {
            let start = interval.start;
            times.entry((night.place(hour(start)), start)).or_default().push(interval);
        }
        let row = |((_, start), planned): (_, Vec<&'a Interval>)| {
            let cell = |&weekday| planned.iter().copied().find(|it| it.weekday == weekday);
            GridRow { time: clock(start), cells: weekdays.iter().map(cell).collect() }
        };
        let branch = intervals.first().and_then(|it| it.branch.as_ref());
        let branch = branch.map(|branch| format!(": {branch}")).unwrap_or_default();
        Self {
            title: format!("Tellers needed and seen{branch}"),
            headings: weekdays.iter().map(|weekday| weekday.unwrap_or("Any day")).collect(),
            rows: times.into_iter().map(row).collect(),
            folded: folded.iter().map(|it| it.needed).max().map(|most| {
                format!(
                    "Near-empty hours are left out: {} needing at most {}. The totals, the \
                     workbook and CSV include them.",
                    count(folded.len() as u64, "interval"),
                    count(most.into(), "teller"),
                )
            }),
        }
    }
}
