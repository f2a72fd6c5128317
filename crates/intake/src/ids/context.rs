//! The names, places and days of a block's rows, as hashes that are the same on all threads.

use foldhash::HashMap;

use super::key::Key;
use super::marks::hash;
use crate::column::{Name, Names, Times};
use crate::layout::{Column, Rows};
use crate::read::Columns;
use crate::text::outline;
use crate::time::{Calendar, Day};

/// For each number of one column's names, a hash that is the same on all threads.
#[derive(Default)]
pub struct NameHashes(Vec<Option<u32>>);

impl NameHashes {
    #[inline]
    pub fn get<'a>(&mut self, name: Name, text: impl FnOnce() -> Option<&'a str>) -> u32 {
        let number = name.0 as usize;
        if number >= self.0.len() {
            self.0.resize(number + 1, None);
        }
        *self.0[number].get_or_insert_with(|| hash(text().map(outline)) as u32)
    }
}

/// Where and when the rows of a block are.
pub(super) struct Context {
    pub places: Places,
    pub regions: Places,
    /// The reader of the key's `dates`.
    dates: Option<Times>,
    days: Vec<Option<Day>>,
    day_hashes: HashMap<Day, u32>,
    last_day: Option<(Day, u32)>,
    has_others: bool,
}

/// A hash of each row's cells in some columns.
pub(super) struct Places {
    columns: Vec<(Names, NameHashes)>,
    hashes: Vec<u32>,
}

impl Places {
    fn new(columns: &[Column]) -> Self {
        let columns = columns.iter().map(|&column| (Names::new(column), NameHashes::default()));
        Self { columns: columns.collect(), hashes: Vec::new() }
    }

    pub(super) fn read(&mut self, rows: Rows<'_>, selection: &[u32]) {
        self.hashes.clear();
        for (names, hashes) in &mut self.columns {
            self.hashes.resize(rows.block.len(), 0);
            names.read(rows, selection);
            for row in selection.iter().map(|&row| row as usize) {
                let name = names.values[row];
                let own = hashes.get(name, || Some(&names.texts()[name.0 as usize]));
                self.hashes[row] = self.hashes[row].wrapping_mul(31).wrapping_add(own);
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> u32 {
        self.hashes.get(row).copied().unwrap_or(0)
    }
}

impl Context {
    pub(super) fn new(key: &Key, has_others: bool) -> Self {
        Self {
            places: Places::new(&key.places),
            regions: Places::new(&key.regions),
            dates: None,
            days: Vec::new(),
            day_hashes: HashMap::default(),
            last_day: None,
            has_others,
        }
    }

    pub(super) fn read_days(
        &mut self,
        columns: &Columns<'_>,
        dates: Option<Column>,
        selection: &[u32],
    ) {
        self.days.clear();
        self.days.extend_from_slice(columns.days);
        self.days.resize(columns.rows.block.len(), None);
        let Some(column) = dates else { return };
        let dates = self.dates.get_or_insert_with(|| Times::new(column, columns.calendar.clone()));
        dates.read(columns.rows, selection);
        self.days.iter_mut().zip(&dates.values).for_each(|(day, own)| *day = day.or(own.day()));
    }

    #[inline]
    pub(super) fn day(&self, row: usize) -> Option<Day> {
        *self.days.get(row)?
    }

    /// One file may show that `01/04/2024` is in April, while another leaves it open. So among
    /// several files, a day's hash is that of its numbers in any order.
    #[inline]
    pub(super) fn day_hash(&mut self, row: usize, calendar: &Calendar) -> u32 {
        let Some(day) = self.day(row) else { return 0 };
        if !self.has_others {
            return day.number();
        }
        if self.last_day.is_none_or(|(last, _)| last != day) {
            let numbers = || {
                let text = calendar.text(day);
                let numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
                numbers.fold(0, |sum: u32, number| sum.wrapping_add(hash(number % 100) as u32))
            };
            self.last_day = Some((day, *self.day_hashes.entry(day).or_insert_with(numbers)));
        }
        self.last_day.map_or(0, |(_, hash)| hash)
    }
}
