//! A table with a row for each sale.

use foldhash::HashSet;
use record_parse::Expected;
use record_parse::cell::{Amount, DecimalMark, parse_amount};
use record_parse::delimited::Delimiter;
use report_io::format::Settings;
use report_io::table::{Column, Row, Table};
use report_io::text::quote;
use report_io::{Notes, Problem};

use super::amounts::Amounts;
use super::keys::{Keys, KnownSeats, Names};
use super::seating::{Seating, Who, empty};
use super::{SALE, SHIFT, TIME, VALUE, warn_repeated_sale};
use crate::args::{Args, Mark};
use crate::shifts::Starts;
use crate::tally::{Seat, Tally};

/// Reads the tables of a run, which share a roster and a currency.
pub struct TableReader<'a> {
    args: &'a Args,
    seating: Seating,
    currency: Option<String>,
    /// Set once a shift has been derived from a time.
    starts: Option<Starts>,
}

struct Columns {
    who: Who,
    value: Column,
    /// Where shifts are derived from.
    time: Option<(Column, Starts)>,
    sale: Option<Column>,
}

/// A row, as far as it can be read without the others.
struct Sale<'a> {
    row: Row<'a>,
    amount: Amount<'a>,
}

/// What the rows of one table change, in order.
struct Progress<'a> {
    tally: &'a mut Tally,
    known: &'a KnownSeats,
    seating: &'a mut Seating,
    amounts: Amounts<'a>,
    sale_ids: HashSet<Box<str>>,
}

impl<'a> TableReader<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, seating: Seating::new(), currency: None, starts: None }
    }

    pub fn read_roster(&mut self, table: Table<'_>, notes: &mut Notes) -> Result<(), Problem> {
        self.seating.read_roster(table, notes)
    }

    pub fn read_sales(
        &mut self,
        mut table: Table<'_>,
        tally: &mut Tally,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let columns = self.columns(&mut table)?;
        let by_shift = columns.who.shift.is_some() || columns.time.is_some();
        self.seating.seat_roster(columns.who.region.is_some(), by_shift, tally);

        let mark = self.args.decimal.map(|mark| match mark {
            Mark::Point => DecimalMark::Point,
            Mark::Comma => DecimalMark::Comma,
        });
        let default = matches!(table.delimiter(), None | Some(Delimiter::Comma))
            .then_some(DecimalMark::Point);
        let known = KnownSeats::default();
        let mut progress = Progress {
            tally,
            known: &known,
            seating: &mut self.seating,
            amounts: Amounts::new(columns.value, mark, default, &mut self.currency),
            sale_ids: HashSet::default(),
        };
        table.read(&mut progress, notes, |batch, mut turn| {
            let (mut sales, mut keys) = (Vec::with_capacity(batch.rows().len()), Keys::default());
            for row in batch.rows() {
                match columns.sale(row, &mut keys, &mut turn.notes) {
                    Ok(sale) => sales.extend(sale),
                    Err(problem) => turn.notes.error(problem),
                }
            }
            let seats = known.look_up(&keys);
            turn.take(|progress, notes| {
                for ((sale, seat), key) in sales.iter().zip(seats).zip(keys.iter()) {
                    let added = progress.add(sale, seat, key, &columns, notes);
                    added.unwrap_or_else(|problem| notes.error(problem));
                }
                progress.amounts.flush(progress.tally);
                Ok(())
            })
        })?;
        progress.amounts.finish(progress.tally, notes)
    }

    fn columns(&mut self, table: &mut Table<'_>) -> Result<Columns, Problem> {
        // A column that is merely called `time` must not split the groups unasked.
        let derive = table.is_chosen(TIME) && !table.is_off(SHIFT) || self.args.shifts.is_some();
        let (who, value) = (Who::of(table)?, table.require(VALUE)?);
        let time = if derive {
            let starts = *self.starts.insert(self.args.shifts.unwrap_or_default());
            Some((table.require(TIME)?, starts))
        } else {
            None
        };
        let sale = if self.args.options.check { table.column(SALE)? } else { None };
        let dates = if self.args.options.table.has_period() { table.column(TIME)? } else { None };
        table.dated_by(&[dates])?;
        Ok(Columns { who, value, time, sale })
    }

    pub fn finish(self, notes: &mut Notes, settings: &mut Settings) {
        self.seating.warn_of_unseated(notes);
        settings.text("roster", self.args.roster.as_ref().map(|path| path.display()));
        settings.text("shifts", self.starts);
        settings.text("decimal", self.args.decimal.map(|mark| format!("{mark:?}").to_lowercase()));
        settings.text("currency", self.currency);
    }
}

impl Columns {
    #[inline]
    fn sale<'a>(
        &self,
        row: Row<'a>,
        keys: &mut Keys,
        notes: &mut Notes,
    ) -> Result<Option<Sale<'a>>, Problem> {
        let Some(agent) = self.who.agent(&row, notes) else { return Ok(None) };
        let amount = row.parse(self.value, parse_amount, Expected::Amount)?;
        let amount = amount.ok_or_else(|| empty(&row, self.value, "value"))?;
        let shift = match self.time {
            Some((time, starts)) => {
                let moment =
                    row.moment(Some(time), notes)?.ok_or_else(|| empty(&row, time, "time"))?;
                Some(starts.shift_at(moment.time).name())
            }
            None => row.text(self.who.shift),
        };
        keys.push([Some(agent), row.text(self.who.region), shift]);
        Ok(Some(Sale { row, amount }))
    }
}

impl Progress<'_> {
    #[inline]
    fn add(
        &mut self,
        Sale { row, amount }: &Sale<'_>,
        known_seat: Option<Seat>,
        key: &[u8],
        columns: &Columns,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let value = self.amounts.value(row, amount)?;
        let find = |names: Names<'_>| self.seating.seat(row, columns.who, names, self.tally, notes);
        let seat = known_seat.map_or_else(|| self.known.learn(key, find), Ok)?;
        self.amounts.add(seat, value);

        if !amount.is_positive() {
            notes.warn("not-positive", row.line, || {
                let value = quote(row.text(columns.value).unwrap_or_default());
                format!(
                    "the value {value} counts as a sale; if it is a lost deal or a refund, leave \
                     it out with --where"
                )
            });
        }
        if let Some(id) = row.text(columns.sale).filter(|&id| !self.sale_ids.insert(id.into())) {
            warn_repeated_sale(id, row.line, notes);
        }
        Ok(())
    }
}
