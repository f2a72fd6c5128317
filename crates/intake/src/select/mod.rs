//! The passes that give rows their fates. `read/pipeline` runs them in the order of the reasons.

mod amendments;
mod compare;
mod export_days;
mod fates;
mod fill;
mod filter;
mod footer;
pub(crate) mod labels;
mod money;
mod period;
mod shape;
mod sums;
mod totals;
mod typos;

pub(crate) use amendments::{Amendment, on_rows};
pub(crate) use export_days::ExportDays;
pub use fates::{Fate, Fates, KeptRow, Outcome};
pub(crate) use fill::{Above, MergedLines};
pub(crate) use filter::Filtering;
pub use filter::{Failures, Filter};
pub(crate) use footer::Footer;
pub(crate) use labels::LabelSearch;
pub use money::Denomination;
pub(crate) use money::MoneyCheck;
pub use period::Coverage;
pub(crate) use period::{DateColumns, Dating};
pub(crate) use shape::{Extent, ShapeCheck};
pub use sums::GrandTotal;
pub(crate) use sums::Sums;
pub(crate) use totals::{TotalClues, TotalRules, Totals};
pub(crate) use typos::Typos;
