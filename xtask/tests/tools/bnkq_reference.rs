//! `bnkq` against the rules written as plainly as possible.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{pick, run};

/// Teller, customer and second of the day.
type Record = (&'static str, &'static str, Option<u32>);

#[derive(Default)]
struct Teller {
    served_at: Vec<u32>,
    waits: Vec<u32>,
    left: usize,
    waiting: usize,
}

fn records(random: &mut Rng) -> Vec<Record> {
    let mut record = || {
        let teller =
            pick(random, &["T1", "T10", "T2", "t1", "007", "7", "a-teller-with-a-long-id"]);
        let customer = pick(random, &["C1", "C2", "C3", "a-customer-with-a-long-id"]);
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
                teller.served_at.push(time / 3600);
                teller.waits.extend(time.checked_sub(joined));
            }
        }
    }
    queue.keys().for_each(|(name, _)| tellers.get_mut(name).unwrap().waiting += 1);
    let mut tellers: Vec<_> = tellers.into_iter().collect();
    tellers.sort_by_key(|(_, teller)| Reverse(teller.served_at.len()));
    tellers
}

fn peak(teller: &Teller) -> Option<String> {
    let served_in = |hour| teller.served_at.iter().filter(|&&at| at == hour).count();
    let busiest = |hours: std::ops::Range<u32>| {
        hours.filter(|&hour| served_in(hour) > 0).min_by_key(|&hour| Reverse(served_in(hour)))
    };
    busiest(8..16).or(busiest(0..24)).map(label)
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
    let figures = json!({
        "arrived": served + left + waiting, "served": served, "left": left, "waiting": waiting,
        "wait": {"mean": mean, "median": at(5), "p90": at(9), "max": at(10)}, "service_level": level,
    });
    // Through text, as the tool's figures come.
    figures.to_string().parse().unwrap()
}

#[test]
fn random_logs_and_their_tables() {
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
        assert_eq!(
            report["branch"],
            figures(&tellers.iter().map(|(_, teller)| teller).collect::<Vec<_>>())
        );
        assert_eq!(report["tellers"].as_array().unwrap().len(), tellers.len());
        for (place, (name, teller)) in tellers.iter().enumerate() {
            let row = &report["tellers"][place];
            assert_eq!(
                (&row["teller"], &row["peak"]),
                (&json!(name), &json!(peak(teller))),
                "seed {seed}"
            );
            for (field, expected) in figures(&[teller]).as_object().unwrap() {
                assert_eq!(&row[field], expected, "{field} of {name}, seed {seed}");
            }
        }

        let table = "teller,customer,time\n".to_owned() + &lines.replace(' ', ",");
        let table = run("bnkq -f json -n all --target 1h --hours 08:00-16:00", table);
        if !table.stderr.contains("newest first") {
            let table = table.json();
            ["branch", "tellers", "hours"]
                .iter()
                .for_each(|part| assert_eq!(table[part], report[part], "seed {seed}"));
        }
    }
}
