//! A column of waits or handle times.

use intake::table::{Column, Row, Table};
use intake::text::quote;
use intake::time::{named_unit, seconds};
use intake::{Kind, Problem};
use record_parse::Expected;
use record_parse::cell::Unit;

use super::gaps::Gaps;
use crate::args::unit_name;

/// How many rows show the unit of a column.
const SAMPLE: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct LengthColumn {
    pub column: Column,
    /// The unit of a bare number.
    unit: Unit,
}

impl LengthColumn {
    pub(super) fn new(table: &Table<'_>, column: Column, unit: Option<Unit>) -> Self {
        let unit = unit.or(named_unit(table.header.name(column))).unwrap_or(Unit::Seconds);
        Self { column, unit }
    }

    /// To the nearest second, or `None` if the cell is empty.
    #[inline(always)]
    pub(super) fn read(self, row: &Row<'_>) -> Result<Option<u32>, Problem> {
        let cell = row.cell(self.column);
        if cell.is_empty() {
            return Ok(None);
        }
        let seconds = seconds(cell, self.unit)
            .ok_or_else(|| row.unexpected(self.column, Expected::Duration))?;
        seconds.try_into().map(Some).map_err(|_| {
            row.problem(self.column, "this is over a century")
                .help("correct it, or name it with --missing")
        })
    }

    /// The difference of two times in a spreadsheet is in days, and looks like no time at all.
    pub(super) fn are_day_fractions(self, table: &mut Table<'_>) -> bool {
        if named_unit(table.header.name(self.column)).is_some() {
            return false;
        }
        let mut rows = 0;
        let mut any_fraction = false;
        let mut all_below_one = true;
        table.look(|row| {
            if let Some(text) = row.text(self.column) {
                let number = text.replace(',', ".").parse::<f64>().ok();
                any_fraction |= number.is_some_and(|number| number > 0.0);
                all_below_one &= number.is_none_or(|number| number < 1.0);
            }
            rows += 1;
            all_below_one && rows < SAMPLE
        });
        any_fraction && all_below_one
    }

    /// Warns if it takes another unit for the lengths to equal the time between two columns.
    pub(super) fn check_against(self, from: Column, to: Column, table: &mut Table<'_>) {
        let mut gaps = Gaps::new(self.column, self.unit, from, to);
        let mut rows = 0..SAMPLE;
        table.look(|row| {
            gaps.add(row);
            rows.next().is_some()
        });
        let Some(unit) = gaps.better_unit() else { return };
        let [header, from, to] = [self.column, from, to].map(|it| quote(table.header.name(it)));
        let name = unit_name(unit);
        let reading = if unit == Unit::Hours { "hours, or hours and minutes" } else { name };
        table.notes().warn(Kind::OtherUnit, None, || {
            format!(
                "{header} equals the time from {from} to {to} only if it is in {reading}, and is \
                 not read so; add --unit {name}, which applies to waits and handle times, or end \
                 its header with `({name})`"
            )
        });
    }

    pub(super) fn warn_of_day_fractions(self, table: &mut Table<'_>) {
        let header = quote(table.header.name(self.column));
        table.notes().warn(Kind::DayFractions, None, || {
            format!(
                "the numbers under {header} are all below 1, and are read as seconds; they are \
                 probably days: add --unit days"
            )
        });
    }
}
