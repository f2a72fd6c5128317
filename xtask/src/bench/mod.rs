//! `cargo xtask bench`

mod cells;
mod exports;
mod measure;
mod rota;
mod workloads;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use xtask::{Binaries, cargo, root, succeed};

use cells::Style;
use exports::Ids;
use measure::{Contestant, Measured, race};
use workloads::{Job, Shape, Workload};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(clap::Args)]
pub struct Args {
    /// Lines of the queue log; the other workloads grow with it
    #[arg(long, default_value_t = 10_000_000, value_parser = clap::value_parser!(u64).range(1000..=30_000_000))]
    lines: u64,
    /// Runs of each command
    #[arg(long, default_value = "5")]
    rounds: std::num::NonZeroUsize,
    /// Only time forecasts and rotas
    #[arg(long)]
    rotas: bool,
    /// Only time what ids cost
    #[arg(long, conflicts_with = "rotas")]
    ids: bool,
    /// Only write the workloads
    #[arg(long, hide = true)]
    prepare: bool,
}

struct Bench {
    binaries: Binaries,
    directory: PathBuf,
    rounds: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let binaries = Binaries::build("release")?;
    let directory = binaries.workspace("bench")?;
    let bench = Bench { directory, binaries, rounds: args.rounds.get() };
    let usual =
        |job, percent| Workload { job, shape: Shape::Usual, lines: args.lines * percent / 100 };
    let (log, sales) = (usual(Job::Log, 100), usual(Job::Sales, 200));
    let (calls, deals) = (usual(Job::Calls, 50), usual(Job::Deals, 80));
    let workbook = usual(Job::Deals, 3).shaped(Shape::Workbook);
    if args.prepare {
        return workbook.files(&bench.directory).map(drop);
    }
    let rotas = || rota::run(&bench.binaries, &bench.directory, calls.lines, bench.rounds);
    if args.rotas {
        return rotas();
    }
    let ids = || bench.ids(usual(Job::Orders, 20), usual(Job::Rings, 20), deals);
    if args.ids {
        return ids();
    }
    // A child starts out with its parent's peak memory, and writing a workbook takes much.
    let prepare = ["bench", "--prepare", "--lines", &args.lines.to_string()];
    succeed(Command::new(std::env::current_exe()?).args(prepare))?;

    let engines = engines();
    let names: String = engines.iter().map(|name| format!("{name} | ")).collect();
    println!(
        "| Workload | Ours | {names}Speed-up |\n|---|---|{}---|",
        "---|".repeat(engines.len())
    );
    for workload in [
        calls,
        deals,
        deals.shaped(Shape::TwelveFiles),
        usual(Job::Centre, 50),
        usual(Job::Till, 50),
        usual(Job::Crm, 40),
        workbook,
        log,
        log.shaped(Shape::LongIds),
        log.shaped(Shape::ThreeTellers),
        log.shaped(Shape::Crlf),
        sales,
        sales.shaped(Shape::Crlf),
    ] {
        bench.against_engines(workload, &engines)?;
    }

    println!("\n| Run | Ours | Against | Ratio |\n|---|---|---|---|");
    bench.options(
        calls,
        &["-f json", "--by day", "--period 2025-Q4 --compare", "--zone Asia/Tokyo"],
    )?;
    bench.options(
        deals,
        &[
            "-f json",
            "--each month",
            "--period 2025 --compare",
            "--each week",
            "--missing none",
            "--fill-down 'Sales Rep'",
            "--header 1",
        ],
    )?;
    bench.options(deals.shaped(Shape::Written(Style::European)), &["--no-quotes"])?;
    bench.options(log, &["-f json"])?;
    bench.options(sales, &["-f json"])?;
    for workload in [calls, deals] {
        bench.spellings(workload)?;
    }
    bench.odd_cells(deals)?;
    for workload in [calls, deals, log, sales] {
        bench.scaling(workload)?;
    }
    bench.growth(log.shaped(Shape::NeverServed))?;
    for workload in [log, sales] {
        bench.small(workload)?;
    }

