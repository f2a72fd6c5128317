//! The ranking: who served the most, and in which hour.

use std::cmp::Reverse;

use ranking::{Ranked, Ranking, by, highest};

use crate::hours::{Hour, Opening};
use crate::tally::Tally;
use crate::visit::Teller;

pub struct Candidate {
    pub name: String,
    pub teller: Teller,
    pub served: u64,
}

/// Tellers go by the number they served, then by name. One who served nobody is ranked only in a
/// detailed report.
pub fn busiest(tally: &Tally, top: usize, ties: bool) -> Vec<Ranked<Candidate>> {
    let candidates = tally.tellers.named().map(|(name, teller)| {
        let served = Hour::all().map(|hour| tally.served_by(teller, hour)).sum();
        Candidate { name, teller, served }
    });
    Ranking::new(top, highest(|candidate: &Candidate| candidate.served))
        .order_ties(by(|a: &Candidate, b| a.name.cmp(&b.name)))
        .keep_ties(ties)
        .rank(candidates.filter(|it| it.served > 0 || tally.has_details_of(it.teller)))
}

/// The busiest open hour, or failing that the busiest of any; the earliest among equals.
pub fn peak(tally: &Tally, teller: Teller, opening: Opening) -> Option<Hour> {
    let worked = Hour::all().filter(|&hour| tally.served_by(teller, hour) > 0);
    worked
        .max_by_key(|&hour| (opening.overlaps(hour), tally.served_by(teller, hour), Reverse(hour)))
}
