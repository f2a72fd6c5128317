//! Seeded inputs of any size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;

use super::exports;

const SHIFTS: [&str; 3] = ["morning", "afternoon", "night"];
const OPENS: u64 = 8 * 3600;
const OPEN_FOR: u64 = 8 * 3600;
/// Multiplying by a prime scatters a range without repeating a value.
const PRIME: u64 = 2_654_435_761;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Log,
    Sales,
    Calls,
    Deals,
}

impl Job {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The tool, and the options that the job needs.
    pub fn command(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Log | Self::Calls => ("bnkq", &[]),
            Self::Sales => ("agents", &[]),
            Self::Deals => ("agents", &["--where", "Stage=Won"]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Usual,
    Crlf,
    LongIds,
    ThreeTellers,
    NeverServed,
    /// Semicolons, decimal commas, day-first dates and CRLF.
    European,
    Quoted,
    Workbook,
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
            Shape::Usual => "",
            Shape::Crlf => ", CRLF",
            Shape::LongIds => ", 30-byte ids",
            Shape::ThreeTellers => ", three tellers",
            Shape::NeverServed => ", nobody served",
            Shape::European => ", European spelling",
            Shape::Quoted => ", every cell quoted",
            Shape::Workbook => ", as .xlsx",
        };
        write!(f, "{}{shape}", self.job.name())
    }
}

impl Workload {
    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The file, which is written unless an earlier run left it.
    pub fn file(self, directory: &Path) -> Result<PathBuf> {
        let name = format!("{:?}-{:?}-{}", self.job, self.shape, self.lines).to_lowercase();
        let path =
            directory.join(name + if self.shape == Shape::Workbook { ".xlsx" } else { ".txt" });
        if !path.exists() {
            let draft = path.with_extension("part");
            let mut out = BufWriter::with_capacity(1 << 16, File::create(&draft)?);
            self.write(&mut out)?;
            // Pages that are still being written back would slow the runs.
            out.into_inner()?.sync_all()?;
            fs::rename(draft, &path)?;
        }
        Ok(path)
    }

    fn write(self, out: &mut impl Write) -> Result<()> {
        let Self { job, shape, lines } = self;
        match job {
            Job::Log => Ok(self.queue(out)?),
            Job::Sales => Ok(self.sales(out)?),
            Job::Deals if shape == Shape::Workbook => exports::write_workbook(out, lines),
            Job::Calls => exports::calls(lines, &mut |row| exports::write_row(out, row, shape)),
            Job::Deals => exports::deals(lines, &mut |row| exports::write_row(out, row, shape)),
        }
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
