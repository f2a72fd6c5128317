//! Under `--each`: the winners, by group and period.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use report_io::sheet::{Sheet, Value};

use super::contents::Report;
use crate::rank::Place;

/// This many columns fit across a sheet of paper.
pub(super) const ACROSS: usize = 6;
/// A larger grid is no overview, and the ranking has the same winners.
const MOST_CELLS: usize = 10_000;

pub(super) struct Grid<'r> {
    /// The heading over the names of the lines.
    pub corner: String,
    pub columns: Vec<String>,
    pub lines: Vec<GridLine<'r>>,
}

pub(super) struct GridLine<'r> {
    pub name: String,
    /// The winners of each column: none, one, or under `--ties` several.
    pub cells: Vec<&'r [Place<'r>]>,
}

impl Report<'_> {
    /// A line for each group, with a cell for each period.
    fn winners_by_group(&self) -> Option<Grid<'_>> {
        let each = self.settings.each;
        let periods: Vec<_> = self.groups.chunk_by(|a, b| a.period == b.period).collect();
        let columns = periods.iter().map(|groups| groups.first()?.period_name(each));
        let columns: Vec<_> = columns.collect::<Option<_>>()?;

        let mut lines = IndexMap::<_, _, RandomState>::default();
        for (at, groups) in periods.iter().enumerate() {
            for group in *groups {
                let line = lines.entry(group.group).or_insert_with(|| {
                    let name = Some(group.names(None).join(" ")).filter(|name| !name.is_empty());
                    GridLine { name: name.unwrap_or("All".into()), cells: vec![&[]; columns.len()] }
                });
                line.cells[at] = self.winners_of(group);
                if lines.len() * columns.len() > MOST_CELLS {
                    return None;
                }
            }
        }
        lines.sort_by(|a, _, b, _| a.region.cmp(&b.region));
        let lines: Vec<_> = lines.into_values().collect();
        (!lines.is_empty()).then_some(Grid { corner: self.group_heading(), columns, lines })
    }

    /// The winners by group and period, turned if that makes a wide grid narrower.
    pub(super) fn grid(&self) -> Option<Grid<'_>> {
        let grid = self.winners_by_group()?;
        if grid.columns.len() <= ACROSS.max(grid.lines.len()) {
            return Some(grid);
        }
        let line = |(at, name)| GridLine {
            name,
            cells: grid.lines.iter().map(|line| line.cells[at]).collect(),
        };
        Some(Grid {
            corner: self.period_heading().to_owned(),
            columns: grid.lines.iter().map(|line| line.name.clone()).collect(),
            lines: grid.columns.into_iter().enumerate().map(line).collect(),
        })
    }
}

impl<'r> Grid<'r> {
    pub(super) fn sheet(self) -> Sheet<'r> {
        let mut sheet = Sheet::of("Winners", self.lines);
        sheet.names(&self.corner, |line| Value::text(&line.name));
        for (at, heading) in self.columns.iter().enumerate() {
            sheet.for_people(heading, move |line| {
                let names: Vec<_> = line.cells[at].iter().map(|winner| winner.who.id).collect();
                let Some(last) = line.cells[at].last() else { return Value::text("no winner") };
                let cautions: String =
                    last.cautions().map(|caution| format!(" ({caution})")).collect();
                Value::Text(names.join(", ") + &cautions)
            });
        }
        sheet.finish()
    }
}
