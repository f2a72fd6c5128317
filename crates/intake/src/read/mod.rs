//! A run: its inputs in turn, and for each table the pipeline from its blocks to a tool's sink.

mod again;
mod columns;
mod driver;
mod finish;
mod history;
mod input;
mod log;
mod lookup;
mod once;
mod pipeline;
mod plan;
mod run;
mod setup;
mod sheets;
mod spelling;
mod table;
mod table_reading;
mod watch;

pub use columns::{Columns, LengthColumn, NameColumn, NumberColumn, Sink, TimeColumn};
pub use history::{FirstTable, History, TableRead};
pub use input::{Detect, Input};
pub use log::{Chunk, Log, LogReader, separator_to_blanks};
pub use plan::{DateUse, FromIds, Plan};
pub use run::{Form, Intake, Reading};
pub use table::Table;
