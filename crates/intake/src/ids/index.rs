//! The readings of a run, and what is done between them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use super::gathered::{Grouped, Part};
use super::judging::{Asked, Judge, Rulings, keep_first};
use super::key::{Key, Numbers};
use super::marks::{PARTS, Seen, Suspects};

use super::repeats::Comparison;
use super::restarts::Census;
use super::rule::Rule;
use super::tables::IndexedTable;
use crate::fold::lock;
use crate::layout::SameId;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::read::{Intake, Plan, Table};
use crate::text::{count, grouped, listed};
use crate::warning::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Marking,
    Gathering,
    Counting,
}

/// The ids of all the tables of a run.
pub struct Index<R: Rule> {
    pub(super) stage: Stage,
    pub(super) tables: Vec<IndexedTable<R>>,
    /// How many of them this reading has met.
    met: usize,
    /// What the threads have noted. Each borrows one for a block.
    pub(super) seen: Mutex<Vec<Seen>>,
    pub(super) gathered: Mutex<Vec<Vec<Part<R::Detail>>>>,
    pub(super) suspects: Suspects,
    /// For each thread that judged, by table.
    pub(super) rulings: Vec<Vec<Rulings<R::Verdict>>>,
    /// Whether the rows of some id differ in their quantities, as an order's lines do.
    pub(super) has_lines: AtomicBool,
    /// Whether the rule has joined rows that count.
    pub(super) has_joined: AtomicBool,
}

/// A table in the index, for one reading.
pub struct TableIds<'a, R: Rule> {
    pub(super) index: &'a Index<R>,
    pub(super) table: &'a IndexedTable<R>,
    pub(super) has_others: bool,
    pub(super) is_copy: bool,
    pub(super) same_id: Option<SameId>,
    /// Whether a row may be left out for equalling another.
    pub(super) may_drop: bool,
}

/// What the gathered rows gave to say.
#[derive(Default)]
struct Findings {
    asked: BTreeMap<Kind, Asked>,
    repeats: u64,
    restarts: Vec<&'static str>,
}

impl<R: Rule> Index<R> {
    /// Has `read` go through the inputs as often as it takes, and returns what it gave last. Each
    /// time it must start from nothing, and show each table to [`Self::add`].
    pub fn read<T>(
        intake: &mut Intake,
        mut read: impl FnMut(&mut Intake, &mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut index = Self {
            stage: Stage::Marking,
            tables: Vec::new(),
            met: 0,
            seen: Mutex::default(),
            gathered: Mutex::default(),
            suspects: Suspects::Some(Vec::new()),
            rulings: Vec::new(),
            has_lines: AtomicBool::new(false),
            has_joined: AtomicBool::new(false),
        };
        let spellings = intake.history.spellings.clone();
        let mut result = read(intake, &mut index)?;
        let mut findings = Findings::default();
        if index.find_suspects(intake.threads()) {
            drop(result);
            index.begin(Stage::Gathering);
            intake.start_again(spellings.clone(), true);
            read(intake, &mut index)?;
            findings = index.judge(intake);
            index.begin(Stage::Counting);
            intake.start_again(spellings, false);
            result = read(intake, &mut index)?;
        }
        index.report(findings, &mut intake.notes);
        Ok(result)
    }

    /// Takes in a table that is about to be read by `plan`. Each of its sinks needs a reader.
    pub fn add(
        &mut self,
        table: &mut Table<'_>,
        plan: &mut Plan,
        key: Key,
        rule: R,
    ) -> TableIds<'_, R> {
        let number = self.met;
        self.met += 1;
        let has_others = table.intake.has_several_tables();
        if key.id.is_none() && !has_others {
            table.intake.will_not_read_again();
        }
        if number == self.tables.len() {
            self.tables.push(IndexedTable {
                number: number as u32,
                file: table.file.clone(),
                header: table.header.clone(),
                key,
                rule,
                spelling: OnceLock::new(),
                runs: AtomicU64::new(0),
                undated: AtomicU64::new(0),
                last_run: Mutex::default(),
            });
        }
        plan.from_ids.is_survey = self.stage == Stage::Gathering;
        for rulings in self.rulings.iter_mut().filter_map(|tables| tables.get_mut(number)) {
            plan.from_ids.amendments.push(std::mem::take(&mut rulings.amendments));
        }
        let own = &self.tables[number];
        *lock(&own.last_run) = Default::default();
        TableIds {
            index: self,
            table: own,
            has_others,
            is_copy: self.stage == Stage::Gathering
                && self.tables.iter().any(|other| own.is_copy_of(other)),
            same_id: table.spec().same_id,
            may_drop: has_others || table.spec().drop_repeats,
        }
    }

