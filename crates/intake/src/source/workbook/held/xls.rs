//! What calamine does not tell of an .xls: its size before it is held, and its currencies.
//!
//! The numbers of the records and their fields are those of Microsoft's specification, MS-XLS.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::rc::Rc;

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::rows::{Currencies, Place};
use super::{Extent, has_password};
use crate::Problem;
use crate::source::workbook::damaged;
use crate::source::workbook::format::Format;

const FORMULA: u16 = 0x0006;
const END: u16 = 0x000a;
const PASSWORD: u16 = 0x002f;
const SHEET: u16 = 0x0085;
const NUMBERS: u16 = 0x00bd;
const OLD_TEXT: u16 = 0x00d6;
const STYLE: u16 = 0x00e0;
const SHARED_TEXT: u16 = 0x00fd;
const NUMBER: u16 = 0x0203;
const TEXT: u16 = 0x0204;
const TRUTH: u16 = 0x0205;
const SHORT_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const START: u16 = 0x0809;
/// The version that Excel 97 and all later ones write.
const BIFF8: u16 = 0x0600;

pub(super) struct Survey {
    pub extent: Extent,
    stream: Vec<u8>,
    /// Where each sheet starts in `stream`.
    sheets: Vec<usize>,
    /// The format of each style.
    formats: Vec<Format>,
}

#[derive(Clone, Copy)]
struct Record<'a> {
    kind: u16,
    data: &'a [u8],
}

impl Record<'_> {
    /// The 16-bit field at `offset`, or 0 past the end, which calamine goes on to refuse.
    fn field(self, offset: usize) -> u16 {
        self.data
            .get(offset..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |it| u16::from_le_bytes(*it))
    }

    /// The columns of the cells that the record holds, each with its style.
    fn cells(self) -> impl Iterator<Item = (u32, u16)> {
        let count = match self.kind {
            NUMBERS => self.data.len().saturating_sub(6) / 6,
            FORMULA | OLD_TEXT | SHARED_TEXT | NUMBER | TEXT | TRUTH | SHORT_NUMBER => 1,
            _ => 0,
        };
        (0..count).map(move |at| (u32::from(self.field(2)) + at as u32, self.field(4 + 6 * at)))
    }
}

/// The records of the workbook or sheet at `start`, without those of any chart in it.
fn records(stream: &[u8], start: usize) -> Result<Vec<Record<'_>>, Problem> {
    let cut_short = || damaged("a sheet has no end");
    let mut rest = stream.get(start..).ok_or_else(cut_short)?;
    let mut records = Vec::new();
    let mut depth = 0;
    loop {
        let (&[a, b, c, d], after) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let length = u16::from_le_bytes([c, d]).into();
        let (data, after) = after.split_at_checked(length).ok_or_else(cut_short)?;
        rest = after;
        let kind = u16::from_le_bytes([a, b]);
        match kind {
            START => depth += 1,
            END if depth <= 1 => return Ok(records),
            END => depth -= 1,
            _ => {}
        }
        if depth <= 1 && kind != 0 {
            records.push(Record { kind, data });
        }
    }
}

impl Survey {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, Problem> {
        crate::open::room_for(16 * bytes.len() as u64)?;
        let stream = workbook_stream(bytes)?;
        let mut sheets = Vec::new();
        let mut ids = Vec::new();
        let mut spelled_out = HashMap::new();
        let mut version = BIFF8;
        for record in records(&stream, 0)? {
            match record.kind {
                PASSWORD => return Err(has_password()),
                START => version = record.field(0),
                SHEET => {
                    sheets.push(usize::from(record.field(0)) | usize::from(record.field(2)) << 16)
                }
                STYLE => ids.push(record.field(2).into()),
                FORMAT if version == BIFF8 => {
                    let is_wide = record.field(3) & 0x100 != 0;
                    let encoding = if is_wide { UTF_16LE } else { WINDOWS_1252 };
                    let code = record.data.get(5..).unwrap_or_default();
                    let (code, _) = encoding.decode_without_bom_handling(code);
                    spelled_out.insert(record.field(0).into(), Format::of_code(&code));
                }
                _ => {}
            }
        }
        let mut extent = Extent { cells: 0, text: stream.len() as u64 };
        for &start in &sheets {
            let mut height = 0;
            let mut width = 0;
            for record in records(&stream, start)? {
                if let Some((last_column, _)) = record.cells().last() {
                    height = height.max(u64::from(record.field(0)) + 1);
                    width = width.max(u64::from(last_column) + 1);
                }
            }
            extent.cells += height * width;
        }
        Ok(Self { extent, stream, sheets, formats: Format::of_styles(&ids, &spelled_out)? })
    }

    /// `sheet` counts from 0, in the order of the file.
    pub(super) fn currencies(self, sheet: usize) -> Result<Currencies, Problem> {
        let currency = |format: &Format| match format {
            Format::Money(currency) => Some(Rc::<str>::from(&**currency)),
            _ => None,
        };
        let by_style: Vec<_> = self.formats.iter().map(currency).collect();
        let start = self.sheets.get(sheet).ok_or_else(|| damaged("it has no sheet"))?;
        let mut currencies = Currencies::new();
        for record in records(&self.stream, *start)? {
            for (column, style) in record.cells() {
                if let Some(Some(currency)) = by_style.get(usize::from(style)) {
                    currencies
                        .insert(Place { row: record.field(0).into(), column }, currency.clone());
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
