//! A column of few different texts, each cleaned once and then known by its number.

use std::collections::BTreeSet;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::dictionary::Dictionary;
use crate::layout::{Column, Rows};
use crate::notes::Notes;
use crate::source::Bounds;
use crate::text::{listed, outline, quote};
use crate::words::is_placeholder;

/// The number that one thread gives a text of one column, from 1 in the order met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(pub u32);

impl Name {
    /// That of an empty cell.
    pub const NOBODY: Self = Self(0);
}

/// How names are spelled in all the tables of a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spellings {
    /// By role and outline.
    firsts: HashMap<&'static str, HashMap<Box<str>, Box<str>>>,
    /// Each later spelling, after the first.
    others: BTreeSet<(Box<str>, Box<str>)>,
    placeholders: BTreeSet<Box<str>>,
}

impl Spellings {
    /// Has every spelling of a name read as this one.
    pub(crate) fn prefer(&mut self, role: &'static str, name: &str) {
        self.firsts.entry(role).or_default().insert(outline(name).into(), name.into());
    }

    pub(crate) fn has_placeholders(&self) -> bool {
        !self.placeholders.is_empty()
    }

    pub(crate) fn tell(&self, notes: &mut Notes) {
        if !self.others.is_empty() {
            let pairs = self
                .others
                .iter()
                .map(|(first, other)| format!("{} for {}", quote(other), quote(first)));
            notes.decide(format!("took {}", listed(pairs, 3)));
        }
        if !self.placeholders.is_empty() {
            let texts = self.placeholders.iter().map(|text| quote(text));
            notes.decide(format!("took {} for nobody", listed(texts, 3)));
        }
    }
}

pub struct Names {
    pub column: Column,
    pub values: Vec<Name>,
    bounds: Bounds,
    dictionary: Dictionary<Name>,
    /// By number: what all spellings of a name share, and the first of them.
    outlines: IndexSet<Box<str>, RandomState>,
    texts: Vec<Box<str>>,
    /// How many of those are known to be the first in the whole run.
    settled: usize,
    /// The other spellings that were met since.
    respelled: Vec<(Name, Box<str>)>,
    /// The placeholders that were met, if they stand for nobody.
    placeholders: Option<BTreeSet<Box<str>>>,
    /// By number: the first line that was counted with the name.
    first_lines: Vec<Option<u64>>,
    /// How many of those are not known.
    uncounted: usize,
    has_met_nobody: bool,
}

impl Names {
    pub fn new(column: Column) -> Self {
        Self {
            column,
            values: Vec::new(),
            bounds: Bounds::default(),
            // Every name is kept anyway.
            dictionary: Dictionary::with_room(usize::MAX),
            outlines: ["".into()].into_iter().collect(),
            texts: vec!["".into()],
            settled: 1,
            respelled: Vec::new(),
            placeholders: None,
            first_lines: vec![Some(0)],
            uncounted: 0,
            has_met_nobody: false,
        }
    }

    /// With `are_nobody`, `N/A` and the like read as an empty cell.
    pub(crate) fn with_placeholders(self, are_nobody: bool) -> Self {
        Self { placeholders: are_nobody.then(BTreeSet::new), ..self }
    }

    pub fn read(&mut self, rows: Rows<'_>, selection: &[u32]) {
        let cells = self.bounds.of(rows.block, self.column.0);
        self.values.clear();
        self.values.resize(rows.block.len(), Name::NOBODY);
        self.dictionary.read(cells, selection, false, &mut self.values, &mut |row| {
            let mut text = rows.row(row).text(self.column).unwrap_or_default();
            if let Some(met) = self.placeholders.as_mut().filter(|_| is_placeholder(&text)) {
                met.insert(std::mem::take(&mut text).into());
            }
            let (number, is_new) = self.outlines.insert_full(outline(&text).into());
            self.has_met_nobody |= number == 0;
            if is_new {
                self.texts.push(text.into());
            } else if *self.texts[number] != *text && number > 0 {
                self.respelled.push((Name(number as u32), text.into()));
            }
            Name(number as u32)
        });
        self.uncounted += self.texts.len() - self.first_lines.len();
        self.first_lines.resize(self.texts.len(), None);
    }

    /// Whether [`Self::settle`] would have nothing to do.
    pub(crate) fn is_settled(&self) -> bool {
        self.settled == self.texts.len()
            && self.respelled.is_empty()
            && self.placeholders.as_ref().is_none_or(BTreeSet::is_empty)
    }

    /// Gives the new names the spelling that came first in the run. Blocks must do so in their order.
    /// Returns how many names the role has had.
    pub(crate) fn settle(&mut self, role: &'static str, run: &mut Spellings) -> usize {
        let firsts = run.firsts.entry(role).or_default();
        for (outline, text) in
            self.outlines[self.settled..].iter().zip(&mut self.texts[self.settled..])
        {
            match firsts.get(outline) {
                Some(first) if first != text => {
                    run.others.insert((first.clone(), std::mem::replace(text, first.clone())));
                }
                Some(_) => {}
                None => _ = firsts.insert(outline.clone(), text.clone()),
            }
        }
        self.settled = self.texts.len();
        for (name, text) in self.respelled.drain(..) {
            let first = &self.texts[name.0 as usize];
            run.others.extend((*first != text).then(|| (first.clone(), text)));
        }
        run.placeholders.extend(self.placeholders.iter_mut().flat_map(std::mem::take));
        firsts.len()
    }

    pub(crate) fn outlines(&self) -> &indexmap::set::Slice<Box<str>> {
        self.outlines.as_slice()
    }

    /// Whether any cell so far has been empty.
    pub(crate) fn has_met_nobody(&self) -> bool {
        self.has_met_nobody
    }

    /// The texts in the order of their numbers.
    pub(crate) fn texts(&self) -> &[Box<str>] {
        &self.texts
    }

    /// Notes that these rows were counted.
    pub(crate) fn count(&mut self, rows: Rows<'_>, counted: &[u32]) {
        if self.uncounted == 0 {
            return;
        }
        for row in counted.iter().map(|&row| row as usize) {
            let first_line = &mut self.first_lines[self.values[row].0 as usize];
            if first_line.is_none() {
                *first_line = Some(rows.row(row).line());
                self.uncounted -= 1;
            }
        }
    }

    /// The names that were counted, each with its first line.
    pub(crate) fn counted(&self) -> impl Iterator<Item = (u64, &str)> {
        let all = self.first_lines.iter().zip(&self.texts).skip(1);
        all.filter_map(|(line, name)| Some(((*line)?, &**name)))
    }
}

#[test]
fn a_name_has_one_number_however_it_is_written() {
    let mut table =
        crate::testing::Table::of_column(&["Ann", "Zoë", " ANN. ", "\"Ann\"", "-", "Zoe\u{308}"]);
    table.header.set_placeholders(&["-".into()]);
    let mut names = Names::new(Column(0));
    names.read(table.rows(), &table.all());
    assert_eq!(names.values, [1, 2, 1, 1, 0, 2].map(Name));
    names.count(table.rows(), &[2, 3, 4]);
    assert_eq!(names.counted().collect::<Vec<_>>(), [(4, "Ann")]);
}
