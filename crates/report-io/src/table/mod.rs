//! Tables: CSV and its kin, and workbooks.

mod delimited;
mod header;
mod options;
mod period;
mod read;
mod roles;
mod row;
mod select;
mod tables;
mod workbook;
mod workbook_cell;
mod workbook_zip;

pub use header::Header;
pub use options::{Condition, TableOptions};
pub use read::Table;
pub use roles::{DATE, Role};
pub use row::{Column, Row};
pub use select::{Batch, Filter};
pub(crate) use tables::{Purpose, Tables};
