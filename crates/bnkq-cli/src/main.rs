//! `bnkq`: the busiest tellers of a queue log.
//!
//! `read` turns each input into visits, by way of `log` for the original format.
//! `tally` counts them, `rank` finds the busiest tellers, and `report` describes the result.
//! Under `--staff`, `planning` finds the tellers that a goal takes.

mod args;
mod clock;
mod closed;
mod hours;
mod log;
mod parallel;
mod planning;

mod rank;
mod read;
mod report;
mod roles;
mod settings;
mod share;
mod shift;
mod tally;
mod unit;
mod visit;
mod wait;
mod warnings;
mod week;
mod words;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::Result;
use report_io::Session;

use args::Args;
use planning::Planning;
use report::Report;

fn main() -> ExitCode {
    report_io::main(run)
}

fn run(args: &Args, mut session: Session<'_>) -> Result<ExitCode> {
    args.check()?;
    let settings = args.settings();
    // Freeing each list would only delay the exit.
    let visits = ManuallyDrop::new(read::all(&settings, &mut session)?);

    let busiest = rank::busiest(&visits.now, settings.top, settings.ties);
    let plan = |goal| Planning::new(&visits.now, &visits.rota, goal, &settings, session.intake);
    let planning = settings.staff.map(plan).transpose()?;
    let report = Report::new(&visits, busiest, planning.as_ref(), &settings, &mut session)?;
    session.write(&report)
}