    fn begin(&mut self, stage: Stage) {
        (self.stage, self.met) = (stage, 0);
        *self.has_joined.get_mut() = false;
    }

    pub(super) fn runs(&self) -> Vec<u64> {
        self.tables.iter().map(|table| table.runs.load(Ordering::Relaxed)).collect()
    }

    /// Returns whether there are any.
    fn find_suspects(&mut self, threads: usize) -> bool {
        let mut seen = std::mem::take(&mut *lock(&self.seen));
        seen.iter_mut().for_each(|seen| seen.finish(*self.has_lines.get_mut()));
        if !seen.is_empty() {
            let threads = threads.min(seen.len());
            let parts = map(threads, 0..PARTS, |part| Suspects::among(&seen, part));
            self.suspects = Suspects::new(parts, self.runs().iter().sum());
        }
        let is_copied = |table| self.tables.iter().any(|other| other.is_copy_of(table));
        !self.suspects.is_empty() || self.tables.iter().any(is_copied)
    }

    fn judge(&mut self, intake: &Intake) -> Findings {
        let gathered = std::mem::take(&mut *lock(&self.gathered));
        let threads = intake.threads().min(gathered.len()).max(1);
        let mut gathered = Vec::from_iter(gathered.into_iter().map(Vec::into_iter));
        let parts =
            (0..PARTS).map(|_| Vec::from_iter(gathered.iter_mut().flat_map(Iterator::next)));
        let (parts, censuses): (Vec<_>, Vec<_>) = map(threads, parts, |parts| {
            let (grouped, mut census) = (Grouped::new(parts), Census::default());
            grouped.for_each(|found| {
                if found.rows.len() > 1 && found.id().is_some() {
                    census.add(found.rows, &self.tables[found.rows[0].table as usize].key);
                }
            });
            (grouped, census)
        })
        .into_iter()
        .unzip();
        let runs = self.runs();
        let mut usage = censuses.into_iter().fold(Census::default(), Census::merge).usage(&runs);
        usage.has_lines |= *self.has_lines.get_mut();
        *self.has_lines.get_mut() = usage.has_lines;

        let spec = &*intake.spec;
        let comparison =
            Comparison { tables: &self.tables, usage, drops_repeats: spec.drop_repeats };
        let parts = Mutex::new(parts.into_iter());
        let judges = map(threads, 0..threads, |_| {
            let mut judge = Judge::new(&comparison, spec);
            while let Some(part) = next(&parts) {
                part.for_each(|found| judge.judge(found));
            }
            for Rulings { amendments, verdicts } in &mut judge.rulings {
                amendments.sort_unstable_by_key(|amendment| amendment.line);
                verdicts.sort_unstable_by_key(|&(line, _)| line);
            }
            judge
        });
        let mut findings = Findings { restarts: usage.restarts().collect(), ..Findings::default() };
        for judge in judges {
            findings.repeats += judge.repeats;
            judge.asked.into_values().for_each(|asked| keep_first(&mut findings.asked, asked));
            self.rulings.push(judge.rulings);
        }
        findings
    }

    fn report(&self, Findings { asked, repeats, restarts }: Findings, notes: &mut Notes) {
        for Asked { mut question, cases, only_quantity, .. } in asked.into_values() {
            if only_quantity.is_some() {
                continue;
            }
            if cases > 1 {
                question.text += &format!(" (first of {})", grouped(cases));
            }
            notes.ask(None, question);
        }
        if repeats > 0 {
            notes.decide(format!("left out {} that an earlier file has", count(repeats, "row")));
        }
        let Some(table) = self.tables.iter().find(|table| table.key.numbers(Numbers::Groups))
        else {
            return;
        };
        let (header, Key { noun, person, id, .. }) = (table.id_header(), &table.key);
        if self.has_joined.load(Ordering::Relaxed) && id.is_some_and(|id| !id.is_chosen) {
            notes.decide(format!("rows with one {header} are one {noun}"));
        }
        if !restarts.is_empty() {
            let scopes = restarts.into_iter().map(|scope| scope.replace("person", person));
            notes.decide(format!("{header} starts again with each {}", listed(scopes, usize::MAX)));
        }
    }
}

fn next<T>(items: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    lock(items).next()
}

/// What `work` makes of each item, on so many threads.
fn map<T, U: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let (items, done) = (Mutex::new(items.enumerate()), Mutex::new(BTreeMap::new()));
    let drain = || {
        while let Some((position, item)) = next(&items) {
            let result = work(item);
            lock(&done).insert(position, result);
        }
    };
    thread::scope(|scope| {
        // If the system has no thread to give, the others do its share.
        (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, drain));
        drain();
    });
    std::mem::take(&mut *lock(&done)).into_values().collect()
}
