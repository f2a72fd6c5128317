//! What calamine does not tell of an .xlsb: its currencies.
//!
//! Records are numbered and laid out as in Microsoft's specification, MS-XLSB.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::UTF_16LE;

use super::currencies::Currencies;
use crate::open::{Archive, Part};
use crate::problem::Problem;
use crate::source::workbook::format::NumberFormat;
use crate::source::workbook::grid::Coordinates;
use crate::source::workbook::links::Links;
use crate::source::workbook::problems::damaged;

const ROW: u32 = 0;
/// Cells that state their column, and those that follow the one before.
const CELLS: std::ops::RangeInclusive<u32> = 1..=11;
const NEXT_CELLS: std::ops::RangeInclusive<u32> = 12..=18;
const FORMAT: u32 = 44;
const STYLE: u32 = 47;
const SHEET: u32 = 156;
const CELL_STYLES: u32 = 617;

pub(super) fn currencies(archive: &Archive, sheet: &str) -> Result<Currencies, Problem> {
    let links = Links::read(archive)?;
    let formats = links.part("styles").map(formats).transpose()?.unwrap_or_default();
    let mut currencies = Currencies::default();
    if formats.iter().all(|format| format.sign().is_none()) {
        return Ok(currencies);
    }
    let mut place = Coordinates { row: 0, column: 0 };
    each_record(part_of(&links, sheet)?, |kind, mut fields| {
        if kind == ROW {
            place = Coordinates { row: fields.number(4), column: 0 };
        } else if CELLS.contains(&kind) || NEXT_CELLS.contains(&kind) {
            if CELLS.contains(&kind) {
                place.column = fields.number(4);
            }
            let format = formats.get(fields.number(3) as usize);
            if let Some(currency) = format.and_then(NumberFormat::sign) {
                currencies.insert(place, currency)?;
            }
            place.column = place.column.saturating_add(1);
        }
        Ok(())
    })?;
    Ok(currencies)
}

fn part_of<'a>(links: &Links<'a>, sheet: &str) -> Result<&'a Part, Problem> {
    let missing = || damaged("a sheet is missing");
    let mut part = None;
    each_record(links.main().ok_or_else(missing)?, |kind, mut fields| {
        if kind == SHEET {
            fields.take(8);
            let link = fields.text();
            if fields.text() == sheet {
                part = links.target(&link);
            }
        }
        Ok(())
    })?;
    part.ok_or_else(missing)
}

fn formats(part: &Part) -> Result<Vec<NumberFormat>, Problem> {
    let mut spelled_out = HashMap::new();
    let mut ids = Vec::new();
    each_record(part, |kind, mut fields| {
        match kind {
            FORMAT => {
                drop(spelled_out.insert(fields.number(2), NumberFormat::of_code(&fields.text())))
            }
            // The styles before these are not those of cells.
            CELL_STYLES => ids.clear(),
            STYLE => {
                fields.take(2);
                ids.push(fields.number(2));
            }
            _ => {}
        }
        Ok(())
    })?;
    NumberFormat::of_styles(&ids, &spelled_out)
}

/// Macros, printer settings and embedded files are called `.bin` too.
pub(super) fn holds_records(part: &Part) -> bool {
    let starts = ["xl/workbook.", "xl/styles.", "xl/sharedStrings.", "xl/worksheets/sheet"];
    starts.iter().any(|start| part.name.starts_with(start))
}

/// Fails if a record is longer than what is left of its part: calamine would make room for it.
pub(super) fn check_lengths(part: &Part) -> Result<(), Problem> {
    each_record(part, |_, _| Ok(()))
}

fn each_record(
    part: &Part,
    mut visit: impl FnMut(u32, Fields<'_>) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut source = BufReader::new(part.open()?);
    let mut data = Vec::new();
    while !source.fill_buf().map_err(damaged)?.is_empty() {
        let kind = seven_bits_at_a_time(&mut source, 2).map_err(damaged)?;
        let length = seven_bits_at_a_time(&mut source, 4).map_err(damaged)?;
        data.clear();
        source.by_ref().take(length.into()).read_to_end(&mut data).map_err(damaged)?;
        if data.len() < length as usize {
            return Err(damaged("a record has no end"));
        }
        visit(kind, Fields(&data))?;
    }
    Ok(())
}

fn seven_bits_at_a_time(source: &mut impl Read, most_bytes: u32) -> io::Result<u32> {
    let mut number = 0;
    for index in 0..most_bytes {
        let mut byte = [0];
        source.read_exact(&mut byte)?;
        number |= u32::from(byte[0] & 0x7f) << (7 * index);
        if byte[0] < 0x80 {
            break;
        }
    }
    Ok(number)
}

/// What is left of a record. Fields past its end are empty.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, bytes: usize) -> &'a [u8] {
        self.0.split_off(..bytes.min(self.0.len())).unwrap_or_default()
    }

    fn number(&mut self, bytes: usize) -> u32 {
        self.take(bytes).iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
    }

    fn text(&mut self) -> String {
        let units = self.number(4) as usize;
        UTF_16LE.decode_without_bom_handling(self.take(units.saturating_mul(2))).0.into_owned()
    }
}
