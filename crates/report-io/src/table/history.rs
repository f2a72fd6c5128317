//! What the tables of a run have shown so far.

use super::header::Header;
use super::roles::DATE;
use crate::Notes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Main,
    /// A table that describes what the main ones name.
    Lookup,
}

#[derive(Default)]
pub(super) struct History {
    pub opened: usize,
    /// Those that `--sheet` applied to.
    pub workbooks: usize,
    pub read: Vec<Read>,
    /// Rows of main tables, before and after the filters.
    pub offered: u64,
    pub chosen: u64,
}

pub(super) struct Read {
    pub file: String,
    pub header: Header,
    /// Roles and their headers.
    pub roles: Vec<(&'static str, String)>,
    purpose: Purpose,
}

impl History {
    pub(super) fn lookups(&self) -> impl Iterator<Item = &Header> {
        self.read.iter().filter(|read| read.purpose == Purpose::Lookup).map(|read| &read.header)
    }

    /// Warns if the table has other roles than the first: its rows would mean something else.
    pub(super) fn meet(
        &mut self,
        file: String,
        header: &Header,
        roles: Vec<(&'static str, String)>,
        purpose: Purpose,
        notes: &mut Notes,
    ) {
        let this = Read { file, header: header.clone(), roles, purpose };
        if let Some(first) = self.read.iter().find(|read| read.purpose == purpose) {
            for (has, lacks) in [(first, &this), (&this, first)] {
                let is_lacking = |role: &&str| {
                    *role != DATE.name && lacks.roles.iter().all(|(other, _)| other != role)
                };
                if let Some(role) = has.roles.iter().map(|(role, _)| *role).find(is_lacking) {
                    notes.warn("different-roles", header.line, || {
                        let (has, lacks) = (&has.file, &lacks.file);
                        format!(
                            "{has} has a column for `{role}` and {lacks} has none; if it should, \
                             add --column {role}=HEADER"
                        )
                    });
                }
            }
        }
        self.read.push(this);
    }
}