    println!();
    ids()?;
    println!();
    rotas()?;
    println!();
    succeed(cargo().args(["bench", "--quiet", "--package", "ranking", "--bench", "top_k"]))
}

/// The engines that are installed.
fn engines() -> Vec<&'static str> {
    let installed = |&(_, modules): &(&str, &str)| {
        let import = format!("import {}", modules.replace(' ', ", "));
        let found =
            Command::new(PYTHON).args(["-c", &import]).output().is_ok_and(|it| it.status.success());
        if !found {
            eprintln!(
                "going on without an engine; to install it: {PYTHON} -m pip install {modules}"
            );
        }
        found
    };
    let engines = [("DuckDB", "duckdb"), ("Polars", "polars fastexcel")];
    engines.into_iter().filter(installed).map(|(name, _)| name).collect()
}

impl Bench {
    fn ours(&self, workload: Workload, options: &str) -> Result<Contestant> {
        let mut command = self.command(workload);
        command.args(workload.files(&self.directory)?).args(shlex::Shlex::new(options));
        Ok(Contestant::new(command))
    }

    fn command(&self, workload: Workload) -> Command {
        let (tool, options) = workload.job.command();
        let mut command = self.binaries.command(tool);
        command.args(shlex::Shlex::new(options));
        command
    }

    fn against_engines(&self, workload: Workload, engines: &[&str]) -> Result<()> {
        let files = workload.files(&self.directory)?;
        // DuckDB needs a download to read a workbook.
        let can_read = |engine: &&&str| workload.shape != Shape::Workbook || **engine == "Polars";
        let mut contestants = vec![self.ours(workload, "")?];
        for engine in engines.iter().filter(can_read) {
            let mut command = Command::new(PYTHON);
            command.arg(root().join("xtask/src/bench/peers.py"));
            command.args([engine.to_lowercase(), workload.job.name()]).args(&files);
            contestants.push(Contestant { times_itself: true, ..Contestant::new(command) });
        }
        let results = race(&mut contestants, self.rounds)?;
        let (ours, theirs) = (&results[0], &results[1..]);
        let answer = workload.job.answer(&ours.answer()?);
        for result in theirs {
            ensure!(result.answer()? == answer, "the answers differ for {workload}");
        }

        let fastest = theirs.iter().map(|result| result.seconds).reduce(f64::min);
        let ratio =
            fastest.map_or("–".into(), |seconds| format!("{:.1}×", seconds / ours.seconds));
        let absent = "– | ".repeat(engines.len() - theirs.len());
        let cells: String = theirs.iter().map(|result| result.cell() + " | ").collect();
        let megabytes = workload.bytes(&self.directory)? / 1_000_000;
        println!("| {workload} ({megabytes} MB) | {} | {absent}{cells}{ratio} |", ours.cell());
        Ok(())
    }

    /// What more detailed reports cost.
    fn options(&self, workload: Workload, options: &[&str]) -> Result<()> {
        let all = [""].iter().chain(options).map(|options| self.ours(workload, options));
        let results = race(&mut all.collect::<Result<Vec<_>>>()?, self.rounds)?;
        for (options, result) in options.iter().zip(&results[1..]) {
            row(&format!("{workload}, `{options}`"), result, "the plain run", results[0].seconds);
        }
        Ok(())
    }

    /// The same table as other programs write it.
    fn spellings(&self, workload: Workload) -> Result<()> {
        let written = |style| workload.shaped(Shape::Written(style));
        let shapes = [workload, written(Style::European), written(Style::Quoted)];
        let all = shapes.iter().map(|&shape| self.ours(shape, ""));
        let results = race(&mut all.collect::<Result<Vec<_>>>()?, self.rounds)?;
        let bytes = |shape: Workload| shape.bytes(&self.directory).map(|bytes| bytes as f64);
        for (&shape, result) in shapes.iter().zip(&results).skip(1) {
            ensure!(result.answer()? == results[0].answer()?, "{shape} has another answer");
            let base = results[0].seconds * bytes(shape)? / bytes(workload)?;
            row(&shape.to_string(), result, "the plain shape, byte for byte", base);
        }
        Ok(())
    }

