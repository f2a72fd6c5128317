//! `bnkq` against the rules written as plainly as possible.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::expect::{assert_holds, distinct, ratio};
use crate::{pick, run};

/// Teller, customer and second of the day.
type Record = (&'static str, &'static str, Option<u32>);

const LONGER: &str =
    "a-customer-with-an-id-that-is-too-long-to-be-packed-at-all-and-so-takes-an-allocation";

#[derive(Default)]
struct Teller {
    served_at: Vec<u32>,
    waits: Vec<u32>,
    left: usize,
    waiting: usize,
    served_before_joining: usize,
}

fn records(random: &mut Rng) -> Vec<Record> {
    let mut record = || {
        let teller =
            pick(random, &["T1", "T10", "T2", "t1", "007", "7", "a-teller-with-a-long-id"]);
        let customer = pick(random, &["C1", "C2", "C3", "a-customer-with-a-long-id", LONGER]);
        // Quarter hours make ties and boundaries common.
        (teller, customer, (random.u8(..6) > 0).then(|| random.u32(30..=66) * 900))
    };
    let count = record().2.unwrap_or(0) / 400;
    (0..count).map(|_| record()).collect()
}

fn label(hour: u32) -> String {
    format!("{:02}{}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" })
}

fn reference(records: &[Record]) -> Vec<(&'static str, Teller)> {
    let (mut tellers, mut queue) = (BTreeMap::<_, Teller>::new(), BTreeMap::new());
    for &(name, customer, time) in records {
        let teller = tellers.entry(name).or_default();
        match (queue.remove(&(name, customer)), time) {
            (_, None) => teller.left += 1,
            (None, Some(time)) => _ = queue.insert((name, customer), time),
            (Some(joined), Some(time)) => {
                teller.served_at.push(time);
                teller.waits.extend(time.checked_sub(joined));
                teller.served_before_joining += usize::from(time < joined);
            }
        }
    }
    queue.keys().for_each(|(name, _)| tellers.get_mut(name).unwrap().waiting += 1);
    let mut tellers: Vec<_> = tellers.into_iter().collect();
    tellers.sort_by_key(|(_, teller)| Reverse(teller.served_at.len()));
    tellers
}

fn peak(teller: &Teller) -> Option<String> {
    let in_an_hour = teller.served_at.iter().filter(|&&at| at != 16 * 3600);
    let served_in = |hour| in_an_hour.clone().filter(|&&at| at / 3600 == hour).count();
    let worked = (0..24).filter(|&hour| served_in(hour) > 0);
    let busiest = worked.min_by_key(|&hour| Reverse(served_in(hour)));
    busiest.or(teller.served_at.first().map(|_| 16)).map(label)
}

fn figures(tellers: &[&Teller]) -> Value {
    let sum =
        |field: fn(&Teller) -> usize| tellers.iter().map(|teller| field(teller)).sum::<usize>();
    let (served, left, waiting) = (sum(|t| t.served_at.len()), sum(|t| t.left), sum(|t| t.waiting));
    let mut waits: Vec<_> = tellers.iter().flat_map(|teller| teller.waits.clone()).collect();
    waits.sort();
    let at = |tenths: usize| waits.get((waits.len() * tenths).div_ceil(10).wrapping_sub(1));
    // Zero over zero is NaN, which JSON writes as null.
    let mean = waits.iter().sum::<u32>() as f64 / waits.len() as f64;
    let level =
        waits.iter().filter(|&&wait| wait <= 3600).count() as f64 / (waits.len() + left) as f64;
    json!({
        "arrived": served + left + waiting, "served": served, "left": left, "waiting": waiting,
        "wait": {"mean": mean, "median": at(5), "p90": at(9), "max": at(10)}, "service_level": level,
        "left_short": 0, "leave_rate": ratio(left, served + left),
        "handle": {"mean": null}, "patience": {"mean": null},
    })
}

/// More customers are served before they join than after.
fn is_newest_first(tellers: &[&Teller]) -> bool {
    let before: usize = tellers.iter().map(|teller| teller.served_before_joining).sum();
    before > tellers.iter().flat_map(|teller| &teller.waits).filter(|&&wait| wait > 0).count()
}

#[test]
fn random_logs_and_their_tables() {
    let mut refused = 0;
    for seed in 0..120 {
        let records = records(&mut Rng::with_seed(seed));
        let lines = records.iter().map(|(teller, customer, time)| {
            let time = time.map(|time| format!("{}:{:02}", time / 3600, time / 60 % 60));
            format!("{teller} {customer} {}\n", time.unwrap_or_default())
        });
        let lines: String = lines.collect();
        let tellers = reference(&records);

        let top = tellers.iter().take(3).filter_map(|(name, teller)| {
            Some(format!("{name} {} {}\n", teller.served_at.len(), peak(teller)?))
        });
        let log = lines.clone() + "ENDOFINPUT\n";
        assert_eq!(run("bnkq", &log).stdout, top.collect::<String>(), "seed {seed}");

        let report = run("bnkq -f json -n all --target 1h", &log).json();
        let everyone: Vec<_> = tellers.iter().map(|(_, teller)| teller).collect();
        let row = |(name, teller): &(&str, Teller)| {
            let mut row = figures(&[teller]);
            row["teller"] = json!(name);
            row["peak"] = json!(peak(teller));
            let hours: Vec<_> = teller.served_at.iter().map(|at| at / 3600).collect();
            row["per_hour"] = json!(ratio(hours.len(), distinct(&hours).len()));
            row
        };
        let rows: Vec<_> = tellers.iter().map(row).collect();
        let expected = json!({"branch": figures(&everyone), "tellers": rows});
        assert_holds(&report, &expected, &format!("seed {seed}"));

        let table = "teller,customer,time\n".to_owned() + &lines.replace(' ', ",");
        let table =
            run("bnkq -f json -n all --target 1h --hours 07:00-17:00 --allow no-rows", table);
        if is_newest_first(&everyone) {
            table.assert_refused("newest first");
            refused += 1;
        } else {
            let table = table.json();
            let report = run("bnkq -f json -n all --target 1h --hours 07:00-17:00", &log).json();
            for part in ["branch", "tellers", "hours"] {
                assert_eq!(table[part], report[part], "seed {seed}");
            }
        }
    }
    assert!((20..100).contains(&refused), "the tables should be both read and refused");
}
