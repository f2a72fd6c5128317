//! One branch's plan, laid out as weekdays by intervals.

use std::collections::BTreeMap;

use intake::text::count;
use report_io::sheet::{Sheet, Value};

use super::summary::StaffingReport;
use crate::clock::clock;
use crate::hours::weekday_name;
use crate::planning::staffing::Interval;
use crate::report::figures::ENOUGH;
use crate::report::night::Night;

#[derive(Clone)]
pub(in crate::report) struct Grid<'a> {
    pub title: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<GridRow<'a>>,
    /// A sentence on the night, if it had any demand.
    pub folded: Option<String>,
}

#[derive(Clone)]
pub(in crate::report) struct GridRow<'a> {
    pub time: String,
    /// One for each heading, and `None` where nobody is planned.
    pub cells: Vec<Option<&'a Interval>>,
}

impl<'a> StaffingReport<'a> {
    /// There are none beside a rota.
    pub fn grids(self) -> Vec<Grid<'a>> {
        let branches = self.planning.staffing.intervals.chunk_by(|a, b| a.branch == b.branch);
        // A model plans only the opening hours, so none of them is left out.
        let grid = |intervals| Grid::of(intervals, self.forecast().is_none());
        branches.filter(|_| !self.settings.has_rota()).map(grid).collect()
    }
}

/// How many tellers an interval lacked, if it is at least one and enough customers came.
pub(in crate::report) fn shortfall(interval: &Interval) -> Option<f64> {
    let short = f64::from(interval.needed) - interval.seen;
    let customers = (interval.demand * interval.days as f64).round() as u64;
    (short >= 1.0 && customers >= ENOUGH).then_some(short)
}

/// Over a single day it is a whole number.
pub(in crate::report) fn seen(interval: &Interval) -> Value {
    Value::number(interval.seen, u8::from(interval.days > 1))
}

fn hour(start: u32) -> usize {
    start as usize / 3600
}

impl<'a> Grid<'a> {
    fn of(intervals: &'a [Interval], folds_night: bool) -> Self {
        let mut volumes = [0.0; 24];
        intervals.iter().for_each(|planned| volumes[hour(planned.start)] += planned.demand);
        let night = Night::of(volumes);
        let (folded, shown): (Vec<_>, Vec<_>) =
            intervals.iter().partition(|planned| folds_night && night.holds(hour(planned.start)));

        let weekdays: Vec<_> = (0..7)
            .map(|weekday| Some(weekday_name(weekday)))
            .chain([None])
            .filter(|&weekday| shown.iter().any(|planned| planned.weekday == weekday))
            .collect();
        let mut times = BTreeMap::<_, Vec<_>>::new();
        for interval in shown {
            let start = interval.start;
            times.entry((night.place(hour(start)), start)).or_default().push(interval);
        }
        let row = |((_, start), own): (_, Vec<&'a Interval>)| {
            let cell = |&weekday| own.iter().copied().find(|planned| planned.weekday == weekday);
            GridRow { time: clock(start), cells: weekdays.iter().map(cell).collect() }
        };
        let branch = intervals.first().and_then(|planned| planned.branch.as_ref());
        let branch = branch.map(|branch| format!(": {branch}")).unwrap_or_default();
        Self {
            title: format!("Tellers needed and seen{branch}"),
            headings: weekdays.iter().map(|weekday| weekday.unwrap_or("Any day")).collect(),
            rows: times.into_iter().map(row).collect(),
            folded: folded.iter().map(|planned| planned.needed).max().map(|most| {
                format!(
                    "Near-empty hours are left out: {} needing at most {}. The totals, the \
                     workbook and CSV include them.",
                    count(folded.len() as u64, "interval"),
                    count(most.into(), "teller"),
                )
            }),
        }
    }

    /// The grid for a terminal.
    pub fn sheet(self) -> Sheet<'a> {
        let cells = || self.rows.iter().flat_map(|row| row.cells.iter().flatten());
        let width = cells().map(|planned| planned.needed.to_string().len()).max().unwrap_or(0);
        let mut note =
            "Each cell has the tellers needed, then those seen to begin a service.".to_owned();
        if cells().any(|planned| shortfall(planned).is_some()) {
            note += " A star marks a shortfall of a teller or more.";
        }
        note.extend(self.folded.iter().map(|folded| format!(" {folded}")));

        let mut sheet = Sheet::of(self.title, self.rows);
        sheet.names("From", |row| Value::text(&row.time));
        for (index, heading) in self.headings.into_iter().enumerate() {
            let cell = move |row: &GridRow<'_>| {
                let planned = row.cells[index]?;
                let star = if shortfall(planned).is_some() { "*" } else { "" };
                Some(Value::Text(format!("{:>width$}/{}{star}", planned.needed, seen(planned))))
            };
            // A column of names is never dropped, so a narrow terminal keeps every weekday.
            sheet.names(heading, cell);
        }
        sheet.note(note);
        sheet.finish()
    }
}
