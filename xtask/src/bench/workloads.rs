//! Seeded inputs of any size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;

use super::cells::{Emit, Style, write_row, write_workbook};
use super::exports::{self, Ids, PRIME};

const SHIFTS: [&str; 3] = ["morning", "afternoon", "night"];
const OPENS: u64 = 8 * 3600;
const OPEN_FOR: u64 = 8 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Log,
    Sales,
    Calls,
    Deals,
    Centre,
    Till,
    Crm,
    Orders,
    Rings,
}

impl Job {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The tool, and the options that the job needs.
    pub fn command(self) -> (&'static str, &'static str) {
        match self {
            Self::Log | Self::Calls | Self::Rings => ("bnkq", ""),
            Self::Sales | Self::Orders => ("agents", ""),
            Self::Deals => ("agents", "--where Stage=Won"),
            Self::Centre => (
                "bnkq",
                "--column joined=Joined --column served=Answered --column wait=Wait \
                 --column handle=Talk --served-if Outcome=AGENT --missing Answered=0:00:00 \
                 --missing Agent=NO_SERVER --date-format %d/%m/%Y --target 20s --by day -f csv",
            ),
            Self::Till => (
                "agents",
                "--column agent=Cashier --column region=Store --column value=Price \
                 --column quantity=Quantity --column order=Receipt --column date=Time \
                 --refunds net --period 2025",
            ),
            Self::Crm => (
                "agents",
                "--column agent=Owner --column region=Territory --column date=Closed \
                 --where 'Stage=Closed Won' --zone America/Chicago --period 2025 --rank-by total",
            ),
        }
    }

    /// As much of our output as the engines print.
    pub fn answer(self, output: &str) -> String {
        if self != Self::Centre {
            return output.to_owned();
        }
        let rows: Vec<Vec<_>> = output.lines().map(|line| line.split(',').collect()).collect();
        let position = |name| rows.first()?.iter().position(|it| *it == name);
        let positions = ["day", "arrived", "served", "wait_max"].map(position);
        let line =
            |row: &Vec<&str>| positions.map(|at| at.map_or("", |at| row[at])).join(" ") + "\n";
        rows.iter().skip(1).map(line).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Usual,
    Crlf,
    LongIds,
    ThreeTellers,
    NeverServed,
    Written(Style),
    OddCells,
    Workbook,
    TwelveFiles,
    Numbered(Ids),
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub job: Job,
    pub shape: Shape,
    pub lines: u64,
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = match self.shape {
            Shape::Usual | Shape::Written(Style::Plain) | Shape::Numbered(Ids::None) => "",
            Shape::Crlf => ", CRLF",
            Shape::LongIds => ", 30-byte ids",
            Shape::ThreeTellers => ", three tellers",
            Shape::NeverServed => ", nobody served",
            Shape::Written(Style::European) => ", European spelling",
            Shape::Written(Style::Quoted) => ", every cell quoted",
            Shape::OddCells => ", some long names and negative amounts",
            Shape::TwelveFiles => ", in twelve files",
            Shape::Numbered(Ids::EachRow) => ", an id for each row",
            Shape::Numbered(Ids::Together) => ", two rows together for each id",
            Shape::Numbered(Ids::Scattered) => ", two rows anywhere for each id",
            Shape::Workbook => ", as .xlsx",
        };
        write!(f, "{}{shape}", self.job.name())
    }
}

impl Workload {
    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The files, which are written unless an earlier run left them.
    pub fn files(self, directory: &Path) -> Result<Vec<PathBuf>> {
        let count = if self.shape == Shape::TwelveFiles { 12 } else { 1 };
        let ending = if self.shape == Shape::Workbook { "xlsx" } else { "txt" };
        let name = format!("{self}-{}", self.lines).replace([',', ' '], "-");
        let path = |number| directory.join(format!("{name}-{number:02}.{ending}"));
        let paths: Vec<_> = (1..=count).map(path).collect();
        if !paths.iter().all(|path| path.exists()) {
            let create = |path: &PathBuf| {
                Ok(BufWriter::with_capacity(1 << 16, File::create(path.with_extension("part"))?))
            };
            let mut files: Vec<_> = paths.iter().map(create).collect::<io::Result<_>>()?;
            self.write(&mut files)?;
            for (file, path) in files.into_iter().zip(&paths) {
                // Pages that are still being written back would slow the runs.
                file.into_inner()?.sync_all()?;
                fs::rename(path.with_extension("part"), path)?;
            }
        }
        Ok(paths)
    }

