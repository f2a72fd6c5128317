//! What puts one agent ahead of another.

use std::cmp::Ordering;

use clap::ValueEnum;
use ranking::Comparator;

use crate::money::Sold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Rule {
    Sales,
    Total,
    Average,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sales => "sales",
            Self::Total => "total",
            Self::Average => "average",
        }
    }
}

/// An agent in the running for one group.
#[derive(Clone, Copy, Debug)]
pub struct Contender<'a> {
    pub id: &'a str,
    pub sold: &'a Sold,
}

impl<'a> Comparator<Contender<'a>> for Rule {
    fn compare(&self, a: &Contender<'a>, b: &Contender<'a>) -> Ordering {
        match self {
            Self::Sales => b.sold.sales.cmp(&a.sold.sales),
            Self::Total => b.sold.total.cmp(&a.sold.total),
            Self::Average => b.sold.cmp_average(*a.sold),
        }
    }
}

/// What ends every chain.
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
