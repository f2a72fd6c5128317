//! A workbook's list of sheets, and its settings.

use calamine::{Sheet, SheetType, SheetVisible};

use crate::open::Part;
use crate::problem::Problem;
use crate::source::workbook::links::Links;
use crate::source::workbook::problems::damaged;
use crate::source::workbook::xml::{XmlDocument, attribute, is_set, name};
use crate::text::quote;

/// What the workbook's main part says.
#[derive(Default)]
pub(super) struct Contents<'a> {
    pub sheets: Vec<Sheet>,
    /// The part of each of `sheets`, unless it is missing.
    parts: Vec<Option<&'a Part>>,
    pub is_1904: bool,
    pub wants_calculating: bool,
}

impl<'a> Contents<'a> {
    pub(super) fn read(links: &Links<'a>) -> Result<Self, Problem> {
        let main = links.main().ok_or_else(|| damaged("it has no sheet"))?;
        let mut contents = Self::default();
        XmlDocument::of(main)?.tags(|tag| {
            match name(tag) {
                "workbookPr" => contents.is_1904 |= is_set(tag, "date1904")?,
                "calcPr" => contents.wants_calculating = is_set(tag, "fullCalcOnLoad")?,
                "sheet" => {
                    let id = attribute(tag, "id")?.unwrap_or_default();
                    let visible = match attribute(tag, "state")?.as_deref() {
                        Some("hidden" | "veryHidden") => SheetVisible::Hidden,
                        _ => SheetVisible::Visible,
                    };
                    if links.leads_to_cells(&id) {
                        let name = attribute(tag, "name")?.unwrap_or_default();
                        let name = super::text::unescape(&name).into_owned();
                        contents.sheets.push(Sheet { name, typ: SheetType::WorkSheet, visible });
                        contents.parts.push(links.target(&id));
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(contents)
    }

    pub(super) fn part_of(&self, name: &str) -> Result<&'a Part, Problem> {
        let index = self.sheets.iter().position(|sheet| sheet.name == name);
        let part = index.and_then(|index| self.parts[index]);
        part.ok_or_else(|| damaged(format!("the sheet {} is missing", quote(name))))
    }
}