    pub fn bytes(self, directory: &Path) -> Result<u64> {
        self.files(directory)?.iter().map(|path| Ok(path.metadata()?.len())).sum()
    }

    fn write(self, files: &mut [impl Write]) -> Result<()> {
        let ids = if let Shape::Numbered(ids) = self.shape { ids } else { Ids::None };
        let table = |emit: Emit<'_>| match self.job {
            Job::Calls => exports::calls(self.lines, emit),
            Job::Centre => exports::centre(self.lines, emit),
            Job::Till => exports::till(self.lines, emit),
            Job::Crm => exports::crm(self.lines, emit),
            Job::Orders => exports::orders(self.lines, ids, emit),
            Job::Rings => exports::rings(self.lines, ids, emit),
            _ => exports::deals(self.lines, self.shape == Shape::OddCells, emit),
        };
        let style = match (self.job, self.shape) {
            (Job::Log, _) => return Ok(self.queue(&mut files[0])?),
            (Job::Sales, _) => return Ok(self.sales(&mut files[0])?),
            (_, Shape::Workbook) => return write_workbook(&mut files[0], table),
            (_, Shape::Written(style)) => style,
            _ => Style::Plain,
        };
        let mut rows = 0;
        table(&mut |row| {
            rows += 1;
            match rows {
                1 => files.iter_mut().try_for_each(|file| write_row(file, row, style)),
                _ => write_row(&mut files[rows % files.len()], row, style),
            }
        })
    }

    fn line_end(self) -> &'static str {
        if self.shape == Shape::Crlf { "\r\n" } else { "\n" }
    }

    /// One day in time order: 100 visits a teller, a mean wait of 5 minutes, and 7% leave.
    fn queue(self, out: &mut impl Write) -> io::Result<()> {
        let (mut random, end) = (Rng::with_seed(1), self.line_end());
        let visits = if self.shape == Shape::NeverServed { self.lines } else { self.lines / 2 };
        let tellers = if self.shape == Shape::ThreeTellers { 3 } else { (visits / 100).max(4) };
        let (wide, wider) = if self.shape == Shape::LongIds { (26, 29) } else { (2, 2) };
        let mut record = |teller: u64, customer: u64, second: Option<u64>| {
            write!(out, "T{teller:0wider$} CUST{customer:0wide$}")?;
            if let Some(second) = second {
                let (hour, half) =
                    ((second / 3600 + 11) % 12 + 1, if second < 43_200 { "AM" } else { "PM" });
                write!(out, " {hour:02}:{:02}:{:02}{half}", second / 60 % 60, second % 60)?;
            }
            out.write_all(end.as_bytes())
        };
        let mut waiting = BinaryHeap::new();
        for visit in 0..=visits {
            let now = OPENS + visit * OPEN_FOR / visits;
            while let Some(&Reverse((at, _, teller, customer))) = waiting.peek()
                && at <= now
            {
                waiting.pop();
                record(teller, customer, (random.f64() >= 0.07).then_some(at))?;
            }
            if visit < visits {
                let (teller, customer) = (random.u64(1..=tellers), visit * PRIME % visits + 1);
                record(teller, customer, Some(now))?;
                let wait = exports::exponential(&mut random, 300.0);
                if self.shape != Shape::NeverServed {
                    waiting.push(Reverse((
                        (now + wait).min(OPENS + OPEN_FOR - 1),
                        visit,
                        teller,
                        customer,
                    )));
                }
            }
        }
        write!(out, "ENDOFINPUT{end}")
    }

    /// 200 sales an agent, 100 agents a region, and ids scattered below ten million.
    fn sales(self, out: &mut impl Write) -> io::Result<()> {
        let mut random = Rng::with_seed(2);
        let end = self.line_end();
        let agents = (self.lines / 200).max(6);
        let regions = (agents / 100).max(2);
        let id = |number: u64| number * PRIME % 9_999_999 + 1;
        write!(out, "{regions} {agents} {}{end}", self.lines)?;
        for region in 1..=regions {
            write!(out, "{region} Region{region}{end}")?;
        }
        for agent in 1..=agents {
            let shift = SHIFTS[random.usize(..3)];
            write!(out, "{} {} {shift}{end}", id(agent), random.u64(1..=regions))?;
        }
        for sale in 1..=self.lines {
            let value = exports::sale_value(&mut random) as u64 + 1;
            write!(out, "{sale} {} {value}{end}", id(random.u64(1..=agents)))?;
        }
        Ok(())
    }
}
