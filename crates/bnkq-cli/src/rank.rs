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

/// Tellers go by the number they served, then by name. One who served nobody is ranked only where
/// the report shows more than those numbers, such as who left.
pub fn busiest(tally: &Tally, top: usize, ties: bool) -> Vec<Ranked<Candidate>> {
    let candidates = tally.tellers.named().map(|(name, teller)| {
        let served = Hour::all().map(|hour| tally.served_by(teller, hour)).sum();
        Candidate { name, teller, served }
    });
    Ranking::new(top, highest(|candidate: &Candidate| candidate.served))
        .order_ties(by(|a: &Candidate, b| a.name.cmp(&b.name)))
        .keep_ties(ties)
        .rank(
            candidates
                .filter(|candidate| candidate.served > 0 || tally.has_details_of(candidate.teller)),
        )
}

/// Which services decide a teller's peak. The others do only if the teller has none of these.
#[derive(Clone, Copy)]
pub enum PeakAmong {
    All,
    /// In a log, 04:00:00PM ends the bank's last hour and begins none.
    AllButClosingTime,
    /// Those in the clock hours that overlap `--hours`.
    OpenHours(Opening),
}

/// The hour with the most services; the earliest among equals.
pub fn peak(tally: &Tally, teller: Teller, among: PeakAmong) -> Option<Hour> {
    let served = |hour| tally.served_by(teller, hour);
    let deciding = |hour| match among {
        PeakAmong::AllButClosingTime if hour == Hour::BANK_CLOSES => {
            served(hour) - tally.served_at_closing_time(teller)
        }
        PeakAmong::OpenHours(opening) if !opening.overlaps(hour) => 0,
        _ => served(hour),
    };
    let busiest = |count: &dyn Fn(Hour) -> u64| {
        Hour::all().filter(|&hour| count(hour) > 0).min_by_key(|&hour| Reverse(count(hour)))
    };
    busiest(&deciding).or_else(|| busiest(&served))
}
