//! What calamine does not tell of an .xls: its size before it is held, its currencies, and
//! formulas with no result.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::currencies::Currencies;
use super::size::HeldSize;
use super::xls_records::{
    FORMAT, FORMULA, PASSWORD, SHARED_TEXT, SHEET, START, STYLE, XlsRecord, records, text_lengths,
};
use crate::problem::Problem;
use crate::source::workbook::format::NumberFormat;
use crate::source::workbook::grid::Coordinates;
use crate::source::workbook::problems::{damaged, has_password};

/// The version that Excel 97 and all later ones write.
const BIFF8: u16 = 0x0600;
/// The last field of a formula's result if that is no number, and then the first.
const NO_NUMBER: u16 = 0xffff;
const EMPTY_TEXT: u16 = 3;

pub(super) struct XlsScan {
    pub size: HeldSize,
    stream: Vec<u8>,
    /// Where each sheet starts in `stream`.
    sheets: Vec<usize>,
    /// The format of each style.
    formats: Vec<NumberFormat>,
}

impl XlsScan {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, Problem> {
        let stream = workbook_stream(bytes)?;
        let mut sheets = Vec::new();
        let mut ids = Vec::new();
        let mut spelled_out = HashMap::new();
        let mut version = BIFF8;
        let globals = records(&stream, 0)?;
        for record in &globals {
            match record.kind {
                PASSWORD => return Err(has_password()),
                START => version = record.field(0),
                SHEET => sheets.push(record.wide_field(0)),
                STYLE => ids.push(record.field(2).into()),
                FORMAT if version == BIFF8 => {
                    let is_wide = record.field(3) & 0x100 != 0;
                    let encoding = if is_wide { UTF_16LE } else { WINDOWS_1252 };
                    let code = record.data.get(5..).unwrap_or_default();
                    let (code, _) = encoding.decode_without_bom_handling(code);
                    spelled_out.insert(record.field(0).into(), NumberFormat::of_code(&code));
                }
                _ => {}
            }
        }
        let lengths = text_lengths(&globals);
        let mut size = HeldSize { cells: 0, text: stream.len() as u64 };
        for &start in &sheets {
            let mut height = 0;
            let mut width = 0;
            for record in records(&stream, start)? {
                // calamine copies a shared text into each cell that refers to it.
                if record.kind == SHARED_TEXT {
                    size.text +=
                        lengths.get(record.wide_field(6)).map_or(0, |&it| 2 * u64::from(it));
                }
                if let Some((last_column, _)) = record.cells().last() {
                    height = height.max(u64::from(record.field(0)) + 1);
                    width = width.max(u64::from(last_column) + 1);
                }
            }
            size.cells += height * width;
        }
        Ok(Self { size, stream, sheets, formats: NumberFormat::of_styles(&ids, &spelled_out)? })
    }

    /// `sheet` counts from 0, in the order of the file.
    fn records_of(&self, sheet: usize) -> Result<Vec<XlsRecord<'_>>, Problem> {
        records(&self.stream, *self.sheets.get(sheet).ok_or_else(|| damaged("it has no sheet"))?)
    }

    /// A program that does not calculate saves an empty text as the result of every formula.
    pub(super) fn uncalculated(&self, sheet: usize) -> Result<Vec<Coordinates>, Problem> {
        let formulas = self.records_of(sheet)?.into_iter().filter(|it| it.kind == FORMULA);
        let if_empty = |formula: XlsRecord<'_>| {
            let at = Coordinates { row: formula.field(0).into(), column: formula.field(2).into() };
            (formula.field(6) == EMPTY_TEXT && formula.field(12) == NO_NUMBER).then_some(at)
        };
        Ok(formulas.map(if_empty).collect::<Option<_>>().unwrap_or_default())
    }

    pub(super) fn currencies(self, sheet: usize) -> Result<Currencies, Problem> {
        let mut currencies = Currencies::default();
        for record in self.records_of(sheet)? {
            for (column, style) in record.cells() {
                if let Some(currency) =
                    self.formats.get(usize::from(style)).and_then(NumberFormat::sign)
                {
                    currencies
                        .insert(Coordinates { row: record.field(0).into(), column }, currency)?;
                }
            }
        }
        Ok(currencies)
    }
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // An .xlsx or .xlsb with a password is wrapped in the same kind of file.
    if file.is_stream("EncryptedPackage") {
        return Err(has_password());
    }
    let source = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let source = source.map_err(|_| damaged("it has no sheet"))?;
    let mut stream = Vec::new();
    source.take(bytes.len() as u64).read_to_end(&mut stream).map_err(damaged)?;
    Ok(stream)
}
