//! What goes from each block to the next.

use crate::column::Spellings;
use crate::layout::Header;
use crate::problem::Problem;
use crate::read::columns::Readers;
use crate::read::history::History;
use crate::select::{Above, Denomination, Footer, Sums};
use crate::text::{grouped, quote};

/// A column with more different names than this is almost surely the wrong one.
const MOST_NAMES: usize = 1_000_000;

/// What a block needs from those above it. Only this is serial.
#[derive(Default)]
pub(in crate::read) struct Carry {
    pub(super) has_ended: bool,
    pub sums: Sums,
    pub(super) above: Above,
    pub denomination: Denomination,
    pub footer: Footer,
    pub spellings: Spellings,
}

impl Carry {
    /// It starts from what the earlier tables showed.
    pub(in crate::read) fn new(history: &mut History, header_line: u64) -> Self {
        let mut denomination = history.denomination.clone();
        denomination.late_mark = None;
        let spellings = std::mem::take(&mut history.spellings);
        Self { denomination, spellings, footer: Footer::below(header_line), ..Self::default() }
    }

    /// Gives a block's new names the spelling that came first.
    pub(super) fn settle_names(
        &mut self,
        readers: &mut Readers,
        header: &Header,
    ) -> Result<(), Problem> {
        for (role, names) in &mut readers.names {
            if names.settle(role.name, &mut self.spellings) > MOST_NAMES {
                let (header, most) = (quote(header.name(names.column)), grouped(MOST_NAMES));
                return Err(Problem::new(format!(
                    "{header} holds more than {most} different names"
                ))
                .help(format!("is it the right column for the {}? Name another", role.name)));
            }
        }
        Ok(())
    }
}
