//! Delimited text and workbooks, as rows of cells.

mod batch;
mod cell;
mod workbook;

pub use batch::Batch;
pub use cell::Cell;
