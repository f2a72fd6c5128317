//! `agents`: the best sales agent of each region and shift.
//!
//! Start with `log`, the job on a sales file. `read` opens each input, and turns a table into
//! sales, which `tally` adds up. `rules` says who is ahead, `rank`
//! applies that to each group, `pay` works out what each agent is owed, and
//! `report` describes the result.

mod args;
mod bridge;
mod explain;
mod log;
mod pay;
mod quota;
mod rank;
mod read;
mod regions;
mod report;
mod roles;
mod rules;
mod sale;
mod settings;
mod shifts;
mod sold;
mod tally;
mod warnings;
mod words;
mod written;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::Result;
use report_io::Session;
use report_io::format::Format;

use args::Args;
use pay::due::{self, Payroll};
use report::Report;
use settings::Settings;

fn main() -> ExitCode {
    report_io::main(run)
}

fn run(args: &Args, mut session: Session<'_>) -> Result<ExitCode> {
    args.check()?;
    let output = &session.output;
    let settings = Settings {
        has_statements: output.wants_statements(),
        shows_bridge: [Format::Table, Format::Json, Format::Html, Format::Xlsx]
            .into_iter()
            .any(|format| output.wants(format)),
        ..args.settings()
    };
    let paid = due::read_paid(&settings, &mut session)?;
    // Freeing each name would only delay the exit.
    let sales = ManuallyDrop::new(read::all(&settings, &mut session)?);
    let standings = rank::groups(&sales.tally, &settings, &session.intake.spec.period);
    if !session.wants_details() && !rank::rests_on_money(&standings, &settings) {
        warnings::withdraw_about_money(&mut session.intake.notes);
    }
    let payroll = Payroll::new(&sales, &paid, &settings, &mut session)?;
    let report = Report::new(&sales, standings, payroll.as_ref(), &settings, &mut session)?;
    session.write(&report)
}
