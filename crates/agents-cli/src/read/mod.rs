//! From each kind of input to sales, and from those to one tally.

mod columns;
pub mod detect;
mod log;
mod regions;
mod roster;
mod table;
mod written;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use foldhash::HashSet;
use intake::table::{DATE, Role};
use intake::text::{listed, quote, shell};
use intake::{Input, Intake, Kind, Notes, Problem, Reason};
use report_io::Session;

use crate::args::Args;
use crate::explain::Explained;
use crate::rules::Rule;
use crate::shifts::Starts;
use crate::tally::Tally;
pub use columns::Headings;
use regions::Regions;
use roster::Roster;

pub const AGENT: Role =
    Role { name: "agent", headers: &["agent", "sales agent", "salesperson", "sales rep"] };
pub const VALUE: Role = Role { name: "value", headers: &["value", "amount"] };
pub const REGION: Role = Role { name: "region", headers: &["region"] };
pub const SHIFT: Role = Role { name: "shift", headers: &["shift"] };
const SALE: Role = Role { name: "sale", headers: &["sale"] };
pub const TIME: Role = Role { name: "time", headers: &["time"] };
pub const QUOTA: Role = Role { name: "quota", headers: &["quota"] };
// These change what a sale is, so no header takes them unasked.
pub const ORDER: Role = Role { name: "order", headers: &[] };
pub const QUANTITY: Role = Role { name: "quantity", headers: &[] };

pub const ROLES: &[Role] = &[AGENT, VALUE, REGION, SHIFT, SALE, TIME, DATE, ORDER, QUANTITY, QUOTA];

/// What the inputs hold.
pub struct Sales {
    pub tally: Tally,
    /// The rows of the agent that `--explain` names.
    pub explained: Vec<Explained>,
    pub headings: Headings,
    /// Set once a shift has been derived from a time.
    pub starts: Option<Starts>,
    pub has_quotas: bool,
    roster: Option<Roster>,
    regions: Regions,
    /// What the lost rows say under the headers of `--won`.
    lost_as: BTreeSet<String>,
    /// A `--where` on one of those headers.
    stage_filter: Option<String>,
    /// Under `--check`, the sales of the tables read so far.
    earlier_ids: HashSet<table::SaleId>,
}

pub fn all(args: &Args, session: &mut Session<'_>) -> Result<Sales> {
    let wants_details = session.wants_details();
    let intake = &mut session.intake;
    let mut sales = Sales {
        tally: Tally::new(args.refunds),
        explained: Vec::new(),
        headings: Headings::default(),
        starts: None,
        has_quotas: false,
        roster: None,
        regions: Regions::default(),
        lost_as: BTreeSet::new(),
        stage_filter: None,
        earlier_ids: HashSet::default(),
    };
    if let Some(path) = &args.roster {
        let read = intake.open_lookup(path).and_then(|table| roster::read(table, args, &mut sales));
        intake.close(read)?;
    }
    for path in intake.inputs.clone() {
        let read = sales.read(&path, args, wants_details, intake);
        intake.close(read)?;
    }
    intake.finish()?;
    sales.finish(args, &mut intake.notes);
    sales.warn_of_none_lost(intake);
    let uses_quotas = wants_details || args.rank_by.contains(&Rule::Attainment);
    if let Some(roster) = sales.roster.as_ref().filter(|_| uses_quotas) {
        let currency = intake.history.denomination.currency.as_deref();
        roster.warn_of_other_currency(currency, &mut intake.notes);
    }
    ensure!(!sales.tally.overflowed, crate::report::TOO_MANY_DIGITS);
    Ok(sales)
}

impl Sales {
    fn read(
        &mut self,
        path: &Path,
        args: &Args,
        wants_dates: bool,
        intake: &mut Intake,
    ) -> Result<(), Problem> {
        let file = intake::open::name(path);
        match (intake.open(path, detect::form)?, args.table_option()) {
            (Input::Log(_), Some(option)) => Err(Problem::not_a_table(option)),
            (Input::Log(log), None) => log::read(log, &file, args, self),
            (Input::Table(table), _) => {
                let dates = table::read(table, args, wants_dates, self)?;
                intake.history.coverage.merge(dates);
                self.regions.meet_unnumbered(&self.tally, &mut intake.notes);
                Ok(())
            }
        }
    }

    fn finish(&mut self, args: &Args, notes: &mut Notes) {
        let doubtful = self.tally.close_orders();
        if let Some(first) = doubtful.iter().min() {
            notes.warn_of(doubtful.len() as u64, Kind::NotPositive, None, || {
                let id = quote(&first.id);
                if first.has_positive_row {
                    format!(
                        "the order {id} adds up to zero or less, and counts as a sale; if it was \
                         refunded or cancelled, leave it out with --where"
                    )
                } else {
                    not_positive(&format!("the order {id}, with no row above zero,"))
                }
            });
        }
        if self.lost_as.len() > 1 {
            notes.warn(Kind::OpenDeals, None, || {
                let values = listed(self.lost_as.iter().map(|value| quote(value)), 8);
                format!(
                    "{values} all count as lost; leave deals that are still open out with --where"
                )
            });
        }
        if let Some(roster) = &self.roster {
            roster.finish(args, &mut self.tally, notes);
        }
    }

    fn warn_of_none_lost(&self, intake: &mut Intake) {
        let is_sifted = intake.rows.counted > 0 && intake.rows.left_out(Reason::Filter) > 0;
        let is_all_won = is_sifted && self.lost_as.is_empty();
        if let Some(condition) = self.stage_filter.as_ref().filter(|_| is_all_won) {
            intake.notes.warn(Kind::NoneLost, None, || {
                format!(
                    "no lost deal is left after --where {}, so every win rate is 100%; let the \
                     lost deals through as well",
                    shell(condition)
                )
            });
        }
    }
}

fn not_positive(what: &str) -> String {
    format!(
        "{what} counts as a sale; if it is a refund, add --refunds net, and if a lost deal, leave \
         it out with --where"
    )
}

fn warn_repeated_sale(id: &str, line: u64, notes: &mut Notes) {
    notes.warn(Kind::RepeatedSale, line, || {
        format!("the sale id {} was used before; both sales are counted", quote(id))
    });
}
