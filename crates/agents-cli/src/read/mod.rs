//! From each kind of input to sales.

mod amounts;
mod keys;
mod log;
mod seating;
mod table;

use report_io::table::{DATE, Role};

pub use log::log;
pub use table::TableReader;

const AGENT: Role = Role { name: "agent", synonyms: &["sales agent", "salesperson", "sales rep"] };
const VALUE: Role = Role { name: "value", synonyms: &["amount"] };
const REGION: Role = Role::new("region");
const SHIFT: Role = Role::new("shift");
const SALE: Role = Role::new("sale");
const TIME: Role = Role::new("time");

pub const ROLES: &[Role] = &[AGENT, VALUE, REGION, SHIFT, SALE, TIME, DATE];

fn warn_repeated_sale(id: &str, line: u64, notes: &mut report_io::Notes) {
    notes.warn("repeated-sale", line, || {
        format!(
            "the sale id {} was used before; both sales are counted",
            report_io::text::quote(id)
        )
    });
}