    /// What the index of ids costs.
    fn ids(&self, orders: Workload, rings: Workload, deals: Workload) -> Result<()> {
        const TOTALS: &str = "--column order-value=Amount";
        let numbered = |workload: Workload, ids| workload.shaped(Shape::Numbered(ids));
        let (each_row, no_ids) = (numbered(orders, Ids::EachRow), "the same with no ids");
        let [together, scattered] = [Ids::Together, Ids::Scattered];
        let of_orders = [
            (each_row, ""),
            (each_row, "--check"),
            (numbered(orders, together), TOTALS),
            (numbered(orders, scattered), TOTALS),
        ];
        let of_rings = [(numbered(rings, together), ""), (numbered(rings, scattered), "")];
        let of_deals = [(deals.shaped(Shape::TwelveFiles), "")];
        println!("| Run | Ours | Against | Ratio |\n|---|---|---|---|");
        for (base, against, runs) in [
            (orders, no_ids, &of_orders[..]),
            (rings, no_ids, &of_rings),
            (deals, "one file", &of_deals),
        ] {
            let all = [(base, "")].into_iter().chain(runs.iter().copied());
            let all = all.map(|(workload, options)| self.ours(workload, options));
            let results = race(&mut all.collect::<Result<Vec<_>>>()?, self.rounds)?;
            for ((workload, options), result) in runs.iter().zip(&results[1..]) {
                let label = format!("{workload}, `{options}`").replace(", ``", "");
                row(&label, result, against, results[0].seconds);
            }
        }
        Ok(())
    }

    fn odd_cells(&self, workload: Workload) -> Result<()> {
        let odd = workload.shaped(Shape::OddCells);
        let mut contestants = [self.ours(odd, "--refunds net")?, self.ours(workload, "")?];
        let results = race(&mut contestants, self.rounds)?;
        row(&odd.to_string(), &results[0], "the plain shape", results[1].seconds);
        Ok(())
    }

    /// Through a pipe, on one thread and two, and on a tenth of the input.
    fn scaling(&self, workload: Workload) -> Result<()> {
        let piped = workload.files(&self.directory)?.pop();
        let mut contestants = [
            self.ours(workload, "--threads 2")?,
            self.ours(workload, "--threads 1")?,
            Contestant { piped, ..Contestant::new(self.command(workload)) },
        ];
        let results = race(&mut contestants, self.rounds)?;
        let [two, one, piped] = [&results[0], &results[1], &results[2]];
        for result in [one, piped] {
            ensure!(result.answer()? == two.answer()?, "{workload} has several answers");
        }
        row(&format!("{workload}, through a pipe"), piped, "the file", two.seconds);
        // By Amdahl's law, two threads take the serial share and half of the rest.
        let serial = (2.0 * two.seconds / one.seconds - 1.0).max(0.0);
        let against = format!("two threads: {:.0}% is serial", 100.0 * serial);
        row(&format!("{workload}, one thread"), one, &against, two.seconds);
        self.growth(workload)
    }

    fn growth(&self, workload: Workload) -> Result<()> {
        let tenth = Workload { lines: workload.lines / 10, ..workload };
        let results = race(&mut [self.ours(workload, "")?, self.ours(tenth, "")?], self.rounds)?;
        row(&workload.to_string(), &results[0], "a tenth of the input", results[1].seconds);
        Ok(())
    }

    fn small(&self, workload: Workload) -> Result<()> {
        let small = Workload { lines: 10_000, ..workload };
        let mut contestants = [self.ours(small, "")?, wc(&small.files(&self.directory)?)];
        let results = race(&mut contestants, 40 * self.rounds)?;
        row(&format!("{workload}, 10,000 lines"), &results[0], "`wc -l`", results[1].seconds);
        Ok(())
    }
}

fn wc(files: &[PathBuf]) -> Contestant {
    let mut command = Command::new("wc");
    command.arg("-l").args(files);
    Contestant::new(command)
}

fn row(label: &str, result: &Measured, against: &str, seconds: f64) {
    println!("| {label} | {} | {against} | {:.1}× |", result.cell(), result.seconds / seconds);
}
