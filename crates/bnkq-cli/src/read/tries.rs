//! The rows of one visit, such as the phones that a call rang in turn.
//!
//! The visit is that of its best row: one that was served, then one with talk time, then the
//! earliest. It waits from the earliest joining of them all.

use intake::Table;
use intake::ids::{Group, IdColumn, IdRow, Key, Numbers, Rule, in_order};
use intake::layout::{Column, Mapping};
use intake::text::has_nonzero_digit;
use intake::words::{Heading, PHONE_LINES, Terms, terms};

use crate::roles::{BRANCH, HANDLE, VISIT};
use crate::visit::{Outcome, Visit};
use crate::words;

/// What a machine at the door numbers. Each service may have its own roll, which soon starts again.
const TICKETS: Terms = terms("ticket token turno senha");

/// The most seconds between the joinings of two rows of one call.
const NEXT_LEG: i64 = 3600;
/// A customer who was not served at one counter is called to the next within so many seconds.
const NEXT_TRY: i64 = 300;

/// Which of a day's rows with one id are one visit.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tries {
    /// The ids, if there are any, number rows.
    #[default]
    None,
    All,
    OfCall,
    OfTicket,
}

/// The quantity of a row is the second of the business day at which it joined, or negative.
#[derive(Clone, Copy, Default)]
pub struct Try {
    is_served: bool,
    has_talk: bool,
    /// How long it waited before it left.
    waited: Option<u32>,
}

impl Try {
    #[inline]
    pub(super) fn new(outcome: Outcome, talk: Option<&str>) -> Self {
        Self {
            is_served: matches!(outcome, Outcome::Served { .. }),
            has_talk: talk.is_some_and(has_nonzero_digit),
            waited: if let Outcome::Left { waited } = outcome { waited } else { None },
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verdict {
    #[default]
    Alone,
    /// Another row stands for its visit.
    Other,
    /// It stands for a visit that joined so many seconds `earlier`, and that `waited` so long if it
    /// left.
    Best { earlier: u32, waited: Option<u32> },
}

/// The key of a table of visits, and its rule.
pub(super) fn key(table: &Table<'_>, roles: &Mapping) -> (Key, Tries) {
    let (id, tries) = id_column(table, roles).unzip();
    let mut key = Key::new(table, roles, id);
    let tries = tries.unwrap_or_default();
    let own_numbers = match tries {
        Tries::None | Tries::All => terms(""),
        Tries::OfCall => PHONE_LINES,
        Tries::OfTicket => words::TYPES,
    };
    key.places.extend(headed(table, |heading| heading.has(own_numbers)));
    key.places.extend(roles.get(BRANCH).filter(|_| id.is_some()));
    key.group_role = Some(VISIT);
    (key.noun, key.person, key.quantity) = ("visit", "teller", "time");
    (key.is_daily, key.rows_add_up) = (true, tries == Tries::None);
    (key, tries)
}

fn id_column(table: &Table<'_>, roles: &Mapping) -> Option<(IdColumn, Tries)> {
    if table.clues().is_off(VISIT) {
        return None;
    }
    let chosen = IdColumn::chosen(table, VISIT, Numbers::Groups).map(|id| (id, Tries::All));
    let evident =
        |things, tries| Some((IdColumn::evident(table, roles, things, Numbers::Groups)?, tries));
    let grouping = chosen.or_else(|| evident(VISIT.words, Tries::OfCall));
    let grouping = grouping.or_else(|| evident(TICKETS, Tries::OfTicket));
    grouping.or_else(|| Some((IdColumn::bare(table, roles)?, Tries::None)))
}

/// The column of talk times, which even a report that shows none must look at.
pub(super) fn talk_column(table: &Table<'_>) -> Option<Column> {
    let mut columns = table.clues().candidates(HANDLE);
    columns.extend(headed(table, |heading| heading.is(HANDLE.words)));
    columns.first().copied().filter(|_| !table.clues().is_off(HANDLE))
}

fn headed(table: &Table<'_>, is_wanted: impl Fn(&Heading) -> bool) -> Vec<Column> {
    let columns = table.sample.columns.iter().filter(|column| is_wanted(&column.heading));
    columns.map(|column| column.column).collect()
}

impl Rule for Tries {
    type Detail = Try;
    type Verdict = Verdict;

    fn judge(&self, group: &mut Group<'_, Self>) {
        let rows = group.rows;
        in_order(
            rows.len(),
            |row| rows[row].quantity,
            |sorted| {
                let visits =
                    sorted.chunk_by(|&first, &next| self.are_one(&rows[first], &rows[next]));
                for visit in visits.filter(|visit| visit.len() > 1) {
                    let merit =
                        |row: &&usize| (rows[**row].detail.is_served, rows[**row].detail.has_talk);
                    let best = *visit.iter().rev().max_by_key(merit).unwrap_or(&visit[0]);
                    let joined = |row: usize| u32::try_from(rows[row].quantity.0).ok();
                    let first = visit.iter().find_map(|&row| joined(row)).unwrap_or(0);
                    let gave_up =
                        |&row: &usize| Some(joined(row)?.saturating_add(rows[row].detail.waited?));
                    let waited = visit.iter().filter_map(gave_up).max().map(|last| last - first);
                    visit.iter().for_each(|&row| group.rulings[row].verdict = Verdict::Other);
                    let earlier = joined(best).map_or(0, |own| own - first);
                    group.rulings[best].verdict = Verdict::Best { earlier, waited };
                }
            },
        );
    }
}

impl Tries {
    fn are_one(self, first: &IdRow<Try>, next: &IdRow<Try>) -> bool {
        let gap = if first.quantity.0 < 0 { 0 } else { next.quantity.0 - first.quantity.0 };
        match self {
            Self::None => false,
            Self::All => true,
            Self::OfCall => gap <= NEXT_LEG,
            // Another file may be another branch's, with its own roll of tickets.
            Self::OfTicket => {
                gap == 0 || gap <= NEXT_TRY && !first.detail.is_served && first.table == next.table
            }
        }
    }
}

impl Verdict {
    /// Makes a row's visit that of all its rows. Returns `false` if another row stands for it.
    #[inline]
    pub(super) fn apply(self, visit: &mut Visit) -> bool {
        if let (Self::Best { earlier, waited }, Some(joined)) = (self, visit.joined) {
            visit.joined = Some(joined.wrapping_add(-i64::from(earlier)));
            match &mut visit.outcome {
                Outcome::Served { wait: Some(wait), .. } => *wait = wait.saturating_add(earlier),
                Outcome::Left { waited: own } => *own = waited,
                _ => {}
            }
        }
        self != Self::Other
    }
}
