//! The number format of each style.

use std::collections::HashMap;

use quick_xml::events::Event;

use crate::open::Part;
use crate::problem::Problem;
use crate::source::workbook::format::NumberFormat;
use crate::source::workbook::xml::{Events, XmlDocument, attribute, local, name, number};

pub(super) fn formats(part: &Part) -> Result<Vec<NumberFormat>, Problem> {
    let mut document = XmlDocument::of(part)?;
    let mut spelled_out = HashMap::new();
    let mut ids = Vec::new();
    // Other lists hold formats and styles too, which cells do not refer to.
    let mut list = String::new();
    // A newer program's version of an entry stands beside the one for all others.
    let mut open_choices = 0_usize;
    loop {
        match document.next()? {
            Event::Start(tag) if name(&tag) == "Choice" => open_choices += 1,
            Event::End(tag) if local(tag.name().0) == "Choice" => {
                open_choices = open_choices.saturating_sub(1);
            }
            Event::Start(_) | Event::Empty(_) | Event::End(_) if open_choices > 0 => {}
            Event::Start(tag) if matches!(name(&tag), "numFmts" | "cellXfs") => {
                list = name(&tag).to_owned();
            }
            Event::End(tag) if local(tag.name().0) == list => list.clear(),
            Event::Start(tag) | Event::Empty(tag) => {
                let id = || number::<u32>(&tag, "numFmtId").ok().flatten().unwrap_or(0);
                match (&*list, name(&tag)) {
                    ("numFmts", "numFmt") => {
                        if let Some(code) = attribute(&tag, "formatCode")? {
                            spelled_out.insert(id(), NumberFormat::of_code(&code));
                        }
                    }
                    ("cellXfs", "xf") => ids.push(id()),
                    _ => {}
                }
            }
            Event::Eof => return NumberFormat::of_styles(&ids, &spelled_out),
            _ => {}
        }
    }
}
