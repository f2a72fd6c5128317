//! The inputs of a run, each of which is read once.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::layout::TableSpec;
use crate::notes::Notes;
use crate::open::{self, Opened};
use crate::problem::Usage;

/// Each file once, or if it is a workbook once for each sheet that `--sheet` names.
pub(super) fn each_once(
    inputs: Vec<PathBuf>,
    spec: &TableSpec,
    notes: &mut Notes,
) -> Result<Vec<(PathBuf, Option<String>)>, Usage> {
    let sheets = Vec::from_iter(indexmap::IndexSet::<_>::from_iter(&spec.sheets));
    let (mut met, mut all) = (HashSet::new(), Vec::new());
    for path in inputs {
        let real = path.canonicalize().ok().filter(|real| real.is_file());
        if real.clone().is_some_and(|real| !met.insert(real)) {
            notes.decide(format!("read {} once", open::name(&path)));
        } else if sheets.len() < 2 {
            all.push((path, spec.sheets.first().cloned()));
        } else if real.is_none() && (open::is_stdin(&path) || path.exists()) {
            return Err(Usage(
                "several --sheet need a file, since a pipe is read only once".into(),
            ));
        } else if let Ok(Opened::Workbook(_)) =
            open::open(&path, None, None, &mut Default::default())
        {
            all.extend(sheets.iter().map(|&sheet| (path.clone(), Some(sheet.clone()))));
        } else {
            all.push((path, None));
        }
    }
    Ok(all)
}
