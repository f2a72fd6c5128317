//! Seeded inputs of any size, written in little memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::{self, File};
use std::io::{BufWriter, Result, Write};
use std::path::{Path, PathBuf};

use fastrand::Rng;

const SHIFTS: [&str; 3] = ["morning", "afternoon", "night"];
const OPENS: u64 = 8 * 3600;
const OPEN_FOR: u64 = 8 * 3600;
/// Multiplying by a prime scatters a range without repeating a value.
const PRIME: u64 = 2_654_435_761;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Usual,
    Crlf,
    LongIds,
    ThreeTellers,
    NeverServed,
    SequentialIds,
    Csv,
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub tool: &'static str,
    pub shape: Shape,
    pub lines: u64,
}

impl Workload {
    /// The file, which is written unless an earlier run left it.
    pub fn file(self, directory: &Path) -> Result<PathBuf> {
        let name = format!("{}-{:?}-{}", self.tool, self.shape, self.lines).to_lowercase();
        let (path, draft) = (directory.join(&name), directory.join(name + ".part"));
        if !path.exists() {
            let mut out = BufWriter::with_capacity(1 << 16, File::create(&draft)?);
            if self.tool == "bnkq" { self.queue(&mut out) } else { self.sales(&mut out) }?;
            // Pages that are still being written back would slow the runs.
            out.into_inner()?.sync_all()?;
            fs::rename(draft, &path)?;
        }
        Ok(path)
    }

    fn line_end(self) -> &'static str {
        if self.shape == Shape::Crlf { "\r\n" } else { "\n" }
    }

    /// One day in time order: 100 visits a teller, a mean wait of 5 minutes, and 7% leave.
    fn queue(self, out: &mut impl Write) -> Result<()> {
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
                let wait = (-300.0 * (1.0 - random.f64()).ln()) as u64;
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
    fn sales(self, out: &mut impl Write) -> Result<()> {
        let (mut random, end) = (Rng::with_seed(2), self.line_end());
        let agents = (self.lines / 200).max(6);
        let regions = (agents / 100).max(2);
        let id = |n| if self.shape == Shape::SequentialIds { n } else { n * PRIME % 9_999_999 + 1 };
        let agents: Vec<_> = (1..=agents)
            .map(|n| (id(n), random.u64(1..=regions), SHIFTS[random.usize(..3)]))
            .collect();
        if self.shape == Shape::Csv {
            writeln!(out, "sale,agent,region,shift,value")?;
        } else {
            write!(out, "{regions} {} {}{end}", agents.len(), self.lines)?;
            (1..=regions).try_for_each(|region| write!(out, "{region} Region{region}{end}"))?;
            agents
                .iter()
                .try_for_each(|(id, region, shift)| write!(out, "{id} {region} {shift}{end}"))?;
        }
        for sale in 1..=self.lines {
            let (agent, region, shift) = agents[random.usize(..agents.len())];
            // Three uniform draws are near enough to normal: log-normal values around 400.
            let normal = 2.0 * (random.f64() + random.f64() + random.f64() - 1.5);
            let value = (6.0 + 1.2 * normal).exp() as u64 + 1;
            match self.shape {
                Shape::Csv => writeln!(out, "{sale},{agent},Region{region},{shift},{value}"),
                _ => write!(out, "{sale} {agent} {value}{end}"),
            }?;
        }
        Ok(())
    }
}
