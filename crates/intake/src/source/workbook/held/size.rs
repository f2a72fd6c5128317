//! The limits on a workbook that is held whole, checked before calamine reads it.

use crate::problem::Problem;
use crate::source::workbook::problems::too_large;

/// calamine holds the sheets of an .xls or .ods as rectangles, empty cells included.
pub(super) const MAX_CELLS: usize = 5_000_000;

/// How much calamine would hold.
#[derive(Default)]
pub(super) struct HeldSize {
    pub cells: u64,
    pub text: u64,
}

impl HeldSize {
    pub(super) fn check(&self) -> Result<(), Problem> {
        if self.cells > MAX_CELLS as u64 {
            return Err(too_many_cells());
        }
        if self.text > 256 << 20 {
            return Err(too_large("holds over 256 MiB of text"));
        }
        Ok(())
    }
}

pub(super) fn too_many_cells() -> Problem {
    Problem::new("spans over 5,000,000 cells").help("save it as .xlsx, or the sheet as CSV")
}
