//! `agents`: the best sales agent of each region and shift.
//!
//! `read` turns each input into sales, and `tally` adds them up. `rules` says who is ahead, `rank`
//! applies that to each group, `payroll` works out what the rules of `pay` owe each agent, and
//! `report` describes the result.

mod args;
mod bridge;

mod explain;
mod money;
mod pay;
mod payroll;

mod quota;
mod rank;
mod read;
mod report;
mod roles;
mod rules;
mod sale;
mod settings;
mod shifts;
mod tally;
mod warnings;
mod words;
mod written;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::Result;
use report_io::Session;

use args::Args;
use report::Report;
use settings::Settings;

fn main() -> ExitCode {
    report_io::main(run)
}

fn run(args: &Args, mut session: Session<'_>) -> Result<ExitCode> {
    args.check()?;
    let settings =
        Settings { has_statements: session.output.wants_statements(), ..args.settings() };
    // Freeing each name would only delay the exit.
    let sales = ManuallyDrop::new(read::all(&settings, &mut session)?);
    let standings = rank::groups(&sales.tally, &settings, &session.intake.spec.period);
    if !session.wants_details() && !rank::rests_on_money(&standings, &settings) {
        session.intake.notes.withdraw(warnings::ABOUT_MONEY);
    }
    let report = Report::new(&sales, standings, &settings, &mut session)?;
    session.write(&report)
}
