//! Delimited text and workbooks, as blocks of rows. Nothing here knows what a cell means.

mod batch;
mod block;
mod blocks;
mod bytes;
mod cell;
mod search;
mod split;
mod text;
mod workbook;

pub(crate) use batch::Batch;
pub use block::{Block, Cells};
pub(crate) use blocks::{BlockWorker, Source};
pub(crate) use bytes::{Bounds, CellBytes, ColumnBytes, WINDOW, is_value};
pub use cell::Cell;
pub(crate) use search::CellSearch;
pub use split::Dialect;
pub use text::read_both_ways;
pub(crate) use text::{ReadLines, line_ends};
pub(crate) use workbook::{Merged, WorkbookFile};
