//! Which column holds a table's ids, and what else tells two equal ids apart.

use std::cmp::Reverse;

use crate::layout::{Column, DATE, Holds, Mapping, Role};
use crate::read::Table;
use crate::reading::{Content, Profile, Vocabulary};
use crate::words::{DATES, IDS, NAMES, PLACES, Terms, terms};

/// Headers of what tells each row from all others, beside a bare `ID` or `Ref`.
const REFERENCES: Terms = terms("reference referencia referenz record document booking txn folio");

/// What an id stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// One row, as a deal's id does.
    Rows,
    /// Any number of rows, as an order's or a call's does.
    Groups,
}

#[derive(Clone, Copy, Debug)]
pub struct IdColumn {
    pub column: Column,
    pub numbers: Numbers,
    /// Whether `--column` gave it its role.
    pub is_chosen: bool,
}

/// What the index needs to know of a table.
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub id: Option<IdColumn>,
    /// The role of a column that numbers groups.
    pub group_role: Option<Role>,
    /// What a row or a group is, whose it is and what it measures: `sale`, `agent` and `value`.
    pub noun: &'static str,
    pub person: &'static str,
    pub quantity: &'static str,
    /// Equal ids are never the same if they differ in one of these columns.
    pub places: Vec<Column>,
    /// Ids may start again with each value of these columns. The rows show whether they do.
    pub regions: Vec<Column>,
    /// Equal ids on different days are never the same.
    pub is_daily: bool,
    /// Each of an id's people has a row.
    pub is_shared: bool,
    /// A row that is there twice would change the result.
    pub rows_add_up: bool,
    /// The rule must see a row even if no other has its id.
    pub judges_lone_rows: bool,
    /// The words in which a row that a filter leaves out may undo another file's.
    pub outcomes: Option<&'static Vocabulary>,
    /// A column of dates that has no role.
    pub(super) dates: Option<Column>,
}

impl Key {
    /// The key of a table whose ids are in `id`. `roles` are its columns in use.
    pub fn new(table: &Table<'_>, roles: &Mapping, id: Option<IdColumn>) -> Self {
        let columns = || table.sample.columns.iter();
        let places = columns().filter(|column| id.is_some() && column.heading.is(PLACES));
        let places = places.map(|place| place.column).collect();
        // A deal that changes hands may change its office too.
        let (places, regions) = match id.map(|id| id.numbers) {
            Some(Numbers::Groups) => (places, Vec::new()),
            _ => (Vec::new(), places),
        };
        let is_dated = |&(role, column): &(Role, Column)| {
            role == DATE || role.holds == Holds::Times && table.sample.of(column).has_dates()
        };
        let evident = table.clues().candidates(DATE);
        let dates = columns()
            .filter(|column| column.has_dates() && !roles.0.iter().any(is_dated))
            .min_by_key(|column| (!evident.contains(&column.column), !column.heading.has(DATES)));
        let dates = dates.map(|dates| dates.column);
        Self { id, places, regions, dates, rows_add_up: true, ..Self::default() }
    }

    pub(super) fn numbers(&self, numbers: Numbers) -> bool {
        self.id.is_some_and(|id| id.numbers == numbers)
    }
}

impl IdColumn {
    /// The column that `--column` gives a role.
    pub fn chosen(table: &Table<'_>, role: Role, numbers: Numbers) -> Option<Self> {
        let clues = table.clues();
        let column = clues.is_chosen(role).then(|| clues.candidates(role).first().copied())??;
        Some(Self { column, numbers, is_chosen: true })
    }

    /// The column that is not in use, is headed as the ids of one of these `things`, and holds ids.
    pub fn evident(
        table: &Table<'_>,
        roles: &Mapping,
        things: Terms,
        numbers: Numbers,
    ) -> Option<Self> {
        Self::find(table, roles, numbers, |column| column.heading.is_id_of(things))
    }

    /// The column that is not in use, is headed `ID`, `Reference` or the like, and holds ids.
    pub fn bare(table: &Table<'_>, roles: &Mapping) -> Option<Self> {
        // Such a column may hold a customer's number or a product's code.
        Self::find(table, roles, Numbers::Rows, |column| {
            let is_headed = column.heading.is_exactly(IDS) || column.heading.is_id_of(REFERENCES);
            is_headed && 2 * column.distinct >= column.filled
        })
    }

    /// The column that is not in use and holds the names of these `things`, as `Deal Name` does.
    /// Names come back, so they tell rows apart only beside dates.
    pub fn of_names(table: &Table<'_>, roles: &Mapping, things: Terms) -> Option<Self> {
        table.sample.columns.iter().find(|column| column.has_dates())?;
        let is_it = |column: &&Profile| {
            column.heading.is(things)
                && column.heading.has(NAMES)
                && 4 * column.distinct >= column.filled
                && roles.0.iter().all(|&(_, taken)| taken != column.column)
        };
        let column = table.sample.columns.iter().find(is_it)?.column;
        Some(Self { column, numbers: Numbers::Rows, is_chosen: false })
    }

    fn find(
        table: &Table<'_>,
        roles: &Mapping,
        numbers: Numbers,
        is_wanted: impl Fn(&Profile) -> bool,
    ) -> Option<Self> {
        let is_free = |column: &&Profile| roles.0.iter().all(|&(_, taken)| taken != column.column);
        let columns = table.sample.columns.iter().filter(is_free);
        // An order that is not yet invoiced has no invoice's number.
        let best = (columns.filter(|column| is_wanted(column) && holds_ids(column)))
            .min_by_key(|column| (Reverse(column.filled), !column.heading.is_id()))?;
        Some(Self { column: best.column, numbers, is_chosen: false })
    }
}

/// `Invoice` may as well head a yes or a no, a date or an amount, and one value numbers nothing.
fn holds_ids(column: &Profile) -> bool {
    let is_code = |text: &&str| {
        let is_amount = text.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() <= 2);
        text.contains(|c: char| c.is_ascii_digit()) && !is_amount
    };
    let are_codes = matches!(column.content, Content::Text | Content::Number)
        && 2 * column.texts().filter(is_code).count() > column.texts().count();
    let is_constant = column.filled >= 10 && (column.distinct == 1 || column.is_flag());
    !is_constant && (column.heading.is_id() || are_codes)
}
