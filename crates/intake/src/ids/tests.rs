//! The index against a plain reference. In tests, a hash has ten bits.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::layout::{Column, TableSpec};
use crate::{Columns, Fates, Form, Input, Intake, Notes, OnError, Plan, Reading, Sink};

/// Every row of an id but the first is a later one.
struct FirstCounts;

impl Rule for FirstCounts {
    type Detail = ();
    type Verdict = bool;

    fn judge(&self, group: &mut Group<'_, Self>) {
        group.rulings[1..].iter_mut().for_each(|ruling| ruling.verdict = true);
    }
}

/// The line of each row that counts, and whether it is a later one.
type Counted = Vec<(u64, bool)>;

struct Lister<'a>(IdReader<'a, FirstCounts>, Counted);

impl Sink for Lister<'_> {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, _: &mut Notes) {
        let facts = |row| {
            let quantity = Quantity(columns.rows.row(row).text(Column(1))?.parse().ok()?);
            Some(Facts { person: 0, quantity, is_refund: false, detail: () })
        };
        if self.0.read(&columns, fates, facts) {
            let kept = fates.kept().iter().map(|&row| row as usize);
            self.1.extend(kept.map(|row| (columns.rows.row(row).line(), self.0.verdict(row))));
        }
    }
}

/// An id, an amount and an item.
type Line = (u32, u8, u8);

/// What counts in each file, and how often they were read.
fn by_index(files: &[Vec<Line>], threads: usize, block_size: usize) -> (Vec<Counted>, u32) {
    let folder = tempfile::tempdir().unwrap();
    let write = |(number, lines): (usize, &Vec<Line>)| {
        let rows = lines.iter().map(|(id, amount, item)| format!("S{id},{amount},item {item}\n"));
        let path = folder.path().join(format!("{number}.csv"));
        std::fs::write(&path, format!("order,amount,item\n{}", String::from_iter(rows))).unwrap();
        path
    };
    let inputs = files.iter().enumerate().map(write).collect();
    let forced = Some(Form::Table);
    let reading = Reading { threads, block_size, on_error: OnError::Stop, forced, typed: None };
    let mut intake = Intake::new(inputs, TableSpec::default(), reading, &[]).unwrap();
    let mut readings = 0;
    let counted = Index::read(&mut intake, |intake, index| {
        readings += 1;
        let mut all = Vec::new();
        for path in intake.inputs.clone() {
            let Input::Table(mut table) = intake.open(&path, |_, _| Ok(Form::Table))? else {
                unreachable!()
            };
            let mut plan = Plan::default();
            let id = IdColumn { column: Column(0), numbers: Numbers::Groups, is_chosen: true };
            let key = Key::new(&table, &plan.roles, Some(id));
            let ids = index.add(&mut table, &mut plan, key, FirstCounts);
            let (sinks, _) = table.read(plan, || Lister(ids.reader(), Vec::new()))?;
            let mut counted = Vec::from_iter(sinks.into_iter().flat_map(|sink| sink.1));
            counted.sort();
            all.push(counted);
        }
        Ok(all)
    });
    (counted.unwrap(), readings)
}

fn by_reference(files: &[Vec<Line>]) -> Vec<Counted> {
    let times = |lines: &[Line], line| lines.iter().filter(|&other| other == line).count();
    let mut ids = HashSet::new();
    let mut all = vec![Vec::new(); files.len()];
    for (number, lines) in files.iter().enumerate() {
        for (row, line) in lines.iter().enumerate() {
            if files[..number]
                .iter()
                .all(|earlier| times(earlier, line) <= times(&lines[..row], line))
            {
                all[number].push((row as u64 + 2, !ids.insert(line.0)));
            }
        }
    }
    all
}

fn file() -> impl Strategy<Value = Vec<Line>> {
    let id = prop_oneof![0..30_u32, 0..100_000_u32];
    let run = (id, prop::collection::vec((1..4_u8, 0..2_u8), 1..4));
    prop::collection::vec(run, 1..60).prop_map(|runs| {
        let lines = |(id, lines): (u32, Vec<_>)| {
            lines.into_iter().map(move |(amount, item)| (id + 1, amount, item))
        };
        runs.into_iter().flat_map(lines).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::testing::seeded() })]

    #[test]
    fn the_index_agrees_with_the_reference_at_any_thread_count_and_block_size(
        files in prop::collection::vec(file(), 1..4),
        threads in 1..5_usize,
        block_size in prop_oneof![1..80_usize, 80..3000_usize],
    ) {
        prop_assert_eq!(by_index(&files, threads, block_size).0, by_reference(&files));
    }
}

#[test]
fn orders_whose_lines_stand_together_are_read_once_wherever_the_blocks_end() {
    let lines = (100..150).flat_map(|id| (0..=id % 4).map(move |line| (id, line as u8 + 1, 0)));
    let files = [Vec::from_iter(lines)];
    for (threads, block_size) in [(1, 1), (3, 1), (2, 40), (4, 100), (1, 1 << 16)] {
        assert_eq!(by_index(&files, threads, block_size), (by_reference(&files), 1));
    }
}

#[test]
fn rows_whose_hashes_collide_all_count() {
    // There are more of these ids than hashes, and their rows are alike in all else.
    let file = |first: u32| Vec::from_iter((first..first + 1500).map(|id| (id * 100, 1, 0)));
    let (counted, readings) = by_index(&[file(1), file(2001)], 2, 4096);
    let each_alone = Vec::from_iter((2..1502).map(|line| (line, false)));
    assert_eq!((counted, readings), (vec![each_alone; 2], 3));
}
