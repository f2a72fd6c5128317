//! `ranking` beside itertools and a full sort, on the same shuffled items.

use std::cmp::Ordering;
use std::hint::black_box;
use std::time::Instant;

use itertools::Itertools;
use ranking::{TopK, highest};

const ITEMS: usize = 1_000_000;
const ROUNDS: usize = 51;

/// Sales and total.
type Item = (u32, u32);
type Method = fn(&[Item], usize) -> Vec<Item>;

fn by_hand(a: &Item, b: &Item) -> Ordering {
    a.0.cmp(&b.0).then(a.1.cmp(&b.1))
}

fn with_ranking(items: &[Item], k: usize) -> Vec<Item> {
    let mut top = TopK::new(k, highest(|item: &Item| item.0).then_highest(|item| item.1));
    top.extend(items.iter().copied());
    top.into_sorted_vec()
}

fn with_itertools(items: &[Item], k: usize) -> Vec<Item> {
    items.iter().copied().k_largest_by(k, by_hand).collect()
}

fn with_sort(items: &[Item], k: usize) -> Vec<Item> {
    items.iter().copied().sorted_by(|a, b| by_hand(b, a)).take(k).collect()
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let items: Vec<Item> = (0..ITEMS).map(|_| (random.u32(..1000), random.u32(..))).collect();
    println!("| Top k of {ITEMS} | ranking | `k_largest_by` | full sort |\n|---|---|---|---|");
    for k in [3, 1000] {
        let (expected, mut times) = (with_sort(&items, k), [const { Vec::new() }; 3]);
        for _ in 0..ROUNDS {
            for (method, times) in
                [with_ranking as Method, with_itertools, with_sort].iter().zip(&mut times)
            {
                let started = Instant::now();
                let top = method(black_box(&items), black_box(k));
                times.push(started.elapsed());
                assert_eq!(top, expected);
            }
        }
        let [ours, itertools, sort] =
            times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64());
        let (itertools, sort) = (itertools / ours, sort / ours);
        println!(
            "| k = {k} | {:.2} ms | {itertools:.2}× the time | {sort:.0}× the time |",
            ours * 1e3
        );
    }
}
