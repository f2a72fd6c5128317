//! What a table's columns are: the options, the header, and the roles that a tool gives them.

mod condition;
mod header;
mod mapping;
mod role;
mod row;
pub mod search;
mod shape;
mod spec;
mod spelling;

pub use condition::{Condition, Operator};
pub(crate) use header::key;
pub use header::{Column, Header};
pub use mapping::Mapping;
pub use role::{DATE, Holds, Role, Unasked};
pub use row::{Row, Rows};
pub(crate) use shape::{RowKind, Shape, is_figure};
pub use spec::{Assignment, HeaderRow, SameId, TableSpec};
pub(crate) use spelling::{DateEvidence, Mark, MarkEvidence, implies_point};
