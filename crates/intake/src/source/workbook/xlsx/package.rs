//! Which parts of the zip hold the workbook's sheets, texts and styles.

use calamine::{Sheet, SheetType, SheetVisible};

use crate::Problem;
use crate::open::{Archive, Part};
use crate::source::workbook::damaged;
use crate::source::workbook::xml::{Document, attribute, is_set, name};
use crate::text::quote;

/// From one part to another.
struct Link {
    id: String,
    /// The last word of its type, such as `worksheet`.
    kind: String,
    target: String,
}

/// The links from the workbook's main part.
pub(super) struct Links<'a> {
    archive: &'a Archive,
    main: String,
    links: Vec<Link>,
}

impl<'a> Links<'a> {
    pub(super) fn read(archive: &'a Archive) -> Result<Self, Problem> {
        let main = links_from(archive, "")?.into_iter().find(|link| link.kind == "officeDocument");
        let main = main.map_or("xl/workbook.xml".to_owned(), |link| link.target);
        Ok(Self { archive, links: links_from(archive, &main)?, main })
    }

    /// The one part of a kind, which has its usual name if nothing links to it.
    pub(super) fn part(&self, kind: &str) -> Option<&'a Part> {
        let link = self.links.iter().find(|link| link.kind == kind);
        let linked = link.and_then(|link| self.archive.find(&link.target));
        linked.or_else(|| self.archive.find(&resolve(&self.main, &format!("{kind}.xml"))))
    }
}

fn links_from(archive: &Archive, source: &str) -> Result<Vec<Link>, Problem> {
    let file = source.rsplit('/').next().unwrap_or(source);
    let mut links = Vec::new();
    if let Some(part) = archive.find(&resolve(source, &format!("_rels/{file}.rels"))) {
        Document::to_keep(part)?.tags(|tag| {
            if let (Some(id), Some(target)) = (attribute(tag, "Id")?, attribute(tag, "Target")?) {
                let kind = attribute(tag, "Type")?.unwrap_or_default();
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                links.push(Link { id: id.into_owned(), kind, target: resolve(source, &target) });
            }
            Ok(())
        })?;
    }
    Ok(links)
}

/// The name of the part that `source` calls `target`.
fn resolve(source: &str, target: &str) -> String {
    let is_absolute = target.starts_with(['/', '\\']) || target.starts_with("xl/");
    let mut path: Vec<_> = if is_absolute { Vec::new() } else { source.split('/').collect() };
    path.pop();
    for step in target.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path.join("/")
}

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
        let main = links.archive.find(&links.main).ok_or_else(|| damaged("it has no sheet"))?;
        let mut contents = Self::default();
        Document::to_keep(main)?.tags(|tag| {
            match name(tag) {
                "workbookPr" => contents.is_1904 |= is_set(tag, "date1904")?,
                "calcPr" => contents.wants_calculating = is_set(tag, "fullCalcOnLoad")?,
                "sheet" => {
                    let id = attribute(tag, "id")?.unwrap_or_default();
                    let link = links.links.iter().find(|link| link.id == id);
                    // A module of macros is listed as a sheet, with no link. Charts have no cells.
                    let has_cells = link.map_or(!id.is_empty(), |link| {
                        link.kind == "worksheet" || link.target.contains("worksheets/")
                    });
                    let visible = match attribute(tag, "state")?.as_deref() {
                        Some("hidden" | "veryHidden") => SheetVisible::Hidden,
                        _ => SheetVisible::Visible,
                    };
                    if has_cells {
                        let name = attribute(tag, "name")?.unwrap_or_default();
                        let name = super::text::unescape(&name).into_owned();
                        contents.sheets.push(Sheet { name, typ: SheetType::WorkSheet, visible });
                        contents.parts.push(link.and_then(|link| links.archive.find(&link.target)));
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
