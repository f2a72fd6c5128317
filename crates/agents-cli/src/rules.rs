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
    /// The id as a number, if all ids are integers.
    pub number: Option<i128>,
    pub sold: Sold,
}

impl<'a> Comparator<Contender<'a>> for Rule {
    fn compare(&self, a: &Contender<'a>, b: &Contender<'a>) -> Ordering {
        match self {
            Self::Sales => b.sold.sales.cmp(&a.sold.sales),
            Self::Total => b.sold.total.cmp(&a.sold.total),
            Self::Average => b.sold.cmp_average(a.sold),
        }
    }
}

/// What ends every chain.
pub fn lowest_id(a: &Contender<'_>, b: &Contender<'_>) -> Ordering {
    (a.number, a.id).cmp(&(b.number, b.id))
}
