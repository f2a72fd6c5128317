//! A sales file: a line of counts, then that many regions, agents and sales.
//!
//! Each line is checked against its grammar and the counts. Whether its ids refer to anything
//! is left to the caller.

pub(crate) mod grammar;
mod outline;
mod owned;
mod read;

use std::fmt;
use std::str::FromStr;

pub use grammar::{agent, counts, region, shift};
pub use outline::Outline;
pub use owned::{OwnedRecord, OwnedRegion};
pub use read::{Reader, Records, parse, parse_line};

use crate::error::{Error, Parsed};
use crate::fast;
use crate::lines::parse_whole;

/// `sale = sale-id blanks agent-id blanks value`, with a shortcut for the usual line.
#[inline(always)]
pub fn sale(input: &str) -> Parsed<'_, Sale> {
    fast::or_plain(fast::sales::sale(input), input, grammar::sale)
}

/// The first line: how many lines of each kind follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counts {
    pub regions: u64,
    pub agents: u64,
    pub sales: u64,
}

/// `REGION_ID NAME`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Region<'a> {
    pub id: i64,
    pub name: &'a str,
}

/// `AGENT_ID REGION_ID SHIFT`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Agent {
    pub id: i64,
    pub region: i64,
    pub shift: Shift,
}

/// `SALE_ID AGENT_ID VALUE`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sale {
    pub id: i64,
    pub agent: i64,
    pub value: i64,
}

/// A part of the working day, in the order of the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Shift {
    Morning,
    Afternoon,
    Night,
}

impl Shift {
    /// The three shifts, in order.
    pub const ALL: [Self; 3] = [Self::Morning, Self::Afternoon, Self::Night];

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Morning => "morning",
            Self::Afternoon => "afternoon",
            Self::Night => "night",
        }
    }
}

impl FromStr for Shift {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_whole(text, shift)
    }
}

/// Any line of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Record<'a> {
    Counts(Counts),
    Region(Region<'a>),
    Agent(Agent),
    Sale(Sale),
}

/// A part of the file. Only its position tells what kind a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Section {
    Counts,
    Regions,
    Agents,
    Sales,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.regions, self.agents, self.sales)
    }
}

impl fmt::Display for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.id, self.name)
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.id, self.region, self.shift)
    }
}

impl fmt::Display for Sale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.id, self.agent, self.value)
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counts(counts) => counts.fmt(f),
            Self::Region(region) => region.fmt(f),
            Self::Agent(agent) => agent.fmt(f),
            Self::Sale(sale) => sale.fmt(f),
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Counts => "counts",
            Self::Regions => "regions",
            Self::Agents => "agents",
            Self::Sales => "sales",
        })
    }
}
