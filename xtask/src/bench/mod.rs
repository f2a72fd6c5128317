//! `cargo xtask bench`

mod measure;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use xtask::{Binaries, cargo, root, succeed};

use measure::{Contestant, Measured, race};
use workloads::{Shape, Workload};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(clap::Args)]
pub struct Args {
    /// Lines of the queue log; the sales have twice as many
    #[arg(long, default_value_t = 10_000_000, value_parser = clap::value_parser!(u64).range(100..))]
    lines: u64,
    /// Runs of each command
    #[arg(long, default_value = "5")]
    rounds: std::num::NonZeroUsize,
}

struct Bench {
    binaries: Binaries,
    directory: PathBuf,
    rounds: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let binaries = Binaries::build("release")?;
    let bench =
        Bench { directory: binaries.workspace("bench")?, binaries, rounds: args.rounds.get() };
    let queue = |shape| Workload { tool: "bnkq", shape, lines: args.lines };
    let sales = |shape| Workload { tool: "agents", shape, lines: 2 * args.lines };

    let engines = engines();
    println!(
        "| Workload | Ours | {}Speed-up |",
        engines.iter().map(|name| format!("{name} | ")).collect::<String>()
    );
    println!("|---|---|{}---|", "---|".repeat(engines.len()));
    for (label, workload) in [
        ("bnkq", queue(Shape::Usual)),
        ("bnkq, 30-byte ids", queue(Shape::LongIds)),
        ("bnkq, three tellers", queue(Shape::ThreeTellers)),
        ("bnkq, CRLF", queue(Shape::Crlf)),
        ("agents", sales(Shape::Usual)),
        ("agents, sequential ids", sales(Shape::SequentialIds)),
        ("agents, CRLF", sales(Shape::Crlf)),
        ("agents, one CSV table", sales(Shape::Csv)),
    ] {
        bench.against_engines(label, workload, &engines)?;
    }

    println!("\n| Run | Ours | Against | Time ratio |\n|---|---|---|---|");
    bench.variations(queue(Shape::Usual))?;
    bench.growth("bnkq, nobody served", queue(Shape::NeverServed))?;
    bench.variations(sales(Shape::Usual))?;

    println!();
    succeed(cargo().args(["bench", "--quiet", "--package", "ranking", "--bench", "top_k"]))
}

/// The engines that are installed.
fn engines() -> Vec<&'static str> {
    let installed = |engine: &&str| {
        let module = engine.to_lowercase();
        let import = Command::new(PYTHON).args(["-c", &format!("import {module}")]).output();
        let found = import.is_ok_and(|output| output.status.success());
        if !found {
            eprintln!("going on without {engine}; to install it: {PYTHON} -m pip install {module}");
        }
        found
    };
    ["DuckDB", "Polars"].into_iter().filter(installed).collect()
}

impl Bench {
    fn ours(&self, workload: Workload, args: &[&str]) -> Result<Contestant> {
        let mut command = self.binaries.command(workload.tool);
        command.arg(workload.file(&self.directory)?).args(args);
        Ok(Contestant::new(command))
    }

    fn against_engines(&self, label: &str, workload: Workload, engines: &[&str]) -> Result<()> {
        let file = workload.file(&self.directory)?;
        let job = if workload.shape == Shape::Csv { "table" } else { workload.tool };
        let mut contestants = vec![self.ours(workload, &[])?];
        for engine in engines {
            let mut command = Command::new(PYTHON);
            command
                .arg(root().join("xtask/src/bench/peers.py"))
                .args([&engine.to_lowercase(), job])
                .arg(&file);
            contestants.push(Contestant { times_itself: true, ..Contestant::new(command) });
        }
        let results = race(&mut contestants, self.rounds)?;
        let (ours, theirs) = (&results[0], &results[1..]);
        for (engine, result) in engines.iter().zip(theirs) {
            ensure!(
                result.answer == ours.answer,
                "{engine} has another answer for {}",
                file.display()
            );
        }
        let fastest = theirs.iter().map(|result| result.seconds).reduce(f64::min);
        let ratio =
            fastest.map_or("–".into(), |seconds| format!("{:.1}×", seconds / ours.seconds));
        let cells: String = results.iter().map(|result| cell(result) + " | ").collect();
        println!("| {label} ({} MB) | {cells}{ratio} |", file.metadata()?.len() / 1_000_000);
        Ok(())
    }

    /// The tool against itself and `wc -l`.
    fn variations(&self, workload: Workload) -> Result<()> {
        let (tool, file) = (workload.tool, workload.file(&self.directory)?);
        let piped = Contestant {
            piped: Some(file.clone()),
            ..Contestant::new(self.binaries.command(tool))
        };
        let mut contestants = [
            self.ours(workload, &[])?,
            piped,
            self.ours(workload, &["--threads=1"])?,
            self.ours(workload, &["-fjson"])?,
            wc(&file),
        ];
        let results = race(&mut contestants, self.rounds)?;
        ensure!(
            results[1..3].iter().all(|result| result.answer == results[0].answer),
            "{tool} disagrees with itself"
        );
        for (how, result) in ["through a pipe", "one thread", "`-f json`"].iter().zip(&results[1..])
        {
            row(&format!("{tool}, {how}"), result, "the plain run", &results[0]);
        }
        row(tool, &results[0], "`wc -l`", &results[4]);

        let small = Workload { lines: 10_000, ..workload };
        let results = race(
            &mut [self.ours(small, &[])?, wc(&small.file(&self.directory)?)],
            40 * self.rounds,
        )?;
        row(&format!("{tool}, 10,000 lines"), &results[0], "`wc -l`", &results[1]);
        self.growth(tool, workload)
    }

    fn growth(&self, label: &str, workload: Workload) -> Result<()> {
        let tenth = Workload { lines: workload.lines / 10, ..workload };
        let results = race(&mut [self.ours(workload, &[])?, self.ours(tenth, &[])?], self.rounds)?;
        row(label, &results[0], "a tenth of the input", &results[1]);
        Ok(())
    }
}

fn wc(file: &Path) -> Contestant {
    let mut command = Command::new("wc");
    command.arg("-l").arg(file);
    Contestant::new(command)
}

fn row(label: &str, result: &Measured, against: &str, base: &Measured) {
    println!("| {label} | {} | {against} | {:.1}× |", cell(result), result.seconds / base.seconds);
}

fn cell(&Measured { seconds, megabytes, .. }: &Measured) -> String {
    if seconds < 0.05 {
        // A process starts out with its parent's peak memory, which would hide so small a one.
        format!("{:.1} ms", seconds * 1e3)
    } else {
        format!("{seconds:.2} s, {megabytes:.0} MB")
    }
}
