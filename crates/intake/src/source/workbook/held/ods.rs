//! What calamine does not tell of an .ods: its size before it is held, currencies, merged cells, and
//! formulas with no result.
//!
//! A few bytes can repeat a cell over a whole sheet.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::currencies::Currencies;
use super::size::{HeldSize, MAX_CELLS, too_many_cells};
use crate::open::Archive;
use crate::problem::Problem;
use crate::source::cell::PER_CENT;
use crate::source::workbook::format::currency_in;
use crate::source::workbook::grid::{Coordinates, Merged};
use crate::source::workbook::problems::{damaged, has_password};
use crate::source::workbook::xml::{Events, XmlDocument, attribute, local, name, number};

#[derive(Default)]
pub(super) struct OdsScan {
    pub sheets: HashMap<String, OdsSheet>,
    /// Of the sheets that have ended, but with all the text so far.
    size: HeldSize,
}

#[derive(Default)]
pub(super) struct OdsSheet {
    pub currencies: Currencies,
    pub merged: Vec<Merged>,
    pub uncalculated: Vec<Coordinates>,
    /// How many of those were known before the cell being read.
    uncalculated_before: usize,
    name: String,
    /// The rows and columns that the cell being read is repeated over.
    rows: Range<u32>,
    columns: Range<u32>,
    /// As far as any value reaches.
    height: u32,
    width: u32,
    is_in_first_amount: bool,
}

impl OdsScan {
    pub(super) fn of(archive: &Archive) -> Result<Self, Problem> {
        let content = archive.find("content.xml").ok_or_else(|| damaged("it has no sheet"))?;
        let mut scan = Self::default();
        let mut sheet = OdsSheet::default();
        let mut document = XmlDocument::of(content)?;
        loop {
            let text = match document.next()? {
                Event::Start(tag) | Event::Empty(tag) => sheet.visit(&tag)?,
                Event::End(tag) if local(tag.name().0) == "table" => {
                    scan.size.cells += sheet.cells();
                    scan.sheets.insert(sheet.name.clone(), std::mem::take(&mut sheet));
                    continue;
                }
                Event::Text(text) => sheet.text(text.trim_ascii()),
                Event::GeneralRef(_) => 4,
                Event::Eof => break,
                _ => continue,
            };
            let repeats = (sheet.rows.len() as u64).saturating_mul(sheet.columns.len() as u64);
            scan.size.text = scan.size.text.saturating_add(repeats.saturating_mul(text as u64));
            if scan.size.cells + sheet.cells() > MAX_CELLS as u64 {
                return Err(too_many_cells());
            }
        }
        scan.size.check()?;
        Ok(scan)
    }
}

fn lacks_result(cell: &BytesStart<'_>) -> Result<bool, Problem> {
    let is_result = |name: &str| name.ends_with("value");
    let mut attributes = cell.attributes();
    attributes
        .with_checks(false)
        .try_fold(true, |lacks, it| Ok(lacks && !is_result(it.map_err(damaged)?.key.0)))
}

/// It is known by the list of parts, since the parts themselves make no sense.
pub(super) fn refuse_password(archive: &Archive) -> Result<(), Problem> {
    let Some(manifest) = archive.find("META-INF/manifest.xml") else { return Ok(()) };
    XmlDocument::of(manifest)?
        .tags(|tag| if name(tag) == "encryption-data" { Err(has_password()) } else { Ok(()) })
}

impl OdsSheet {
    fn cells(&self) -> u64 {
        u64::from(self.height) * u64::from(self.width)
    }

    /// Returns how much text the tag adds to the cell being read.
    fn visit(&mut self, tag: &BytesStart<'_>) -> Result<usize, Problem> {
        let after = |before: &Range<u32>, name| -> Result<_, Problem> {
            let count = number(tag, name)?.map_or(1, NonZeroU32::get);
            Ok(before.end..before.end.saturating_add(count))
        };
        match name(tag) {
            "table" => self.name = attribute(tag, "name")?.unwrap_or_default().into_owned(),
            "table-row" => {
                self.rows = after(&self.rows, "number-rows-repeated")?;
                self.columns = 0..0;
            }
            "table-cell" | "covered-table-cell" => {
                self.columns = after(&self.columns, "number-columns-repeated")?;
                return self.cell(tag);
            }
            // A result that is an empty text has no type, but a paragraph.
            "p" => self.uncalculated.truncate(self.uncalculated_before),
            // A run of spaces.
            "s" => return Ok(number::<u16>(tag, "c")?.unwrap_or(1).into()),
            _ => {}
        }
        Ok(0)
    }

    /// Returns how much it adds to the cell being read.
    fn text(&mut self, text: &str) -> usize {
        // Cells state `EUR` and show `€`. The sign matches other files, and codes keep two dollars
        // apart.
        if self.is_in_first_amount && self.currencies.first_sign.is_none() {
            self.currencies.first_sign = currency_in(text);
        }
        text.len()
    }

    fn cell(&mut self, tag: &BytesStart<'_>) -> Result<usize, Problem> {
        self.is_in_first_amount = false;
        self.uncalculated_before = self.uncalculated.len();
        let mut text = 0;
        let mut has_value = false;
        for attribute in tag.attributes().with_checks(false).flatten() {
            let key = attribute.key.0;
            if key.ends_with("value") || key.ends_with("value-type") || key.ends_with("formula") {
                has_value = true;
                text += attribute.value.len();
            }
        }
        if !has_value {
            return Ok(0);
        }
        self.height = self.rows.end.max(1);
        self.width = self.width.max(self.columns.end);
        if self.cells() > MAX_CELLS as u64 {
            return Err(too_many_cells());
        }
        if attribute(tag, "formula")?.is_some() && lacks_result(tag)? {
            self.uncalculated
                .push(Coordinates { row: self.rows.start, column: self.columns.start });
        }
        let height = number(tag, "number-rows-spanned")?.unwrap_or(1_u32);
        if height > 1 {
            let first = self.columns.start as usize;
            let width = number::<u16>(tag, "number-columns-spanned")?.unwrap_or(1).max(1);
            let positions = first..=first + usize::from(width - 1);
            let top = u64::from(self.rows.start);
            self.merged.push(Merged { lines: top + 1..=top + u64::from(height), positions });
        }
        let is_per_cent = attribute(tag, "value-type")?.is_some_and(|kind| kind == "percentage");
        let currency = attribute(tag, "currency")?.filter(|code| !code.is_empty());
        if let Some(currency) = currency.or(is_per_cent.then(|| PER_CENT.into())) {
            self.is_in_first_amount = !is_per_cent && !self.currencies.has_currency();
            for row in self.rows.clone() {
                for column in self.columns.clone() {
                    self.currencies.insert(Coordinates { row, column }, &currency)?;
                }
            }
        }
        Ok(text)
    }
}
