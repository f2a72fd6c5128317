//! Which parts of the zip hold the workbook's sheets, texts and styles.

use super::xml::{XmlDocument, attribute};
use crate::open::{Archive, Part};
use crate::problem::Problem;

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

    pub(super) fn main(&self) -> Option<&'a Part> {
        self.archive.find(&self.main)
    }

    /// The part that a sheet's link leads to.
    pub(super) fn target(&self, id: &str) -> Option<&'a Part> {
        self.archive.find(&self.link(id)?.target)
    }

    /// A chart may be a sheet of its own, and so may a module of macros, which has no link.
    pub(super) fn leads_to_cells(&self, id: &str) -> bool {
        match self.link(id) {
            Some(link) => link.kind == "worksheet" || link.target.contains("worksheets/"),
            // A sheet that was lost is not passed over for the next.
            None => !id.is_empty(),
        }
    }

    fn link(&self, id: &str) -> Option<&Link> {
        self.links.iter().find(|link| link.id == id)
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
        XmlDocument::of(part)?.tags(|tag| {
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
