//! The periods that earlier payrolls paid, and how much.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use intake::open::{expand, would_match};
use intake::text::{outline, quote};
use intake::time::Span;
use record_parse::cell::Decimal;

use super::file::{self, PaidRow};

/// A period whose own payroll was named.
pub struct PaidPeriod {
    pub days: Span,
    /// The name of that payroll.
    pub file: String,
    /// By the outline of their name, each person's latest row. Its `pay` is all that they have had for the period.
    pub people: BTreeMap<String, PaidRow>,
}

/// The files of `--paid`, each once. The run's own `payroll` is not among them, so that it can be
/// run again. In the first period, a wildcard for that payroll's folder has nothing to match.
pub fn files(patterns: &[PathBuf], payroll: Option<&Path>) -> Vec<PathBuf> {
    let mut seen: HashSet<_> =
        payroll.and_then(|path| path.canonicalize().ok()).into_iter().collect();
    let mut files = expand(patterns);
    files.retain(|path| match path.canonicalize() {
        Ok(real) => seen.insert(real),
        Err(_) => !payroll.is_some_and(|payroll| would_match(path, payroll)),
    });
    files
}

/// Reads the payroll files, and returns their periods in the order of their days.
pub fn read(files: &[PathBuf]) -> Result<Vec<PaidPeriod>> {
    let mut by_days = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for path in files {
        for row in file::read(path)? {
            by_days.entry(row.days).or_default().entry(outline(&row.agent)).or_default().push(row);
        }
    }
    let mut periods = Vec::new();
    for (days, people) in by_days {
        // Corrections alone do not say what the others were paid.
        let Some(own) = people.values().flatten().find(|row| !row.is_correction) else { continue };
        let file = own.file.clone();
        let rules =
            |row: &PaidRow| Vec::from_iter(row.terms.plan.0.iter().map(ToString::to_string));
        let is_alike =
            |row: &PaidRow| rules(row) == rules(own) && row.terms.counted == own.terms.counted;
        if let Some(other) = people.values().flatten().find(|row| !is_alike(row)) {
            bail!(
                "{file} and {} paid {} to {} under different rules or filters; give --paid the \
                 payrolls of one plan",
                other.file,
                days.from,
                days.to
            );
        }
        let people = people.into_iter().map(|(key, rows)| Ok((key, latest(rows)?)));
        periods.push(PaidPeriod { days, file, people: people.collect::<Result<_>>()? });
    }
    Ok(periods)
}

/// Takes one person's rows for one period, of which there is at least one. Each must start from the
/// `pay` of another, or from nothing; otherwise a payroll is missing, or is there twice.
fn latest(mut rows: Vec<PaidRow>) -> Result<PaidRow> {
    let mut reached: Vec<_> = rows.iter().map(|row| row.pay.trimmed()).collect();
    reached.push(Decimal::ZERO);
    let own_rows = rows.iter().filter(|row| !row.is_correction).count();
    for row in &rows {
        let start = reached.iter().position(|&pay| pay == row.paid.trimmed());
        let Some(start) = start.filter(|_| own_rows <= 1) else {
            let mut files: Vec<_> = rows.iter().map(|row| &*row.file).collect();
            files.dedup();
            bail!(
                "the payments to {} for {} to {} in {} do not follow from each other; give --paid \
                 every payroll that was paid, once",
                quote(&row.agent),
                row.days.from,
                row.days.to,
                files.join(", ")
            );
        };
        reached.swap_remove(start);
    }
    let last = rows.iter().rposition(|row| reached.contains(&row.pay.trimmed()));
    Ok(rows.swap_remove(last.unwrap_or(0)))
}
