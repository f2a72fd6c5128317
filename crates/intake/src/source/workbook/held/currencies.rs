//! The currency, or the `%`, of each cell that shows one, which calamine does not give.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::problem::Problem;
use crate::source::cell::PER_CENT;
use crate::source::workbook::grid::Coordinates;

pub(super) struct Currencies {
    /// Indexes into `names`, which start with `%`.
    cells: HashMap<Coordinates, usize>,
    names: IndexSet<String>,
    /// How the first currency is shown, if that is a code.
    pub first_sign: Option<String>,
}

impl Default for Currencies {
    fn default() -> Self {
        Self { cells: HashMap::new(), names: [PER_CENT.to_owned()].into(), first_sign: None }
    }
}

impl Currencies {
    pub(super) fn insert(&mut self, at: Coordinates, currency: &str) -> Result<(), Problem> {
        let known = self.names.get_index_of(currency);
        let index = known.unwrap_or_else(|| self.names.insert_full(currency.to_owned()).0);
        self.cells.insert(at, index);
        Ok(())
    }

    pub(super) fn has_currency(&self) -> bool {
        self.names.len() > 1
    }

    pub(super) fn get(&self, at: Coordinates) -> Option<&str> {
        match (*self.cells.get(&at)?, &self.first_sign) {
            (1, Some(sign)) => Some(sign),
            (index, _) => Some(&self.names[index]),
        }
    }
}
