//! Which sheet is read.

use calamine::{Sheet, SheetType, SheetVisible};

use super::problems::damaged;
use crate::problem::Problem;
use crate::text::{quote, same};

pub(super) struct Choice {
    pub name: String,
    /// The sheets of cells that Excel shows.
    pub among: Vec<String>,
}

/// The sheet called `wanted`, or else the first that is shown.
pub(super) fn choose(sheets: &[Sheet], wanted: Option<&str>) -> Result<Choice, Problem> {
    let mut sheets: Vec<_> = sheets.iter().filter(|it| it.typ == SheetType::WorkSheet).collect();
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let shown = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible).count();
    let among: Vec<_> = sheets.into_iter().map(|sheet| sheet.name.clone()).collect();
    let is_wanted = |name: &&String| wanted.is_none_or(|it| same(name.trim(), it.trim()));
    match (among.iter().find(is_wanted), wanted) {
        (Some(name), _) => Ok(Choice { name: name.clone(), among: among[..shown].to_vec() }),
        (None, Some(wanted)) if !among.is_empty() => {
            Err(Problem::new(format!("has no sheet {}", quote(wanted))).help(offer(&among)))
        }
        (None, _) => Err(damaged("it has no sheet")),
    }
}

pub(super) fn offer(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| quote(name)).collect();
    format!("choose with --sheet among {}", names.join(", "))
}
