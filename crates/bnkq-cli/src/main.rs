//! `bnkq`: the busiest tellers of a queue log.
//!
//! `read` turns inputs into visits, through `queues` where arrivals and departures need pairing.
//! `tally` counts them, and `report` ranks and renders.

mod args;
mod detect;
mod hours;
mod id;
mod queues;
mod read;
mod report;
mod tally;
mod waiting;
mod waits;

use std::process::ExitCode;

use anyhow::Result;
use record_parse::queue::{Line, parse_line};
use report_io::format::Format;
use report_io::input::Typing;
use report_io::table::Role;
use report_io::{Options, Output, Problem, Run, Source, Tool, Usage};

use args::{Args, By};
use hours::Opening;
use report::Report;
use tally::Tally;

fn main() -> ExitCode {
    report_io::main::<Args>()
}

impl Tool for Args {
    type Report = Report;

    const ROLES: &'static [Role] = read::ROLES;
    const TYPING: Typing = Typing {
        prompt: "a queue log up to ENDOFINPUT",
        is_last: |line| matches!(parse_line(line), Ok(Line::End)),
    };

    fn options(&self) -> &Options {
        &self.options
    }

    fn report(&self, run: &mut Run<'_>, output: &Output) -> Result<Report> {
        if self.by == By::Hour && output.wants(Format::Plain) {
            return Err(Usage("--by hour has no plain form; add -f csv or -f table".into()).into());
        }
        let mut tally = Tally::new(output.wants_details());
        let mut opening = self.hours;
        run.read_inputs(detect::kind, |source, notes| match source {
            Source::Log(_) if !self.served_if.is_empty() => {
                Err(Problem::not_a_table("--served-if"))
            }
            Source::Log(log) => {
                read::log(log, *opening.get_or_insert(Opening::BANK), &mut tally, notes)
            }
            Source::Table(table) => read::table(table, self, &mut tally, notes),
        })?;

        run.settings.list("served_if", &self.served_if);
        run.settings.add("days", tally.days.count(), Some(tally.days.count().to_string()));
        run.settings.text("hours", opening);
        let target = report_io::sheet::duration(self.target.into()) + "; leaving counts as a miss";
        run.settings.add("target", self.target, Some(target));
        run.settings.list("rank_by", ["served", "name"]);
        Ok(Report::new(&tally, opening.unwrap_or(Opening::ALWAYS), self))
    }
}
