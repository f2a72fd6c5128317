//! What the tables of a run have shown so far.

use std::sync::Arc;

use record_parse::cell::DateOrder;

use super::lookup::Lookup;
use crate::checks::{Lookalikes, Remembered, Sample, Twin};
use crate::layout::{Column, DATE, Header};
use crate::notes::Notes;
use crate::select::{Coverage, Denomination, ExportDays, GrandTotal, Slips};
use crate::warning;

#[derive(Default)]
pub struct History {
    pub tables: Vec<TableRead>,
    pub denomination: Denomination,
    pub grand_totals: Vec<GrandTotal>,
    /// The dates of the rows that passed the filters, as far as they were read.
    pub coverage: Coverage,
    /// The first table in which a needed role had no column, to propose a command from.
    pub unmapped: Option<Arc<Sample>>,
    /// The rows that stand twice in a table that has dates and no ids. They may well be two.
    pub twins: Vec<Twin>,
    pub export_days: ExportDays,
    pub(crate) remembered: Remembered,
    /// How many inputs have been opened, and how many of them as tables and as workbooks.
    pub(crate) opened: usize,
    pub(crate) opened_tables: usize,
    pub(crate) opened_workbooks: usize,
    pub(crate) lookup: Option<Lookup>,
    pub(crate) lookalikes: Lookalikes,
    pub(crate) slips: Slips,
}

/// A column in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken {
    pub role: &'static str,
    pub column: Column,
    /// The role was only guessed, and nothing may fail for it.
    pub is_guess: bool,
}

pub struct TableRead {
    pub file: String,
    /// The order of its dates, if they had to show it.
    pub date_order: Option<DateOrder>,
    /// Whether no two of its counted rows name one person, as in a report that gives a name once.
    pub has_each_name_once: bool,
    pub(crate) header: Header,
    taken: Vec<Taken>,
    is_lookup: bool,
}

impl TableRead {
    /// Each role in use, and its header.
    pub fn roles(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.taken.iter().map(|taken| (taken.role, self.header.name(taken.column)))
    }
}

impl History {
    /// Warns if the table has other roles than the first: its rows would mean something else.
    pub(crate) fn meet(
        &mut self,
        file: &str,
        header: &Header,
        taken: &[Taken],
        date_order: Option<DateOrder>,
        is_lookup: bool,
        notes: &mut Notes,
    ) {
        let this = TableRead {
            file: file.to_owned(),
            date_order,
            has_each_name_once: false,
            header: header.clone(),
            taken: taken.to_vec(),
            is_lookup,
        };
        if let Some(first) = self.tables.iter().find(|table| table.is_lookup == is_lookup) {
            for (has, lacks) in [(first, &this), (&this, first)] {
                let is_lacking = |it: &&Taken| {
                    !it.is_guess
                        && it.role != DATE.name
                        && lacks.roles().all(|(role, _)| role != it.role)
                };
                if let Some(Taken { role, .. }) = has.taken.iter().find(is_lacking) {
                    notes.warn(warning::DIFFERENT_ROLES, header.line, || {
                        let (has, lacks) = (&has.file, &lacks.file);
                        format!(
                            "{has} has a column for `{role}` and {lacks} has none; if it should, \
                             add --column {role}=HEADER"
                        )
                    });
                }
            }
        }
        self.tables.push(this);
    }
}
