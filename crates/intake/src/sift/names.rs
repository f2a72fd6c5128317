//! The names in a column, each cleaned and examined once.

use std::collections::BTreeSet;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::{NAMES, labels};
use crate::fast::memo::Memo;
use crate::fast::run::Run;
use crate::table::{Column, Row};
use crate::text::{fold, outline, quote, shell};
use crate::words::PLACEHOLDERS;
use crate::{Kind, Notes};

/// A name as one thread knows it: its number, from 1 in the order met, then a bit for each mark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name(u32);

const HAS_LABEL: u32 = 1;
/// A filter on the table to look up in leaves it out.
const EXCLUDED: u32 = 2;
/// No counted row has had it yet.
const UNCOUNTED: u32 = 4;
const MARKS: u32 = 3;

impl Name {
    /// That of an empty cell.
    pub(super) const NOBODY: Self = Self(0);

    #[inline(always)]
    pub(super) fn number(self) -> u32 {
        self.0 >> MARKS
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.number() == 0
    }

    #[inline(always)]
    pub(super) fn is_excluded(self) -> bool {
        self.0 & EXCLUDED != 0
    }

    #[inline(always)]
    pub(super) fn has_label(self) -> bool {
        self.0 & HAS_LABEL != 0
    }

    #[inline(always)]
    pub(super) fn is_uncounted(self) -> bool {
        self.0 & UNCOUNTED != 0
    }

    #[inline(always)]
    pub(super) fn with_marks_of(self, other: Self) -> Self {
        Self(self.0 | other.0 & ((1 << MARKS) - 1))
    }

    /// Nobody, with every mark that one of these has.
    #[inline(always)]
    pub(super) fn marks_of(names: [Self; NAMES]) -> Self {
        names.into_iter().fold(Self::NOBODY, Self::with_marks_of)
    }
}

pub(super) struct Names<'a> {
    pub column: Column,
    excluded: Option<&'a HashSet<Box<str>>>,
    memo: Memo<Name>,
    texts: IndexSet<Box<str>, RandomState>,
    /// By number: the first line that was counted with the name, or 0.
    first_lines: Vec<u64>,
}

impl<'a> Names<'a> {
    pub(super) fn new(column: Column, excluded: Option<&'a HashSet<Box<str>>>) -> Self {
        let texts = ["".into()].into_iter().collect();
        Self { column, excluded, memo: Memo::default(), texts, first_lines: vec![0] }
    }

    #[inline(always)]
    pub(super) fn of(&mut self, row: &Row<'_>) -> Name {
        self.memo.get(row.cells.key(self.column.0)).unwrap_or_else(|| self.meet(row))
    }

    /// Tells `found` the name in each of these rows. One that has not been met may have a label,
    /// for all that is known.
    #[inline(always)]
    pub(super) fn recall(
        &mut self,
        run: Run<'_>,
        rows: impl Iterator<Item = usize>,
        mut found: impl FnMut(usize, Name),
    ) {
        let unknown = Name(HAS_LABEL);
        self.memo.recall(run, self.column.0, rows, |row, name| found(row, name.unwrap_or(unknown)));
    }

    #[inline(never)]
    fn meet(&mut self, row: &Row<'_>) -> Name {
        let key = row.cells.key(self.column.0);
        let text = row.text(self.column).unwrap_or_default();
        let number = self.texts.get_index_of(&*text);
        let number = number.unwrap_or_else(|| self.texts.insert_full((*text).into()).0);
        self.first_lines.resize(self.texts.len(), 0);
        let marks = [
            (HAS_LABEL, labels::within(&text).is_some()),
            (EXCLUDED, self.excluded.is_some_and(|names| names.contains(&*text))),
            (UNCOUNTED, number > 0 && self.first_lines[number] == 0),
        ];
        let marks: u32 = marks.iter().map(|&(mark, is_set)| mark * u32::from(is_set)).sum();
        self.memo.keep(key, Name((number as u32) << MARKS | marks))
    }

    pub(super) fn text(&self, name: Name) -> &str {
        &self.texts[name.number() as usize]
    }

    /// Notes that the row was counted.
    #[inline(never)]
    pub(super) fn count(&mut self, row: &Row<'_>) {
        let name = self.of(row);
        let first = &mut self.first_lines[name.number() as usize];
        if *first == 0 {
            *first = row.line();
        }
        self.memo.keep(row.cells.key(self.column.0), Name(name.0 & !UNCOUNTED));
    }
}

/// The names that were counted in a column, each with its first line, in that order.
pub(super) struct Counted<'a>(Vec<(u64, &'a str)>);

impl<'a> Counted<'a> {
    pub(super) fn by(threads: impl Iterator<Item = &'a Names<'a>>) -> Self {
        let lines = |names: &'a Names<'a>| {
            names.first_lines.iter().copied().zip(names.texts.iter().map(|text| &**text)).skip(1)
        };
        let mut all: Vec<_> = threads.flat_map(lines).filter(|&(line, _)| line > 0).collect();
        all.sort_unstable();
        let mut seen = HashSet::default();
        all.retain(|&(_, name)| seen.insert(name));
        Self(all)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn first_on(&self, line: u64) -> Option<&'a str> {
        self.0.iter().find_map(|&(first, name)| (first == line).then_some(name))
    }

    pub(super) fn warn_of_placeholders(&self, notes: &mut Notes) {
        for &(line, name) in &self.0 {
            if name.is_ascii()
                && name.len() < 20
                && PLACEHOLDERS.contains(&&*fold(name).replace('_', " "))
            {
                notes.warn(Kind::Placeholder, line, || {
                    format!(
                        "{} is ranked like a person; if it stands for nobody, add --missing {}",
                        quote(name),
                        shell(name)
                    )
                });
            }
        }
    }

    pub(super) fn warn_of_subtotals(&self, header: &str, notes: &mut Notes) {
        let all: HashSet<_> = self.0.iter().map(|&(_, name)| name).collect();
        for &(line, name) in &self.0 {
            let group = labels::group_name(name).or_else(|| labels::beside_label(name));
            if let Some(group) = group.filter(|group| all.contains(group)) {
                notes.warn(Kind::PossibleTotal, line, || {
                    format!(
                        "{} looks like the subtotal of {}, and is counted; export the rows \
                         ungrouped, or leave it out with --where {}",
                        quote(name),
                        quote(group),
                        shell(&format!("{header}!={name}"))
                    )
                });
            }
        }
    }
}

/// Finds names that a reader would take for one: they differ only in case, spacing, invisible
/// characters or a final full stop. It remembers them from file to file.
#[derive(Debug, Default)]
pub(crate) struct Lookalikes(HashMap<(&'static str, String), BTreeSet<Box<str>>>);

impl Lookalikes {
    pub(super) fn check(&mut self, noun: &'static str, names: &Counted<'_>, notes: &mut Notes) {
        for &(line, name) in &names.0 {
            let spellings = self.0.entry((noun, outline(name))).or_default();
            if let Some(other) = spellings.first().filter(|_| !spellings.contains(name)) {
                notes.warn(Kind::SimilarNames, line, || {
                    let (name, other) = (quote(name), quote(other));
                    format!(
                        "{noun} {name} and {other} are counted apart; if they are one, spell them \
                         alike"
                    )
                });
            }
            spellings.insert(name.into());
        }
    }
}
