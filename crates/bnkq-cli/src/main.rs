//! `bnkq`: the busiest tellers of a queue log.
//!
//! `read` turns each input into visits, through `pairing` where a customer has two records.
//! `tally` counts them, `rank` finds the busiest tellers, and `report` describes the result.

mod args;
mod fast;
mod hours;
mod pairing;
mod propose;
mod rank;
mod read;
mod report;
mod staffing;
mod tally;
mod visit;
mod wait;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::Result;
use report_io::Session;

use args::Args;
use report::Report;

fn main() -> ExitCode {
    report_io::main(run)
}

fn run(args: &Args, mut session: Session<'_>) -> Result<ExitCode> {
    // Freeing each list would only delay the exit.
    let visits = ManuallyDrop::new(read::all(args, &mut session)?);
    let busiest = rank::busiest(&visits.now, args.options.top, args.options.ties);
    let report = Report::new(&visits, busiest, args, &mut session)?;
    session.write(&report)
}
