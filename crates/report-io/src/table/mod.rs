//! Tables: CSV and its kin, and workbooks.

mod delimited;
mod filter;
mod header;
mod history;
mod options;
mod period;
mod read;
mod roles;
mod row;
mod select;
mod tables;
mod totals;
mod workbook;
mod workbook_cell;
mod workbook_zip;

pub use filter::Filter;
pub use header::Header;
pub(crate) use history::Purpose;
pub use options::{Condition, TableOptions};
pub use period::Period;
pub use read::Table;
pub use roles::{DATE, Role};
pub use row::{Column, Row};
pub use select::Batch;
pub(crate) use tables::Tables;
