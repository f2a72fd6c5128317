//! The table of `--rota`: a row for each shift.

use intake::layout::{Column, Header, Row};
use intake::{Columns, Fates, Notes, Outcome, Plan, Problem, Sink, Table};

use crate::clock::{Stretch, parse_clock};
use crate::planning::rota::GivenShift;
use crate::shift::{Shift, clock_times};
use crate::week::parse_weekdays;

const HEADERS: [&str; 4] = ["weekday", "start", "end", "tellers"];
/// More on one shift is a typo, and would take long to simulate.
const MOST_TELLERS: u32 = 100_000;

pub(super) fn read(mut table: Table<'_>) -> Result<Vec<GivenShift>, Problem> {
    let mut columns = [Column(0); 4];
    for (name, column) in HEADERS.into_iter().zip(&mut columns) {
        *column = only_column(&table.header, name)?;
        table.take(name, *column);
    }
    let [branch, breaks] = ["branch", "breaks"].map(|name| {
        let column = *table.header.positions(name).first()?;
        table.take(name, column);
        Some(column)
    });
    let plan = Plan { is_in_order: true, ..Plan::default() };
    let (sinks, _) =
        table.read(plan, || ShiftSink { columns, branch, breaks, shifts: Vec::new() })?;
    Ok(sinks.into_iter().flat_map(|sink| sink.shifts).collect())
}

fn only_column(header: &Header, name: &str) -> Result<Column, Problem> {
    match header.positions(name)[..] {
        [only] => Ok(only),
        _ => Err(header.problem(format!("a rota needs one column headed `{name}`")).help(
            "head its columns weekday, start, end and tellers, for rows such as Mon,09:00,17:00,2",
        )),
    }
}

struct ShiftSink {
    /// In the order of `HEADERS`.
    columns: [Column; 4],
    branch: Option<Column>,
    breaks: Option<Column>,
    shifts: Vec<GivenShift>,
}

impl Sink for ShiftSink {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        fates.count(notes, |row, _| self.add_row(&columns.rows.row(row.index)));
    }
}

impl ShiftSink {
    fn add_row(&mut self, row: &Row<'_>) -> Result<Outcome, Problem> {
        let [weekday, start, end, tellers] = self.columns;
        let weekdays = cell(row, weekday, parse_weekdays, "a weekday such as Mon or Mon-Fri")?;
        let start = cell(row, start, parse_clock, "a time such as 09:00")?;
        let end = cell(row, end, parse_clock, "a time such as 17:00")?;
        let count = |text: &str| text.parse().ok().filter(|&count| count <= MOST_TELLERS);
        let tellers = cell(row, tellers, count, "a whole number of tellers")?;
        let branch = row.text(self.branch).map(String::from);
        let shift = match self.breaks.filter(|&column| row.text(column).is_some()) {
            None => Stretch::between(start, end).into(),
            Some(column) => {
                let with_breaks = |text: &str| {
                    Shift::from_clock(&[vec![start], clock_times(text)?, vec![end]].concat())
                };
                cell(row, column, with_breaks, "breaks within the shift, such as 12:00-12:30")?
            }
        };
        let given =
            |weekday| GivenShift { branch: branch.clone(), weekday, shift: shift.clone(), tellers };
        self.shifts.extend(weekdays.into_iter().map(given).filter(|_| tellers > 0));
        Ok(Outcome::Good)
    }
}

fn cell<T>(
    row: &Row<'_>,
    column: Column,
    parse: impl Fn(&str) -> Option<T>,
    expected: &str,
) -> Result<T, Problem> {
    row.text(column).and_then(|text| parse(&text)).ok_or_else(|| {
        let message = format!("expected {expected}, found {}", row.quote(column));
        row.problem(column, message).help("correct the cell, or remove the row")
    })
}
