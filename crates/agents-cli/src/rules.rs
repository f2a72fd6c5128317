//! What puts one agent ahead of another.

use std::cmp::Ordering;

use clap::ValueEnum;
use ranking::Comparator;

use crate::sold::{Ratio, Sold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Rule {
    Sales,
    Total,
    Average,
    Attainment,
    #[value(alias = "win_rate")]
    WinRate,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sales => "sales",
            Self::Total => "total",
            Self::Average => "average",
            Self::Attainment => "attainment",
            Self::WinRate => "win-rate",
        }
    }
}

/// An agent in the running for one group.
#[derive(Clone, Copy, Debug)]
pub struct Contender<'a> {
    pub id: &'a str,
    pub sold: Sold,
    /// In the unit of the total.
    pub quota: Option<i128>,
}

impl Contender<'_> {
    pub fn attainment(&self) -> Option<Ratio> {
        Ratio::new(self.sold.total, self.quota?)
    }
}

/// The higher figure is ahead. One who has none, such as no average without sales, is last.
impl<'a> Comparator<Contender<'a>> for Rule {
    fn compare(&self, a: &Contender<'a>, b: &Contender<'a>) -> Ordering {
        match self {
            Self::Sales => b.sold.sales.cmp(&a.sold.sales),
            Self::Total => b.sold.total.cmp(&a.sold.total),
            Self::Average => b.sold.average().cmp(&a.sold.average()),
            Self::Attainment => b.attainment().cmp(&a.attainment()),
            Self::WinRate => b.sold.win_rate().cmp(&a.sold.win_rate()),
        }
    }
}

/// The last tie-break, which follows all the rules: the lowest id wins.
#[derive(Clone, Copy, Debug)]
pub struct LowestId {
    /// All ids are integers, and compare as such.
    pub numbered: bool,
}

impl<'a> Comparator<Contender<'a>> for LowestId {
    fn compare(&self, a: &Contender<'a>, b: &Contender<'a>) -> Ordering {
        let key = |id: &'a str| (id.parse::<i128>().ok().filter(|_| self.numbered), id);
        key(a.id).cmp(&key(b.id))
    }
}
