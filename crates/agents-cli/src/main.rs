//! `agents`: the best sales agent of each region and shift.
//!
//! `read` turns inputs into sales, `tally` adds them up, `rules` compares agents, and `report`
//! ranks and renders.

mod args;
mod detect;
mod money;
mod read;
mod report;
mod rules;
mod shifts;
mod tally;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use report_io::input::Typing;
use report_io::table::Role;
use report_io::{Options, Output, Problem, Run, Source, Tool};

use args::Args;
use read::TableReader;
use report::Report;
use tally::Tally;

fn main() -> ExitCode {
    report_io::main::<Args>()
}

impl Tool for Args {
    type Report = Report;

    const ROLES: &'static [Role] = read::ROLES;
    const TYPING: Typing = Typing { prompt: "a sales file", is_last: |_| false };

    fn options(&self) -> &Options {
        &self.options
    }

    fn other_input(&self) -> Option<&Path> {
        self.roster.as_deref()
    }

    fn report(&self, run: &mut Run<'_>, _: &Output) -> Result<Report> {
        let (mut tally, mut tables) = (Tally::default(), TableReader::new(self));
        if let Some(path) = &self.roster {
            run.read_lookup(path, |table, notes| tables.read_roster(table, notes))?;
        }
        run.read_inputs(detect::kind, |source, notes| match (source, self.table_option()) {
            (Source::Log(_), Some(option)) => Err(Problem::not_a_table(option)),
            (Source::Log(log), None) => read::log(log, self.options.check, &mut tally, notes),
            (Source::Table(table), _) => tables.read_sales(table, &mut tally, notes),
        })?;
        ensure!(
            !tally.overflowed,
            "a total needs more than 38 digits; round the values to fewer decimals"
        );
        tables.finish(&mut run.notes, &mut run.settings);

        let rules = self.rank_by.iter().map(|rule| rule.name()).chain(["id"]);
        run.settings.list("rank_by", rules);
        run.settings.add(
            "min_sales",
            self.min_sales,
            (self.min_sales > 0).then(|| self.min_sales.to_string()),
        );
        Ok(Report::new(&tally, self, &mut run.notes))
    }
}
